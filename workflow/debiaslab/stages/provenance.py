"""Whether data that goes by a published name has been shown to be that data. Only such data gets a verdict."""

from functools import cache
from pathlib import Path

from debiaslab.stages.embeddings import declared, published_name
from debiaslab.stages.job import Planner, found_in
from debiaslab.stages.keys.content import content_hash
from debiaslab.stages.references import SmallFile, resolved
from debiaslab.stages.sources import Download, plan_file
from debiaslab.stages.splits import declared_corpus
from debiaslab.study.files import protocol
from debiaslab.study.manifest import manifest
from debiaslab.study.paths import MODEL_FILES


@cache
def unchecked_embedding(planner: Planner, role: str) -> list[str]:
    """The published files that the embedding stands for, but has not been shown to be."""
    vectors = declared(planner, role)
    name = published_name(vectors)
    if vectors.encoder:  # the hub's commit stands for its content, but a folder may go by a hub model's name
        is_known = any(x and x.encoder == vectors.encoder for x in protocol().embeddings.values())
        return [vectors.encoder] if is_known and Path(vectors.encoder).is_dir() else []
    if vectors.model:
        return _unchecked(planner, {f"{name}/{part}": f"{vectors.model}/{part}" for part in MODEL_FILES})
    if vectors.published_as and (known := manifest().published[vectors.published_as]).tells_it_apart:
        # Its fingerprint is checked before any cell is computed, and is as good as the files that it is read from.
        references = found_in(resolved(planner, known.he_she, "published"), SmallFile)
        return _unchecked(planner, {file.name: file.name for file in references})
    return _unchecked(planner, {name: vectors.file})


@cache
def unchecked_corpus(planner: Planner, role: str) -> list[str]:
    corpus = declared_corpus(planner, role)
    claimed = next((x for x in protocol().corpora.values() if x and x.published_as == corpus.published_as), corpus)
    found = [_unchecked(planner, {claimed.splits.get(name, x).file: x.file}) for name, x in corpus.splits.items()]
    return list(dict.fromkeys(name for names in found for name in names))


def _unchecked(planner: Planner, given: dict[str, str]) -> list[str]:
    """`given` has what the study names in place of each published file."""
    return [name for name, own in given.items() if name in manifest().files and not _is_published(planner, name, own)]


def _is_published(planner: Planner, name: str, own: str) -> bool:
    published = manifest().files[name]
    path = plan_file(planner, own, "sources")
    if isinstance(maker := planner.jobs.get(path), Download):
        return maker.gives(published)
    return not maker and Path(path).is_file() and content_hash(path) in published.checksums
