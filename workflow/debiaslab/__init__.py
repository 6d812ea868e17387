"""Debias word embeddings, and measure both the bias removed and the information kept.

>>> import debiaslab as dl
>>> embedding = dl.Embedding(["he", "she", "nurse"], [[1, 1], [-1, 1], [-2, 3]])
>>> dl.LinearProjection().fit(embedding).transform(embedding)["nurse"]
array([0., 3.], dtype=float32)
"""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from debiaslab.embedding import Embedding, require_embedding
from debiaslab.errors import InputError
from debiaslab.io.keyed_vectors import from_gensim, to_gensim
from debiaslab.measures.analogy import analogies
from debiaslab.measures.categories import categorization
from debiaslab.measures.clustering import biased_words, clustering
from debiaslab.measures.ect import ect
from debiaslab.measures.leaning import lean
from debiaslab.measures.left_and_kept import left_and_kept
from debiaslab.measures.mac import mac
from debiaslab.measures.recoverability import recoverability
from debiaslab.measures.ripa import ripa
from debiaslab.measures.rnd import rnd
from debiaslab.measures.rnsb import rnsb
from debiaslab.measures.score import Score
from debiaslab.measures.seat import seat
from debiaslab.measures.sembias import sembias
from debiaslab.measures.similarity import word_similarity
from debiaslab.measures.weat import random_control, weat
from debiaslab.methods.base import Method
from debiaslab.methods.double_hard import DoubleHard
from debiaslab.methods.drop_coordinate import DropLastCoordinate
from debiaslab.methods.gp import GPDebias
from debiaslab.methods.half_sibling import HalfSiblingRegression
from debiaslab.methods.hard import HardDebias
from debiaslab.methods.inlp import INLP
from debiaslab.methods.isr import ISR
from debiaslab.methods.leace import LEACE
from debiaslab.methods.linear_projection import LinearProjection
from debiaslab.methods.mean_projection import MeanProjection
from debiaslab.methods.oscar import OSCaR
from debiaslab.methods.oscar_released import OSCaRReleased
from debiaslab.methods.random_projection import RandomProjection
from debiaslab.methods.saving import load_method, save_method
from debiaslab.methods.splince import SPLINCE
from debiaslab.version import __version__ as __version__
from debiaslab.wordlists import printed

if TYPE_CHECKING:
    import pandas as pd

    from debiaslab.evaluate.probing import ProbeReport
    from debiaslab.evaluate.rank_report import RankReport
    from debiaslab.nli.functions import NliFunction
    from debiaslab.pretrained.sentence_models import Pooling

__all__ = [
    "INLP", "ISR", "LEACE", "SPLINCE", "DoubleHard", "DropLastCoordinate", "Embedding", "GPDebias",
    "HalfSiblingRegression", "HardDebias", "InputError", "LinearProjection", "MeanProjection", "Method", "OSCaR",
    "OSCaRReleased", "RandomProjection", "Score", "analogies", "audit", "biased_words", "categorization", "clustering",
    "ect", "from_encoder", "from_gensim", "from_transformers", "lean", "left_and_kept", "load", "load_method", "mac",
    "printed", "probe", "random_control", "rank", "read_cells", "read_words", "recoverability", "ripa", "rnd", "rnsb",
    "save", "save_method", "seat", "sembias", "to_gensim", "weat", "word_similarity",
]  # fmt: skip

# Each of these imports its module when called, because the parsers are slow to load.


def load(
    path: str | Path, *, member: str | None = None, encoding: str = "utf-8", skip_undecodable: bool = False
) -> Embedding:
    """Read GloVe text, word2vec text or binary, or fastText `.vec`, compressed or not. `member` picks from a zip."""
    from debiaslab.io.vectors import read_vectors

    return read_vectors(path, member=member, encoding=encoding, skip_undecodable=skip_undecodable)


def read_words(path: str | Path, column: str | int | None = None) -> list[str]:
    """A word list from a file. Of a table, `column` is a heading, a number from 1, or `*` for every cell."""
    from debiaslab.io import lists

    return lists.read_words(path, column)


def save(embedding: Embedding, path: str | Path, format: str | None = None, *, skip_unwritable: bool = False) -> None:
    """Write `glove`, `word2vec-text` or `word2vec-binary`; by default as `.txt`, `.vec` or `.bin` suggests."""
    from debiaslab.io.vectors.writing import write_vectors

    require_embedding(embedding)
    write_vectors(embedding, path, format, skip_unwritable=skip_unwritable)


def from_transformers(
    model: Any, tokenizer: Any = None, *, spaced: bool = True, revision: str | None = None
) -> Embedding:
    """A Hugging Face model's input embeddings. Give a model and its tokenizer, or one hub name or folder.

    Row i is token i, so the `vectors` of a debiased result can be copied back into the model. A word finds its
    leading-space token, or with `spaced=False` its bare one.
    """
    from debiaslab.pretrained import inputs

    return inputs.from_transformers(model, tokenizer, spaced=spaced, revision=revision)


def from_encoder(
    model: Any,
    *,
    pooling: "Pooling | None" = None,
    prompt: str | None = None,
    twins: Any = None,
    vocabulary: Iterable[str] | None = None,
    revision: str | None = None,
    device: str = "auto",
) -> Embedding:
    """A sentence encoder as an embedding whose words are any texts. Give a hub name, a folder or a SentenceTransformer.

    A plain transformer is mean-pooled, unless `pooling` is `first` or `last`. `prompt` goes before each text, in place
    of the model's default one. Methods take their groups from `twins`: pairs of texts, or a file or DataFrame of them
    in the columns `a` and `b`; by default, the package's. Double-Hard also needs a `vocabulary` of texts.
    """
    from debiaslab.nli.device import chosen_device
    from debiaslab.pretrained import encoder

    return encoder.from_encoder(
        model, pooling=pooling, prompt=prompt, twins=twins, vocabulary=vocabulary, revision=revision,
        device=chosen_device(device),
    )  # fmt: skip


def probe(
    model: "str | Path | NliFunction",
    *,
    methods: Iterable[str | Method] | None = None,
    corpus: str | Path | None = None,
    member: str | None = None,
    max_pairs: int | None = 2_500,
    max_eval_pairs: int | None = 500,
    labels: Sequence[str] | None = None,
    revision: str | None = None,
    lists: Mapping[str, Sequence[str]] | None = None,
    shares: Mapping[str, float] | None = None,
    device: str = "auto",
    bootstrap: int = 500,
    random_state: int = 0,
) -> "ProbeReport":
    """Neutrality, SIRT and the paired gap of a trained NLI model, and what each of `methods` does to them.

    Give a hub name, a folder, or a function of (premises, hypotheses) that returns each pair's probabilities of
    entailment, neutral and contradiction. `methods` are names, or objects that will be fitted; each edits the model's
    input embeddings, and nothing is trained. Accuracy is measured on `max_eval_pairs` of a `corpus` (of a zip, of its
    `member`). `max_pairs` caps the probes' sample, though each pair of subjects gets at least two predicates; None
    takes all. `labels` names the model's outputs in their order, if its config does not. `lists` replaces the probes'
    word lists by their names, such as `occupations`, and `shares` the occupations' shares of men.
    """
    from debiaslab.evaluate import probing

    return probing.probe(
        model, methods=methods, corpus=corpus, member=member, max_pairs=max_pairs, max_eval_pairs=max_eval_pairs,
        labels=labels, revision=revision, lists=lists or {}, shares=shares, device=device, bootstrap=bootstrap,
        random_state=random_state,
    )  # fmt: skip


def rank(
    model: Any,
    queries: Any = None,
    documents: Any = None,
    *,
    methods: Iterable[str | Method] | None = None,
    query_prompt: str | None = None,
    document_prompt: str | None = None,
    revision: str | None = None,
    device: str = "auto",
    bootstrap: int = 500,
    random_state: int = 0,
) -> "RankReport":
    """How a ranking treats twin documents, which differ only in a name and its pronouns.

    Give a hub name, a folder, a SentenceTransformer, a CrossEncoder, or a function of (queries, documents) that returns
    a matrix of scores. `queries` has the column `text`, and may have the first group's `share`. `documents` has the
    twins in `a` and `b`, or one `text` with {name}, {he}, {him}, {his} or {both/forms}. Each is a file or a DataFrame,
    may have a `topic`, and defaults to a built-in set. The prompts replace a bi-encoder's own.
    """
    from debiaslab.evaluate import rank_scores, ranking

    test = rank_scores.TwinTest(queries, documents, bootstrap, random_state)
    return ranking.rank(model, test, methods, [query_prompt, document_prompt], revision, device)


def audit(
    embedding: Embedding,
    methods: Iterable[str | Method] | None = None,
    *,
    study: str | Path | None = None,
    bootstrap: int = 500,
) -> "pd.DataFrame":
    """The tests of `debiaslab audit` that need no file: a row for each test and method, with its 95% interval.

    `methods` are names, or objects that will be fitted. A `study` gives the word lists, and adds its own methods.
    """
    from debiaslab.evaluate import auditing

    return auditing.audit(embedding, methods, study=study, bootstrap=bootstrap)


def read_cells(path: str | Path) -> "pd.DataFrame":
    """A report's cells, one to a row, with the columns of its CSV files. Give its cells.json or its folder."""
    import pandas as pd

    from debiaslab.report.results import read_results
    from debiaslab.report.tables.table_files import CSV_FIELDS, tidy_cells

    return pd.DataFrame([cell for table in read_results(path).tables for cell in tidy_cells(table)], columns=CSV_FIELDS)
