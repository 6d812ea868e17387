"""Running text of any length: a file, compressed or not, or a folder of such files."""

import codecs
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import regex

from debiaslab.errors import InputError
from debiaslab.io import limits
from debiaslab.io.folders import visible_files
from debiaslab.io.streams import is_data, open_stream

BLOCK_BYTES = 2**20
# How files begin whose names of fields, addresses and escapes would become words. Tokens such as <s> and <unk> do not.
_NOT_PROSE = {
    r"""[\[\s]*\{\s*["'][^"'\n]*["']\s*:|\[[\[\s]*"(\\.|[^"\\\n])*"\s*(,\s*"|\])|"[^"\n]*\\(n|u\d).*"\r?\n""": (
        "is JSON, not plain text; take the text out of it first, as `jq -r .text` does"
    ),
    r"""<[?!]|<[\w:.-]+\s+[\w:.-]+=|<(?!s>|unk>)([\w:.-]+)>((\r?\n\s*)?<\w|(?s:.*)</\1>)""": (
        "is XML or HTML, not plain text; remove its tags first, as `sed 's/<[^>]*>//g'` does"
    ),
    r"""(?i)(?=.*[,;\t])("?\w*"?[,;\t])*"?(text|sentence\d?|content|body)"?([,;\t]"?\w+"?)*\r?\n""": (
        "is a table, not plain text; save its column of text alone"
    ),
    r"%PDF-|\{\\rtf": "is a PDF or RTF document; save it as plain text",
}
# Longer than nearly all words of the scripts that are written without spaces.
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}]{4,}|[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{15,}")
# Soft hyphens, joiners, marks of direction and the byte-order marks of joined files; and ligatures, as PDFs have.
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_LIGATURE = regex.compile("[\ufb00-\ufb06]")


def text_files(path: str | Path, member: str | None, encoding: str) -> list[Path]:
    """The file itself, or those in and below a folder, in order of name. Empty and hidden ones are left out."""
    files = [path := Path(path)]
    if path.is_dir():
        wanted = (file for file in visible_files(path) if all(map(is_data, file.relative_to(path).parts)))
        files = [file for file in wanted if not file.exists() or file.stat().st_size]
    if not files:
        raise InputError(f"the folder {path} holds no text")
    for file in files:  # now, and not after hours of reading
        _require_prose(file, member, encoding)
    return files


def _require_prose(path: Path, member: str | None, encoding: str) -> None:
    with open_stream(path, member) as stream:
        encoding = stream.narrow(encoding)
        head = stream.peek().decode(encoding, "ignore").lstrip("\ufeff \t\r\n")
    for start, cause in _NOT_PROSE.items():
        if regex.match(start, head):
            raise stream.error(cause)
    if len("".join(_UNSPACED.findall(head))) > len(head) / 4:
        raise stream.error("has no spaces between its words; segment the text first, with a tool for its language")


def text_blocks(path: Path, member: str | None, encoding: str) -> Iterator[tuple[str, int]]:
    """Blocks that end between two words, each with how far the file on disk has been read."""
    with open_stream(path, member) as stream:
        encoding = stream.narrow(encoding)
        rest = b""
        expects_utf8 = codecs.lookup(encoding).name.startswith("utf-8")
        while data := rest + stream.read(BLOCK_BYTES):
            end = 1 + max(map(data.rfind, b" \t\r\n")) if stream.peek(1) else len(data)
            block = data[:end]
            rest = data[end:]
            if b"\0" in data or len(rest) > limits.LINE_BYTES:
                raise stream.error("is not text with spaces between its words")
            # One `encoding` serves a whole folder, and Latin-1 would take a UTF-8 file in it without complaint.
            if not (expects_utf8 or block.isascii()) and block.decode(errors="ignore").encode() == block:
                raise stream.error(f"is UTF-8, not {encoding}; drop `encoding`, and save any other files as UTF-8")
            try:
                yield block.decode(encoding), stream.disk.tell()
            except UnicodeDecodeError as error:
                around = block[max(error.start - 20, 0) : error.end + 20]
                raise stream.error(
                    f"is not {encoding} text at {around!r}; save it as UTF-8, or name its `encoding`"
                ) from None


def as_it_reads(text: str, lowercase: bool) -> str:
    """One spelling for what a reader takes for one word: nothing invisible, no ligatures, and accents on their letters.

    >>> as_it_reads("İŞÇİ KADIN", True), as_it_reads("I saw İzmir", True)
    ('işçi kadın', 'i saw izmir')
    """
    text = _INVISIBLE.sub("", text.replace("\u200b", " "))  # the zero-width space does separate words
    text = unicodedata.normalize("NFC", _LIGATURE.sub(lambda x: unicodedata.normalize("NFKC", x[0]), text))
    if not lowercase:
        return text
    # Turkish and Azerbaijani pair I with ı. They are known by having nearly as many of their own two letters as of i.
    if text.count("ı") + text.count("İ") > max(text.count("I"), text.count("i") / 5):
        text = text.replace("I", "ı")
    return unicodedata.normalize("NFC", text.lower().replace("i\u0307", "i"))
