"""The files of models that a study takes as they are. The planner must not import what opens them."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from debiaslab.embedding import Embedding
from debiaslab.errors import InputError
from debiaslab.io.atomic import write_json
from debiaslab.io.hashing import value_hash
from debiaslab.stages.job import File, Incidental, Job, Planner
from debiaslab.stages.keys.cache import Cache
from debiaslab.stages.keys.content import content_hash


@dataclass(frozen=True, kw_only=True)
class FetchModel(Job):
    """The files stay in the hub's cache. The output names their commit, which stands for their content."""

    PATH = "resources/models/{name}.json"
    UNTRACKED = ("debiaslab",)

    name: str
    revision: str | None
    offline: Incidental[bool]

    def other_changes(self) -> list[str]:
        """Deleting the record asks for the newest commit."""
        return [] if Path(self.output).exists() else [self.output]

    def run(self, cache: Cache) -> None:
        from debiaslab.pretrained.loading import model_folder

        folder = model_folder(self.name, self.revision, offline=self.offline)
        write_json(self.output, {"format_version": 1, "name": self.name, "commit": folder.name})


@dataclass(frozen=True)
class ModelFiles:
    source: File  # the model's folder, or the record of a hub model's commit
    offline: Incidental[bool]

    @property
    def folder(self) -> Path:
        from debiaslab.pretrained.loading import model_folder

        if Path(self.source).is_dir():
            return Path(self.source)
        record = json.loads(Path(self.source).read_bytes())
        try:  # a cluster's nodes may have no network
            return model_folder(record["name"], record["commit"], offline=True)
        except InputError:
            return model_folder(record["name"], record["commit"], offline=self.offline)


@dataclass(frozen=True)
class InputEmbeddings:
    """The input embeddings of a trained model, as a method is fitted on them."""

    model: ModelFiles

    @cached_property
    def embedding(self) -> Embedding:
        from debiaslab.pretrained.inputs import from_transformers

        return from_transformers(self.model.folder)

    @property
    def sha256(self) -> str:
        return content_hash(self.model.source)


@dataclass(frozen=True)
class Pretrained:
    """The input embeddings of the RoBERTa that a study fine-tunes."""

    config: File
    tokenizer: File
    weights: File
    spaced: bool

    @property
    def folder(self) -> str:
        return str(Path(self.config).parent)

    @cached_property
    def embedding(self) -> Embedding:
        from debiaslab.pretrained.tokens import read_input_embeddings, require_roberta

        require_roberta(self.folder)
        return read_input_embeddings(self.folder, spaced=self.spaced)

    @property
    def sha256(self) -> str:
        return content_hash(self.weights)


def plan_files(planner: Planner, name: str, revision: str | None) -> ModelFiles:
    if (folder := Path(name).expanduser()).is_dir():
        return ModelFiles(File(folder), planner.offline)
    output = FetchModel.PATH.format(name=value_hash([name, revision])[:16])
    return ModelFiles(
        planner.add(FetchModel(output=output, name=name, revision=revision, offline=planner.offline)), planner.offline
    )
