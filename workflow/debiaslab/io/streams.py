"""Open a file as a stream of bytes, whether it is plain, compressed or an archive's member."""

import bz2
import codecs
import gzip
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

from debiaslab.errors import InputError, abridged, unknown
from debiaslab.io import limits

HEAD_BYTES = 2**16
ZIP = re.compile(rb"PK(\x03\x04|\x05\x06)")
_COMPRESSIONS: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
}
# zipfile raises RuntimeError for encryption and unknown methods, and ValueError for impossible offsets.
UNPACKING_ERRORS = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, RuntimeError, ValueError)

# What a failed download leaves in place of the data. A tag that numbers follow is a word with its vector.
_STAND_INS = {
    rb"(?i)(\xef\xbb\xbf)?\s*(<!--.*?-->\s*)?<(!doctype html|html|head|body|\?xml)\b(?!\S*[ \t]+-?[\d.]+\s)": (
        "is an HTML page or XML, not plain data; if it is a download, that probably failed"
    ),
    rb"version https://git-lfs": "is a Git LFS pointer, not the data; fetch the file with `git lfs pull`",
    rb"\Z": "is empty",
}
_UNREADABLE = {
    rb"\x80[\x02-\x05]": "is a Python pickle, which could run code and is never loaded; export it as text",
    rb"\x93NUMPY": "is a NumPy array; export it as text",
    rb"\xba\x16\x4f\x2f": "is a fastText model; use the .vec file that comes with it",
    rb"\xd0\xcf\x11\xe0": "is an Office document; save it as CSV or plain text",
    rb"\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a": "is packed with zstd, 7-Zip or RAR; unpack it first",
    rb"(?s).{257}ustar(\x0000|  \x00)": "is a tar archive; unpack it first",
}
# By the byte-order mark, or by the zero bytes in ASCII. A library's guess will not do, since the file may be binary.
_WIDE = {
    rb"\xff\xfe\0\0|\0\0\xfe\xff": "utf-32",
    rb"\xff\xfe|\xfe\xff": "utf-16",
    rb"([^\0]\0){3}": "utf-16-le",
    rb"(\0[^\0]){3}": "utf-16-be",
}
_NOT_DATA = re.compile(r"(?i)(^|/)(__MACOSX/|\.[^/.][^/]*$|Icon\r?$|Thumbs\.db$|desktop\.ini$)|/$")
_NOTES = re.compile(r"(?i)(readme|licen[cs]e|copying)(\.\w+)?")


class Stream:
    """Unpacked bytes, with a name for messages and a cap on their number. `disk` shows a progress bar how far it is."""

    unit = "line"  # what the places in messages count

    def __init__(self, name: str, read: Callable[[int], bytes], most: int, disk: IO[bytes], member: str | None) -> None:
        self.name = name
        self.member = member
        self.disk = disk
        self._read = read
        self._most = most
        self._count = 0
        self._ahead = b""

    def error(self, cause: str, place: int | None = None) -> InputError:
        return InputError(f"{self.name}, {self.unit} {place}: {cause}" if place else f"{self.name} {cause}")

    def peek(self, size: int = HEAD_BYTES) -> bytes:
        with _damage_reported(self.name):
            while len(self._ahead) < size and (more := self._read(size - len(self._ahead))):
                self._ahead += more
                self._count += len(more)
                _require_at_most(self.name, self._count, self._most)
        return self._ahead[:size]

    def read(self, size: int) -> bytes:
        """The next `size` bytes; fewer only at the end."""
        data = self.peek(size)
        self._ahead = self._ahead[size:]
        return data

    def read_all(self) -> bytes:
        return b"".join(iter(lambda: self.read(2**20), b""))

    def narrow(self, encoding: str) -> str:
        """Turn UTF-16 and its like into UTF-8, so that the text can be split as bytes. Give its encoding then."""
        try:
            ascii_digits = "0 \n".encode(encoding).removeprefix(codecs.BOM_UTF8) == b"0 \n"
        except (LookupError, ValueError):
            raise InputError(f"unknown encoding {encoding!r}; try utf-8, latin-1 or cp1252") from None
        wide = _recognise(_WIDE, self.peek())
        if ascii_digits and not wide:
            return encoding
        decoder = codecs.getincrementaldecoder(wide or encoding)()
        read = self._read

        def recoded(data: bytes) -> bytes:
            try:
                return decoder.decode(data, final=not data).encode()
            except UnicodeError:
                raise self.error(f"is cut or damaged: it is not {wide or encoding} text throughout") from None

        self._ahead = recoded(self._ahead)
        self._read = lambda size: recoded(read(max(size, HEAD_BYTES)))
        return "utf-8"


@contextmanager
def open_stream(path: str | Path, member: str | None = None, most: int = limits.UNPACKED_BYTES) -> Iterator[Stream]:
    """Open gzip, bzip2, xz, zip or plain data, as the content says. Nothing is written to disk."""
    with ExitStack() as stack:
        file: Any = stack.enter_context(_open_file(Path(path)))
        disk = file
        name = str(path)
        size = os.fstat(file.fileno()).st_size
        _require_at_most(name, size, most)
        most = min(most, max(limits.UNPACKED_BYTES_AT_ANY_RATIO, limits.UNPACKED_RATIO * size))
        with _damage_reported(name):
            if ZIP.match(file.peek(16)):
                archive = stack.enter_context(zipfile.ZipFile(file))
                member = _choose_member(name, archive.namelist(), member)
                name = f"{name} ({member})"
                _require_at_most(name, archive.getinfo(member).file_size, most)
                file = stack.enter_context(archive.open(member))
            elif member is not None:
                cause = stand_in(file.peek()) or f"is not a zip archive, so it has no member {member!r}"
                raise InputError(f"{name} {cause}")
            if decompress := _recognise(_COMPRESSIONS, file.peek(16)):
                file = stack.enter_context(decompress(file))
        stream = Stream(name, file.read, most, disk, member)
        if cause := stand_in(stream.peek()) or _recognise(_UNREADABLE, stream.peek()):
            raise stream.error(cause)
        yield stream


def stand_in(head: bytes) -> str:
    """What is wrong, if these are the first bytes of an empty file, an HTML page or a Git LFS pointer."""
    return _recognise(_STAND_INS, head[:1024])


def is_data(name: str) -> bool:
    """Whether an entry of an archive or folder is data, and not a folder, a note or a file manager's litter."""
    return not _NOT_DATA.search(name) and not _NOTES.fullmatch(PurePosixPath(name).name)


def _recognise(signatures: dict[bytes, Any], head: bytes) -> Any:
    return next((meaning for signature, meaning in signatures.items() if re.match(signature, head)), None)


def _open_file(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except OSError as error:
        cause = "is a folder, not a file" if path.is_dir() else f"cannot be read: {error.strerror}"
        raise InputError(f"{path} {cause}") from None


def _choose_member(name: str, names: list[str], member: str | None) -> str:
    if "[Content_Types].xml" in names or "META-INF/manifest.xml" in names:
        raise InputError(f"{name} is an Office document; save it as CSV or plain text")
    if member in names:
        return member
    candidates = list(filter(is_data, names))
    if not candidates:
        raise InputError(f"{name} holds no data file")
    matches = [entry for entry in candidates if member in (None, PurePosixPath(entry).name)]
    if not matches:
        raise InputError(f"{name}: {unknown('member', member, candidates)}")
    if len(matches) > 1:
        raise InputError(f"{name} holds several files; name one with `member` (--member): {abridged(matches, 20)}")
    return matches[0]


@contextmanager
def _damage_reported(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except UNPACKING_ERRORS as error:
        raise InputError(f"{name} cannot be unpacked; it may be cut or damaged: {error}") from None


def _require_at_most(name: str, size: int, most: int) -> None:
    if size > most:
        raise InputError(f"{name} is too large: unpacked, it passes the limit of {most:,} bytes for such a file")
