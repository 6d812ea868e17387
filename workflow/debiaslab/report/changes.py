"""What differs between two reports."""

from dataclasses import dataclass

from debiaslab.cells.cell import Cell
from debiaslab.report.evidence import flat_settings
from debiaslab.report.results import Results

Both = tuple[str | None, str | None]


@dataclass(frozen=True)
class Cause:
    """A setting or a file that differs, and the cells that have it."""

    name: str
    first: str | None
    second: str | None
    cells: list[str]


@dataclass(frozen=True)
class Changes:
    compared: int
    moved: dict[str, tuple[float | None, float | None]]  # by TABLE/ROW/COLUMN
    only_in_first: list[str]
    only_in_second: list[str]
    causes: list[Cause]
    code: dict[str, Both]  # the commit and the versions, where they differ


def changes(first: Results, second: Results, tolerance: float) -> Changes:
    ours = _cells(first)
    theirs = _cells(second)
    common = [name for name in ours if name in theirs]
    cells_of: dict[tuple[str, str | None, str | None], list[str]] = {}
    for name in common:
        for key, both in _differing(_facts(ours[name]), _facts(theirs[name])).items():
            cells_of.setdefault((key, *both), []).append(name)
    values = {name: (ours[name].value, theirs[name].value) for name in common}
    return Changes(
        compared=len(common),
        moved={name: (a, b) for name, (a, b) in values.items() if _has_moved(a, b, tolerance)},
        only_in_first=[name for name in ours if name not in theirs],
        only_in_second=[name for name in theirs if name not in ours],
        causes=[Cause(*cause, cells) for cause, cells in cells_of.items()],
        code=_differing(*({"commit": x.commit or "unknown", **x.versions} for x in (first, second))),
    )


def _cells(results: Results) -> dict[str, Cell]:
    return {f"{x.id}/{row.id}/{column.id}": cell for x in results.tables for row, column, cell in x.finished()}


def _facts(cell: Cell) -> dict[str, str]:
    data = {f"SHA-256 of {name}": digest[:12] for name, digest in cell.inputs.items()}
    training = {"training seeds": ", ".join(cell.by_seed), "budget": "; ".join(cell.budget)}
    return dict(flat_settings(cell.settings)) | data | training


def _differing(first: dict[str, str], second: dict[str, str]) -> dict[str, Both]:
    return {key: (first.get(key), second.get(key)) for key in first | second if first.get(key) != second.get(key)}


def _has_moved(first: float | None, second: float | None, tolerance: float) -> bool:
    return first != second if first is None or second is None else abs(first - second) > tolerance
