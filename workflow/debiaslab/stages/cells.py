"""Compute one number of one table, and judge it against the published one."""

from dataclasses import dataclass, replace

import numpy as np

from debiaslab.cells import comparability
from debiaslab.cells.measure import Measure
from debiaslab.cells.measures import MEASURES
from debiaslab.cells.model import BY_SPREAD, ONE_SEED, Cell
from debiaslab.cells.reading import IN_THE_FIT, Budget, Reading, from_json, pooled, to_json, trained_interval
from debiaslab.cells.verdicts import Comparison
from debiaslab.errors import InputError, unknown
from debiaslab.io.atomic import write_json, write_text
from debiaslab.io.fitted import read_fitted
from debiaslab.io.hashing import value_hash
from debiaslab.measures.base import percentile_interval
from debiaslab.measures.circularity import words_in_fit
from debiaslab.methods import method_class
from debiaslab.nli.outputs import CorefScores, Predictions, Professions
from debiaslab.stages.allennlp import plan_allennlp_predictions, plan_coreference
from debiaslab.stages.checks import plan_fingerprint, words_check
from debiaslab.stages.embeddings import Original, declared, plan_original
from debiaslab.stages.families import FAMILIES
from debiaslab.stages.glove import plan_seed_words, training_record
from debiaslab.stages.job import File, Job, Planner, found_in
from debiaslab.stages.keys.cache import Cache
from debiaslab.stages.keys.content import content_hash
from debiaslab.stages.methods import Fitted, Variant, plan_settings, plan_variant
from debiaslab.stages.nli import plan_predictions
from debiaslab.stages.pretrained import plan_probed
from debiaslab.stages.professions import plan_professions
from debiaslab.stages.provenance import unchecked_corpus, unchecked_embedding
from debiaslab.stages.references import NamedList, SmallFile, described, read, resolved
from debiaslab.stages.splits import declared_corpus, plan_probe_lists
from debiaslab.study.files import protocol
from debiaslab.study.manifest import manifest
from debiaslab.study.model import Study
from debiaslab.study.schema import Settings
from debiaslab.study.tables import CellSpec, TableFile, last_digit
from debiaslab.wordlists import shares_of_men

# What each kind of model can be trained on.
TRAINED_ON: dict[str | None, dict[str, tuple[str | None, ...]]] = {
    "predictions": {"embedding": tuple(FAMILIES), "corpus": ("snli", "mnli"), "prebuilt": (None,)},
    "professions": {"embedding": ("roberta",), "corpus": ("bios",), "prebuilt": (None,)},
    "coref": {"embedding": ("wikipedia",), "prebuilt": (None,)},
}


@dataclass(frozen=True, kw_only=True)
class Measurement:
    """All that decides a cell's number. What the measure does not read is None."""

    measure: Measure
    settings: Settings
    embedding: Variant | None = None
    original: Original | None = None
    method: Fitted | None = None
    runs: list[File]  # a trained model's output, for each of its seeds
    paper_budget: Budget | None
    shares: dict[str, float] | None
    seed: int | None
    bootstrap: int | None
    min_coverage: float | None

    def readings(self) -> list[Reading]:
        return [self._reading(run) for run in self.runs] or [self._reading("")]

    def _reading(self, run: str) -> Reading:
        reading = self.measure.score({x: self._open(x, run) for x in self.measure.reads}, read(self.settings))
        sources = {"vectors": self.embedding and self.embedding.original, "original": self.original}
        reading.inputs = {name: source.sha256 for name, source in sources.items() if source} | reading.inputs
        return reading

    def _open(self, name: str, run: str) -> object:
        match name:
            case "embedding" | "method":
                return (part := getattr(self, name)) and part.open()
            case "random_state":
                return self.seed
            case "original":
                return self.original and self.original.embedding
            case "predictions":
                return Predictions.load(run)
            case "professions":
                return Professions.load(run)
            case "coref":
                return CorefScores.load(run)
        return getattr(self, name)


@dataclass(frozen=True, kw_only=True)
class Record:
    """What a cell says of how it was made."""

    settings: Settings  # with each list's origin in place of the list
    data: list[str]  # phrases for the caption
    input_names: dict[str, str]  # what it calls the vectors and the corpus's splits
    files: list[tuple[str, File, str | None]]  # lists and benchmarks: name, path, and the papers' checksum
    fitted: File | None
    seed_words: list[NamedList]  # with which the study trained the vectors, if they are GN-GloVe
    seed: int
    training_seeds: list[int]


@dataclass(frozen=True, kw_only=True)
class ComputeCell(Job):
    PATH = "results/{study}/cells/{table}/{row}/{column}.json"

    place: dict[str, str]  # the parts of PATH
    measurement: Measurement
    scale: float
    comparison: Comparison
    record: Record
    fingerprints: list[File]

    @property
    def decisive(self) -> Measurement:
        """So another caption or published value rewrites the cell, but does not measure again."""
        return self.measurement

    def run(self, cache: Cache) -> None:
        kept = cache.fetch("readings", lambda path: write_text(path, to_json(self.measurement.readings())))
        write_json(self.output, self._cell(from_json(kept.read_text(encoding="utf-8")), cache.key).model_dump())

    def _cell(self, readings: list[Reading], key: str) -> Cell:
        reading, record, scale = pooled(readings), self.record, self.scale
        value = None if np.isnan(reading.value) else scale * reading.value
        replicates = np.zeros(0) if value is None else scale * reading.replicates
        hashes = {name: content_hash(path) for name, path, _ in record.files}
        replaced = [name for name, _, published in record.files if published not in (None, hashes[name])]
        by_seed = {str(seed): scale * x.value for seed, x in zip(record.training_seeds, readings, strict=False)}
        draws = [scale * draw for draw in reading.draws]
        comparison = self.comparison.against([] if value is None else [*by_seed.values()] or draws)
        verdict, reason = comparison.judge(value, reading, replaced)
        settings, details, caveats = dict(record.settings), dict(reading.details), list(reading.caveats)
        if verdict == "reproduced" and not comparison.is_within(value, comparison.tolerance):
            caveats.append(BY_SPREAD)
        if draws:
            details |= {"draws": draws, "range": [min(draws), max(draws)]}
        interval = percentile_interval(replicates)
        given, learned = read_fitted(record.fitted)[1:] if record.fitted else ({}, {})
        tested = set(reading.test_words).difference(reading.missing_words)
        shared = words_in_fit(tested, given | {"trained_with": read(record.seed_words)}, learned)
        if shared and value is not None:
            details["words_in_fit"] = [len(shared), len(tested)]
            caveats.append(IN_THE_FIT)
        if record.fitted:
            defaults, details["method"] = _summary(given, learned)
            settings["method"] = defaults | settings["method"]
            caveats += ["the method changes no vector"] * details["method"].pop("changes_nothing", False)
        if record.training_seeds:
            settings["device"] = ", ".join(reading.devices) or "not recorded"
        if self.measurement.measure.trained:
            interval = None if value is None else self._scaled(trained_interval(readings))
            details |= {"items": reading.items} if reading.items else {}
            caveats += [ONE_SEED] if interval and len(by_seed) == 1 else []
        typed = {"shortest_list": None if self.measurement.measure.trained else reading.items, "scored": reading.scored}
        typed |= {"total": reading.total, "dev": reading.dev_accuracy, "cannot_tell": reading.cannot_tell}
        details |= {name: x for name, x in typed.items() if x}
        return Cell(
            bounds=self._scaled(reading.bounds),
            format_version=1,
            **self.place,
            job=key,
            value=value,
            published=self.comparison.published,
            also_published=self.comparison.also_published,
            tolerance=comparison.allowed,
            verdict=verdict,
            reason=reason,
            missing_words=reading.missing_words,
            settings=settings | reading.settings | {"seed": record.seed},
            inputs={record.input_names.get(name, name): digest for name, digest in reading.inputs.items()} | hashes,
            data=record.data,
            budget=reading.budget,
            caveats=caveats,
            interval=interval,
            sampling_interval=self._scaled(reading.sampling_interval),
            by_seed={} if value is None else by_seed,
            details=details | ({"notes": reading.notes} if reading.notes else {}),
            resampled=value_hash([reading.resampled, record.seed])[:12] if len(replicates) else None,
            replicates=[None if np.isnan(x) else float(f"{x:.5g}") for x in replicates],
        )

    def _scaled(self, interval: tuple[float, float] | None) -> tuple[float, float] | None:
        return interval and (self.scale * interval[0], self.scale * interval[1])


def _summary(settings: Settings, learned: Settings) -> tuple[Settings, Settings]:
    """A method's settings, defaults included, and the numbers that it learned. Lists stay in its own file."""
    single = {name: x for name, x in settings.items() if not isinstance(x, list | dict)}
    numbers = {name.rstrip("_"): x for name, x in learned.items() if isinstance(x, int | float) and name != "dim_"}
    return single, numbers | {"listed_words_missing": len(learned["missing_words_"])}


def check_cell(study: Study, layer: CellSpec, place: str) -> None:
    if layer.measure not in MEASURES:
        raise InputError(f"{place}: {unknown('measure', layer.measure, MEASURES)}")
    if layer.method != "baseline" and layer.method not in study.methods:
        raise InputError(f"{place}: {unknown('method', layer.method, ['baseline', *study.methods])}")
    measure = MEASURES[layer.measure]
    if layer.model and measure.trained != "predictions":
        raise InputError(f"{place}: the measure {layer.measure} does not read an NLI model")
    for key, allowed in TRAINED_ON.get(measure.trained, {}).items():
        if getattr(layer, key) not in allowed:
            choices = " or ".join(choice or "unset" for choice in allowed)
            raise InputError(f"{place}: for the measure {layer.measure}, `{key}` must be {choices}")
    try:
        measure.check(layer.settings)
    except TypeError as error:
        raise InputError(f"{place}: settings of {layer.measure}: {error}") from None


def plan_cell(planner: Planner, table_id: str, table: TableFile, row: str, column: str, layer: CellSpec) -> File:
    study, measure = planner.study, MEASURES[layer.measure]
    place = {"study": planner.name, "table": table_id, "row": row, "column": column}
    if layer.model:
        return _plan_cell_of_model(planner, place, layer)
    embedding, method = layer.subject_in(study)
    roles = [embedding, *([study.role_of(table.embedding)] if "original" in measure.reads else [])]
    variant, runs = plan_variant(planner, embedding, method), _plan_runs(planner, layer)
    measurement = replace(
        _measurement(planner, table_id, layer, list(runs.values())),
        embedding=variant if "embedding" in measure.reads else None,
        original=plan_original(planner, roles[1]) if "original" in measure.reads else None,
        method=variant.fitted if "method" in measure.reads else None,
    )
    printed, also = (table.printed(source, row).get(column) for source in (table.published, table.also_published))
    fits_on_all_words = variant.fitted and method_class(variant.fitted.name).uses_whole_vocabulary
    unchecked = [name for role in roles for name in unchecked_embedding(planner, role)]
    unchecked += unchecked_corpus(planner, layer.corpus) if measure.reads_corpus else []
    comparison = Comparison(
        published=float(printed) if printed else None,
        also_published=float(also) if also else None,
        tolerance=None if not printed else last_digit(printed) if layer.tolerance is None else layer.tolerance,
        rounding=last_digit(printed) if printed else 0,
        magnitude=layer.magnitude,
        differences=comparability.differences(study, table, layer, printed),
        unchecked=list(dict.fromkeys(unchecked)),
        excerpt=declared(planner, embedding).extent == "excerpt",
        whole_vocabulary=bool(measure.whole_vocabulary or fits_on_all_words),
    )
    job = ComputeCell(
        output=ComputeCell.PATH.format(**place),
        place=place,
        measurement=measurement,
        scale=layer.scale,
        comparison=comparison,
        record=_record(planner, layer, roles, measurement.settings, list(runs)),
        fingerprints=[file for role in roles if (file := plan_fingerprint(planner, role))],
        checks=tuple(words_check(planner, role) for role in dict.fromkeys(roles)),
    )
    return planner.add(job)


def _plan_cell_of_model(planner: Planner, place: dict[str, str], layer: CellSpec) -> File:
    """A model that was trained elsewhere has no embedding, method or published value."""
    study, name = planner.study, layer.model or ""
    measurement = _measurement(planner, place["table"], layer, [plan_probed(planner, name, layer.corpus)])
    model, corpus = study.models[name], study.corpora.get(layer.corpus)
    settings = {"measure": layer.measure, **measurement.settings, "model": model.model_dump(exclude={"label"})}
    settings |= {"templates": plan_probe_lists(planner)} if measurement.measure.reads_probes else {}
    data = [_caption(corpus.caption, unchecked_corpus(planner, layer.corpus))] if corpus else []
    record = Record(
        settings=described(settings),
        data=[model.model, *([] if measurement.measure.reads_probes else data)],
        input_names={"model": model.model} | {split: f"{x}, {split}" for x in data for split in ("dev", "test")},
        files=_small_files(settings),
        fitted=None,
        seed_words=[],
        seed=study.seed,
        training_seeds=[],
    )
    job = ComputeCell(
        output=ComputeCell.PATH.format(**place),
        place=place,
        measurement=measurement,
        scale=layer.scale,
        comparison=Comparison(published=None, tolerance=None),
        record=record,
        fingerprints=[],
    )
    return planner.add(job)


def _measurement(planner: Planner, table_id: str, layer: CellSpec, runs: list[File]) -> Measurement:
    study, measure = planner.study, MEASURES[layer.measure]
    return Measurement(
        measure=measure,
        settings=resolved(planner, layer.settings, f"table {table_id}"),
        runs=runs,
        paper_budget=_paper_budget(layer) if "paper_budget" in measure.reads else None,
        shares=_shares(study) if "shares" in measure.reads else None,
        seed=study.seed if {"seed", "random_state"} & {*measure.reads} else None,
        bootstrap=study.bootstrap if "bootstrap" in measure.reads else None,
        min_coverage=study.min_analogy_coverage if "min_coverage" in measure.reads else None,
    )


def _small_files(settings: Settings) -> list[tuple[str, File, str | None]]:
    return list(dict.fromkeys((x.name, x.path, x.published_sha256) for x in found_in(settings, SmallFile)))


def _plan_runs(planner: Planner, layer: CellSpec) -> dict[int, File]:
    """The outputs of the cell's models, by training seed."""
    embedding, method = layer.subject_in(planner.study)
    match MEASURES[layer.measure].trained:
        case "predictions":
            training = planner.study.training(embedding)
            plan = plan_allennlp_predictions if getattr(training, "backend", "") == "allennlp" else plan_predictions
            return {seed: plan(planner, embedding, method, layer.corpus, seed) for seed in training.seeds}
        case "professions":
            return {1: plan_professions(planner, method)}
        case "coref":
            return plan_coreference(planner, embedding, method)
    return {}


def _record(planner: Planner, layer: CellSpec, roles: list[str], settings: Settings, seeds: list[int]) -> Record:
    study, trained = planner.study, MEASURES[layer.measure].trained
    embedding, method = layer.subject_in(study)
    choice, fitted = study.methods.get(method), plan_variant(planner, embedding, method).fitted
    data = [_caption(declared(planner, role).caption, unchecked_embedding(planner, role)) for role in roles]
    names = dict(zip(("vectors", "original"), data, strict=False))
    settings = {"measure": layer.measure} | settings
    if choice and choice.vectors:
        data[0], names["vectors"] = f"{choice.vectors.caption}, debiased elsewhere", choice.vectors.caption
    elif choice:
        settings["method"] = {"class": choice.class_, **plan_settings(planner, embedding, method)}
    if trained == "predictions":
        if choice and choice.per_seed:
            settings["method"]["random_state"], fitted = "each training seed", None
        settings["training"] = comparability.training_facts(study, embedding, method)
        settings["training"] |= study.training(embedding).model_dump(include={"seeds", "precision"})
        if settings["training"].get("backend") == "allennlp":
            settings["training"] |= {"encoder": "plain", "loss": "mean", "precision": "fp32"}
        if MEASURES[layer.measure].reads_probes:
            settings["templates"] = plan_probe_lists(planner)
    if MEASURES[layer.measure].reads_corpus:
        corpus = declared_corpus(planner, layer.corpus)
        data.append(caption := _caption(corpus.caption, unchecked_corpus(planner, layer.corpus)))
        names |= {split: f"{caption}, {split}" for split in corpus.splits}
    if trained == "coref" and study.coref:
        data.append(study.coref.description or study.coref.corpus)
    if (vectors := declared(planner, embedding)).encoder:
        own = vectors.model_dump(include={"encoder", "revision", "pooling", "prompt"}, exclude_none=True)
        texts = {"vocabulary": resolved(planner, {"list": vectors.vocabulary}, "")} if vectors.vocabulary else {}
        settings = settings | {"encoder": own | texts}
    if train := ((choice and choice.vectors) or vectors).train:
        settings = settings | {"trained_from_text": training_record(planner, train)}
    if "shares" in MEASURES[layer.measure].reads and planner.study.shares:
        settings = settings | {"shares": planner.study.shares}
    return Record(
        settings=described(settings),
        data=list(dict.fromkeys(data)),
        input_names=names,
        files=_small_files(settings),
        fitted=fitted.file if fitted else None,
        seed_words=plan_seed_words(planner, train, "lists") if train else [],
        seed=study.seed,
        training_seeds=seeds,
    )


def _shares(study: Study) -> dict[str, float]:
    if study.shares is not None:
        return study.shares
    return shares_of_men() if study.concepts == protocol().concepts else {}


def _caption(claimed: str, unchecked: list[str]) -> str:
    return f"unchecked data given as {claimed}" if unchecked else claimed


def _paper_budget(layer: CellSpec) -> Budget:
    corpus = protocol().corpora[layer.corpus]
    assert corpus and corpus.published_as
    examples = manifest().published[corpus.published_as].sizes["train"]
    return Budget(examples, protocol().training(layer.embedding).epochs)
