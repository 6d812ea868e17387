"""Turn what a table says of one cell into its job, and plan the jobs that it needs."""

from debiaslab.cells import comparability
from debiaslab.cells.measure import Budget
from debiaslab.cells.registry import MEASURES
from debiaslab.cells.verdicts import Comparison
from debiaslab.methods import method_class
from debiaslab.stages.allennlp import plan_allennlp_predictions, plan_coreference
from debiaslab.stages.cell_origin import plan_origin, plan_origin_of_model
from debiaslab.stages.cells import ComputeCell
from debiaslab.stages.checks import plan_fingerprint, words_check
from debiaslab.stages.embeddings import declared, plan_original
from debiaslab.stages.job import File, Planner
from debiaslab.stages.measurement import Measurement
from debiaslab.stages.methods import plan_variant
from debiaslab.stages.nli import plan_predictions
from debiaslab.stages.probed import plan_probed
from debiaslab.stages.professions import plan_professions
from debiaslab.stages.provenance import unchecked_corpus, unchecked_embedding
from debiaslab.stages.references import resolved
from debiaslab.study.concepts import has_papers_concepts
from debiaslab.study.files import protocol
from debiaslab.study.manifest import manifest
from debiaslab.study.model import Study
from debiaslab.study.schema import Settings
from debiaslab.study.tables import CellSpec, TableFile, last_digit
from debiaslab.wordlists import shares_of_men


def plan_cell(planner: Planner, table_id: str, table: TableFile, row: str, column: str, spec: CellSpec) -> File:
    study = planner.study
    measure = MEASURES[spec.measure]
    settings = resolved(planner, spec.settings, f"table {table_id}")
    constants = _constants(study, spec)
    if spec.model:  # it was trained elsewhere, and has no embedding or published value
        roles = []
        probed = plan_probed(planner, spec)
        measurement = Measurement(measure=measure, settings=settings, runs=[probed], constants=constants)
        comparison = Comparison()
        origin = plan_origin_of_model(planner, spec, settings)
    else:
        embedding, method = spec.subject_in(study)
        roles = [embedding, study.role_of(table.embedding)] if "original" in measure.reads else [embedding]
        variant = plan_variant(planner, embedding, method)
        runs = _plan_runs(planner, spec)
        measurement = Measurement(
            measure=measure,
            settings=settings,
            embedding=variant if "embedding" in measure.reads else None,
            original=plan_original(planner, roles[1]) if "original" in measure.reads else None,
            method=variant.fitted if "method" in measure.reads else None,
            runs=list(runs.values()),
            constants=constants,
        )
        comparison = _comparison(planner, table, row, column, spec, roles)
        origin = plan_origin(planner, spec, roles, settings, list(runs))
    place = {"study": planner.name, "table": table_id, "row": row, "column": column}
    job = ComputeCell(
        output=ComputeCell.PATH.format(**place),
        place=place,
        measurement=measurement,
        scale=spec.scale,
        comparison=comparison,
        origin=origin,
        fingerprints=list(filter(None, (plan_fingerprint(planner, role) for role in roles))),
        checks=tuple(words_check(planner, role) for role in dict.fromkeys(roles)),
    )
    return planner.add(job)


def _constants(study: Study, spec: CellSpec) -> Settings:
    reads = MEASURES[spec.measure].reads
    default_shares = shares_of_men() if has_papers_concepts(study) else {}
    constants = {
        "seed": study.seed,
        "random_state": study.seed,
        "bootstrap": study.bootstrap,
        "min_coverage": study.min_analogy_coverage,
        "shares": default_shares if study.shares is None else study.shares,
        "paper_budget": _paper_budget(spec) if "paper_budget" in reads else None,
    }
    return {name: value for name, value in constants.items() if name in reads}


def _paper_budget(spec: CellSpec) -> Budget:
    corpus = protocol().corpora[spec.corpus]
    assert corpus and corpus.published_as
    examples = manifest().published[corpus.published_as].sizes["train"]
    return Budget(examples, protocol().training(spec.embedding).epochs)


def _plan_runs(planner: Planner, spec: CellSpec) -> dict[int, File]:
    """The outputs of the cell's models, by training seed."""
    embedding, method = spec.subject_in(planner.study)
    match MEASURES[spec.measure].trained:
        case "predictions":
            training = planner.study.training(embedding)
            plan = plan_allennlp_predictions if getattr(training, "backend", "") == "allennlp" else plan_predictions
            return {seed: plan(planner, embedding, method, spec.corpus, seed) for seed in training.seeds}
        case "professions":
            return {1: plan_professions(planner, method)}
        case "coref":
            return plan_coreference(planner, embedding, method)
    return {}


def _comparison(
    planner: Planner, table: TableFile, row: str, column: str, spec: CellSpec, roles: list[str]
) -> Comparison:
    measure = MEASURES[spec.measure]
    fitted = plan_variant(planner, *spec.subject_in(planner.study)).fitted
    printed, also = (table.printed(source, row).get(column) for source in (table.published, table.also_published))
    unchecked = [name for role in roles for name in unchecked_embedding(planner, role)]
    if measure.reads_corpus:
        unchecked += unchecked_corpus(planner, spec.corpus)
    fits_on_all_words = fitted and method_class(fitted.name).uses_whole_vocabulary
    return Comparison(
        published=float(printed) if printed else None,
        also_published=float(also) if also else None,
        tolerance=None if not printed else last_digit(printed) if spec.tolerance is None else spec.tolerance,
        rounding=last_digit(printed) if printed else 0,
        magnitude=spec.magnitude,
        differences=comparability.differences(planner.study, table, spec, printed),
        unchecked=list(dict.fromkeys(unchecked)),
        excerpt=declared(planner, roles[0]).extent == "excerpt",
        whole_vocabulary=bool(measure.whole_vocabulary or measure.ranks_words or fits_on_all_words),
    )
