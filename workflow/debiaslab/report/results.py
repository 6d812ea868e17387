"""What a report is drawn from. `Results` is the content of `cells.json`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, model_validator

from debiaslab.cells.cell import Cell, read_stored

Better = Literal["higher", "lower", "zero"]
Family = str  # static, roberta, trained (for models that were trained elsewhere), or an encoder's name
Role = Literal["baseline", "method", "control"]


def family_of(embedding: str) -> Family:
    return "roberta" if embedding == "roberta" else "static"


def role_of(embedding: str, method: str | None) -> Role:
    """GN-GloVe and the GP files arrive debiased, so their rows apply no method."""
    return "baseline" if method in (None, "baseline") and embedding not in ("gn", "gp", "gp-gn") else "method"


class Metric(BaseModel):
    """What a score means, and how it is judged."""

    label: str
    digits: int
    better: Better | None = None
    # A bias; what an edit should keep; or something else to be told beside those.
    shows: Literal["bias", "kept", "aside"] | None = None
    ruin: tuple[float, float] | None = None  # a model is ruined beyond this multiple of its baseline, plus this amount
    fair: float = 0  # the value of a model without bias
    slight: float | None = None  # within this distance of that, there is no bias to speak of
    unit: str = ""
    meaning: str = ""  # for a line of a table
    says: str = ""  # the template of a sentence


class Column(Metric):
    id: str
    magnitude: bool = False  # the paper prints the absolute value


def judging(measure: object, settings: dict[str, Any], is_edited: bool) -> dict[str, Any]:
    """What a column's measure implies of its `Metric`. An edit that halves a model's valid inferences has ruined it."""
    if measure in ("paired-gap", "ect") or settings.get("probe") == "neutral":
        return {"shows": "bias"}
    return {"shows": "kept", "ruin": (0.5, 0)} if is_edited and measure == "probe" else {}


class Row(BaseModel):
    id: str
    label: str
    embedding: str
    method: str | None
    family: Family  # rows compete for "best" only within one
    role: Role  # and only as methods
    published: dict[str, str] = {}  # by column, as printed
    also_published: dict[str, str] = {}
    cells: dict[str, Cell] = {}  # by column, and only those that are current
    out_of_date: list[str] = []  # the columns whose cell was made from other data, settings or code
    waits_for: list[str] = []  # the files that its other cells need, and that could not be downloaded
    method_label: str = ""  # if the study gives one; the rows of a sweep share it
    step: str = ""  # its values in a sweep
    is_focus: bool = False  # it is compared with every other row

    def absence(self, column: str) -> str:
        """Why `cells` lacks this column."""
        return "out of date" if column in self.out_of_date else "not run"

    def value(self, column: str) -> float | None:
        return self.cells[column].value if column in self.cells else None

    def percent(self, column: str) -> str:
        return "an unknown share" if self.value(column) is None else f"{self.value(column):z.0f}%"


class Table(BaseModel):
    id: str
    title: str
    caption: str
    study: str
    study_description: str
    concepts: dict[str, str]  # `direction`, its sides `a` and `b`, and the `second` concept: gender, male, female, …
    columns: list[Column]
    rows: list[Row]
    left_out: dict[str, str]  # row or column -> why this study does not have it
    text: list[list[str]] = []  # a table without cells: its header and rows
    also_published_by: str | None = None
    figure: str | None = None
    published_curve: list[float] = []
    plain: bool = False  # for one's own paper
    explains: bool = False  # its cells are variants of other tables', and repeat their published values

    @model_validator(mode="after")
    def _name_other_lists_by_number(self) -> Self:
        """A label such as "WEAT, jobs" describes the papers' lists, which a study of other concepts replaces."""
        for column in self.columns:
            if not self.has_the_papers_concepts and column.label.startswith(("WEAT, ", "WEAT*, ")):
                column.label = f"{column.label.partition(',')[0]} ({column.id[-1]})"
        return self

    @property
    def has_the_papers_concepts(self) -> bool:
        return (self.concepts["direction"], self.concepts["second"]) == ("gender", "occupation")

    @property
    def is_edited(self) -> bool:
        """Whether its rows are a trained model, as it is and with edits."""
        return any(column.ruin for column in self.columns)

    def row(self, id: str) -> Row | None:
        return next((row for row in self.rows if row.id == id), None)

    def column(self, id: str) -> Column | None:
        return next((column for column in self.columns if column.id == id), None)

    def finished(self) -> Iterator[tuple[Row, Column, Cell]]:
        for row in self.rows:
            for column in self.columns:
                if column.id in row.cells:
                    yield row, column, row.cells[column.id]

    @property
    def has_differences(self) -> bool:
        has_rival = any(x.is_focus and not y.is_focus and x.family == y.family for x in self.rows for y in self.rows)
        return has_rival and any(column.better for column in self.columns)


class Unavailable(BaseModel):
    """A file that could not be downloaded."""

    name: str
    path: str  # where a copy would be found
    urls: list[str]


class Results(BaseModel):
    format_version: Literal[3] = 3
    study: str
    description: str
    study_argument: str  # what follows `--config study=`
    tables: list[Table]
    left_out: dict[str, str]  # table -> why this study does not have it
    versions: dict[str, str]  # of Python and the packages that compute
    commit: str | None
    unavailable: list[Unavailable] = []
    findings: list[str] = []  # only of the test of a model, whose report gives them as its answer

    @model_validator(mode="before")
    @classmethod
    def _from_earlier_versions(cls, stored: Any) -> Any:
        """Version 1's rows had no family and no role, and version 2 had no `explains` and less of `Metric`."""
        match stored:
            case {"format_version": 1 | 2, "tables": list(tables)}:
                for table in tables:
                    table["explains"] = table.get("id") == "oscar-pronouns"
                    for row in table.get("rows", []):
                        row.setdefault("family", family_of(row.get("embedding")))
                        row.setdefault("role", role_of(row.get("embedding"), row.get("method")))
                        for column in table.get("columns", []):
                            settings = row.get("cells", {}).get(column.get("id"), {}).get("settings", {})
                            column |= judging(settings.get("measure"), settings, table.get("id") == "edited")
                return stored | {"format_version": 3}
        return stored

    def table(self, id: str) -> Table | None:
        return next((table for table in self.tables if table.id == id), None)

    def cells(self) -> list[Cell]:
        return [cell for table in self.tables for *_, cell in table.finished()]


def read_results(path: str | Path) -> Results:
    """From a report's folder, or its cells.json."""
    return read_stored(Results, Path(path, "cells.json") if Path(path).is_dir() else path)
