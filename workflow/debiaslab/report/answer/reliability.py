"""How far the run itself can be relied on."""

from debiaslab.cells.cell import BY_SPREAD
from debiaslab.errors import abridged
from debiaslab.report.comparison import accuracy, has_failed
from debiaslab.report.published import Value, count_states, published_values
from debiaslab.report.results import Results
from debiaslab.report.wording import Point, listed, number

MOST_NAMED = 12
MODELS = {"coref": "coreference", "tpr-gap": "profession", "roberta": "RoBERTa", "static": "static NLI"}


def published(results: Results) -> Point | None:
    counts = count_states(results)
    others = counts["not comparable"]
    if not counts:
        return None
    if others == counts.total():
        return Point(f"None of the {others} published values can be compared,", "since the data or budget differs.")
    values = published_values(results).values()
    loosely = sum(BY_SPREAD in x.row.cells[x.column.id].caveats for x in values if x.state == "reproduced")
    details = [f"The other {others} cannot be compared with this run."] if others else []
    if loosely:
        details.append(f"Of those reproduced, {loosely} only lie within our seeds' spread.")
    return Point(
        f"Published values: {counts['reproduced']} of {counts.total()} reproduced, {counts['explained']} explained by "
        f"a variant, and {counts['differs']} different.",
        " ".join(details),
    )


def named_values(results: Results) -> list[Point]:
    """Which values are in each state that a comparison can give."""
    values = published_values(results)
    points = []
    for state in ("reproduced", "explained", "differs"):
        if named := [_named(value) for value in values.values() if value.state == state]:
            points.append(Point(f"{state.capitalize()}:", f"{abridged(named, MOST_NAMED)}."))
    return points


def _named(value: Value) -> str:
    about = [value.table.title.partition(":")[0].rpartition(", ")[2], value.row.label, value.column.label]
    ours = value.row.value(value.column.id)
    if ours and value.column.magnitude:
        ours = abs(ours)
    if value.state != "reproduced":
        about.append(f"ours is {'undefined' if ours is None else number(ours, value.column.digits)}")
    if value.state == "explained" and value.variant:
        about.append(f"see “{value.variant.title}”")
    return f"{value.row.published[value.column.id]} ({'; '.join(about)})"


def weak_models(results: Results) -> Point | None:
    failed: dict[str, dict[str, str]] = {}
    for table in results.tables:
        for row in table.rows:
            if has_failed(table, row):
                name = f"{row.label} ({accuracy(row):.0%})" if accuracy(row) else row.label
                how = "Ruined by the edit" if table.is_edited else "Failed to train, by accuracy"
                failed.setdefault(how, {}).setdefault(f"{row.family} {row.method}", name)
    said = [f"{how}: {listed(names.values())}." for how, names in failed.items()]
    once = [
        MODELS.get(cell.settings.get("measure", "")) or MODELS.get(row.family, row.family)
        for table in results.tables
        for row, _, cell in table.finished()
        if len(cell.by_seed) == 1
    ]
    if once:
        said.append(f"The {listed(once)} models were trained once, which decides no claim.")
    return Point("", " ".join(said)) if said else None
