"""Read coreference corpora: the CoNLL-2012 columns of OntoNotes, LitBank and WinoBias, and OntoGUM's three."""

import random
import re
import tarfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path, PurePath, PurePosixPath
from typing import Literal

from debiaslab.errors import InputError, abridged
from debiaslab.io.text import decoded

Span = tuple[int, int]
Split = Literal["train", "dev", "test"]
NumberedLine = tuple[int, str]

SPLITS: dict[str, Split] = {"train": "train", "dev": "dev", "development": "dev", "test": "test"}
OTHER_LANGUAGES = {"arabic", "chinese"}  # OntoNotes keeps them beside English
ESCAPES = {"/.": ".", "/?": "?"}  # how OntoNotes' transcripts end a sentence
SENTENCE_ENDS = {".", "!", "?"}
CLOSERS = {")", "]", "”", "’", "''"}

BEGIN = re.compile(r"#\s*begin document\s*\(?(?P<name>.*?)\)?(?:;\s*part\s+(?P<part>\d+))?;?\s*")
END = re.compile(r"#\s*end document\s*")
BRACKET = re.compile(r"(?P<opens>\(?)(?P<cluster>\d+)(?P<closes>\)?)")
BRACKETS = re.compile(r"(?:(?:\(\d+\)?|\d+\))\|?)+")


@dataclass(frozen=True)
class Document:
    """Tokens and their clusters. A span counts tokens from the document's start and includes its end."""

    name: str
    sentences: list[list[str]]
    clusters: list[list[Span]]
    split: Split | None = None


def read_conll(path: str | Path) -> list[Document]:
    """Read one file, or every `*.conll` and `*_conll` file in a folder or a `.tar.gz`, in order of name."""
    path = Path(path)
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    documents = [
        document for name, source, content in _files(path) for document in _documents(content, source, _split(name))
    ]
    if not documents:
        raise InputError(f"{path} holds no CoNLL documents; their files' names end in .conll or _conll")
    return documents


def split_documents(documents: Sequence[Document], seed: int) -> dict[str, list[Document]]:
    """Divide into train, dev and test as the corpus does, or else 80/10/10 at random."""
    if not any(document.split for document in documents):
        return _split_at_random(documents, seed)
    if strays := [document.name for document in documents if not document.split]:
        raise InputError(f"some documents lie outside the train, dev and test folders: {abridged(strays)}")
    splits: dict[str, list[Document]] = {
        split: [document for document in documents if document.split == split] for split in SPLITS.values()
    }
    if empty := [split for split, members in splits.items() if not members]:
        raise InputError(f"the corpus has folders for its splits, but no {' or '.join(empty)} documents")
    return splits


def _split_at_random(documents: Sequence[Document], seed: int) -> dict[str, list[Document]]:
    # The parts of one text share their people, so they stay on one side.
    texts = defaultdict(list)
    for document in documents:
        texts[document.name.partition("; part ")[0]].append(document)
    if len(texts) < 3:
        raise InputError(f"train, dev and test need at least 3 documents, but the corpus has {len(texts)}")
    names = sorted(texts)
    random.Random(seed).shuffle(names)
    tenth = max(1, round(len(names) / 10))
    chosen = {"train": names[2 * tenth :], "dev": names[:tenth], "test": names[tenth : 2 * tenth]}
    return {split: [part for name in sorted(members) for part in texts[name]] for split, members in chosen.items()}


def _files(path: Path) -> Iterator[tuple[PurePath, str, bytes]]:
    """Each file's name within the corpus, its name in messages, and its content."""
    if path.is_dir():
        for name in _corpus_files(file.relative_to(path) for file in path.rglob("*") if file.is_file()):
            yield name, str(path / name), (path / name).read_bytes()
    elif path.name.endswith((".tar.gz", ".tgz")):
        members = _archive_members(path)
        for name in _corpus_files(members):
            yield name, f"{path}/{name}", members[name]
    else:
        yield PurePath(path.name), str(path), path.read_bytes()


def _archive_members(path: Path) -> dict[PurePath, bytes]:
    try:
        with tarfile.open(path, "r:gz") as archive:
            return {
                PurePosixPath(member.name): file.read()
                for member in archive
                if member.isfile() and member.name.endswith("conll") and (file := archive.extractfile(member))
            }
    except (tarfile.TarError, EOFError, OSError, zlib.error) as error:
        raise InputError(f"{path} is not a readable .tar.gz archive: {error}") from None


def _corpus_files(names: Iterable[PurePath]) -> list[PurePath]:
    found = {
        name
        for name in names
        if name.name.endswith((".conll", "_conll"))
        and not name.name.startswith(".")
        and OTHER_LANGUAGES.isdisjoint(name.parts)
    }
    # OntoNotes has each text twice, with gold and with automatic parses.
    twins = {
        name.with_name(name.name.replace("gold_conll", "auto_conll")) for name in found if "gold_conll" in name.name
    }
    return sorted(found - twins)


def _split(name: PurePath) -> Split | None:
    """The split that the innermost folder names, or a file such as `train.english.v4_gold_conll`."""
    labels = [*name.parent.parts, name.name.partition(".")[0]]
    return next((SPLITS[label.lower()] for label in reversed(labels) if label.lower() in SPLITS), None)


def _documents(content: bytes, source: str, split: Split | None) -> Iterator[Document]:
    name, begun = "", 0
    body: list[NumberedLine] = []
    for number, line in enumerate(decoded(source, content).split("\n"), 1):
        if header := BEGIN.fullmatch(line):
            if begun:
                break
            name, begun, body = header["name"] or PurePath(source).stem, number, []
            if header["part"]:
                name += f"; part {int(header['part'])}"
        elif begun and END.fullmatch(line):
            sentences, clusters = _parse(body, source)
            if not sentences:
                raise _bad_line(source, begun, "this document has no tokens")
            yield Document(name, sentences, clusters, split)
            begun = 0
        elif line.startswith("#"):
            continue
        elif begun:
            body.append((number, line))
        elif line.strip():
            raise _bad_line(source, number, "expected '#begin document'")
    if begun:
        raise _bad_line(source, begun, "this document has no '#end document'")


def _parse(body: list[NumberedLine], source: str) -> tuple[list[list[str]], list[list[Span]]]:
    words: list[str] = []
    marks: list[NumberedLine] = []
    breaks = set()
    for number, line in body:
        if not line.strip():
            breaks.add(len(words))
            continue
        # LitBank leaves the last column empty, which only tabs can show.
        columns = line.split("\t") if "\t" in line else line.split()
        if len(columns) < 3 or len(columns) == 4:
            raise _bad_line(source, number, f"expected 3 columns, or 5 and more, but found {len(columns)}")
        word = columns[1 if len(columns) == 3 else 3]
        words.append(ESCAPES.get(word, word))
        marks.append((number, columns[-1].strip()))
    clusters = _clusters(marks, source)
    edges = sorted({0, len(words)} | (breaks or _guess_breaks(words, clusters)))
    return [words[start:stop] for start, stop in pairwise(edges)], clusters


def _clusters(marks: list[NumberedLine], source: str) -> list[list[Span]]:
    """Pair the brackets of the last column, which holds one mark for each token."""
    starts: dict[str, list[int]] = defaultdict(list)
    clusters: dict[str, set[Span]] = defaultdict(set)
    for token, (number, mark) in enumerate(marks):
        if mark in ("", "-", "_"):
            continue
        if not BRACKETS.fullmatch(mark):
            raise _bad_line(source, number, f"expected brackets such as (1, 1) or (1) in the last column, not {mark!r}")
        for opens, cluster, closes in BRACKET.findall(mark):
            if opens:
                starts[cluster].append(token)
            if closes:
                if not starts[cluster]:
                    raise _bad_line(source, number, f"a mention of cluster {cluster} ends but never began")
                clusters[cluster].add((starts[cluster].pop(), token))
    for cluster, unclosed in starts.items():
        if unclosed:
            raise _bad_line(source, marks[unclosed[0]][0], f"a mention of cluster {cluster} begins but never ends")
    return sorted(sorted(spans) for spans in clusters.values())


def _guess_breaks(words: list[str], clusters: list[list[Span]]) -> set[int]:
    """OntoGUM marks no sentences. Break after final punctuation and what closes it, but never within a mention."""
    breaks = set()
    ended = False
    for token, word in enumerate(words):
        if ended and word not in SENTENCE_ENDS | CLOSERS:
            breaks.add(token)
        ended = word in SENTENCE_ENDS or (ended and word in CLOSERS)
    return breaks - {token for spans in clusters for start, end in spans for token in range(start + 1, end + 1)}


def _bad_line(source: str, number: int, problem: str) -> InputError:
    return InputError(f"{source}, line {number}: {problem}")
