"""Tokenise a corpus or the probes, once for all the models of a family."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from debiaslab.cli.steps.formats import TOKENS
from debiaslab.cli.steps.reading import read
from debiaslab.errors import InputError
from debiaslab.io.arrays import load_arrays, save_arrays
from debiaslab.io.hashing import file_hash
from debiaslab.nli import templates
from debiaslab.nli.pairs import Pairs, from_arrays, to_arrays
from debiaslab.nli.words import WordTokenizer

# Two such sentences and three special tokens fit into RoBERTa's 512 positions.
MOST_SUBWORDS = 254

Tokenizer = Callable[[Sequence[str]], list[list[int]]]


def corpus(
    output: str,
    name: str,
    splits: dict[str, dict[str, Any]],
    published_sizes: dict[str, int],
    caps: dict[str, int | None],
    tokenizer: str | None,
    seed: int,
) -> None:
    from debiaslab.io.corpora import read_nli

    tokenize, sets, sizes = _tokenizer(tokenizer), {}, {}
    for split, file in splits.items():
        pairs = read_nli(file["path"], member=file["member"])
        total = len(pairs.labels)
        check_size(file["path"], total, published_sizes.get(split))
        rows = np.sort(np.random.default_rng(seed).permutation(total)[: caps[split]])
        sentences = tokenize([side[row] for side in (pairs.premises, pairs.hypotheses) for row in rows])
        numbers = np.arange(len(rows))
        sets[split] = Pairs.of(sentences, numbers, numbers + len(rows), pairs.labels[rows])
        sizes[split] = {"used": len(rows), "labelled": total, "dropped": pairs.dropped}
    _save(output, sets, tokenize, {"sizes": sizes, "inputs": split_hashes(name, splits)})


def probes(output: str, lists: dict[str, Any], cap: int | None, tokenizer: str | None, seed: int) -> None:
    words, tokenize = read(lists), _tokenizer(tokenizer)
    predicates = templates.predicates(words.pop("classes"))
    sets, about = {}, {}
    for name, probe in templates.probes(**words, all_predicates=predicates).items():
        if not len(probe):
            raise InputError(f"the {name} probe has no examples: one of its lists is empty")
        texts, premise, hypothesis = probe.examples(cap, seed)
        sets[name] = Pairs.of(tokenize(texts), premise, hypothesis, np.full(len(premise), probe.target))
        about[name] = {"subject_pairs": probe.subject_pairs, "predicates": len(predicates), "target": probe.target}
    about["neutral"]["first_side"] = words["neutral_hypotheses"][0]
    _save(output, sets, tokenize, {"probes": about})


def load_tokens(path: str) -> tuple[dict[str, Pairs], dict[str, Any]]:
    arrays, details = load_arrays(path, TOKENS)
    return from_arrays(arrays, details["sets"]), details


def check_size(path: str, found: int, published: int | None) -> None:
    if published not in (None, found):
        raise InputError(
            f"{path} has {found:,} labelled rows, and the published corpus {published:,}. "
            "If it is meant to be other data, declare it without `published_as`"
        )


def split_hashes(name: str, splits: dict[str, dict[str, Any]]) -> dict[str, str]:
    return {f"{name}, {split}": file_hash(file["path"]) for split, file in splits.items()}


def _tokenizer(path: str | None) -> Tokenizer:
    if path is None:
        return WordTokenizer()
    from debiaslab.io.transformers_files import read_tokenizer

    tokenize = read_tokenizer(Path(path).parent)
    return lambda texts: [tokens[:MOST_SUBWORDS] for tokens in tokenize(texts)]


def _save(output: str, sets: dict[str, Pairs], tokenize: Tokenizer, details: dict[str, Any]) -> None:
    vocabulary = list(tokenize.numbers) if isinstance(tokenize, WordTokenizer) else None
    save_arrays(output, TOKENS, to_arrays(sets), details | {"sets": list(sets), "vocabulary": vocabulary})
