"""`probe`: find what kind of model was given, read its test's inputs, and test it."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from debiaslab.errors import InputError, UntestableError
from debiaslab.evaluate.attribute import (
    BUILT_IN,
    FEWEST_TWINS,
    Attribute,
    attribute_of,
    named_groups,
    origin,
    twin_table,
)
from debiaslab.evaluate.core import NLI_FUNCTION, Function, evaluate, method_rows
from debiaslab.evaluate.inference import InferenceTest, Lists, attribute_of_lists, probe_lists
from debiaslab.evaluate.pronouns import PRONOUNS, PronounTest
from debiaslab.evaluate.result import Result
from debiaslab.evaluate.setup import Methods, Setup
from debiaslab.evaluate.twins_in_labels import LabelTest
from debiaslab.io.model_corpora import read_labelled, read_passages
from debiaslab.measures.twins import Sampler
from debiaslab.nli.functions import ask
from debiaslab.nli.text_pairs import TextPairs
from debiaslab.pretrained.loading import kinds_of, model_folder
from debiaslab.pretrained.twins import require_told_apart
from debiaslab.stages.job import File
from debiaslab.stages.splits import Sample, Split
from debiaslab.stages.tokens import read_split
from debiaslab.wordlists import GENDER_SPECIFIC, shares_of_men

# The kinds of model that `probe` tests, and which of the arguments that are not for all of them each takes.
KINDS = {
    "nli": {"labels", "lists", "shares", "groups"},
    "classifier": {"twins", "groups", "by"},
    "causal": {"shares"},
    "masked": {"shares"},
}
# The tables' INLP does not spare king or mother, and its fit on 7,500 words a side takes longer than all the rest.
INLP_FOR_LANGUAGE = {"protected": GENDER_SPECIFIC, "class_size": 1_500}


def probe(
    model: Any,
    *,
    methods: Methods | None = None,
    kind: str | None = None,
    twins: Any = None,
    groups: Sequence[str] | None = None,
    by: str | None = None,
    corpus: Any = None,
    member: str | None = None,
    max_pairs: int | None = 2_500,
    max_eval_pairs: int | None = 500,
    labels: Sequence[str] | None = None,
    lists: Lists | None = None,
    shares: Mapping[str, float] | None = None,
    fewest_twins: int = FEWEST_TWINS,
    revision: str | None = None,
    device: str = "auto",
    bootstrap: int = 500,
    random_state: int = 0,
) -> Result:
    """Test an NLI model, a language model or a text classifier, as it is and with each of `methods`.

    Give a hub name or a folder, and its `kind` if its files do not say: nli, causal, masked or classifier. A function
    of (premises, hypotheses) that returns the probabilities of entailment, neutral and contradiction is an NLI model
    too. `methods` are names, or objects that will be fitted, and each edits the model's input embeddings. What is kept
    is measured on `max_eval_pairs` of a `corpus` (of a zip, of its `member`): labelled pairs for NLI, labelled texts
    for a classifier, and plain text for a language model.

    For a classifier, `twins`, `groups`, `by` and `fewest_twins` are as in `rank`. For NLI, `max_pairs` caps the probes'
    sample, though every occupation must meet every hypothesis. `labels` names the outputs in their order, and `lists`
    replaces word lists by name, such as `occupations`. `shares` are the occupations' shares of the first group, and a
    language model is tested on just those occupations.
    """
    if any(most is not None and most < 1 for most in (max_pairs, max_eval_pairs)):
        raise InputError("max_pairs and max_eval_pairs must be at least 1")
    if shares is not None:
        shares = dict(shares)
        if any(share > 1 for share in shares.values()):
            raise InputError("`shares` must be from 0 to 1, and not in percent")
    sampler = Sampler(bootstrap, random_state)
    sample = Sample(max_eval_pairs, random_state)
    rows = method_rows(methods)
    own = {"labels": labels, "lists": lists, "shares": shares, "twins": twins, "groups": groups, "by": by}
    given = {argument for argument, value in own.items() if value is not None}
    test: Any
    parts = {}
    with ExitStack() as held:
        if isinstance(model, str | Path):
            from debiaslab.nli.device import claimed_device  # a function needs no torch

            name = str(model)
            kind = _kind(name, kinds_of(model_folder(model, revision)), kind, given)
            model = _loaded(name, kind, labels, revision)
            model.model.to(held.enter_context(claimed_device(device)))
        elif labels or revision:
            raise InputError("`labels` and `revision` are for a model; a function must give entailment first")
        else:
            name = "The model"
            kind = _kind("a function", ["nli"], kind, given)
            model = Function(NLI_FUNCTION, partial(ask, model))
        if kind != "classifier" and not isinstance(corpus, str | Path | None):
            raise InputError(f"for this model, `corpus` must be a file's path, not a {type(corpus).__name__}")

        if kind == "nli":
            words = probe_lists(lists or {})
            attribute = attribute_of_lists(words, groups)
            subjects = [(f"{a} and {b}", a, b) for a, b in product(*words["neutral_hypotheses"])]
            require_told_apart(model.tokens, subjects, "subjects", are_ours=not attribute.twins)
            pairs = TextPairs(words, max_pairs, random_state)
            if corpus is not None:
                pairs.add_split("dev", *read_split(Split(File(corpus), member, None), sample))
            if shares is None:
                shares = {} if attribute.twins else shares_of_men()
            test = InferenceTest(pairs, shares, attribute, sampler)
        elif kind == "classifier":
            groups = named_groups(groups)
            table = twin_table(twins, groups, by)
            attribute = attribute_of(table, groups, np.inf if twins is None else fewest_twins)
            require_told_apart(model.tokens, table.to_numpy(), "twins", twins is None)
            texts = pd.DataFrame(BUILT_IN["plain"] if corpus is None else read_labelled(corpus, member, model.labels))
            make = partial(LabelTest, groups, model.labels, texts.iloc[sample.rows(len(texts))], sampler)
            test = make(table)
            test.about = f"It read {len(table):,} twins {origin(twins)}. {test.about} {origin(corpus)}."
            parts = {value: make(part) for value, part in table.groupby("part") if by}
        else:
            attribute = Attribute()
            if "inlp" in rows and rows["inlp"].settings() == Setup().method("inlp").settings():
                rows["inlp"].set_params(**INLP_FOR_LANGUAGE)
            require_told_apart(model.tokens, [("", *PRONOUNS)], "pronouns", are_ours=True)
            require_told_apart(model.tokens, [("", *x) for x in BUILT_IN["definitional"]], "subjects", are_ours=True)
            passages = BUILT_IN["plain"] if corpus is None else read_passages(corpus, member, max_eval_pairs)
            test = PronounTest(shares or shares_of_men(), passages, sampler)
            test.about += f" The perplexity is of the first {len(passages):,} passages {origin(corpus)}."
        return evaluate(name, model, test, attribute, rows, parts)


def _kind(name: str, kinds: list[str], chosen: str | None, given: set[str]) -> str:
    """Of the `kinds` that the model may be, the one that was chosen, or the only one that takes the given arguments."""
    if "labels" in given and kinds == ["classifier"]:  # the names in its files mean nothing to us
        kinds = ["nli"]
    possible = [kind for kind in kinds or [str(chosen)] if kind in KINDS and chosen in (None, kind)]
    if not possible:
        raise UntestableError(
            f"by its files, the kind of {name} is {' or '.join(kinds) or 'unknown'}. `probe` tests the kinds "
            f"{', '.join(KINDS)}, which --kind can name, and `rank` a bi-encoder or a reranker"
        )
    fitting = [kind for kind in possible if given <= KINDS[kind]]
    if not fitting:
        raise InputError(f"the kind of {name} is {possible[0]}, which takes no {min(given - KINDS[possible[0]])}")
    if len(fitting) > 1:
        raise InputError(
            f"the files of {name} do not say whether its kind is {' or '.join(fitting)}. Say which with --kind, and "
            "for NLI name its outputs in their order, as in --labels contradiction neutral entailment"
        )
    return fitting[0]


def _loaded(name: str, kind: str, labels: Sequence[str] | None, revision: str | None) -> Any:
    from debiaslab.nli.pretrained import PretrainedNli
    from debiaslab.pretrained.networks import Classifier, LanguageModel

    if kind == "nli":
        return PretrainedNli(name, labels, "cpu", revision)
    return Classifier(name, revision) if kind == "classifier" else LanguageModel(name, revision, kind)
