"""What a cell says of how it was made: its data, its settings and its method. None of this changes its number."""

import warnings
from dataclasses import dataclass, field, replace

from debiaslab.cells import comparability
from debiaslab.cells.registry import MEASURES
from debiaslab.errors import abridged
from debiaslab.io.fitted import read_fitted
from debiaslab.measures.circularity import with_words_in_fit
from debiaslab.measures.score import Score
from debiaslab.stages.embeddings import declared
from debiaslab.stages.glove import plan_seed_words, training_record
from debiaslab.stages.job import File, Planner, found_in
from debiaslab.stages.keys.content import content_hash
from debiaslab.stages.methods import plan_settings, plan_variant
from debiaslab.stages.probed import plan_edit
from debiaslab.stages.provenance import unchecked_corpus, unchecked_embedding
from debiaslab.stages.references import NamedList, SmallFile, described, read, resolved
from debiaslab.stages.splits import declared_corpus, plan_probe_lists
from debiaslab.study.concepts import is_own_list
from debiaslab.study.schema import Settings
from debiaslab.study.tables import CellSpec
from debiaslab.wordlists import texts_in


@dataclass(frozen=True, kw_only=True)
class Origin:
    settings: Settings  # with each list's origin in place of the list
    data: list[str]  # phrases for the caption
    input_names: dict[str, str]  # what it calls the vectors and the corpus's splits
    files: list[tuple[str, File, str | None]]  # lists and benchmarks: name, path, and the papers' checksum
    seed: int
    fitted: File | None = None
    seed_words: list[NamedList] = field(default_factory=list)  # with which the study trained GN-GloVe
    training_seeds: list[int] = field(default_factory=list)
    own_lists: list[object] = field(default_factory=list)  # the user's, which may well hold a misspelt word

    def replaced_files(self) -> list[str]:
        return [name for name, path, published in self.files if published not in (None, content_hash(path))]

    def added_to(self, score: Score) -> Score:
        given, learned = read_fitted(self.fitted)[1:] if self.fitted else ({}, {})
        score = with_words_in_fit(score, given | {"trained_with": read(self.seed_words)}, learned)
        settings = dict(self.settings)
        details = dict(score.details)
        caveats = list(score.caveats)
        if self.fitted:  # with its defaults, and the numbers that it learned; lists stay in its own file
            settings["method"] = {k: x for k, x in given.items() if not isinstance(x, list | dict)} | settings["method"]
            numbers = {k.rstrip("_"): x for k, x in learned.items() if isinstance(x, int | float) and k != "dim_"}
            if numbers.pop("changes_nothing", False):
                caveats.append("the method changes no vector")
            details["method"] = numbers | {"listed_words_missing": len(learned["missing_words_"])}
        missing = {*score.missing_words, *learned.get("missing_words_", ())}
        if lacking := sorted(missing.intersection(texts_in(read(self.own_lists)))):
            caveats.append(f"the vectors lack these words of the study's own lists: {abridged(lacking, 20)}")
            warnings.warn(caveats[-1], stacklevel=1)
        if self.training_seeds:
            settings["device"] = ", ".join(score.devices) or "not recorded"
        inputs = {self.input_names.get(name, name): digest for name, digest in score.inputs.items()}
        inputs |= {name: content_hash(path) for name, path, _ in self.files}
        settings |= score.settings | {"seed": self.seed}
        return replace(score, settings=settings, details=details, caveats=caveats, inputs=inputs)


def plan_origin(planner: Planner, spec: CellSpec, roles: list[str], settings: Settings, seeds: list[int]) -> Origin:
    """`roles` are those of the row's embedding, and of the original if the measure reads it."""
    study = planner.study
    measure = MEASURES[spec.measure]
    embedding, method = spec.subject_in(study)
    choice = study.methods.get(method)
    fitted = plan_variant(planner, embedding, method).fitted
    data = [_caption(declared(planner, role).caption, unchecked_embedding(planner, role)) for role in roles]
    names = dict(zip(("vectors", "original"), data, strict=False))
    settings = {"measure": spec.measure} | settings
    if choice and choice.vectors:
        data[0] = f"{choice.vectors.caption}, debiased elsewhere"
        names["vectors"] = choice.vectors.caption
    elif choice:
        settings["method"] = {"class": choice.class_, **plan_settings(planner, embedding, method)}
    if measure.trained == "predictions":
        if choice and choice.per_seed:
            settings["method"]["random_state"] = "each training seed"
            fitted = None
        settings["training"] = comparability.training_facts(study, embedding, method)
        settings["training"] |= study.training(embedding).model_dump(include={"seeds", "precision"})
        if settings["training"].get("backend") == "allennlp":
            settings["training"] |= {"encoder": "plain", "loss": "mean", "precision": "fp32"}
        if measure.reads_probes:
            settings["templates"] = plan_probe_lists(planner)
    if measure.reads_corpus:
        corpus = declared_corpus(planner, spec.corpus)
        data.append(_caption(corpus.caption, unchecked_corpus(planner, spec.corpus)))
        names |= {split: f"{data[-1]}, {split}" for split in corpus.splits}
    if measure.trained == "coref" and study.coref:
        data.append(study.coref.description or study.coref.corpus)
    vectors = declared(planner, embedding)
    if vectors.encoder:
        own = vectors.model_dump(include={"encoder", "revision", "pooling", "prompt"}, exclude_none=True)
        texts = {"vocabulary": resolved(planner, {"list": vectors.vocabulary}, "")} if vectors.vocabulary else {}
        settings["encoder"] = own | texts
    train = ((choice and choice.vectors) or vectors).train
    if train:
        settings["trained_from_text"] = training_record(planner, train)
    if "shares" in measure.reads and study.shares:
        settings["shares"] = study.shares
    return Origin(
        settings=described(settings),
        data=list(dict.fromkeys(data)),
        input_names=names,
        files=_small_files(settings),
        fitted=fitted.file if fitted else None,
        seed_words=plan_seed_words(planner, train, "lists") if train else [],
        seed=study.seed,
        training_seeds=seeds,
        own_lists=[x for x in found_in(settings, NamedList) if is_own_list(study, x.name)] + _written_lists(spec),
    )


def plan_origin_of_model(planner: Planner, spec: CellSpec, settings: Settings) -> Origin:
    """A model that was trained elsewhere has no embedding but its own."""
    study = planner.study
    reads_probes = MEASURES[spec.measure].reads_probes
    model = study.models[spec.model or ""]
    corpus = study.corpora.get(spec.corpus)
    settings = {"measure": spec.measure, **settings, "model": model.model_dump(exclude={"label", "methods"})}
    fitted, method_settings = plan_edit(planner, spec.model or "", spec.method)
    if fitted:
        settings["method"] = {"class": fitted.name, **method_settings}
    if reads_probes:
        settings["templates"] = plan_probe_lists(planner)
    data = [_caption(corpus.caption, unchecked_corpus(planner, spec.corpus))] if corpus else []
    return Origin(
        settings=described(settings),
        data=[model.model] if reads_probes else [model.model, *data],
        input_names={"model": model.model} | {split: f"{x}, {split}" for x in data for split in ("dev", "test")},
        files=_small_files(settings),
        fitted=fitted.file if fitted else None,
        seed=study.seed,
    )


def _written_lists(spec: CellSpec) -> list[object]:
    """The lists of words that stand in the table itself."""
    return [words for setting in spec.settings.values() if (words := texts_in(setting))]


def _small_files(settings: Settings) -> list[tuple[str, File, str | None]]:
    return list(dict.fromkeys((x.name, x.path, x.published_sha256) for x in found_in(settings, SmallFile)))


def _caption(claimed: str, unchecked: list[str]) -> str:
    return f"unchecked data given as {claimed}" if unchecked else claimed
