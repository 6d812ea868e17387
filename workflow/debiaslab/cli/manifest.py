"""config/sources.yaml: what can be downloaded, and how the papers' own data is recognised."""

from functools import cache
from typing import Any

from pydantic import Field

from debiaslab.cli.paths import CONFIG
from debiaslab.cli.schema import Strict, validated
from debiaslab.cli.study import Source
from debiaslab.io.yaml_files import read_yaml


class Published(Strict):
    rows: int | None = None
    dimensions: int | None = None
    sha256: str | None = None
    begins: dict[str, list[float]] = Field({})
    he_she: dict[str, Any] | None = None
    candidates: int | None = None
    gaps: dict[str, float] = Field({})
    sizes: dict[str, int] = Field({})
    settings: dict[str, dict[str, Any]] = Field({})
    excerpt_settings: dict[str, dict[str, Any]] = Field({})


class Manifest(Strict):
    files: dict[str, Source]
    published: dict[str, Published]


@cache
def manifest() -> Manifest:
    path = CONFIG / "sources.yaml"
    return validated(Manifest, read_yaml(path), path)
