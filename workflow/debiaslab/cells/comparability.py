"""All that a cell depends on, by name. A cell is comparable with its paper if these facts are the protocol's."""

from collections.abc import Mapping

from debiaslab.cells.measures import MEASURES
from debiaslab.study.files import protocol
from debiaslab.study.model import Study
from debiaslab.study.settings import PROBE_LISTS, roles_in, settings_of
from debiaslab.study.tables import Layer, TableFile

Facts = dict[str, object]

# These change how a model is trained, but not which model is meant.
NEUTRAL_TRAINING_KEYS = {"seeds", "precision", "threads", "every_pass"}


def differences(study: Study, table: TableFile, layer: Layer) -> list[str]:
    ours, theirs = (_cell_facts(each, table, layer) for each in (study, protocol()))
    return [name for name in ours | theirs if ours.get(name) != theirs.get(name)]


def method_facts(study: Study, method: str) -> Facts:
    if method not in study.methods:
        return {}
    choice = study.methods[method]
    return {"method": (choice.class_, choice.vectors, settings_of(choice))} | _list_facts(study, settings_of(choice))


def training_facts(study: Study, embedding: str, method: str) -> Facts:
    facts = study.training(embedding).model_dump(exclude=NEUTRAL_TRAINING_KEYS)
    return facts | {"every_pass": embedding == "roberta" and method in study.roberta.every_pass}


def _cell_facts(study: Study, table: TableFile, layer: Layer) -> Facts:
    measure = MEASURES[layer.measure]
    embedding, method = layer.subject_in(study)
    found = _embedding_facts(study, embedding, "embedding") | method_facts(study, method)
    if "original" in measure.reads and (layer.embedding != table.embedding or layer.prebuilt):
        found |= _embedding_facts(study, table.embedding, "embedding that ranks the words")
    if measure.trained in ("predictions", "professions"):
        corpus = study.corpora.get(layer.corpus)
        found["corpus"] = corpus and corpus.published_as
    if measure.trained == "predictions":
        found |= training_facts(study, embedding, method)
    found |= _list_facts(study, layer.settings)
    return found | _list_facts(study, PROBE_LISTS if layer.measure == "probe" else {})


def _embedding_facts(study: Study, role: str, name: str) -> Facts:
    vectors = study.vectors(role)
    return {name: vectors.published_as, "tokens": vectors.tokens} if vectors else {}


def _list_facts(study: Study, settings: Mapping[str, object]) -> Facts:
    return {f"list {role}": study.lists.get(role) for role in roles_in(settings)}
