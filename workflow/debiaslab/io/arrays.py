"""The container of fitted methods, tokens, models, checkpoints and predictions.

It is a safetensors file, so reading one runs no code. Its header names the kind and format version, and holds a
checksum of everything else.
"""

import json
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from debiaslab.embedding import Array
from debiaslab.errors import InputError
from debiaslab.io.atomic import atomic


class Format(NamedTuple):
    kind: str
    version: int


def save_arrays(path: str | Path, format: Format, arrays: Mapping[str, Array], details: Mapping[str, Any]) -> None:
    """Store arrays with `details`, which may be any JSON object."""
    arrays = {name: np.asarray(array, order="C") for name, array in arrays.items()}
    header = {"kind": format.kind, "version": format.version, "details": json.dumps(details, allow_nan=False)}
    # One metadata key, because safetensors writes several in a random order.
    metadata = {"debiaslab": json.dumps(header | {"crc32": _checksum(arrays, str(header["details"]))})}
    with atomic(path) as partial:
        partial.touch()
        mode = partial.stat().st_mode
        try:
            save_file(arrays, partial, metadata)
        except SafetensorError as error:
            raise OSError(f"cannot write {path}: {error}") from None
        partial.chmod(mode)  # safetensors makes the file private, whatever the umask


def load_arrays(path: str | Path, format: Format) -> tuple[dict[str, Array], dict[str, Any]]:
    """Read what `save_arrays` stored, refusing another kind, a newer version or a damaged file."""
    if not Path(path).is_file():
        raise InputError(f"{path}: no such file")
    damaged = InputError(f"{path} is damaged or is not a debiaslab {format.kind} file; delete it and make it again")
    try:
        with safe_open(path, framework="np") as file:
            header = json.loads(file.metadata()["debiaslab"])
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        intact = header["kind"] == format.kind and header["crc32"] == _checksum(arrays, header["details"])
        newer = header["version"] > format.version
    except (SafetensorError, KeyError, TypeError, ValueError, AttributeError):
        raise damaged from None
    if newer:
        raise InputError(f"{path} has format version {header['version']}; upgrade debiaslab to read it")
    if not intact:
        raise damaged
    return arrays, json.loads(header["details"])


def _checksum(arrays: Mapping[str, Array], details: str) -> int:
    checksum = zlib.crc32(details.encode())
    for name, array in sorted(arrays.items()):
        checksum = zlib.crc32(f"{name} {array.dtype} {array.shape}".encode(), checksum)
        checksum = zlib.crc32(array.reshape(-1).view(np.uint8).data, checksum)
    return checksum
