"""Read coreference corpora: the CoNLL-2012 columns of OntoNotes, LitBank and WinoBias, and OntoGUM's three."""

import random
import re
import tarfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path, PurePath

from debiaslab.errors import InputError, abridged
from debiaslab.io.delimited import TextRow
from debiaslab.io.streams import UNPACKING_ERRORS
from debiaslab.io.text import decoded, nonempty

Span = tuple[int, int]

SPLITS = {"train": "train", "dev": "dev", "development": "dev", "test": "test"}
OTHER_LANGUAGES = {"arabic", "chinese"}  # OntoNotes keeps them beside English
ESCAPES = {"/.": ".", "/?": "?"}  # how OntoNotes' transcripts end a sentence
SENTENCE_ENDS = {".", "!", "?"}
CLOSERS = {")", "]", "”", "’", "''"}

BEGIN = re.compile(r"#\s*begin document\s*\(?(?P<name>.*?)\)?(?:;\s*part\s+(?P<part>\d+))?;?\s*")
END = re.compile(r"#\s*end document\s*")
BRACKET = re.compile(r"(?P<opens>\(?)(?P<cluster>\d+)(?P<closes>\)?)")
BRACKETS = re.compile(r"[-_]?|(?:(?:\(\d+\)?|\d+\))\|?)+")


@dataclass(frozen=True)
class Document:
    """Tokens and their clusters. A span counts tokens from the document's start and includes its end."""

    name: str
    sentences: list[list[str]]
    clusters: list[list[Span]]
    split: str | None = None


def read_conll(path: str | Path) -> list[Document]:
    """Read one file, or every `*.conll` and `*_conll` file in a folder or a `.tar.gz`, in order of name."""
    path = Path(path)
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    documents = [document for file in _files(path) for document in _documents(*file)]
    return nonempty(documents, path, "CoNLL documents; their files' names end in .conll or _conll")


def split_documents(documents: Sequence[Document], seed: int) -> dict[str, list[Document]]:
    """Divide into train, dev and test as the corpus does, or else 80/10/10 at random."""
    if not any(document.split for document in documents):
        return _split_at_random(documents, seed)
    if strays := [document.name for document in documents if not document.split]:
        raise InputError(f"some documents lie outside the train, dev and test folders: {abridged(strays)}")
    splits = {split: [document for document in documents if document.split == split] for split in SPLITS.values()}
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


def _files(path: Path) -> Iterator[tuple[PurePath, Path, bytes]]:
    """Each file's name within the corpus, its name in messages, and its content."""
    if path.is_dir():
        for name in _wanted(file.relative_to(path) for file in path.rglob("*") if file.is_file()):
            yield name, path / name, (path / name).read_bytes()
    elif path.name.endswith((".tar.gz", ".tgz")):
        try:
            with tarfile.open(path, "r:gz") as archive:
                wanted = (x for x in archive if x.isfile() and x.name.endswith("conll"))
                members = {PurePath(x.name): file.read() for x in wanted if (file := archive.extractfile(x))}
        except (tarfile.TarError, *UNPACKING_ERRORS) as error:
            raise InputError(f"{path} is not a readable .tar.gz archive: {error}") from None
        for name in _wanted(members):
            yield name, path / name, members[name]
    else:
        yield PurePath(path.name), path, path.read_bytes()


def _wanted(names: Iterable[PurePath]) -> list[PurePath]:
    found = {x for x in names if re.fullmatch("[^.].*[._]conll", x.name) and OTHER_LANGUAGES.isdisjoint(x.parts)}
    # OntoNotes has each text twice, with gold and with automatic parses.
    twins = {x.with_name(x.name.replace("gold_conll", "auto_conll")) for x in found if "gold_conll" in x.name}
    return sorted(found - twins)


def _documents(file: PurePath, source: Path, content: bytes) -> Iterator[Document]:
    # The innermost folder names the split, or a file such as `train.english.v4_gold_conll` does.
    labels = map(str.lower, [file.name.partition(".")[0], *reversed(file.parent.parts)])
    split, begun = next(filter(None, map(SPLITS.get, labels)), None), None
    for number, line in enumerate(decoded(str(source), content).split("\n"), 1):
        # LitBank leaves the last column empty, which only tabs can show.
        row = TextRow(f"{source}, line {number}", line.split("\t" if "\t" in line.strip() else None))
        if header := BEGIN.fullmatch(line):
            if begun:
                break
            name, begun, body = header["name"] or file.stem, row, list[TextRow]()
            if header["part"]:
                name += f"; part {int(header['part'])}"
        elif begun and END.fullmatch(line):
            sentences, clusters = _parse(body)
            if not sentences:
                raise begun.error("this document has no tokens")
            yield Document(name, sentences, clusters, split)
            begun = None
        elif line.startswith("#"):
            continue
        elif begun:
            body.append(row)
        elif row.fields:
            raise row.error("expected '#begin document'")
    if begun:
        raise begun.error("this document has no '#end document'")


def _parse(body: list[TextRow]) -> tuple[list[list[str]], list[list[Span]]]:
    words: list[str] = []
    breaks = set()
    for row in body:
        width = len(row.fields)
        if width in (1, 2, 4):
            raise row.error(f"expected 3 columns, or 5 and more, but found {width}")
        if width:
            word = row.fields[1 if width == 3 else 3]
            words.append(ESCAPES.get(word, word))
        else:
            breaks.add(len(words))
    clusters = _clusters([row for row in body if row.fields])
    edges = sorted({0, len(words)} | (breaks or _guess_breaks(words, clusters)))
    return [words[start:stop] for start, stop in pairwise(edges)], clusters


def _clusters(tokens: list[TextRow]) -> list[list[Span]]:
    """Pair the brackets of the last column."""
    starts, clusters = defaultdict(list), defaultdict(set)
    for token, row in enumerate(tokens):
        mark = row.fields[-1].strip()
        if not BRACKETS.fullmatch(mark):
            raise row.error(f"expected brackets such as (1, 1) or (1) in the last column, not {mark!r}")
        for opens, cluster, closes in BRACKET.findall(mark):
            if opens:
                starts[cluster].append(token)
            if closes:
                if not starts[cluster]:
                    raise row.error(f"a mention of cluster {cluster} ends but never began")
                clusters[cluster].add((starts[cluster].pop(), token))
    for cluster, unclosed in starts.items():
        if unclosed:
            raise tokens[unclosed[0]].error(f"a mention of cluster {cluster} begins but never ends")
    return sorted(map(sorted, clusters.values()))


def _guess_breaks(words: list[str], clusters: list[list[Span]]) -> set[int]:
    """OntoGUM marks no sentences. Break after final punctuation and what closes it, but never within a mention."""
    breaks = set()
    ended = False
    for token, word in enumerate(words):
        if ended and word not in SENTENCE_ENDS | CLOSERS:
            breaks.add(token)
        ended = word in SENTENCE_ENDS or (ended and word in CLOSERS)
    return breaks - {token for spans in clusters for start, end in spans for token in range(start + 1, end + 1)}
