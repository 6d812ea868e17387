"""Download a source, and convert vectors into a store."""

from pathlib import Path
from typing import Any

from debiaslab.errors import InputError
from debiaslab.io.download import fetch
from debiaslab.io.store import build_store
from debiaslab.io.streams import open_stream


def download(
    output: str,
    name: str,
    sha256: str | None,
    urls: list[Any],
    bytes: int | None,
    contains: dict[str, str] | None,
    mirror: str | None,
    offline: bool = False,
) -> None:
    arrived = fetch(name, output, urls=urls, sha256=sha256, size=bytes, mirror=mirror, offline=offline)
    if arrived != sha256:
        print(f"{name} has no known checksum at this address; its SHA-256 is {arrived}")
        if contains and not _has_early_line(output, contains["member"], contains["line"]):
            Path(output).unlink()
            raise InputError(f"the download of {name} is another file: no early line starts with {contains['line']!r}")


def store(output: str, source: str, **reading: Any) -> None:
    build_store(source, output, **reading)


def _has_early_line(path: str, member: str, line: str) -> bool:
    try:
        with open_stream(path, member) as stream:
            return f"\n{line} ".encode() in b"\n" + stream.read(2**16)
    except InputError:
        return False
