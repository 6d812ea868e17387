"""How far the run itself can be relied on."""

from collections import Counter

from debiaslab.cells.cell import BY_SPREAD
from debiaslab.report.comparison import accuracy, has_failed
from debiaslab.report.results import Results
from debiaslab.report.wording import Point, listed

# Their lists were chosen to give a published number, so they test none.
FOUND_BY_SEARCH = ("oscar-pronouns",)
MODELS = {"coref": "coreference", "tpr-gap": "profession", "roberta": "RoBERTa", "static": "static NLI"}


def published(results: Results) -> Point | None:
    tables = [table for table in results.tables if table.id not in FOUND_BY_SEARCH]
    cells = [cell for table in tables for row, column, cell in table.finished() if column.id in row.published]
    counts = Counter(cell.verdict for cell in cells)
    compared, loosely = counts["reproduced"] + counts["differs"], sum(BY_SPREAD in cell.caveats for cell in cells)
    if not cells:
        return None
    if not compared:
        return Point(f"None of the {len(cells)} published cells can be compared,", "since the data or budget differs.")
    details = [f"Of those, {loosely} only lie within our seeds' spread."] if loosely else []
    if compared < len(cells):
        details.append(f"The other {len(cells) - compared} cannot be compared with this run.")
    return Point(f"{counts['reproduced']} of {compared} comparable published cells were reproduced.", " ".join(details))


def weak_models(results: Results) -> Point | None:
    failed: dict[str, dict[str, str]] = {}
    for table in results.tables:
        for row in table.rows:
            if has_failed(table, row):
                name = f"{row.label} ({accuracy(row):.0%})" if accuracy(row) else row.label
                how = "Ruined by the edit" if table.id == "edited" else "Failed to train, by accuracy"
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
