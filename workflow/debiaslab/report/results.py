"""What a report is drawn from. `Results` is the content of `cells.json`."""

from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError

from debiaslab.errors import InputError

Verdict = Literal["reproduced", "differs", "not comparable", "undefined"]
Better = Literal["higher", "lower", "zero"]


class Cell(BaseModel):
    """One number, with all that is needed to judge it. Values, intervals and replicates are in the table's units."""

    format_version: Literal[1]
    study: str
    table: str
    row: str
    column: str
    job: str  # identifies the settings, code and upstream jobs that made it
    value: float | None
    published: float | None
    also_published: float | None
    tolerance: float | None
    verdict: Verdict
    reason: str | None
    missing_words: list[str]
    settings: dict[str, Any]
    inputs: dict[str, str]  # file or data set -> SHA-256
    data: list[str]  # phrases for the caption: which data, which budget, and what else a reader must know
    budget: list[str]
    caveats: list[str] = []
    interval: tuple[float, float] | None = None  # 95%, bootstrap over words or subject pairs
    replicates: list[float | None] = []  # its draws; paired between cells of a column with the same `resampled`
    resampled: str | None = None  # identifies the items that were resampled
    sampling_interval: tuple[float, float] | None = None  # 95%, for a probe that was scored on a sample
    by_seed: dict[str, float] = {}  # a trained cell's value for each training seed; `value` is their mean
    details: dict[str, Any] = {}  # what the measure adds, such as `scored` and `total`, or a figure's points


class Column(BaseModel):
    id: str
    label: str
    digits: int
    better: Better | None
    magnitude: bool  # the paper prints the absolute value


class Row(BaseModel):
    id: str
    label: str
    embedding: str  # rows compete for "best" only within one: RoBERTa with RoBERTa, and static vectors with static
    method: str | None
    published: dict[str, str] = {}  # by column, as printed
    also_published: dict[str, str] = {}
    cells: dict[str, Cell] = {}  # by column; a missing one has not been run


class Table(BaseModel):
    id: str
    title: str
    caption: str
    study: str
    study_description: str
    concepts: dict[str, str]  # `direction`, its sides `a` and `b`, and the `second` concept: gender, male, female, …
    columns: list[Column]
    rows: list[Row]
    left_out: dict[str, str]  # row -> why this study does not have it
    text: list[list[str]] = []  # a table without cells: its header and rows
    also_published_by: str | None = None
    figure: Literal["components", "stability", "tsne"] | None = None
    published_curve: list[float] = []


class Results(BaseModel):
    format_version: Literal[1] = 1
    study: str
    description: str
    study_argument: str  # what follows `--config study=`
    tables: list[Table]
    left_out: dict[str, str]  # table -> why this study does not have it
    versions: dict[str, str]  # of Python and the packages that compute
    commit: str | None


Stored = TypeVar("Stored", Cell, Results)


def read_stored(kind: type[Stored], path: str | Path) -> Stored:
    try:
        return kind.model_validate_json(Path(path).read_bytes())
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"]))
        cause = (
            "was written by a newer debiaslab"
            if place.endswith("format_version") and problem["type"] != "missing"
            else "is damaged"
        )
        raise InputError(f"{path} {cause} ({place or 'JSON'}: {problem['msg']})") from None
