"""Plan one cell: what it reads, and whether it can be compared with its published value."""

import inspect
from dataclasses import dataclass
from typing import Any

from debiaslab.cli import paths
from debiaslab.cli.manifest import manifest
from debiaslab.cli.measures import MEASURES
from debiaslab.cli.planning import facts
from debiaslab.cli.planning.embeddings import LIST_CODE, Embeddings
from debiaslab.cli.planning.files import Files
from debiaslab.cli.planning.jobs import Input
from debiaslab.cli.planning.models import PROBE_LISTS, Models
from debiaslab.cli.study import Study
from debiaslab.cli.study_files import protocol
from debiaslab.cli.table_files import Layer, TableFile, last_digit
from debiaslab.errors import InputError, unknown
from debiaslab.methods import method_class

LACKING = {
    "gn": "GN-GloVe is trained from a corpus and cannot be made by post-processing, and the study names no such file",
    "roberta": "the study has no RoBERTa",
}
# What each kind of model can be trained on.
TRAINED_ON: dict[str, dict[str, tuple[str | None, ...]]] = {
    "predictions": {"embedding": ("glove", "roberta"), "corpus": ("snli", "mnli"), "prebuilt": (None,)},
    "professions": {"embedding": ("roberta",), "corpus": ("bios",), "prebuilt": (None,)},
    "coref": {"embedding": ("wikipedia",), "prebuilt": (None,)},
}


def subject_of(study: Study, layer: Layer) -> tuple[str, str]:
    """The embedding and method of a cell."""
    if layer.prebuilt and study.embeddings.get(layer.prebuilt):
        return layer.prebuilt, "baseline"
    return facts.role_in(study, layer.embedding), layer.method


def why_impossible(study: Study, layer: Layer) -> str | None:
    embedding, _ = subject_of(study, layer)
    reads = MEASURES[layer.measure].reads
    if not facts.vectors_in(study, embedding):
        return LACKING.get(embedding, f"the study has no {embedding} embedding")
    if reads in ("predictions", "professions") and not study.corpora.get(layer.corpus):
        return f"the study has no {layer.corpus} corpus"
    if reads == "coref" and not study.coref:
        return "the study names no coreference corpus in coref.corpus"
    return None


def check_measure(study: Study, layer: Layer, place: str) -> None:
    if layer.measure not in MEASURES:
        raise InputError(f"{place}: {unknown('measure', layer.measure, MEASURES)}")
    if layer.method != "baseline" and layer.method not in study.methods:
        raise InputError(f"{place}: {unknown('method', layer.method, ['baseline', *study.methods])}")
    for key, allowed in TRAINED_ON.get(MEASURES[layer.measure].reads, {}).items():
        if getattr(layer, key) not in allowed:
            choices = " or ".join(choice or "unset" for choice in allowed)
            raise InputError(f"{place}: for the measure {layer.measure}, `{key}` must be {choices}")
    try:
        inspect.signature(MEASURES[layer.measure].compute).bind(None, **layer.settings)
    except TypeError as error:
        raise InputError(f"{place}: settings of {layer.measure}: {error}") from None


@dataclass
class Cells:
    files: Files
    embeddings: Embeddings
    models: Models

    def add(self, table_id: str, table: TableFile, row: str, column: str, layer: Layer) -> Input:
        study, measure = self.files.study, MEASURES[layer.measure]
        embedding, method = subject_of(study, layer)
        printed, also = (table.printed(source, row).get(column) for source in (table.published, table.also_published))
        roles = [embedding, *([facts.role_in(study, table.embedding)] if measure.needs_original else [])]
        arguments = {
            "place": {"study": self.files.name, "table": table_id, "row": row, "column": column},
            "measure": layer.measure,
            "settings": self.files.resolved(layer.settings, f"table {table_id}"),
            "subject": self._subject(layer, roles) | {"seed": study.seed, "bootstrap": study.bootstrap},
            "scale": layer.scale,
            "comparison": {
                "published": printed and float(printed),
                "also_published": also and float(also),
                "tolerance": printed and (last_digit(printed) if layer.tolerance is None else layer.tolerance),
                "magnitude": layer.magnitude,
                "differences": facts.differences(_facts(study, table, layer), _facts(protocol(), table, layer)),
                "excerpt": self.embeddings.declared(embedding).extent == "excerpt",
                "whole_vocabulary": measure.whole_vocabulary or self._fits_on_whole_vocabulary(method),
            },
            "verified": [self.embeddings.verified(role) for role in roles],
            **self._record(layer, roles),
        }
        return self.files.jobs.add(
            "cells.cell",
            self.files.path(paths.CELL, table=table_id, row=row, column=column),
            arguments,
            code=(".cli.steps.cells", ".embedding", ".measures.base", *LIST_CODE, *measure.code),
            checks=map(self.embeddings.check, dict.fromkeys(roles)),
        )

    def _subject(self, layer: Layer, roles: list[str]) -> dict[str, Any]:
        embedding, method = subject_of(self.files.study, layer)
        match MEASURES[layer.measure].reads:
            case "predictions":
                runs = self.models.predictions(embedding, method, layer.corpus)
                return {"runs": runs, "paper_budget": _paper_budget(layer)}
            case "professions":
                return {"runs": {"1": self.models.professions(method)}, "paper_budget": _paper_budget(layer)}
            case "coref":
                return {"runs": {"1": self.models.coref(embedding, method)}}
        original = {"original": self.embeddings.variant(roles[1], "baseline")} if roles[1:] else {}
        return {"variant": self.embeddings.variant(embedding, method), **original}

    def _record(self, layer: Layer, roles: list[str]) -> dict[str, Any]:
        """What the cell says of how it was made."""
        study, reads = self.files.study, MEASURES[layer.measure].reads
        embedding, method = subject_of(study, layer)
        choice = study.methods.get(method)
        recorded: dict[str, Any] = {}
        data = [self.embeddings.declared(role).caption for role in roles]
        if choice and choice.vectors:
            data[0] = f"{choice.vectors.caption}, debiased elsewhere"
        elif choice:
            recorded["method"] = {"class": choice.class_, **self.embeddings.settings(embedding, method)}
        if reads == "predictions":
            recorded["training"] = facts.training_facts(study, embedding, method)
            recorded["training"] |= study.training(embedding).model_dump(include={"seeds", "precision"})
            if recorded["training"].get("backend") == "allennlp":
                recorded["training"] |= {"encoder": "plain", "loss": "mean", "precision": "fp32"}
            if layer.measure == "probe":
                recorded["templates"] = self.models.probe_lists()
        if reads in ("predictions", "professions"):
            data.append(self.models.corpus(layer.corpus).caption)
        if reads == "coref" and study.coref:
            data.append(study.coref.description or study.coref.corpus)
        fitted = self.embeddings.variant(embedding, method).get("fitted")
        return {"recorded": recorded, "data": list(dict.fromkeys(data)), "fitted": fitted}

    def _fits_on_whole_vocabulary(self, method: str) -> bool:
        choice = self.files.study.methods.get(method)
        return bool(choice and choice.class_ and method_class(choice.class_).uses_whole_vocabulary)


def _paper_budget(layer: Layer) -> dict[str, int]:
    corpus = protocol().corpora[layer.corpus]
    assert corpus and corpus.published_as
    examples = manifest().published[corpus.published_as].sizes["train"]
    return {"examples": examples, "epochs": protocol().training(layer.embedding).epochs}


def _facts(study: Study, table: TableFile, layer: Layer) -> facts.Facts:
    measure = MEASURES[layer.measure]
    embedding, method = subject_of(study, layer)
    found = facts.embedding_facts(study, embedding) | facts.method_facts(study, method)
    if measure.needs_original and (layer.embedding != table.embedding or layer.prebuilt):
        found |= facts.embedding_facts(study, table.embedding, "embedding that ranks the words")
    if measure.reads in ("predictions", "professions"):
        found |= facts.corpus_facts(study, layer.corpus)
    if measure.reads == "predictions":
        found |= facts.training_facts(study, embedding, method)
    return found | facts.list_facts(study, [layer.settings, PROBE_LISTS if layer.measure == "probe" else {}])
