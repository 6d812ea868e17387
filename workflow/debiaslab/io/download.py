"""Get a source file from a mirror folder or the first address that works, and keep it only if it is sound."""

import glob
import os
import re
import shutil
import warnings
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock

from debiaslab.errors import InputError
from debiaslab.io.atomic import atomic
from debiaslab.io.hashing import file_hash, value_hash
from debiaslab.io.hub import HUB_ADDRESS, hub_file
from debiaslab.io.streams import HEAD_BYTES, UNPACKING_ERRORS, ZIP, open_stream, refuse_stand_in
from debiaslab.io.transfer import Transfer, TransferError, require_space

Address = str | Mapping[str, Any]


class _UnsoundError(Exception):
    """A file is not the one that was asked for."""


class Arrival(NamedTuple):
    sha256: str
    url: str | None  # None for a file that was in place, or in the mirror


def fetch(name: str, out: str | Path, **options: Any) -> str:
    """As `obtain`, but give only the SHA-256."""
    return obtain(name, out, **options).sha256


def obtain(
    name: str,
    out: str | Path,
    *,
    urls: Sequence[Address],
    sha256: str | None = None,
    size: int | None = None,
    mirror: str | Path | None = None,
    offline: bool = False,
) -> Arrival:
    """Put the file `name` at `out`.

    A sound file already at `out` is kept; then `mirror/name` is tried, and then each address. An address given as
    `{"url": ..., "sha256": ...}` has its own checksum, or with None has none.
    """
    out = Path(out)
    addresses = [(url, sha256) if isinstance(url, str) else (url["url"], url.get("sha256", sha256)) for url in urls]
    known, problems = [sha256, *(checksum for _, checksum in addresses)], []
    with FileLock(out.with_name(f".{out.name}.lock")):  # another run may be fetching the same file
        if out.is_file():
            try:
                return Arrival(_verify(out, name, *known), None)
            except _UnsoundError as error:
                problems.append(f"{out}: {error}")
        if mirror is not None:
            copy = Path(mirror) / name
            try:
                return Arrival(_copy(copy, out, name, *known), None)
            except _UnsoundError as error:
                problems.append(f"{copy}: {error}")
                if copy.exists():
                    warnings.warn(f"the mirror's copy is not used: {problems[-1]}", stacklevel=2)
        for url, checksum in addresses:
            try:
                if on_hub := HUB_ADDRESS.fullmatch(url):
                    return Arrival(_from_hub(on_hub, out, name, checksum, offline), url)
                if offline:
                    raise TransferError("not tried, because offline is set")
                return Arrival(_download(url, out, name, checksum, size), url)
            except (TransferError, _UnsoundError) as error:
                problems.append(f"{url}: {error}")
    raise InputError(
        "\n  ".join([f"cannot get {name}", *problems])
        + f"\nPut a copy at {out} by hand, or run with `--config study=toy`, which needs no download."
    )


def _copy(source: Path, out: Path, name: str, *checksums: str | None) -> str:
    """Not a link: whoever then wrote to `out` would change the mirror, or the hub's cache."""
    if not source.is_file():
        raise _UnsoundError("no such file")
    digest = _verify(source, name, *checksums)
    require_space(name, out.parent, source.stat().st_size)
    with atomic(out) as partial:
        shutil.copyfile(source, partial)
    _remove_transfers(out)
    return digest


def _from_hub(address: re.Match[str], out: Path, name: str, sha256: str | None, offline: bool) -> str:
    try:
        return _copy(hub_file(address, offline=offline), out, name, sha256)
    except _UnsoundError:
        if offline:
            raise
        return _copy(hub_file(address, offline=False, afresh=True), out, name, sha256)  # the cache may be damaged


def _download(url: str, out: Path, name: str, sha256: str | None, size: int | None) -> str:
    partial = out.with_name(f".{out.name}.{value_hash([url, sha256])[:8]}.download")
    transfer = Transfer(name, url, partial, has_checksum=sha256 is not None)
    require_space(name, out.parent, (size or 0) - transfer.received)
    for last_try in (False, True):
        transfer.run()
        try:
            digest = _verify(partial, name, sha256)
            break
        except _UnsoundError:
            # The fault may lie in the part kept from before, so a resumed transfer gets one fresh start.
            resumed = transfer.resumed
            transfer.discard()
            if last_try or not resumed:
                raise
    with partial.open("rb+") as file:
        os.fsync(file.fileno())
    partial.replace(out)
    _remove_transfers(out)
    return digest


def _remove_transfers(out: Path) -> None:
    for suffix in ("download", "version"):
        for leftover in out.parent.glob(f".{glob.escape(out.name)}.{'?' * 8}.{suffix}"):
            leftover.unlink()


def _verify(path: Path, name: str, *checksums: str | None) -> str:
    """The file's SHA-256, if it is one of `checksums`. None among them admits any file that looks whole."""
    digest = file_hash(path)
    if digest in [checksum.lower() for checksum in checksums if checksum]:
        return digest
    with path.open("rb") as file:
        head = file.read(HEAD_BYTES)
    try:
        refuse_stand_in("it", head)
    except InputError as error:
        raise _UnsoundError(error) from None
    if None not in checksums:
        raise _UnsoundError(f"wrong checksum: expected SHA-256 {checksums[0]}, got {digest}")
    if not _looks_whole(path, Path(name).suffix.lower(), head):
        raise _UnsoundError("it is cut, damaged or not the kind of file that its name says")
    return digest


def _looks_whole(path: Path, suffix: str, head: bytes) -> bool:
    try:
        if suffix == ".zip" or ZIP.match(head):
            with zipfile.ZipFile(path) as archive:
                return archive.testzip() is None
        if suffix == ".parquet":
            with path.open("rb") as file:
                file.seek(-4, os.SEEK_END)
                return head[:4] == file.read() == b"PAR1"
        if suffix in (".gz", ".bz2", ".xz"):
            with open_stream(path) as stream:
                while stream.read(2**20):
                    pass
    except UNPACKING_ERRORS:
        return False
    return True
