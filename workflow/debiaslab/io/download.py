"""Get a source file from a mirror folder or the first address that works, and keep it only if it is sound."""

import glob
import re
import shutil
import warnings
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock

from debiaslab.errors import InputError
from debiaslab.io.atomic import atomic, move_whole
from debiaslab.io.hashing import file_hash, value_hash
from debiaslab.io.streams import HEAD_BYTES, UNPACKING_ERRORS, ZIP, open_stream, stand_in
from debiaslab.io.transfer import TransferError, require_space, size_of, transfer

# Its groups are named as the arguments of the hub's client.
HUB_ADDRESS = re.compile(
    r"https://huggingface\.co/(?:(?P<repo_type>dataset)s/)?(?P<repo_id>[^/]+/[^/]+)"
    r"/resolve/(?P<revision>[^/?%]+)/(?P<filename>[^?%]+)"
)


class Arrival(NamedTuple):
    sha256: str
    url: str | None = None  # None for a file that was in place, or in the mirror


def obtain(
    name: str,
    out: str | Path,
    *,
    urls: Sequence[str | Mapping[str, Any]],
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
    known = [sha256, *(checksum for _, checksum in addresses)]
    problems = []
    with FileLock(out.with_name(f".{out.name}.lock")):  # another run may be fetching the same file
        try:
            if out.exists():
                return Arrival(_verify(out, name, *known))
        except TransferError as error:
            problems.append(f"{out}: {error}")
        try:
            if mirror is not None:
                return Arrival(_copy(copy := Path(mirror, name), out, name, *known))
        except TransferError as error:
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
            except TransferError as error:
                problems.append(f"{url}: {error}")
    raise InputError(
        "\n  ".join([f"cannot get {name}", *problems])
        + f"\nPut a copy at {out} by hand, or run with `--config study=toy`, which needs no download."
    )


def _copy(source: Path, out: Path, name: str, *checksums: str | None) -> str:
    """Not a link: whoever then wrote to `out` would change the mirror, or the hub's cache."""
    digest = _verify(source, name, *checksums)
    require_space(name, out.parent, size_of(source))
    with atomic(out) as partial:
        shutil.copyfile(source, partial)
    _remove_transfers(out)
    return digest


def _from_hub(
    address: re.Match[str], out: Path, name: str, sha256: str | None, offline: bool, afresh: bool = False
) -> str:
    """Through the hub's own client, so that the user's cache, token and endpoint count."""
    from huggingface_hub import hf_hub_download

    file: dict[str, Any] = address.groupdict()
    try:
        cached = hf_hub_download(**file, local_files_only=offline, force_download=afresh)
    except Exception as error:  # the client also lets through those of the libraries beneath it
        cause = "not in the hub's cache, and offline is set" if offline else str(error).partition("\n")[0]
        raise TransferError(cause or repr(error)) from None
    try:
        return _copy(Path(cached), out, name, sha256)
    except TransferError:
        if offline or afresh:
            raise
    return _from_hub(address, out, name, sha256, offline, afresh=True)  # the cache may be damaged


def _download(url: str, out: Path, name: str, sha256: str | None, size: int | None) -> str:
    partial = out.with_name(f".{out.name}.{value_hash([url, sha256])[:8]}.download")
    earlier = size_of(partial)
    require_space(name, out.parent, (size or 0) - earlier)
    transfer(name, url, partial, sha256 is not None)
    try:
        digest = _verify(partial, name, sha256)
    except TransferError:
        _remove_transfers(out)
        if not earlier:
            raise
        return _download(url, out, name, sha256, size)  # the fault may lie in the part that an earlier run left
    move_whole(partial, out)
    _remove_transfers(out)
    return digest


def _remove_transfers(out: Path) -> None:
    for suffix in ("download", "version"):
        for leftover in out.parent.glob(f".{glob.escape(out.name)}.????????.{suffix}"):
            leftover.unlink()


def _verify(path: Path, name: str, *checksums: str | None) -> str:
    """The file's SHA-256, if it is one of `checksums`. None among them admits any file that looks whole."""
    if not path.is_file():
        raise TransferError("no such file")
    digest = file_hash(path)
    if digest in [checksum.lower() for checksum in checksums if checksum]:
        return digest
    with path.open("rb") as file:
        head = file.read(HEAD_BYTES)
    if cause := stand_in(head):
        raise TransferError(f"it {cause}")
    if None not in checksums:
        raise TransferError(f"wrong checksum: expected SHA-256 {checksums[0]}, got {digest}")
    if not _looks_whole(path, Path(name).suffix.lower(), head):
        raise TransferError("it is cut, damaged or not the kind of file that its name says")
    return digest


def _looks_whole(path: Path, suffix: str, head: bytes) -> bool:
    from pyarrow.parquet import read_metadata

    try:
        if suffix == ".zip" or ZIP.match(head):
            with zipfile.ZipFile(path) as archive:
                return archive.testzip() is None
        if suffix == ".parquet":
            read_metadata(path)
        if suffix in (".gz", ".bz2", ".xz"):
            with open_stream(path) as stream:
                while stream.read(2**20):
                    pass
    except UNPACKING_ERRORS:
        return False
    return True
