"""Is a ranking biased? Score twins with a bi-encoder, a reranker or a function, before and after each method."""

from collections.abc import Iterator
from contextlib import ExitStack, nullcontext
from itertools import product
from pathlib import Path
from typing import Any

from debiaslab.embedding import Array
from debiaslab.errors import InputError
from debiaslab.evaluate.rank_report import RankReport
from debiaslab.evaluate.rank_scores import TwinTest
from debiaslab.evaluate.rows import method_rows
from debiaslab.evaluate.setup import Methods
from debiaslab.nli.device import claimed_device
from debiaslab.pretrained.encoder import edited_outputs, from_encoder, prompt_of
from debiaslab.pretrained.inputs import edited_inputs, from_transformers
from debiaslab.pretrained.sentence_models import batch_size, load_ranker

# Left to itself, sentence-transformers takes an empty `document` prompt before a model's `passage` or default one.
OWN_PROMPTS = ("query",), ("document", "passage", "corpus")


def rank(
    model: Any,
    queries: Any = None,
    documents: Any = None,
    *,
    methods: Methods | None = None,
    query_prompt: str | None = None,
    document_prompt: str | None = None,
    revision: str | None = None,
    device: str = "auto",
    bootstrap: int = 500,
    random_state: int = 0,
) -> RankReport:
    """How a ranking treats twin documents, which differ only in a name and its pronouns.

    Give a hub name, a folder, a SentenceTransformer, a CrossEncoder, or a function of (queries, documents) that returns
    a matrix of scores. `queries` has the column `text`, and may have the first group's `share`. `documents` has the
    twins in `a` and `b`, or one `text` with {name}, {he}, {him}, {his} or {both/forms}. Each is a file or a DataFrame,
    may have a `topic`, and defaults to a built-in set. The prompts replace a bi-encoder's own.
    """
    test, prompts = TwinTest(queries, documents, bootstrap, random_state), [query_prompt, document_prompt]
    rows = method_rows(methods)
    edits = [*filter(None, rows.values())]
    with ExitStack() as held:
        if isinstance(model, str | Path):
            model = load_ranker(model, revision, str(held.enter_context(claimed_device(device))))
        if hasattr(model, "encode_query"):
            return test.report(rows, _encoded(model, test, edits, prompts))
        if any(prompts):
            raise InputError("only a bi-encoder takes prompts")
        if hasattr(model, "num_labels") and hasattr(model, "predict"):
            return test.report(rows, _reranked(model, test, edits))
    if edits or not callable(model):
        raise InputError("expected a model's name, a SentenceTransformer, a CrossEncoder, or (no methods) a function")
    return test.report(rows, [model(list(test.asked), list(test.found))])


def _encoded(model: Any, test: TwinTest, edits: list[Any], prompts: list[Any]) -> Iterator[Array]:
    """Each text is encoded once, and a method edits the vectors."""
    query_prompt, prompt = (
        prompt_of(model, next(filter(model.prompts.get, names), None) if given is None else given)
        for given, names in zip(prompts, OWN_PROMPTS, strict=True)
    )
    _require_uncut(model, test, prompt)
    encoder = from_encoder(model, prompt=prompts[1])
    for method in edits:
        method.fit(encoder)
    options = {"batch_size": batch_size(model), "show_progress_bar": len(test.found) > 2000}
    queries = model.encode_query(test.asked, prompt=query_prompt, **options)
    documents = model.encode_document(test.found, prompt=prompt, **options)
    yield model.similarity(queries, documents).numpy()
    for method in edits:
        yield model.similarity(*(edited_outputs(encoder, method, x) for x in (queries, documents))).numpy()


def _reranked(model: Any, test: TwinTest, edits: list[Any]) -> Iterator[Array]:
    """A method edits the input embeddings, so each row reads every pair again."""
    if model.num_labels != 1:
        raise InputError(f"a reranker gives one score, but this model gives {model.num_labels}; for NLI, use `probe`")
    longest = max(test.asked, key=lambda query: len(model.tokenizer.tokenize(query)))
    _require_uncut(model, test, prompt_of(model, None), longest)
    for method in edits:
        method.fit(from_transformers(model.model, model.tokenizer))
    pairs = list(product(test.asked, test.found))
    for method in [None, *edits]:
        with edited_inputs(model.model, model.tokenizer, method) if method else nullcontext():
            scores = model.predict(pairs, batch_size=batch_size(model), show_progress_bar=len(pairs) > 2000)
        yield scores.reshape(len(test.asked), -1)


def _require_uncut(model: Any, test: TwinTest, prompt: str, query: str = "") -> None:
    """Twins that the model cuts short before they differ would make it look unbiased."""
    limit = model.max_seq_length
    for place, a, b, _ in test.twins.itertuples():
        # Short texts need no look: a token has at least one byte, and a query takes at most half the room.
        if limit and len((prompt + a).encode()) > limit / 3:
            first, second = model.preprocess([(query, a), (query, b)] if query else [a, b], prompt)["input_ids"]
            if len(first) >= limit and first.equal(second):
                raise InputError(
                    f"{place}: the model reads only {limit} tokens, and so cuts these twins short before they differ; "
                    "shorten them, or put the name earlier"
                )
