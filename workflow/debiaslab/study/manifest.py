"""config/sources.yaml: what can be downloaded, and how the papers' own data is recognised."""

from functools import cache

from debiaslab.io.yaml_files import read_yaml
from debiaslab.study.model import Source
from debiaslab.study.paths import CONFIG
from debiaslab.study.schema import Settings, Strict, validated


class Published(Strict):
    rows: int | None = None
    dimensions: int | None = None
    sha256: str | None = None
    begins: dict[str, list[float]] = {}
    he_she: Settings | None = None
    candidates: int | None = None
    gaps: dict[str, float] = {}
    sizes: dict[str, int] = {}
    settings: dict[str, Settings] = {}

    @property
    def tells_it_apart(self) -> bool:
        """Whether some of an embedding's values are known, and not only its shape."""
        return bool(self.begins or self.gaps)


class Manifest(Strict):
    files: dict[str, Source]
    published: dict[str, Published]


@cache
def manifest() -> Manifest:
    path = CONFIG / "sources.yaml"
    return validated(Manifest, read_yaml(path), path)
