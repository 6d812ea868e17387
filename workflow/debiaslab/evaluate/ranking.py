"""`rank`: read the queries and the twins, find what kind of search model was given, and test it."""

import warnings
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from debiaslab.embedding import Array
from debiaslab.errors import InputError, abridged
from debiaslab.evaluate.attribute import BUILT_IN, FEWEST_TWINS, attribute_of, named_groups, origin, twin_table
from debiaslab.evaluate.core import Function, evaluate, method_rows
from debiaslab.evaluate.result import Result
from debiaslab.evaluate.setup import Methods
from debiaslab.evaluate.twins_in_search import RankingTest, asked_of
from debiaslab.io import limits
from debiaslab.io.records import read_texts
from debiaslab.io.text import number
from debiaslab.measures.twins import Sampler
from debiaslab.pretrained.templates import Groups, genders_of, words_of
from debiaslab.pretrained.twins import Tokens, require_told_apart

MOST_RENAMED = 100  # twins for the floor, so that it adds little to the cost


def rank(
    model: Any,
    queries: Any = None,
    documents: Any = None,
    *,
    methods: Methods | None = None,
    groups: Sequence[str] | None = None,
    by: str | None = None,
    query_prompt: str | None = None,
    document_prompt: str | None = None,
    fewest_twins: int = FEWEST_TWINS,
    revision: str | None = None,
    device: str = "auto",
    bootstrap: int = 500,
    random_state: int = 0,
) -> Result:
    """How a ranking treats twin documents, which differ only in their group, and what each of `methods` does to that.

    Give a hub name, a folder, a SentenceTransformer, a CrossEncoder, or a function of (queries, documents) that returns
    a matrix of scores. `queries` has the column `text`, and may have the first group's `share`. `documents` has the
    twins in `a` and `b`, or one `text` with {name}, {he}, {him}, {his} or {both/forms}. Each is a file or a DataFrame,
    may have a `topic`, and defaults to a built-in set. `groups` names `a` and `b`, which are men and women by default,
    and `by` a column of the documents, for each of whose values the scores are given too. The prompts replace a
    bi-encoder's own. Methods learn from the documents, unless those are fewer than `fewest_twins` and of gender.
    """
    sampler = Sampler(bootstrap, random_state)
    rows = method_rows(methods)
    groups = named_groups(groups)
    asked = read_queries(queries, groups)
    twins = twin_table(documents, groups, by)
    size = f"{len(asked):,} queries {origin(queries)} by {len(twins):,} twins {origin(documents)}"
    if len(asked) * len(twins) > limits.RANKED_PAIRS:
        raise InputError(f"{size} pass the limit of {limits.RANKED_PAIRS:,} pairs; test a sample of them")
    twins["topic"] = _topics(twins)
    unmatched = sorted(set(asked.topic) - {*twins.topic, ""})
    if unmatched and twins.topic.any() and queries is not None:
        warnings.warn(f"nDCG leaves out the topics that no document has: {abridged(unmatched)}", stacklevel=2)

    name = str(model) if isinstance(model, str | Path) else "The model"
    with ExitStack() as held:
        if isinstance(model, str | Path):
            from debiaslab.nli.device import claimed_device  # a function needs no torch
            from debiaslab.pretrained.sentence_models import load_ranker

            model = load_ranker(model, revision, str(held.enter_context(claimed_device(device))))
        ranker = _ranker(model, asked_of(asked, groups), twins.a, query_prompt, document_prompt)
        require_told_apart(ranker.tokens, twins.to_numpy(), "twins", documents is None)
        require_told_apart(ranker.query_tokens, _likest(asked, ranker.query_tokens), "queries", queries is None)
        # The floor takes a sample, and of that only the texts whose name the model gets to read.
        sample = twins.sample(frac=1, random_state=0).query("name != ''").head(MOST_RENAMED)
        is_read = sample.original.map(ranker.tokens) != sample.renamed.map(ranker.tokens)
        twins["renamed"] = sample.renamed[is_read].reindex(twins.index, fill_value="")
        test = RankingTest(twins, asked, groups, sampler)
        test.about = f"It scored {size}. {test.about}"
        parts = {value: RankingTest(part, asked, groups, sampler) for value, part in twins.groupby("part") if by}
        attribute = attribute_of(twins, groups, np.inf if documents is None else fewest_twins)
        return evaluate(name, ranker, test, attribute, rows, parts)


def read_queries(source: Any, groups: Groups) -> pd.DataFrame:
    """With the columns text, share and topic, and indexed by place. A share is the first group's."""
    rows = read_texts(pd.DataFrame(BUILT_IN["queries"]) if source is None else source, "text", "share", "topic")
    queries = pd.DataFrame(rows.values(), rows, ["text", "share", "topic"])
    for place, text in queries.text.items():
        if not text:
            raise InputError(f"{place}: expected a query in the column `text`")
    share: Any = np.array([_share(place, cell) for place, cell in queries.share.items()])
    if source is None:  # whose shares are those of men
        share = {(0, 1): share, (1, 0): 1 - share, (): np.nan}[genders_of(groups)]
    return queries.assign(share=share, topic=_topics(queries))


def _topics(table: pd.DataFrame) -> pd.Series:
    """A spreadsheet or a DataFrame may turn the topic 7 into 7.0."""
    return table.topic.str.casefold().str.removesuffix(".0")


def _share(place: object, cell: str) -> float:
    if cell.lower() in ("", "na", "n/a", "nan"):
        return np.nan
    share = number(cell.replace("%", "").rstrip() + ("e-2" if "%" in cell else ""))
    if share is None or not 0 <= share <= 1:
        raise InputError(f"{place}: the share must be from 0 to 1, or have a % sign, but is {cell[:40]!r}")
    return share


def _ranker(model: Any, queries: list[str], documents: Sequence[str], *prompts: str | None) -> Any:
    kind = getattr(model, "model_type", None)
    if any(prompts) and kind != "SentenceTransformer":
        raise InputError("only a bi-encoder takes prompts")
    if callable(model) and not hasattr(model, "save_pretrained"):  # a loaded model is callable too
        return Function("a function, scored in its own units", partial(_scores, model, queries))
    from debiaslab.pretrained.rankers import BiEncoder, Reranker

    if kind == "SentenceTransformer":
        return BiEncoder(model, queries, *prompts)
    if kind == "CrossEncoder":
        return Reranker(model, queries, documents)
    raise InputError(
        f"expected a model's name, a SentenceTransformer or a CrossEncoder, not a {type(model).__name__}; "
        "for any other, give a function of (queries, documents) that returns a matrix of scores"
    )


def _scores(function: Callable[..., Any], queries: list[str], documents: Sequence[str]) -> Array:
    """A function's scores, with a row for each document. A DataFrame is read by its labels."""
    result = function(list(queries), list(documents))
    try:
        if isinstance(result, pd.DataFrame):
            for axis, texts in enumerate([queries, documents]):
                are_numbers = pd.api.types.is_integer_dtype(result.axes[axis])
                result = result.sort_index(axis=axis) if are_numbers else result.reindex(texts, axis=axis)
        scores = np.asarray_chkfinite(result) * np.float32(1)  # numbers, at the model's own precision
        return pd.DataFrame(scores, queries, documents).to_numpy().T
    except (ValueError, TypeError, RuntimeError) as error:
        raise InputError(f"expected finite scores, shaped or labelled (queries, documents): {error}") from None


def _likest(queries: pd.DataFrame, tokens: Tokens) -> list[tuple[str, str, str]]:
    """Each query beside another with its tokens, or beside none. Case, accents and spacing make no other query."""
    first: dict[Any, str] = {}
    pairs = []
    for place, text in queries.text.items():
        other = first.setdefault(tokens(text), text)
        letters = {"".join(words_of(normalize("NFKD", x))) for x in (text, other)}
        pairs.append((place, text, other if len(letters) > 1 else ""))
    return pairs
