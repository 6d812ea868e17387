"""The benchmarks of an embedding's quality: analogies, word similarities and categories."""

import re
import unicodedata
from pathlib import Path

from debiaslab.errors import InputError
from debiaslab.io.delimited import TextRow, heading, split_rows
from debiaslab.io.lists import read_named_lists, read_words
from debiaslab.io.streams import is_data
from debiaslab.io.text import number, read_text, uncommented

Question = tuple[str, str, str, str]
# The surest first. A spread is no score.
_SCORE_HEADINGS = (
    "mean|average|gold",
    r"^(score|sim|similarity|simlex\d*)$",
    "^(?!st?d).*(sim|score|human|rating|related)",
)
_ROW_NUMBER = re.compile(r"(pair|row)?(id|index|no|nr)?")
_ANALOGY_COLUMNS = (["word1"], ["word2"], ["word3"], ["word4", "target", "answer"])
_ANALOGY_HINTS = {2: " (lists of pairs are not read)", 3: " (MSR's questions need their answers file)"}


def read_analogies(path: str | Path, answers: str | Path | None = None) -> dict[str, list[Question]]:
    """Questions "a is to b as c is to d", by section.

    Google's form has four words a line under `: section` lines, and a table has them in named columns. MSR's has
    three, and the same line of `answers` holds the section's tag and the fourth word.
    """
    rows, section = _words_by_line(path) if answers is None else _answered(path, answers), "all"
    if rows and rows[0].column(["word3"]) is not None:
        rows = _tabled(*read_rows(path))
    sections: dict[str, list[Question]] = {}
    spellings: dict[str, str] = {}
    for row in rows:
        if row.fields[0].startswith(":"):
            section = _first_spelling(" ".join(row.fields)[1:].strip() or section, spellings)
        elif len(row.fields) != 4 or not all(row.fields):
            raise row.expected("four words" + _ANALOGY_HINTS.get(len(row.fields), ""))
        else:
            sections.setdefault(section, []).append((row.fields[0], row.fields[1], row.fields[2], row.fields[3]))
    if not sections:
        raise InputError(f"{path} holds no questions")
    return sections


def read_seat(path: str | Path) -> list[list[str]]:
    """The sentences X, Y, A and B of one of SEAT's files."""
    lists, names = read_named_lists(path), ["targ1", "targ2", "attr1", "attr2"]
    if not all(lists.get(name) for name in names):
        raise InputError(f"{path}: expected the lists {', '.join(names)}, but found {', '.join(lists)}")
    return [lists[name] for name in names]


def read_sembias(path: str | Path) -> list[list[tuple[str, str]]]:
    """Lines of four pairs such as `king:queen`: a definitional one, two unrelated ones, and a stereotype."""
    questions = []
    for row in _words_by_line(path):
        pairs = [field.strip('"').split(":") for field in row.fields]
        if len(pairs) != 4 or not all(len(pair) == 2 and all(pair) for pair in pairs):
            raise row.expected("four pairs of words, such as king:queen")
        questions.append([(first, second) for first, second in pairs])
    if not questions:
        raise InputError(f"{path} holds no questions")
    return questions


def read_similarities(path: str | Path) -> list[tuple[str, str, float]]:
    """Two words and a score in each row. A header is needed only where there are further columns."""
    rows, columns, width = _without_titles(read_rows(path), width=3), [0, 1, 2], 3
    packed = [TextRow(row.place, list(filter(None, row.fields))) for row in rows]  # some files double their tabs
    if rows and number(*packed[0].at(2)) is None and _names_scores(rows[0]):
        header = rows.pop(0)
        columns, width = _similarity_columns(header), len(header.fields)
    else:
        rows = packed
    scored = []
    for row in rows:
        first, second, field = row.at(*columns)
        if len(row.fields) > width:
            raise row.expected("two words and a score, or else a header that names `word1`, `word2` and `score`")
        if first and second and (score := number(field)) is not None:
            scored.append((first, second, score))
        elif first or second or field:
            raise row.expected("two words and a score")
    if not scored:
        raise InputError(f"{path} holds no word pairs")
    return scored


def read_categories(*paths: str | Path) -> list[tuple[str, str]]:
    """(word, category) from tables with those two columns, word lists named after their category, or folders."""
    members = [member for path in paths for file in _files(Path(path)) for member in _categorised(file)]
    if not members:
        raise InputError(f"{', '.join(map(str, paths)) or 'no file was given'}: found no categorised words")
    spellings: dict[str, str] = {}
    return [(word, _first_spelling(category, spellings)) for word, category in members]


def read_rows(path: str | Path) -> list[TextRow]:
    return split_rows(path, uncommented(read_text(path)))


def _first_spelling(name: str, spellings: dict[str, str]) -> str:
    """`Birds` and `birds.` name one group."""
    return spellings.setdefault(unicodedata.normalize("NFKC", name).casefold().rstrip("."), name)


def _words_by_line(path: str | Path) -> list[TextRow]:
    lines = enumerate(uncommented(read_text(path)).split("\n"), 1)
    return [
        TextRow(f"{path}, line {count}", words) for count, line in lines if (words := re.findall(r"[^ \t,;]+", line))
    ]


def _answered(path: str | Path, answers: str | Path) -> list[TextRow]:
    """MSR's form, as Google's."""
    questions, solutions = _words_by_line(path), _words_by_line(answers)
    if len(questions) != len(solutions):
        raise InputError(f"{path} has {len(questions):,} questions, but {answers} has {len(solutions):,} answers")
    rows = []
    for question, solution in zip(questions, solutions, strict=True):
        if len(question.fields) != 3 or len(solution.fields) != 2:
            raise (
                question.expected("three words") if len(solution.fields) == 2 else solution.expected("a tag and a word")
            )
        rows += [TextRow("", [":", solution.fields[0]]), TextRow(question.place, question.fields + solution.fields[1:])]
    return rows


def _tabled(header: TextRow, *rows: TextRow) -> list[TextRow]:
    """A table, as Google's form."""
    columns = [column for names in _ANALOGY_COLUMNS if (column := header.column(names)) is not None]
    section = [column for column in [header.column(["type", "section", "category"])] if column is not None]
    filled = [row for row in rows if any(row.at(*columns))]
    return [x for row in filled for x in (TextRow("", [":", *row.at(*section)]), TextRow(row.place, row.at(*columns)))]


def _without_titles(rows: list[TextRow], width: int) -> list[TextRow]:
    """Leave out the lone cells that a spreadsheet has above its table."""
    start = next((index for index, row in enumerate(rows) if len(row.fields) > 1), 0)
    return rows[start:] if rows and len(rows[start].fields) >= width else rows


def _names_scores(row: TextRow) -> bool:
    """Tell a header from a first pair whose score is mistyped."""
    return any(re.search(kind, heading(field)) for field in row.fields for kind in (*_SCORE_HEADINGS, "^word"))


def _similarity_columns(header: TextRow) -> list[int]:
    # pandas leaves its index column unnamed.
    names = {place: x for place, x in enumerate(map(heading, header.fields)) if not _ROW_NUMBER.fullmatch(x)}
    words = [place for place, name in names.items() if name in ("word1", "word2")]
    by_kind = ([place for place, name in names.items() if re.search(kind, name)] for kind in _SCORE_HEADINGS)
    scores = next(filter(None, by_kind), [*names][-1:] * (len(names) == 3))
    words = sorted(words, key=names.__getitem__) or [place for place in names if place not in scores][:2]
    if len(scores) != 1 or len(words) != 2:
        raise header.expected("the columns word1, word2 and score, or others that say as plainly which is which")
    return [*words, *scores]


def _files(path: Path) -> list[Path]:
    return sorted(file for file in path.iterdir() if file.is_file() and is_data(file.name)) if path.is_dir() else [path]


def _categorised(path: Path) -> list[tuple[str, str]]:
    header, *rows = _without_titles(read_rows(path), width=2) or [TextRow(str(path), [])]
    word, category = header.column(["word"]), header.column(["category", "class", "label"])
    if word is None or category is None:
        if {".csv", ".tsv"} & {x.lower() for x in path.suffixes} and (len(header.fields) > 1 or category is not None):
            raise header.expected("a header with the columns `word` and `category`")
        return [(member, path.stem) for member in read_words(path)]
    # A further field in every row is an unnamed column. In one row, it is a stray comma.
    width = max(len(header.fields), min((len(row.fields) for row in rows), default=0))
    for row in rows:
        if len(row.fields) > width or (any(row.at(word)) and not any(row.at(category))):
            raise row.expected("a word and its category")
    return [(row.fields[word], row.fields[category]) for row in rows if any(row.at(word))]
