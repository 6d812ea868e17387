"""Which methods did well."""

from collections import Counter
from statistics import fmean

from debiaslab.report.claims.statements import POINTS
from debiaslab.report.comparison import baseline_of, families, has_failed, lead
from debiaslab.report.differences import differences, tested
from debiaslab.report.results import Results, Row, Table
from debiaslab.report.selectivity import KEPT, LEFT, LEFT_AND_KEPT, MARGIN
from debiaslab.report.wording import Point, family_name, listed, method_name

# Only a method that halves the stereotype can be the best.
MOST_LEFT = 50
NONE_SELECTIVE = "no method that halves the stereotype keeps clearly more than it leaves."
ANALOGIES = {"analogies": 1, "analogy": 100, "total": 1}  # columns, and what turns each into percent
NLI_BIASES = {"nli-gap": "skew", "edited": "stereotype-gap"}
NLI_KEPT = {"net-entail": "valid entailments", "net-contradict": "contradictions", "dev": "accuracy"}
RELATIONS = {
    (LEFT, "better"): "leaves less than",
    (LEFT, "worse"): "leaves more than",
    (KEPT, "better"): "keeps more than",
    (KEPT, "worse"): "keeps less than",
}


def best_method(results: Results) -> Point | None:
    """The one that lies furthest above the line of blunt weakening, unless it costs quality and another does not."""
    table = results.table(LEFT_AND_KEPT)
    rows = [row for row in table.rows if row.role == "method" and _low(row, MARGIN) is not None] if table else []
    if not rows:
        return None
    strong = [row for row in rows if abs(row.value(LEFT) or 0) < MOST_LEFT]
    margin = MARGIN if _selective(strong, MARGIN) else "margin"  # the latter counts the words that it saw
    ranked = _selective(strong, margin)
    if not ranked:
        return Point("There is no best method:", NONE_SELECTIVE)
    best = next((row for row in ranked if not _cost(results, row)), ranked[0])
    if margin == MARGIN:
        finding, details = f"{best.label} did best.", [f"It {_scores(best)}."]
    else:
        finding = f"{best.label} did best, but only on words that it saw or was told to spare."
        details = [f"With those, it {_scores(best, 'left', 'kept')}. On other words, {NONE_SELECTIVE}"]
    for row in ranked:
        if row is not best and not lead(best.cells[margin], row.cells[margin], "higher").is_real:
            cost = _cost(results, row)
            details.append(f"{row.label} rivals it" + (f", but cuts analogies {cost}." if cost else "."))
    if cost := _cost(results, best):
        details.append(f"It cuts analogies {cost}.")
    return Point(finding, " ".join(details))


def in_nli(results: Results) -> list[Point | None]:
    """For each model whose rows can be compared: the methods that lower its bias, and what that costs."""
    tables = [table for table in results.tables if table.id in NLI_BIASES]
    return [_of_one_model(table, rows, NLI_BIASES[table.id]) for table in tables for rows in families(table.rows)]


def of_the_focus(results: Results) -> Point | None:
    found = [difference for table in results.tables for difference in differences(table)]
    if not found:
        return None
    details = []
    outside_its_sweep = [x for x in found if not (x.rival.step and x.rival.method_label == x.focus.method_label)]
    for (column, finding), words in RELATIONS.items():
        rivals = [x.rival.label for x in outside_its_sweep if (x.column.id, x.finding) == (column, finding)]
        if rivals:
            details.append(f"It {words} {listed(rivals)}.")
    counts = Counter(difference.finding for difference in found)
    details.append(f"Of {len(found)} comparisons, it clearly wins {counts['better']} and loses {counts['worse']}.")
    scored = [f"{x.focus.label} {_scores(x.focus)}." for x in found if x.column.id == MARGIN]
    return Point(scored[0] if scored else f"{found[0].focus.label} is tested against the others.", " ".join(details))


def against_the_baseline(table: Table) -> Point | None:
    """For a study that has none of the tables above."""
    pairs = [(row, baseline) for row in table.rows if row.role == "method" and (baseline := baseline_of(table, row))]
    counts = Counter(difference.finding for difference in tested(table, pairs))
    if not counts:
        return None
    columns = {x.id for _, x, cell in table.finished() if x.better == "zero" and cell.value is not None}
    details = []
    for rows in families(row for row in table.rows if columns and None not in map(row.value, columns)):
        sizes = {row.label: fmean(abs(row.value(x) or 0) for x in columns) for row in rows if row.role != "control"}
        if len(sizes) > 1 and rows[0].role == "baseline":
            (_, before), *others = sizes.items()
            best, after = min(others, key=lambda item: item[1])
            details.append(f"from {before:.2f} to {after:.2f} for {best}")
    return Point(
        f"Debiasing clearly improves {counts['better']} of {counts.total()} scores, and worsens {counts['worse']}.",
        f"At best, the mean size of the bias goes {listed(details)}." if details else "",
    )


def _low(row: Row, column: str) -> float | None:
    cell = row.cells.get(column)
    return cell.interval[0] if cell and cell.interval else None


def _selective(rows: list[Row], margin: str) -> list[Row]:
    """Those whose margin is clearly above 0, the largest first."""
    return sorted((row for row in rows if (_low(row, margin) or 0) > 0), key=lambda row: -(row.value(margin) or 0))


def _scores(row: Row, left: str = LEFT, kept: str = KEPT) -> str:
    return f"leaves {row.percent(left)} of the stereotype and keeps {row.percent(kept)}"


def _cost(results: Results, method: Row) -> str:
    """The fall in analogy accuracy, if it was measured and is more than slight."""
    for table in results.tables:
        for row, column, cell in table.finished():
            if column.id in ANALOGIES and (row.embedding, row.method) == (method.embedding, method.method):
                before = (baseline_of(table, row) or row).value(column.id)
                if before and cell.value is not None:
                    before, after = ANALOGIES[column.id] * before, ANALOGIES[column.id] * cell.value
                    return f"from {before:.0f}% to {after:.0f}%" if before - after > POINTS else ""
    return ""


def _of_one_model(table: Table, rows: list[Row], bias: str) -> Point | None:
    rows = [row for row in rows if row.value(bias) is not None and not has_failed(table, row)]
    methods = [row for row in rows if row.role == "method"]
    if not methods or rows[0].role != "baseline" or len(rows[0].cells[bias].draws) == 1:
        return None
    baseline, controls = rows[0], [row.cells[bias] for row in rows if row.role != "method"]
    lowering = [row for row in methods if all(lead(row.cells[bias], x, "zero").is_real for x in controls)]
    model = f"The inference (NLI) model {'' if table.id == 'edited' else 'on '}{family_name(table, baseline)}"
    if not lowering:
        return Point(f"{model} is not clearly less biased after any method.")
    changes = [f"Its {bias.replace('-', ' ')} goes {_change(baseline, lowering, bias)} points"]
    for column, words in NLI_KEPT.items():
        if all(row.value(column) is not None for row in (baseline, *lowering)):
            changes.append(f"{words} {_change(baseline, lowering, column)}%")
    lowering.sort(key=lambda row: abs(row.value(bias) or 0))
    names = listed(method_name(table, row) for row in lowering)
    least = (
        f" The gap is least after {method_name(table, lowering[0])}." if table.id == "edited" and lowering[1:] else ""
    )
    return Point(f"{model} is less biased after {names}.", f"{listed(changes)}.{least}")


def _change(before: Row, after: list[Row], column: str) -> str:
    values = [round(row.value(column) or 0) for row in after]
    ends = dict.fromkeys(map(str, (min(values), max(values))))
    return f"from {before.value(column):z.0f} to {'–'.join(ends)}"
