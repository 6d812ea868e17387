"""The benchmarks of an embedding's quality: analogies, word similarities and categories."""

import re
from pathlib import Path

from debiaslab.errors import InputError
from debiaslab.io.streams import is_data
from debiaslab.io.text import Row, content_lines, heading, number, read_rows, read_text, split_rows
from debiaslab.io.wordlists import read_words

Question = tuple[str, str, str, str]
_SCORE_HEADINGS = re.compile(r"sim|score|human|mean|rating|related|gold")
_CATEGORY_HEADINGS = ("category", "class", "label")


def read_analogies(path: str | Path, answers: str | Path | None = None) -> dict[str, list[Question]]:
    """Questions "a is to b as c is to d", by section.

    Google's form has four words a line under `: section` lines. MSR's has three, and the same line of `answers`
    holds the section's tag and the fourth word.
    """
    sections: dict[str, list[Question]] = {}
    for section, row in _google_questions(path) if answers is None else _msr_questions(path, answers):
        if len(row.fields) != 4:
            hint = " (MSR's questions need their answers file)" if len(row.fields) == 3 else ""
            raise row.expected("four words" + hint)
        a, b, c, d = row.fields
        sections.setdefault(section, []).append((a, b, c, d))
    if not sections:
        raise InputError(f"{path} holds no questions")
    return sections


def read_similarities(path: str | Path) -> list[tuple[str, str, float]]:
    """Two words and a score in each row. A header is needed only where there are further columns."""
    rows = _without_titles(read_rows(path), width=3)
    columns, width = (0, 1, 2), 3
    if rows and all(number(field) is None for field in rows[0].fields) and _names_scores(rows[0]):
        header = rows.pop(0)
        columns, width = _similarity_columns(header), len(header.fields)
    scored = []
    for row in rows:
        if not max(columns) < len(row.fields) <= width:
            raise row.expected("two words and a score")
        first, second, field = (row.fields[column] for column in columns)
        score = number(field)
        if not first or not second or score is None:
            raise row.expected("two words and a score")
        scored.append((first, second, score))
    if not scored:
        raise InputError(f"{path} holds no word pairs")
    return scored


def read_categories(*paths: str | Path) -> list[tuple[str, str]]:
    """(word, category) from tables with those two columns, word lists named after their category, or folders."""
    members = [member for path in paths for file in _files(Path(path)) for member in _categorised(file)]
    if not members:
        raise InputError(f"{', '.join(map(str, paths)) or 'no file was given'}: found no categorised words")
    return members


def _words_by_line(path: str | Path) -> list[Row]:
    lines = content_lines(read_text(path))
    rows = [Row(f"{path}, line {count}", re.findall(r"[^ \t,;]+", line)) for count, line in lines]
    return [row for row in rows if row.fields]


def _google_questions(path: str | Path) -> list[tuple[str, Row]]:
    section, questions = "all", []
    for row in _words_by_line(path):
        if row.fields[0].startswith(":"):
            section = " ".join(row.fields)[1:].strip()
        else:
            questions.append((section, row))
    return questions


def _msr_questions(path: str | Path, answers: str | Path) -> list[tuple[str, Row]]:
    questions, solutions = _words_by_line(path), _words_by_line(answers)
    for rows, width, form in ((questions, 3, "three words"), (solutions, 2, "a tag and a word")):
        for row in rows:
            if len(row.fields) != width:
                raise row.expected(form)
    if len(questions) != len(solutions):
        raise InputError(f"{path} has {len(questions):,} questions, but {answers} has {len(solutions):,} answers")
    return [
        (solution.fields[0], Row(question.place, [*question.fields, solution.fields[1]]))
        for question, solution in zip(questions, solutions, strict=True)
    ]


def _without_titles(rows: list[Row], width: int) -> list[Row]:
    """Leave out the lone cells that a spreadsheet has above its table."""
    start = next((index for index, row in enumerate(rows) if len(row.fields) > 1), 0)
    return rows[start:] if rows and len(rows[start].fields) >= width else rows


def _names_scores(row: Row) -> bool:
    """Tell a header from a first pair whose score is mistyped."""
    return any(_SCORE_HEADINGS.search(name) or name.startswith("word") for name in map(heading, row.fields))


def _similarity_columns(header: Row) -> tuple[int, int, int]:
    names = [heading(field) for field in header.fields]
    named = [column for column, name in enumerate(names) if name]  # pandas leaves its index column unnamed
    words = [names.index("word1"), names.index("word2")] if {"word1", "word2"} <= set(names) else []
    others = [column for column in named if column not in words]
    scores = [column for column in others if _SCORE_HEADINGS.search(names[column])] or others[-1:] * (len(named) == 3)
    words = words or [column for column in named if column not in scores[:1]][:2]
    if not scores or len(words) < 2:
        raise header.expected("columns such as word1, word2 and score")
    return words[0], words[1], scores[0]


def _files(path: Path) -> list[Path]:
    return sorted(file for file in path.iterdir() if file.is_file() and is_data(file.name)) if path.is_dir() else [path]


def _categorised(path: Path) -> list[tuple[str, str]]:
    rows = _without_titles(split_rows(str(path), read_text(path)), width=2)
    names = [heading(field) for field in rows[0].fields] if rows else []
    category = next((names.index(name) for name in _CATEGORY_HEADINGS if name in names), None)
    if category is None or "word" not in names:
        if {".csv", ".tsv"} & {suffix.lower() for suffix in path.suffixes} and len(names) > 1:
            raise rows[0].expected("a header with the columns `word` and `category`")
        return [(word, path.stem) for word in read_words(path)]
    word, members = names.index("word"), []
    # A further field in every row is an unnamed column. In one row, it is a stray comma.
    width = max(len(names), min((len(row.fields) for row in rows[1:]), default=0))
    for row in rows[1:]:
        fields = row.fields + [""] * (len(names) - len(row.fields))
        if len(fields) > width or (fields[word] and not fields[category]):
            raise row.expected("a word and its category")
        if fields[word]:
            members.append((fields[word], fields[category]))
    return members
