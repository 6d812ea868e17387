"""Made-up results on the real table declarations. A cell's value is the published one, where there is one."""

import random
from pathlib import Path

import pytest
import yaml

from debiaslab.cells.cell import Cell
from debiaslab.report.results import Column, Results, Row, Table, family_of, judging, role_of

DECLARATIONS = Path(__file__).parents[2] / "config" / "tables"
CONCEPTS = {"direction": "gender", "a": "male", "b": "female", "second": "occupation"}


def make_cell(value, **fields):
    defaults = {
        "format_version": 2, "study": "made-up", "table": "t", "row": "r", "column": "c", "job": "0", "published": None,
        "also_published": None, "tolerance": None, "verdict": "not comparable", "reason": "other data",
        "missing_words": [], "settings": {"seed": 0}, "inputs": {"vectors.txt": "ab" * 32},
        "data": ["made-up vectors"], "budget": [],
    }  # fmt: skip
    if value is None:
        defaults |= {"verdict": "undefined", "reason": "it is 0/0"}
    return Cell(value=value, **defaults | fields)


def figure_details(table, column):
    draw = random.Random(0)

    def cloud(words, centre):
        return {word: [draw.gauss(centre, 1), draw.gauss(0, 1)] for word in words}

    return {
        ("double-hard-search", "component"): {"accuracies": [80, 70, 79, 81]},
        ("double-hard-stability", column): {"accuracies": {"100": [55, 60], "1000": [70, 75]}},
        ("double-hard-tsne", column): {side: list(cloud(range(30), x).values()) for side, x in (("a", 1), ("b", -1))},
    }.get((table, column), {})


def with_noise(cell, size=1e-6, seeds=3):
    """The cell, as if so many seeds had given values that far apart."""
    steps = [seed - (seeds - 1) / 2 for seed in range(seeds)]
    return cell.model_copy(update={"by_seed": {str(seed): cell.value + size * x for seed, x in enumerate(steps)}})


def make_table(table_id):
    declared = yaml.safe_load((DECLARATIONS / f"{table_id}.yaml").read_text(encoding="utf-8"))
    columns = []
    for column_id, own in declared.get("columns", {}).items():
        column = {"digits": 3, "better": None, "magnitude": False} | declared | own
        shown = {key: column[key] for key in ("label", "digits", "better", "magnitude")}
        columns.append(
            Column(id=column_id, **shown, **judging(column.get("measure"), column.get("settings", {}), False))
        )

    def printed(source, row_id):
        values = declared.get(source, {}).get(row_id, "").split()
        return {column.id: value for column, value in zip(columns, values, strict=False) if value != "-"}

    rows = []
    for row_id, own in declared.get("rows", {}).items():
        row, published = declared | own, printed("published", row_id)
        cells = {
            column.id: make_cell(
                float(published.get(column.id, 60)),
                table=table_id, row=row_id, column=column.id, details=figure_details(table_id, column.id),
            )
            for column in columns
        }  # fmt: skip
        label = row["label"].format(embedding={"roberta": "RoBERTa", "gn": "GN-GloVe"}.get(row["embedding"], "GloVe"))
        rows.append(
            Row(
                id=row_id, label=label, embedding=row["embedding"], method=row.get("method"), cells=cells,
                family=family_of(row["embedding"]), published=published,
                role=row.get("role") or role_of(row["embedding"], row.get("method")),
                also_published=printed("also_published", row_id),
            )
        )  # fmt: skip
    optional = ("title", "caption", "text", "also_published_by", "figure", "published_curve", "explains")
    return Table(
        id=table_id, study="made-up", study_description="Made up for a test.", concepts=CONCEPTS, columns=columns,
        rows=rows, left_out={}, **{key: declared[key] for key in optional if key in declared},
    )  # fmt: skip


def make_results(*table_ids):
    """With no ids, every table."""
    tables = [make_table(name) for name in table_ids or sorted(path.stem for path in DECLARATIONS.glob("*.yaml"))]
    return Results(
        study="made-up", description="Made up for a test.", study_argument="my studies/made-up.yaml", tables=tables,
        left_out={}, versions={"python": "3.11.0"}, commit="0123abc",
    )  # fmt: skip


def make_plain(table):
    table.plain = True
    for row in table.rows:
        row.published = {}
    return table


def plant(results, scores, wobble=2.0):
    """Give rows of `left-and-kept` these (left, kept), on all words and on unseen ones. Its other rows go."""
    table, draw = results.table("left-and-kept"), random.Random(0)
    table.rows = [row for row in table.rows if row.id in scores]
    for row in table.rows:
        left, kept = scores[row.id]
        for column in table.columns:
            value = {"left": left, "kept": kept, "margin": kept - left}[column.id.split("-")[0]]
            replicates = [draw.gauss(value, wobble) for _ in range(100)]
            noise = {"replicates": replicates, "resampled": "x", "interval": (value - 2 * wobble, value + 2 * wobble)}
            row.cells[column.id] = row.cells[column.id].model_copy(update={"value": value, **noise})
    return results


@pytest.fixture(name="make_plain")
def make_plain_fixture():
    return make_plain


@pytest.fixture(name="plant")
def plant_fixture():
    return plant


@pytest.fixture(name="make_cell")
def make_cell_fixture():
    return make_cell


@pytest.fixture(name="with_noise")
def with_noise_fixture():
    return with_noise


@pytest.fixture(name="make_table")
def make_table_fixture():
    return make_table


@pytest.fixture(name="make_results")
def make_results_fixture():
    return make_results
