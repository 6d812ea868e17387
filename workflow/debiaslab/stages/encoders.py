"""A study's sentence encoders."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from debiaslab.embedding import Array, Embedding
from debiaslab.io.arrays import Format, load_arrays, save_arrays
from debiaslab.io.hashing import value_hash
from debiaslab.pretrained.twins import read_twins
from debiaslab.stages.job import Incidental, Planner
from debiaslab.stages.keys.cache import Cache
from debiaslab.stages.keys.code import code_of
from debiaslab.stages.keys.content import content_hash
from debiaslab.stages.pretrained import ModelFiles, plan_files
from debiaslab.stages.references import NamedList, Reference, read, resolved
from debiaslab.study.files import protocol
from debiaslab.study.model import Device, Study, Vectors
from debiaslab.study.schema import Settings
from debiaslab.study.settings import roles_in, settings_of

if TYPE_CHECKING:
    from debiaslab.pretrained.encoder import Encode
    from debiaslab.pretrained.sentence_models import Pooling

ENCODINGS = Format("encodings", 1)


@dataclass(frozen=True)
class Encoded:
    """A sentence encoder. What it gives for a list of texts is kept, so most jobs never load it."""

    model: ModelFiles
    pooling: "Pooling | None"
    prompt: str | None
    twins: tuple[tuple[str, str], ...]
    vocabulary: NamedList | None
    device: Incidental[Device]

    @cached_property
    def embedding(self) -> Embedding:
        from debiaslab.pretrained.encoder import Encoder

        return Encoder(self._encode, read(self.vocabulary), self.twins)

    @cached_property
    def sha256(self) -> str:
        return content_hash(self.model.source)

    def _encode(self, texts: list[str]) -> Array:
        def make(path: Path) -> None:
            encode = _loaded(self.model, self.sha256, self.pooling, self.prompt, self.device)
            save_arrays(path, ENCODINGS, {"vectors": encode(texts)}, {})

        key = value_hash([self.sha256, self.pooling, self.prompt, code_of(__name__).hash, texts])[:32]
        return load_arrays(Cache(key).fetch("encodings", make), ENCODINGS)[0]["vectors"]


@dataclass(frozen=True)
class TwinSetting(Reference):
    """Twin sentences as a method's setting: their pairs, or their two sides."""

    twins: tuple[tuple[str, str], ...]
    as_sides: bool
    file: Incidental[str | None]

    def read(self) -> list[tuple[str, ...]]:
        return list(zip(*self.twins, strict=True) if self.as_sides else self.twins)

    def described(self) -> str:
        return f"the {len(self.twins)} twin sentences of {self.file or 'the package'}"


@lru_cache(1)
def _loaded(model: ModelFiles, sha256: str, pooling: "Pooling | None", prompt: str | None, device: Device) -> "Encode":
    from debiaslab.nli.device import claimed_device
    from debiaslab.pretrained.encoder import encoding_with
    from debiaslab.pretrained.sentence_models import load_encoder

    with claimed_device(device, shared=True) as chosen:
        loaded = load_encoder(model.folder, device=str(chosen), pooling=pooling)
        return encoding_with(loaded, prompt)


def plan_encoder(planner: Planner, vectors: Vectors, place: str) -> Encoded:
    vocabulary = resolved(planner, {"list": vectors.vocabulary}, place) if vectors.vocabulary else None
    files = plan_files(planner, vectors.encoder, vectors.revision)
    twins = tuple(read_twins(vectors.twins))
    device = "cpu" if planner.encodes_on_cpu else planner.study.device
    return Encoded(files, vectors.pooling, vectors.prompt, twins, vocabulary, device)


def twin_settings(study: Study, vectors: Vectors, method: str) -> Settings:
    """An encoder's twins, in place of the gender words that a method would get without the study's say."""
    choice = study.methods[method]
    built_in = protocol().methods.get(method)
    twins = {}
    for name, value in settings_of(choice).items():
        is_chosen = choice.settings.get(name) != (built_in and built_in.settings.get(name))
        # The lists of the study count as its say, unless it gives twins as well.
        lists = protocol().lists if vectors.twins else study.lists
        if name in ("groups", "definitional_pairs") and not is_chosen and not lists.keys() & roles_in(value):
            twins[name] = TwinSetting(tuple(read_twins(vectors.twins)), name == "groups", vectors.twins)
    return twins
