"""The peers' side of each comparison. It runs in their environments, which do not hold debiaslab.

python peers.py FUNCTION REPEATS ARGUMENTS_JSON OUT.npz
"""

import json
import sys
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from timing import timed

Timed = tuple[float, Any]


def gensim_parse(repeats: int, text: str) -> Timed:
    from gensim.models import KeyedVectors

    seconds, vectors = timed(lambda: KeyedVectors.load_word2vec_format(text, no_header=True), repeats)
    return seconds, vectors.vectors


def gensim_analogies(repeats: int, binary: str, questions: str, max_words: int) -> Timed:
    vectors = _keyed_vectors(binary, max_words)
    seconds, (accuracy, _) = timed(lambda: vectors.evaluate_word_analogies(questions, max_words), repeats)
    return seconds, accuracy


def wefe_hard_debias(repeats: int, binary: str, pairs: list[list[str]], protected: list[str]) -> Timed:
    from wefe.debias.hard_debias import HardDebias
    from wefe.word_embedding_model import WordEmbeddingModel

    model = WordEmbeddingModel(_keyed_vectors(binary), "vectors")
    seconds, debiased = timed(lambda: HardDebias().fit(model, pairs, pairs).transform(model, ignore=protected), repeats)
    return seconds, debiased.wv.vectors


def wefe_weat(repeats: int, binary: str, lists: list[list[str]]) -> Timed:
    from wefe.metrics import WEAT
    from wefe.query import Query
    from wefe.word_embedding_model import WordEmbeddingModel

    model, query = WordEmbeddingModel(_keyed_vectors(binary), "vectors"), Query(lists[:2], lists[2:])
    seconds, result = timed(
        lambda: WEAT().run_query(query, model, calculate_p_value=True, p_value_iterations=1000), repeats
    )
    return seconds, result["effect_size"]


def wefe_measure(
    repeats: int,
    binary: str,
    name: str,
    targets: list[list[str]],
    attributes: list[list[str]],
    settings: dict[str, Any],
) -> Timed:
    from wefe import metrics
    from wefe.query import Query
    from wefe.word_embedding_model import WordEmbeddingModel

    model, query = WordEmbeddingModel(_keyed_vectors(binary), "vectors"), Query(targets, attributes)
    return timed(lambda: getattr(metrics, name)().run_query(query, model, **settings)["result"], repeats)


def wefe_method(repeats: int, binary: str, name: str, settings: dict[str, Any], fit: dict[str, Any]) -> Timed:
    from wefe.debias.double_hard_debias import DoubleHardDebias
    from wefe.debias.half_sibling_regression import HalfSiblingRegression
    from wefe.debias.multiclass_hard_debias import MulticlassHardDebias
    from wefe.word_embedding_model import WordEmbeddingModel

    model = WordEmbeddingModel(_keyed_vectors(binary), "vectors")
    cls = {x.__name__: x for x in (DoubleHardDebias, HalfSiblingRegression, MulticlassHardDebias)}[name]
    seconds, debiased = timed(lambda: cls(**settings).fit(model, **fit).transform(model), repeats)
    return seconds, debiased.wv.vectors


def allennlp_oscar(repeats: int, matrix: str, directions: list[list[float]]) -> Timed:
    import torch
    from allennlp.fairness.bias_mitigators import OSCaRBiasMitigator

    vectors = torch.from_numpy(np.load(matrix))
    seconds, turned = timed(lambda: OSCaRBiasMitigator()(vectors, *torch.tensor(directions)), repeats)
    return seconds, turned.shape


def allennlp_epoch(repeats: int, job: str, settings: dict[str, Any]) -> Timed:
    sys.path.append(str(Path(__file__).parents[1] / "workflow/debiaslab/allennlp_worker"))
    import nli

    arrays = dict(np.load(job))
    sets = {name: nli.Pairs(arrays, name) for name in ("train", "dev")}
    details = json.loads(nli.run(arrays["table"], sets, nli.Settings(epochs=repeats, **settings))["details"])
    return median(details["seconds"]), max(details["dev_accuracy"])


def _keyed_vectors(binary: str, limit: int | None = None) -> Any:
    from gensim.models import KeyedVectors

    return KeyedVectors.load_word2vec_format(binary, binary=True, limit=limit)


if __name__ == "__main__":
    function, repeats, arguments, out = sys.argv[1:]
    seconds, answer = globals()[function](int(repeats), **json.loads(arguments))
    np.savez(out, seconds=seconds, answer=answer)
