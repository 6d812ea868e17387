"""Bring the bytes of one address to disk, carrying on where an earlier attempt or run stopped."""

import re
import shutil
import time
from pathlib import Path

import requests
from tqdm import tqdm

from debiaslab.errors import InputError

ATTEMPTS = 3  # in a row that bring nothing new
PAUSE_SECONDS = 0.5
TIMEOUT_SECONDS = (5.0, 15.0)  # to connect, and between two pieces
_PIECE_BYTES = 2**16
_WORTH_RETRYING = (408, 416, 425, 429, 500, 502, 503, 504)


class TransferError(Exception):
    """One address did not deliver. Another may."""

    def __init__(self, cause: str, attempts_used: int = ATTEMPTS) -> None:
        super().__init__(cause)
        self.attempts_used = attempts_used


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
        failures, furthest = 0, self.received
        while True:
            try:
                return self._attempt()
            except TransferError as error:
                failures = 0 if self.received > furthest and self._can_resume() else failures + error.attempts_used
                furthest = max(furthest, self.received)
                if failures >= ATTEMPTS:
                    raise
            time.sleep(PAUSE_SECONDS * failures)

    def discard(self) -> None:
        self.partial.unlink(missing_ok=True)
        self._version.unlink(missing_ok=True)
        self.resumed = False

    def _can_resume(self) -> bool:
        """Without a checksum or a version mark, the halves of two different files could be joined unnoticed."""
        return self._has_checksum or self._version.exists()

    def _attempt(self) -> None:
        headers = {"Accept-Encoding": "identity", "User-Agent": "debiaslab"}
        if self.received and self._can_resume():
            headers["Range"] = f"bytes={self.received}-"
            if self._version.exists():
                headers["If-Range"] = self._version.read_text("latin-1")
        try:
            with requests.get(self.url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS) as response:
                self._receive(response)
        except requests.exceptions.SSLError:
            raise TransferError("no secure connection; the certificate may have expired", 2) from None
        except (requests.ConnectionError, requests.Timeout) as error:
            if "timed out" in str(error):  # each such attempt is a long wait
                raise TransferError("timed out", 2) from None
            raise TransferError("cannot connect", 1) from None
        except requests.exceptions.ChunkedEncodingError:
            raise TransferError("the transfer was cut", 1) from None
        except requests.RequestException as error:
            raise TransferError(str(error)) from None

    def _receive(self, response: requests.Response) -> None:
        status = response.status_code
        if status == 416:  # what we hold is no beginning of this file
            self.discard()
        if status not in (200, 206):
            raise TransferError(f"HTTP {status} {response.reason}", 1 if status in _WORTH_RETRYING else ATTEMPTS)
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
            raise TransferError("the transfer was cut", 1)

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
            raise TransferError("the server resumed at the wrong place", 1)
        self.resumed = True
        return None if span[2] == "*" else int(span[2])


def require_space(name: str, folder: Path, needed: int) -> None:
    free = shutil.disk_usage(folder).free
    if needed > free:
        raise InputError(f"{name} needs {needed / 1e6:,.0f} MB more in {folder}, which has {free / 1e6:,.0f} MB free")
