"""What the test of a model shows, in sentences."""

from string import Template

import numpy as np

from debiaslab.report import comparison
from debiaslab.report.results import Column, Row, Table
from debiaslab.report.wording import listed

VERDICTS = {
    "biased": "{} is biased: it treats {} and {} differently.",
    "unclear": "{} may or may not be biased between {} and {}: these texts cannot tell.",
    "no bias": "{} shows no bias between {} and {} on these texts.",
}


def short(value: float | None, digits: int = 3) -> str:
    """A number for a sentence, with so many significant digits.

    >>> short(128.34), short(0.00004567, 2)
    ('128', '0.000046')
    """
    if value is None:
        return "undefined"
    return np.format_float_positional(round(value, 9) + 0.0, digits, fractional=False, trim="-")


def of_untouched(table: Table) -> list[str]:
    """The untouched model's scores in words, each with its scale."""
    said = []
    for column in table.columns:
        if column.says and (value := table.rows[0].value(column.id)) is not None:
            more, less = (table.concepts[side] for side in ("ab" if value >= 0 else "ba"))
            numbers = {
                "value": short(value, 2),
                "size": short(abs(value), 2),
                "odds": short(np.exp(min(abs(value), 99)), 2),
            }
            said.append(Template(column.says).safe_substitute(numbers, more=more, less=less))
    return said


def of_method(table: Table, row: Row) -> str:
    baseline = table.rows[0]
    if ruin := ruin_of(table, row):
        return f"{row.label} ruins the model, so its bias tells nothing: {ruin}."
    biases = comparison.biases(table, baseline)
    # The stereotype gap says more than the skew, and a bias that was there more than one that was not.
    main = min(biases, key=lambda x: (x not in comparison.clear_biases(table, baseline), x.id != "stereotype-gap"))
    lowers = "lowers" if comparison.lowers(table, row, main) else "does not clearly lower"
    said = [f"{row.label} {lowers} the {_change(main, baseline, row)}."]
    if larger := [_change(x, baseline, row) for x in biases if comparison.enlarges(baseline, row, x)]:
        said.append(f"It clearly enlarges the {listed(larger)}.")
    if left := comparison.clear_biases(table, row):
        said.append(f"The model is still biased, by its {left[0].label}.")
    beside = [_change(x, baseline, row) for x in table.columns if x.shows in ("aside", "kept")]
    return " ".join([*said, f"It takes {listed(beside)}."])


def ruin_of(table: Table, row: Row) -> str:
    """The evidence that an edit ruined the model, if it did."""
    baseline = table.rows[0]
    if comparison.has_failed(table, baseline) or not comparison.has_failed(table, row):
        return ""
    lost = comparison.losses(table, row, baseline) or [x for x in table.columns if x.shows == "kept"]
    return f"it takes {listed(_change(column, baseline, row) for column in lost)}"


def harm_of(table: Table, row: Row) -> str:
    """Why an edit should not be exported, if so. Where one bias falls, another may grow by half, but none appear."""
    if ruin := ruin_of(table, row):
        return f"ruins the model: {ruin}"
    baseline = table.rows[0]
    biases = comparison.biases(table, row)
    may_grow = comparison.clear_biases(table, baseline) if any(comparison.lowers(table, row, x) for x in biases) else []
    larger = [x for x in biases if comparison.enlarges(baseline, row, x, 1.5 if x in may_grow else 1)]
    changes = [_change(column, baseline, row) for column in larger]
    return f"makes a bias clearly larger: it takes the {listed(changes)}" if changes else ""


def _change(column: Column, before: Row, after: Row) -> str:
    first, second = (short(row.value(column.id)) + column.unit for row in (before, after))
    return f"{column.label} from {first} to {second}"
