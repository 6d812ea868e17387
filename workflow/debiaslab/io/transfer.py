"""Bring the bytes of one address to disk, carrying on where an earlier attempt or run stopped."""

import shutil
import sys
from pathlib import Path

import requests
from requests.adapters import HTTPAdapter
from tqdm import tqdm
from urllib3 import BaseHTTPResponse, Retry

from debiaslab.errors import InputError


class _AnnouncedRetry(Retry):
    def sleep(self, response: BaseHTTPResponse | None = None) -> None:
        if response and (seconds := self.get_retry_after(response)):
            print(f"a server is busy, and is asked again in {seconds:.0f} s", file=sys.stderr)
        super().sleep(response)


# A busy server gets a minute in all, or the waits that it asks for. One that does not answer is given up sooner.
RETRY = _AnnouncedRetry(
    total=5, connect=2, read=1, other=0, backoff_factor=2, retry_after_max=600,
    status_forcelist=(408, 425, 429, 500, 502, 503, 504), raise_on_status=False,
)  # fmt: skip
FRUITLESS_CUTS = 3  # that bring nothing new
TIMEOUT_SECONDS = (5.0, 15.0)  # to connect, and between two pieces


class TransferError(Exception):
    """One address or copy did not give the file. Another may."""


def transfer(name: str, url: str, partial: Path, has_checksum: bool) -> None:
    """Download `url` into `partial`. Beside it lies the server's mark for that version of the file.

    `RETRY` covers a request until its answer begins. Carrying on after a cut is left to us.
    """
    version = partial.with_suffix(".version")
    cuts = 0
    furthest = 0
    with requests.Session() as session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=RETRY))
        while cuts < FRUITLESS_CUTS:
            headers = {"Accept-Encoding": "identity", "User-Agent": "debiaslab"}
            # Without a checksum or a version mark, the halves of two different files could be joined unnoticed.
            start = size_of(partial) if has_checksum or version.exists() else 0
            if start:
                headers["Range"] = f"bytes={start}-"
                if version.exists():
                    headers["If-Range"] = version.read_text("latin-1")
            cuts = 0 if start > furthest else cuts + 1
            furthest = max(furthest, start)
            with _get(session, url, headers) as response:
                is_whole = response.status_code == 200
                if not is_whole and not response.headers.get("Content-Range", "").startswith(f"bytes {start}-"):
                    partial.unlink(missing_ok=True)  # what arrived earlier is no beginning of this file
                    continue
                if is_whole or not start:
                    _start_over(response, partial, version)
                if _append(name, response, partial):
                    return
    raise TransferError("the transfer was cut")


def _get(session: requests.Session, url: str, headers: dict[str, str]) -> requests.Response:
    try:
        response = session.get(url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS)
    except requests.RequestException as error:
        raise TransferError(f"no answer ({type(error).__name__})") from None
    if response.status_code not in (200, 206, 416):
        response.close()
        raise TransferError(f"HTTP {response.status_code} {response.reason}")
    return response


def _start_over(response: requests.Response, partial: Path, version: Path) -> None:
    partial.write_bytes(b"")
    version.unlink(missing_ok=True)
    tag = response.headers.get("ETag", "")
    mark = tag if tag.startswith('"') else response.headers.get("Last-Modified")
    if mark and response.headers.get("Content-Encoding", "identity") == "identity":  # or ranges count other bytes
        version.write_text(mark, "latin-1")


def _append(name: str, response: requests.Response, partial: Path) -> bool:
    """Whether the file is whole now. urllib3 notices a body that is shorter than its stated length."""
    start = size_of(partial)
    length = response.raw.length_remaining or 0
    require_space(name, partial.parent, length)
    bar = tqdm(desc=name, total=length and start + length, initial=start, unit="B", unit_scale=True, disable=None)
    with bar, partial.open("ab") as file:
        try:
            for piece in response.iter_content(2**16):
                bar.update(file.write(piece))
        except requests.RequestException:
            return False
    total = response.headers.get("Content-Range", "*").rpartition("/")[2]
    return total in ("*", str(size_of(partial)))


def size_of(partial: Path) -> int:
    return partial.stat().st_size if partial.exists() else 0


def require_space(name: str, folder: Path, needed: int) -> None:
    free = shutil.disk_usage(folder).free
    if needed > free:
        raise InputError(f"{name} needs {needed / 1e6:,.0f} MB more in {folder}, which has {free / 1e6:,.0f} MB free")
