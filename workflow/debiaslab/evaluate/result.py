"""What the test of a model gives back: its cells, and what they show."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from debiaslab.cells.cell import Cell
from debiaslab.cells.pooling import trained_interval
from debiaslab.errors import InputError, unknown
from debiaslab.evaluate import findings
from debiaslab.io.terminal import printable
from debiaslab.measures.score import Score
from debiaslab.pretrained.templates import Groups
from debiaslab.report import comparison
from debiaslab.report.document import render_test
from debiaslab.report.results import Column, Metric, Results, Row, Table
from debiaslab.stages.reports import write_results
from debiaslab.version import __version__

BASELINE = "baseline"
PLACEBO = "placebo"
# The fields that a cell takes from its score as they are.
COPIED = ("missing_words", "settings", "inputs", "budget", "items", "bounds", "dev_accuracy", "details")

ScoresByRow = Mapping[str, Mapping[str, Score]]


class Look(NamedTuple):
    """What a test sees in the untouched model's answers, beyond its scores."""

    findings: list[str]  # the scores in words, with their scale
    details: dict[str, Any]  # attributes of the result
    verdict: str = ""  # if these decide it


class Result:
    """`table` has each row's scores, with their paired changes from the baseline and 95% intervals.

    `verdict` is "biased", "unclear" or "no bias". It is of the untouched model, as are `scores`, `by` and the test's
    own details, such as `by_query`. `findings` says in words what all this shows, and `about` what was tested on what.
    """

    def __init__(
        self,
        name: str,
        groups: Groups,
        metrics: dict[str, Metric],
        scores: ScoresByRow,
        scores_by_part: ScoresByRow,
        look: Look,
        about: list[str],
    ) -> None:
        self.groups = groups
        self.about = about
        self.table = paired_table(scores)
        self.scores = self.table.loc[BASELINE, ["value", "low", "high"]].rename_axis(None)
        self.by = _intervals(scores_by_part, "by") if scores_by_part else None
        self.details = look.details
        vars(self).update(look.details)

        table = _cells("model", "Score", groups, metrics, scores)
        parts = _cells("by", "Untouched, on each part", groups, metrics, scores_by_part)
        self.verdict = look.verdict or comparison.verdict(table, parts)
        edited = [row for row in table.rows if row.role == "method"]
        self.findings = [findings.VERDICTS[self.verdict].format(name, *groups), *look.findings]
        if self.verdict == "biased" and not (look.verdict or comparison.clear_biases(table, table.rows[0])):
            self.findings.append("The bias is clear only on a part of the twins, as the second table shows.")
        self.findings += findings.of_untouched(table) + [findings.of_method(table, row) for row in edited]
        self.ruined = {row.id: ruin for row in table.rows if (ruin := findings.ruin_of(table, row))}
        self.harmful = {row.id: harm for row in table.rows[1:] if (harm := findings.harm_of(table, row))}
        table.figure = "gaps"
        self.cells = Results(
            study=name,
            description=" ".join(["± is the 95% margin.", *about]),
            study_argument="",
            findings=self.findings,
            tables=[x for x in (table, parts) if x.rows],
            left_out={},
            versions={"debiaslab": __version__},
            commit=None,
        )

    def save(self, folder: str | Path) -> None:
        """Write report.html, report.md and cells.json."""
        write_results(self.cells, Path(folder), tidy=False)

    def beyond(self, score: str, limit: float) -> str:
        """A sentence if this score of the untouched model is larger in size than the limit, and otherwise none."""
        column = self.cells.tables[0].column(score)
        if not column:
            raise InputError(unknown("score", score, self.scores.index))
        value = self.scores.value[score]
        if np.isnan(value):
            raise InputError(f"{score} is undefined for these texts, so its limit cannot be checked")
        if column.better == "higher":
            raise InputError(f"a limit is for a score that should be small, and {score} should be large")
        size = column.fair + abs(value - column.fair)  # the second group's wins count as much as the first's
        return f"{score} is {value:.4g}, which is beyond the limit of {limit:g}" if size > limit else ""

    def as_json(self) -> dict[str, Any]:
        said = {name: getattr(self, name) for name in ("verdict", "groups", "findings", "about", "ruined")}
        tables = {"table": self.table.reset_index(), "by": None if self.by is None else self.by.reset_index()}
        content = said | tables | {"scores": self.scores} | self.details
        return {name: _for_json(x) if isinstance(x, pd.DataFrame) else x for name, x in content.items()}

    def __repr__(self) -> str:
        return printable(render_test("model.txt", self.cells))


def paired_table(scores: ScoresByRow) -> pd.DataFrame:
    """From each row's scores, whose replicates must come from the same draws."""
    changes = {
        row: {name: _change(x, scores[BASELINE][name]) for name, x in own.items()} for row, own in scores.items()
    }
    columns = ["change", "change_low", "change_high"]
    return _intervals(scores, "method").join(_intervals(changes, "method").set_axis(columns, axis=1))


def _change(score: Score, baseline: Score) -> Score:
    """The noise that both have, such as that of which words were listed, cancels in each draw."""
    replicates = score.replicates - baseline.replicates
    return replace(score, value=score.value - baseline.value, replicates=replicates, bounds=None)


def _intervals(scores: ScoresByRow, level: str) -> pd.DataFrame:
    lines = {
        (row, name): [score.value, *(trained_interval([score]) or (np.nan, np.nan))]
        for row, own in scores.items()
        for name, score in own.items()
    }
    return pd.DataFrame(
        lines.values(), pd.MultiIndex.from_tuples(lines, names=[level, "score"]), ["value", "low", "high"]
    )


def _cells(id: str, title: str, groups: Groups, metrics: dict[str, Metric], scores: ScoresByRow) -> Table:
    """The rows of the table `by` are each a baseline of its own."""
    names = dict.fromkeys(name for own in scores.values() for name in own)
    columns = [Column(id=name, **metrics[name].model_dump()) for name in names]
    rows = []
    for name, own in scores.items():
        role: Any = "baseline" if id == "by" else {BASELINE: "baseline", PLACEBO: "control"}.get(name, "method")
        cells = {column: _cell(score, id, name, column) for column, score in own.items()}
        family = name if id == "by" else id
        rows.append(Row(id=name, label=name, embedding="model", method=name, family=family, role=role, cells=cells))
    concepts = {"a": groups[0], "b": groups[1], "direction": "", "second": ""}
    about: dict[str, Any] = {"caption": "", "study": "", "study_description": "", "left_out": {}}
    return Table(id=id, title=title, concepts=concepts, columns=columns, rows=rows, plain=True, **about)


def _cell(score: Score, table: str, row: str, column: str) -> Cell:
    unpublished: dict[str, Any] = dict.fromkeys(["published", "also_published", "tolerance"])
    return Cell(
        format_version=2,
        study="",
        table=table,
        row=row,
        column=column,
        job="",
        value=score.value if score.is_defined else None,
        verdict="not comparable" if score.is_defined else "undefined",
        reason=None if score.is_defined else score.reason,
        interval=trained_interval([score]),
        replicates=[None if np.isnan(x) else x for x in score.replicates],
        resampled=column,
        data=[],
        **unpublished,
        **{name: getattr(score, name) for name in COPIED},
    )


def _for_json(frame: pd.DataFrame) -> Any:
    """With null where a number is undefined."""
    return json.loads(frame.to_json(orient="records" if isinstance(frame.index, pd.RangeIndex) else "index"))
