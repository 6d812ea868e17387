"""The benchmarks of an embedding's quality: analogies, word similarities and categories."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from debiaslab.errors import InputError
from debiaslab.io.delimited import TextRow, rows_split_at, split_rows
from debiaslab.io.lists import is_spreadsheet, read_named_lists, read_words
from debiaslab.io.streams import is_data
from debiaslab.io.text import nonempty, number, read_text, uncommented

_SIMILARITY_COLUMNS = (
    ["word1", "w1"],
    ["word2", "w2"],
    ["Human (mean)", "mean", "average", "gold", "score", "similarity", "sim", "SimLex999", "rating", "relatedness"],
)
_HEADING = re.compile("(?i)word|sim|score|human|rating|related|mean|average|gold")
_ANALOGY_COLUMNS = (["word1"], ["word2"], ["word3"], ["word4", "target", "answer"])
_ANALOGY_HINTS = {2: " (lists of pairs are not read)", 3: " (MSR's questions need their answers file)"}


def read_analogies(path: str | Path, answers: str | Path | None = None) -> dict[str, list[tuple[str, str, str, str]]]:
    """Questions "a is to b as c is to d", by section.

    Google's form has four words a line under `: section` lines, and a table has them in named columns. MSR's has
    three, and the same line of `answers` holds the section's tag and the fourth word.
    """
    sections: dict[str, list] = {}
    spellings: dict[str, str] = {}
    section = "all"
    for name, row in _questions(path) if answers is None else _answered(path, answers):
        section = _first_spelling(name or section, spellings)
        question = row.exactly(4, "four words" + _ANALOGY_HINTS.get(len(row.fields), ""))
        sections.setdefault(section, []).append(question)
    return nonempty(sections, path, "questions")


def _questions(path: str | Path) -> Iterator[tuple[str, TextRow]]:
    rows = _words_by_line(path)
    section = ""
    if rows and rows[0].column(["word3"]) is not None:
        header, *rows = _table(path, width=4)
        columns = [column for column in map(header.column, _ANALOGY_COLUMNS) if column is not None]
        kind = header.column(["type", "section", "category"])
        for row in rows:
            if any(row.at(*columns)):
                yield "" if kind is None else row.at(kind)[0], TextRow(row.place, row.at(*columns))
        return
    for row in rows:
        if row.fields[0].startswith(":"):
            section = " ".join(row.fields)[1:].strip()
        else:
            yield section, row


def _answered(path: str | Path, answers: str | Path) -> Iterator[tuple[str, TextRow]]:
    questions = _words_by_line(path)
    solutions = _words_by_line(answers)
    if len(questions) != len(solutions):
        raise InputError(f"{path} has {len(questions):,} questions, but {answers} has {len(solutions):,} answers")
    for question, solution in zip(questions, solutions, strict=True):
        tag, answer = solution.exactly(2, "a tag and a word")
        yield tag, TextRow(question.place, [*question.exactly(3, "three words"), answer])


def read_seat(path: str | Path) -> list[list[str]]:
    """The sentences X, Y, A and B of one of SEAT's files."""
    lists = read_named_lists(path)
    names = ["targ1", "targ2", "attr1", "attr2"]
    if not all(map(lists.get, names)):
        raise InputError(f"{path}: expected the lists {', '.join(names)}, but found {', '.join(lists)}")
    return [lists[name] for name in names]


def read_sembias(path: str | Path) -> list[list[tuple[str, str]]]:
    """Lines of four pairs such as `king:queen`: a definitional one, two unrelated ones, and a stereotype."""
    form = "four pairs of words, such as king:queen"
    questions = [
        [TextRow(row.place, pair.strip('"').split(":")).exactly(2, form) for pair in row.exactly(4, form)]
        for row in _words_by_line(path)
    ]
    return nonempty(questions, path, "questions")


def read_similarities(path: str | Path) -> list[tuple[str, str, float]]:
    """Two words and a score in each row. A header is needed only where there are further columns."""
    header, *rows = nonempty(_table(path, width=3), path, "word pairs")
    # Some files double their tabs.
    packed = [TextRow(row.place, list(filter(None, row.fields))) for row in (header, *rows)]
    # A first pair whose score is mistyped is no header.
    has_header = number(*packed[0].at(2)) is None and any(map(_HEADING.search, header.fields))
    columns = [column for column in map(header.column, _SIMILARITY_COLUMNS if has_header else ()) if column is not None]
    width = len(header.fields)
    if len(columns) < 3:
        rows = packed[1:] if has_header else packed
        columns = [0, 1, 2]
        width = 3
    scored = []
    for row in rows:
        first, second, field = row.at(*columns)
        if len(row.fields) > width:
            raise row.expected("two words and a score, or else a header that names `word1`, `word2` and `score`")
        if first and second and (score := number(field)) is not None:
            scored.append((first, second, score))
        elif first or second or field:
            raise row.expected("two words and a score")
    return nonempty(scored, path, "word pairs")


def read_categories(*paths: str | Path) -> list[tuple[str, str]]:
    """(word, category) from tables with those two columns, word lists named after their category, or folders."""
    spellings: dict[str, str] = {}
    members = []
    for path in map(Path, paths):
        files = [x for x in sorted(path.iterdir()) if x.is_file() and is_data(x.name)] if path.is_dir() else [path]
        members += [(word, _first_spelling(name, spellings)) for file in files for word, name in _categorised(file)]
    return nonempty(members, ", ".join(map(str, paths)) or "an empty list of files", "categorised words")


def _categorised(path: Path) -> list[tuple[str, str]]:
    header, *rows = nonempty(_table(path, width=2), path, "words")
    word = header.column(["word"])
    category = header.column(["category", "class", "label"])
    if word is None or category is None:
        if is_spreadsheet(path) and (len(header.fields) > 1 or category is not None):
            raise header.expected("a header with the columns `word` and `category`")
        return [(member, path.stem) for member in read_words(path)]
    # A further field in every row is an unnamed column. In one row, it is a stray comma.
    width = max(len(header.fields), min((len(row.fields) for row in rows), default=0))
    members = []
    for row in rows:
        member, group = row.at(word, category)
        if len(row.fields) > width or (member and not group):
            raise row.expected("a word and its category")
        if member:
            members.append((member, group))
    return members


def _table(path: str | Path, width: int) -> list[TextRow]:
    """Without the lone cells that a spreadsheet has above its table."""
    rows = split_rows(path, uncommented(read_text(path)))
    start = next((index for index, row in enumerate(rows) if len(row.fields) > 1), 0)
    return rows[start:] if rows and len(rows[start].fields) >= width else rows


def _words_by_line(path: str | Path) -> list[TextRow]:
    return rows_split_at(" \t,;", path, uncommented(read_text(path)))


def _first_spelling(name: str, spellings: dict[str, str]) -> str:
    """`Birds` and `birds.` name one group."""
    return spellings.setdefault(unicodedata.normalize("NFKC", name).casefold().rstrip("."), name)
