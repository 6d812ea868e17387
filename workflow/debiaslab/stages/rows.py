"""Which rows a table has in a study, and why some cannot be computed."""

from debiaslab.cells.registry import MEASURES
from debiaslab.errors import require_known
from debiaslab.methods import METHODS
from debiaslab.study import concepts
from debiaslab.study.files import protocol
from debiaslab.study.manifest import manifest
from debiaslab.study.model import MethodChoice, Study, WordList
from debiaslab.study.settings import PROBE_LISTS, roles_in
from debiaslab.study.tables import CellSpec, TableFile

LACKING = {
    "gn": "GN-GloVe cannot be made from finished vectors, and the study has no file of it and no text to train it on",
    "roberta": "the study has no RoBERTa",
}
CHOOSE_THEIR_WORDS = [x.class_name for x in METHODS.values() if x.chooses_words]


def all_rows(study: Study, table: TableFile) -> dict[str, CellSpec]:
    rows = _encoder_rows(study, table) | table.rows | own_rows(study, table) | _model_rows(study, table)
    rows |= _edited_rows(study, table)
    return {name: _relabelled(study, table, row) for name, row in rows.items()}


def own_rows(study: Study, table: TableFile) -> dict[str, CellSpec]:
    """A row for each method that the study adds. Ready-made vectors only stand beside those they came from."""
    return {
        name.replace("{method}", method): row.under(
            CellSpec(method=method, label=row.label.replace("{method}", choice.label or method))
        )
        for name, row in table.own_rows.items()
        for method, choice in study.methods.items()
        if _is_added(method, choice) and (choice.class_ or table.under(row).subject_in(study)[0] == "glove")
    }


def why_impossible(study: Study, spec: CellSpec) -> str | None:
    embedding = spec.subject_in(study)[0]
    measure = MEASURES[spec.measure]
    if spec.model:
        return None if spec.model in study.models else f"the study has no model {spec.model}"
    vectors = study.vectors(embedding)
    if not vectors:
        return LACKING.get(embedding, f"the study has no {embedding} embedding")
    choice = study.methods.get(spec.method)
    chooses_words = choice and choice.class_ in CHOOSE_THEIR_WORDS
    if vectors.encoder and not vectors.vocabulary and chooses_words:
        return f"its method needs a list of texts, in embeddings.{embedding}.vocabulary"
    if measure.reads_corpus and not study.corpora.get(spec.corpus):
        return f"the study has no {spec.corpus} corpus"
    if measure.trained == "coref" and not study.coref:
        return "the study names no coreference corpus in coref.corpus"
    is_gendered = measure.trained in ("coref", "professions") or embedding in ("gn", "gp", "gp-gn")
    if (is_gendered or choice == protocol().methods["selective"]) and concepts.has_other_direction(study):
        return f"its data is about gender, not {study.concepts.direction}"
    return None


def empty_lists(study: Study, spec: CellSpec) -> list[str]:
    return [f"lists.{role}" for role in roles_in(spec.settings) if study.lists.get(role) == WordList()]


def method_needs(study: Study, spec: CellSpec) -> list[str]:
    method = spec.subject_in(study)[1]
    return concepts.method_needs(study, method, study.methods.get(method))


def measure_needs(study: Study, spec: CellSpec) -> list[str]:
    """A model's accuracy needs the probes' lists too, since one job makes all its predictions."""
    measure = MEASURES[spec.measure]
    needs = concepts.lists_to_give(study, [spec.settings, PROBE_LISTS if measure.trained == "predictions" else {}])
    test = spec.settings.get("test", {})
    is_ours = isinstance(test, dict) and test.get("file") in manifest().files.keys() - study.sources.keys()
    if is_ours and concepts.has_other_direction(study):  # SEAT's files are about gender
        needs.append(f"sources.{test['file']}")
    if measure.ranks_words:
        needs += concepts.ranking_needs(study, spec.settings)
    return needs


def _is_added(name: str, choice: MethodChoice) -> bool:
    """Whether a method is the study's own. One of another class may take the name of ours, which is in no paper."""
    ours = protocol().methods.get(name)
    return not ours or (name == "selective" and choice.class_ != ours.class_)


def _method_rows(study: Study) -> dict[str, CellSpec]:
    return {
        name: CellSpec(method=name, label=f"{{embedding}} {choice.label or name}")
        for name, choice in study.methods.items()
        if choice.class_
    }


def _encoder_rows(study: Study, table: TableFile) -> dict[str, CellSpec]:
    added = {name: row for name, row in _method_rows(study).items() if name not in protocol().methods}
    return {
        f"{role}-{name}": row.under(CellSpec(embedding=role))
        for role, vectors in study.embeddings.items()
        for name, row in (table.encoder_rows | added).items()
        if vectors and vectors.encoder and table.encoder_rows
    }


def _model_rows(study: Study, table: TableFile) -> dict[str, CellSpec]:
    return {
        f"model-{name}": CellSpec(model=name, label=model.title)
        for name, model in (study.models if table.model_rows else {}).items()
    }


def _edited_rows(study: Study, table: TableFile) -> dict[str, CellSpec]:
    """For each model that has `methods`. The table knows ours by the names that the commands take."""
    own = {
        x: row for x, row in _method_rows(study).items() if x not in protocol().methods or x not in table.edited_rows
    }
    known = table.edited_rows | own
    rows = {}
    for model, chosen in study.models.items():
        for name in ["baseline", "placebo", *chosen.methods] if chosen.methods and table.edited_rows else ():
            require_known("method", name, known, f"models.{model}.methods")
            rows[f"{model}-{name}"] = known[name].under(CellSpec(model=model))
    return rows


def _relabelled(study: Study, table: TableFile, row: CellSpec) -> CellSpec:
    """A built-in method's row, if the study gives that method a label. Rows that are not named after one stay."""
    method = table.under(row).method
    label = method in protocol().methods and study.methods[method].label
    if not label or "method" not in row.model_fields_set:
        return row
    return row.under(CellSpec(label=f"{{embedding}} {label}" if row.label.startswith("{embedding} ") else label))
