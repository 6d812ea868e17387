"""All that a cell depends on, by name. A cell is comparable with its paper if these facts are the protocol's."""

from collections.abc import Mapping
from functools import cache

from debiaslab.cells.registry import MEASURES
from debiaslab.io.hashing import value_hash
from debiaslab.study.files import protocol
from debiaslab.study.model import Study
from debiaslab.study.paths import CONFIG
from debiaslab.study.schema import Strict
from debiaslab.study.settings import PROBE_LISTS, roles_in, settings_of
from debiaslab.study.tables import CellSpec, TableFile
from debiaslab.wordlists import all_printed

Facts = dict[str, object]

# These change how a model is trained, but not which model is meant.
NEUTRAL_TRAINING_KEYS = {"seeds", "precision", "threads", "every_pass"}
# These change how a cell is shown, but not its number or its verdict.
NEUTRAL_CELL_KEYS = {"label", "role", "digits", "better"}
PUBLISHED_CELLS = CONFIG / "published-cells.txt"


def differences(study: Study, table: TableFile, spec: CellSpec, printed: str | None) -> list[str]:
    """`printed` is the cell's published value."""
    ours, theirs = (_cell_facts(each, table, spec) for each in (study, protocol()))
    found = [name for name in ours | theirs if ours.get(name) != theirs.get(name)]
    if printed and definition_hash(table, spec, printed) not in _published_hashes():
        found.append("the cell's definition")
    return found


def definition_hash(table: TableFile, spec: CellSpec, printed: str) -> str:
    """Identifies what the table and the protocol say of a cell. So it tells a copy from an edit, wherever that is."""
    definition = {
        name: getattr(spec, name)
        for name, field in CellSpec.model_fields.items()
        if getattr(spec, name) != field.default and name not in NEUTRAL_CELL_KEYS
    }
    return value_hash(_plain([definition, printed, _cell_facts(protocol(), table, spec)]))[:12]


@cache
def _published_hashes() -> set[str]:
    return {line.split()[0] for line in PUBLISHED_CELLS.read_text(encoding="utf-8").splitlines() if line.strip()}


def _plain(value: object) -> object:
    match value:
        case Strict():
            return value.model_dump(exclude_defaults=True)
        case dict():
            return {str(key): _plain(item) for key, item in value.items() if item is not None}
        case list() | tuple():
            return [_plain(item) for item in value]
    return value


def method_facts(study: Study, method: str) -> Facts:
    if method not in study.methods:
        return {}
    choice = study.methods[method]
    settings = settings_of(choice) | ({"random_state": "each seed"} if choice.per_seed else {})
    return {"method": (choice.class_, choice.vectors, settings)} | _list_facts(study, settings)


def training_facts(study: Study, embedding: str, method: str) -> Facts:
    facts = study.training(embedding).model_dump(exclude=NEUTRAL_TRAINING_KEYS)
    return facts | {"every_pass": embedding == "roberta" and method in study.roberta.every_pass}


def _cell_facts(study: Study, table: TableFile, spec: CellSpec) -> Facts:
    measure = MEASURES[spec.measure]
    embedding, method = spec.subject_in(study)
    found = _embedding_facts(study, embedding, "embedding") | method_facts(study, method)
    if "original" in measure.reads and (spec.embedding != table.embedding or spec.prebuilt):
        found |= _embedding_facts(study, table.embedding, "embedding that ranks the words")
    if measure.reads_corpus:
        corpus = study.corpora.get(spec.corpus)
        found["corpus"] = corpus and corpus.published_as
    if measure.trained == "predictions":
        found |= training_facts(study, embedding, method)
    found |= _list_facts(study, spec.settings)
    return found | _list_facts(study, PROBE_LISTS if measure.reads_probes else {})


def _embedding_facts(study: Study, role: str, name: str) -> Facts:
    vectors = study.vectors(role)
    if vectors and vectors.encoder:
        return {
            name: (vectors.encoder, vectors.revision),
            "pooling": vectors.pooling or "mean",
            "prompt": vectors.prompt,
        }
    return {name: vectors.published_as, "tokens": vectors.tokens} if vectors else {}


def _list_facts(study: Study, settings: Mapping[str, object]) -> Facts:
    return {f"list {role}": study.lists.get(role, all_printed().get(role)) for role in roles_in(settings)}
