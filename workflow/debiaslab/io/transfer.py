"""Bring the bytes of one address to disk, carrying on where an earlier attempt or run stopped."""

import re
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
FRUITLESS_CUTS = 3  # in a row that bring nothing new
TIMEOUT_SECONDS = (5.0, 15.0)  # to connect, and between two pieces
_PIECE_BYTES = 2**16


class TransferError(Exception):
    """One address did not deliver. Another may."""


class _CutError(TransferError):
    """The server answered, but the file is not whole yet."""


class Transfer:
    """The download of `url` into `partial`. Beside it lies the server's mark for that version of the file."""

    def __init__(self, name: str, url: str, partial: Path, has_checksum: bool) -> None:
        self.name, self.url, self.partial, self._has_checksum = name, url, partial, has_checksum
        self._version = partial.with_suffix(".version")
        self.resumed = False

    @property
    def received(self) -> int:
        return self.partial.stat().st_size if self.partial.exists() else 0

    def run(self) -> None:
        """`RETRY` covers a request until its answer begins. Carrying on after a cut is left to us."""
        cuts, furthest = 0, self.received
        with requests.Session() as session:
            for scheme in ("http://", "https://"):
                session.mount(scheme, HTTPAdapter(max_retries=RETRY))
            while True:
                try:
                    return self._attempt(session)
                except _CutError:
                    cuts = 0 if self.received > furthest and self._can_resume() else cuts + 1
                    furthest = max(furthest, self.received)
                    if cuts >= FRUITLESS_CUTS:
                        raise

    def discard(self) -> None:
        self.partial.unlink(missing_ok=True)
        self._version.unlink(missing_ok=True)
        self.resumed = False

    def _can_resume(self) -> bool:
        """Without a checksum or a version mark, the halves of two different files could be joined unnoticed."""
        return self._has_checksum or self._version.exists()

    def _attempt(self, session: requests.Session) -> None:
        headers = {"Accept-Encoding": "identity", "User-Agent": "debiaslab"}
        if self.received and self._can_resume():
            headers["Range"] = f"bytes={self.received}-"
            if self._version.exists():
                headers["If-Range"] = self._version.read_text("latin-1")
        try:
            response = session.get(self.url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS)
        except requests.exceptions.SSLError:
            raise TransferError("no secure connection; the certificate may have expired") from None
        except (requests.ConnectionError, requests.Timeout) as error:
            raise TransferError("timed out" if "timed out" in str(error) else "cannot connect") from None
        except requests.RequestException as error:
            raise TransferError(str(error)) from None
        try:
            with response:
                self._receive(response)
        except requests.RequestException:
            raise _CutError("the transfer was cut") from None

    def _receive(self, response: requests.Response) -> None:
        status = response.status_code
        if status == 416:
            self.discard()
            raise _CutError("what arrived earlier is no beginning of this file")
        if status not in (200, 206):
            raise TransferError(f"HTTP {status} {response.reason}")
        total = self._begin(response) if status == 200 else self._resume(response)
        if total:
            require_space(self.name, self.partial.parent, total - self.received)
        with (
            self.partial.open("ab") as file,
            tqdm(desc=self.name, total=total, initial=self.received, unit="B", unit_scale=True, disable=None) as bar,
        ):
            for piece in response.iter_content(_PIECE_BYTES):
                file.write(piece)
                bar.update(len(piece))
        if total and self.received != total:
            raise _CutError("the transfer was cut")

    def _begin(self, response: requests.Response) -> int | None:
        self.discard()
        headers = response.headers
        if headers.get("Content-Encoding", "identity") != "identity":  # lengths then count other bytes than ours
            return None
        tag = headers.get("ETag", "")
        if version := tag if tag.startswith('"') else headers.get("Last-Modified"):
            self._version.write_text(version, "latin-1")
        length = headers.get("Content-Length", "")
        return int(length) if length.isdecimal() else None

    def _resume(self, response: requests.Response) -> int | None:
        span = re.fullmatch(r"bytes (\d+)-\d+/(\d+|\*)", response.headers.get("Content-Range", ""))
        if not span or int(span[1]) != self.received:
            self.discard()
            raise _CutError("the server resumed at the wrong place")
        self.resumed = True
        return None if span[2] == "*" else int(span[2])


def require_space(name: str, folder: Path, needed: int) -> None:
    free = shutil.disk_usage(folder).free
    if needed > free:
        raise InputError(f"{name} needs {needed / 1e6:,.0f} MB more in {folder}, which has {free / 1e6:,.0f} MB free")
