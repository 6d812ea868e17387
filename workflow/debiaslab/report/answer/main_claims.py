"""What happened to each paper's main claim."""

from debiaslab.report.claims.criteria import Outcome, Place, Support, observed_at
from debiaslab.report.claims.findings import judge
from debiaslab.report.claims.statements import DOUBLE_HARD_MAIN, OSCAR_CLAIMS, OSCAR_MAIN, OSCARS, TENTH
from debiaslab.report.comparison import lead
from debiaslab.report.results import Results, Row
from debiaslab.report.selectivity import KEPT, LEFT, LEFT_AND_KEPT
from debiaslab.report.wording import Point, listed

# A method that leaves over three quarters of the stereotype removes little.
MOST = 75
WHAT_HOLDS = "For OSCaR as released, these claims hold in our numbers:"
SOURCES = {"oscar": "paper", "oscar-released": "code"}
NOT_TESTED = f"OSCaR's main claim is not tested, for want of its cells and LP's in the table {LEFT_AND_KEPT}."


def of_oscar(results: Results) -> Point | None:
    finding, table = judge(OSCAR_MAIN, results), results.table(LEFT_AND_KEPT)
    lp = table and table.row("lp")
    if not (table and lp and _has_scores(lp) and finding.tested):
        return Point("", NOT_TESTED) if results.table("oscar-1") or results.table("oscar-2") else None
    verbs = {}
    details = [
        f"LP leaves {lp.percent(LEFT)} of the stereotype and keeps {lp.percent(KEPT)} of valid gender (king, queen)."
    ]
    for form, id in reversed(OSCARS.items()):
        row, support = table.row(id), finding.deciding(form).support
        if row and _has_scores(row):
            verbs[form] = _fate(finding.deciding(form))
            numbers = f"{row.percent(LEFT)} left, {row.percent(KEPT)} kept"
            details.append(f"OSCaR {form} in its {SOURCES[id]} {_manner(row, lp, support)} ({numbers}).")
    agree = len(verbs) > 1 and len(set(verbs.values())) == 1
    fate = listed(verb if agree else f"{verb} {form}" for form, verb in verbs.items())
    claim = "OSCaR claims to remove as much bias as plain projection (LP), and keep more."
    return Point(f"{claim} Here that {fate}.", " ".join(details))


def what_holds(results: Results) -> Point | None:
    """OSCaR's other claims that our numbers bear out, for the map that made the paper's."""
    held = {
        claim.topic: outcome.support
        for claim in OSCAR_CLAIMS
        for subject, outcome in judge(claim, results).tested.items()
        if subject.endswith("as released") and outcome.in_numbers == "holds"
    }
    topics = [f"{topic} (beyond the noise)" if support == "holds" else topic for topic, support in held.items()]
    return Point(WHAT_HOLDS, f"{'; '.join(topics)}.") if topics else None


def of_oscars_words(results: Results) -> Point | None:
    """What the paper's best result rests on, if this run reproduces it with the authors' words alone."""
    rows = ("released-authors", "released-printed", "formula-printed")
    theirs, printed_words, as_printed = (observed_at(results, Place("oscar-words", row, "weat1")) for row in rows)
    if not (theirs and printed_words and as_printed):
        return None
    if (theirs.cell.verdict, printed_words.cell.verdict) != ("reproduced", "differs"):
        return None
    return Point(
        f"OSCaR's best published result, a WEAT of {theirs}, needs its released code and ten unprinted words.",
        f"Fitted on the printed words it is {printed_words}, and with the printed formula {as_printed}. The ten "
        "include the test's whole female list, but that is not shown to cause the result.",
    )


def of_double_hard(results: Results) -> Point | None:
    fate = _fate(judge(DOUBLE_HARD_MAIN, results).deciding())
    fresh = _accuracies(results, "double-hard-held-out", "next1000")
    fitted = _accuracies(results, "double-hard-2", "top1000")
    if not (fresh or fitted):
        return None
    found = f"{fresh} of fresh words" if fresh else f"{fitted} of the words that tuned it, which flatter it"
    is_comparable = any(cell.is_comparable for cell in results.cells() if cell.table == "double-hard-2")
    where = "Here" if is_comparable else "Here, on other vectors than its own,"
    return Point(
        f"Double-Hard claims to hide gender better than Hard Debias (HD). {where} that {fate}.",
        f"Where chance is 50%, clustering tells the gender of {found}.",
    )


def _fate(outcome: Outcome) -> str:
    if outcome.in_numbers not in ("holds", "fails"):
        return f"is {outcome.in_numbers}"
    return f"{outcome.in_numbers}, but not beyond the noise" if outcome.doubt else outcome.in_numbers


def _has_scores(row: Row) -> bool:
    return None not in (row.value(LEFT), row.value(KEPT))


def _manner(row: Row, lp: Row, support: Support) -> str:
    left, kept = (lead(lp.cells[column], row.cells[column], "higher") for column in (LEFT, KEPT))
    if left.lies_within(TENTH) and kept.lies_within(TENTH):
        return "acts like LP"
    if support == "holds":
        return "is more selective"
    if (row.value(LEFT) or 0) > MOST:
        return "removes little"
    if support in ("undecided", "not tested"):
        return "is not clearly better or worse"
    return "keeps no more" if kept.is_real or kept.lies_within(TENTH) else "removes less"


def _accuracies(results: Results, table: str, column: str) -> str:
    ours, hard = (observed_at(results, Place(table, row, column)) for row in ("double-hard", "hard"))
    return f"{ours.value:.0f}% (HD: {hard.value:.0f}%)" if ours and hard else ""
