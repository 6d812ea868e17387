"""All that a cell depends on, by name. A cell is comparable with its paper if these facts are the protocol's."""

from typing import Any

from debiaslab.cli.planning.files import roles_in
from debiaslab.cli.planning.methods import settings_of
from debiaslab.cli.study import Study, Vectors

Facts = dict[str, Any]

# These change how a model is trained, but not which model is meant.
NEUTRAL_TRAINING_KEYS = {"seeds", "precision", "threads", "every_pass"}


def role_in(study: Study, role: str) -> str:
    """The Double-Hard tables use the study's main vectors where it has no separate ones for them."""
    return "glove" if role == "wikipedia" and not study.embeddings.get("wikipedia") else role


def vectors_in(study: Study, role: str) -> Vectors | None:
    return study.embeddings.get(role_in(study, role))  # type: ignore[call-overload]


def embedding_facts(study: Study, role: str, name: str = "embedding") -> Facts:
    vectors = vectors_in(study, role)
    return {name: vectors.published_as, "tokens": vectors.tokens} if vectors else {}


def list_facts(study: Study, settings: Any) -> Facts:
    return {f"list {role}": study.lists.get(role) for role in roles_in(settings)}


def method_facts(study: Study, method: str) -> Facts:
    if method not in study.methods:
        return {}
    choice = study.methods[method]
    return {"method": (choice.class_, choice.vectors, settings_of(choice))} | list_facts(study, settings_of(choice))


def corpus_facts(study: Study, role: str) -> Facts:
    corpus = study.corpora.get(role)  # type: ignore[call-overload]
    return {"corpus": corpus and corpus.published_as}


def training_facts(study: Study, embedding: str, method: str) -> Facts:
    facts = study.training(embedding).model_dump(exclude=NEUTRAL_TRAINING_KEYS)
    return facts | {"every_pass": embedding == "roberta" and method in study.roberta.every_pass}


def differences(ours: Facts, theirs: Facts) -> list[str]:
    return [name for name in ours | theirs if ours.get(name) != theirs.get(name)]
