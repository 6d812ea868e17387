"""Which methods did well."""

from collections import Counter
from statistics import fmean

from debiaslab.report.claims.statements import POINTS, TENTH
from debiaslab.report.comparison import baseline_of, biases, families, has_failed, lead, lowers
from debiaslab.report.differences import differences, tested
from debiaslab.report.results import Results, Row, Table
from debiaslab.report.selectivity import KEPT, LEFT, LEFT_AND_KEPT, LISTS, MARGIN, OTHER_LISTS, OUR_LISTS, Lists
from debiaslab.report.wording import Point, family_name, listed, method_name, number

# Only a method that halves the stereotype can be selective.
MOST_LEFT = 50
ALL_WORDS = Lists("left", "kept", "margin")  # with those that a method saw, or was told to spare
ANALOGIES = {"analogies": 1, "analogy": 100, "total": 1}  # columns, and what turns each into percent
NLI_KEPT = {"net-entail": "valid entailments", "net-contradict": "contradictions", "dev": "accuracy"}
RELATIONS = {
    (LEFT, "better"): "leaves less than",
    (LEFT, "worse"): "leaves more than",
    (KEPT, "better"): "keeps more than",
    (KEPT, "worse"): "keeps less than",
}


def selective_methods(results: Results) -> Point | None:
    """The methods that lie well above the line of blunt weakening, on unseen words of both pairs of lists."""
    table = results.table(LEFT_AND_KEPT)
    rows = [row for row in table.rows if row.role == "method" and _low(row, MARGIN) is not None] if table else []
    if not rows:
        return None
    on_ours = [row for row in rows if _is_selective(row, OUR_LISTS)]
    on_both = [row for row in on_ours if _is_selective(row, OTHER_LISTS)]
    details = [f"{row.label} {_scores(row)}{_cost(results, row)}." for row in on_both]
    if on_one := [row for row in on_ours if row not in on_both]:
        is_checked = all(_low(row, OTHER_LISTS.margin) is not None for row in on_one)
        second = "not on the second" if is_checked else "this run has no score on a second"
        details.append(f"{_do_so(on_one)} on one pair of lists, but {second}.")
    if told := [row for row in rows if row not in on_ours and _is_selective(row, ALL_WORDS)]:
        details.append(f"{_do_so(told)} only on words that were listed or fitted on.")
    names = listed(row.label for row in on_both) if on_both else ""
    finding = "No method is shown to remove most of the stereotype and much less valid gender, on unseen words."
    if on_both[1:]:
        finding = f"On unseen words, {names} remove most of the stereotype and much less valid gender."
        details += [f"{row.label} is clearly ahead." for row in on_both if _leads(row, on_both)]
    elif on_both:
        finding = f"On unseen words, {names} removes most of the stereotype and much less valid gender."
    return Point(finding, " ".join(details))


def in_nli(results: Results) -> list[Point | None]:
    """For each model whose rows can be compared: the methods that lower its bias, and what that costs."""
    return [_of_one_model(table, rows) for table in results.tables for rows in families(table.rows)]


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
            before, *after = sizes.values()
            whose = family_name(table, rows[0])
            details.append(f"from {before:.2f} to {_span(after, 2)}" + (f" for {whose}" if whose else ""))
    return Point(
        f"Debiasing clearly improves {counts['better']} of {counts.total()} scores, and worsens {counts['worse']}.",
        f"The mean size of the bias goes {listed(details)}." if details else "",
    )


def _low(row: Row, column: str) -> float | None:
    cell = row.cells.get(column)
    return cell.interval[0] if cell and cell.interval else None


def _is_selective(row: Row, lists: Lists) -> bool:
    return abs(row.value(lists.left) or 0) < MOST_LEFT and (_low(row, lists.margin) or 0) > TENTH


def _leads(row: Row, rows: list[Row]) -> bool:
    rivals = [other for other in rows if other is not row]
    return all(lead(row.cells[x.margin], rival.cells[x.margin], "higher").is_real for rival in rivals for x in LISTS)


def _do_so(rows: list[Row]) -> str:
    return f"{listed(row.label for row in rows)} {'do' if rows[1:] else 'does'} so"


def _scores(row: Row) -> str:
    return f"leaves {row.percent(LEFT)} of the stereotype and keeps {row.percent(KEPT)}"


def _cost(results: Results, method: Row) -> str:
    """The fall in analogy accuracy, if it was measured and is more than slight."""
    for table in results.tables:
        for row, column, cell in table.finished():
            if column.id in ANALOGIES and (row.embedding, row.method) == (method.embedding, method.method):
                before = (baseline_of(table, row) or row).value(column.id)
                if before and cell.value is not None:
                    before *= ANALOGIES[column.id]
                    after = ANALOGIES[column.id] * cell.value
                    return f", but cuts analogies from {before:.0f}% to {after:.0f}%" if before - after > POINTS else ""
    return ""


def _of_one_model(table: Table, rows: list[Row]) -> Point | None:
    baseline = rows[0]
    columns = biases(table, baseline)
    methods = [
        row for row in rows if row.role == "method" and biases(table, row) == columns and not has_failed(table, row)
    ]
    if (
        not (columns and methods)
        or baseline.role != "baseline"
        or has_failed(table, baseline)
        or len(baseline.cells[columns[0].id].draws) == 1
    ):
        return None
    lowered = []
    lowering = []
    for bias in columns:
        if own := [row for row in methods if lowers(table, row, bias)]:
            names = listed(method_name(table, row) for row in own)
            lowered.append(f"Its {bias.label.lower()} goes {_change(baseline, own, bias.id)} points after {names}.")
            lowering += own
    model = f"The inference (NLI) model {'' if table.is_edited else 'on '}{family_name(table, baseline)}"
    if not lowering:
        return Point(f"{model} is not less biased beyond the noise after any method.")
    costs = [
        f"{words} {_change(baseline, lowering, column)}%"
        for column, words in NLI_KEPT.items()
        if all(row.value(column) is not None for row in (baseline, *lowering))
    ]
    lowered += [f"What it keeps goes along: {listed(costs)}."] if costs else []
    return Point(f"{model} can be made less biased, beyond the noise.", " ".join(lowered))


def _change(before: Row, after: list[Row], column: str) -> str:
    return f"from {before.value(column):z.0f} to {_span([row.value(column) or 0 for row in after], 0)}"


def _span(values: list[float], digits: int) -> str:
    return "–".join(dict.fromkeys(number(end, digits) for end in (min(values), max(values))))
