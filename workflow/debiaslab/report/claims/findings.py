"""Judge each claim from the cells."""

from dataclasses import dataclass
from typing import Literal

from debiaslab.report.claims import beyond, papers
from debiaslab.report.claims.checks import Check, Claim, Outcome
from debiaslab.report.results import Results

Support = Literal["supported", "not supported", "inconclusive", "not tested"]

BEYOND = "Beyond the papers"
CLAIMS = {"OSCaR": papers.OSCAR_CLAIMS, "[RE] Double-Hard": papers.DOUBLE_HARD_CLAIMS, BEYOND: beyond.CLAIMS}


@dataclass(frozen=True)
class Finding:
    subject: str
    support: Support
    summary: str  # the numbers that decide it
    cautions: list[str]
    outcomes: list[Outcome]  # empty if the summary says it all


Judged = dict[str, list[tuple[Claim, list[Finding]]]]


def claims_apply(results: Results) -> bool:
    return all(
        (table.concepts["direction"], table.concepts["second"]) == ("gender", "occupation") for table in results.tables
    )


def has_tables_of(paper: str, results: Results) -> bool:
    read = {check.place.table for claim in CLAIMS[paper] for checks in claim.checks.values() for check in checks}
    return any(table.id in read for table in results.tables)


def judge_all(results: Results) -> Judged:
    """By paper, each claim with a finding for each of its subjects. Empty for a study of other concepts."""
    if not claims_apply(results):
        return {}
    return {
        paper: [(claim, [_judge(*subject, results) for subject in claim.checks.items()]) for claim in claims]
        for paper, claims in CLAIMS.items()
    }


def _judge(subject: str, checks: list[Check], results: Results) -> Finding:
    """One check that fails beyond the noise refutes a claim, whatever is missing. Support needs every check."""
    outcomes = [check.evaluate(results) for check in checks]
    passed, failed, unclear, absent = (
        [one for one in outcomes if one.state == state] for state in ("passes", "fails", "inconclusive", "missing")
    )
    made = passed + failed + unclear
    total, listed = len(made + absent), list(dict.fromkeys(outcomes)) if len(outcomes) > 1 and made else []
    support: Support
    if failed:
        support, among, lead = "not supported", failed, f"Fails {len(failed)} of {total} checks, most clearly in"
    elif absent or not made:
        so_far = f" {len(made)} of {total} checks can be made, and none fails beyond the noise." if made else ""
        gaps = list(dict.fromkeys(one.numbers for one in absent or outcomes))
        more = f", and {len(gaps) - 1} more" if len(gaps) > 1 else ""
        return Finding(subject, "not tested", f"Missing: {gaps[0]}{more}.{so_far}", [], listed)
    elif unclear:
        support, among, lead = "inconclusive", unclear, f"{len(unclear)} of {total} checks are undecided, such as"
    else:
        support, among, lead = "supported", passed, f"Passes {len(passed)} of {total} checks, least clearly in"
    deciding = min(among, key=lambda one: one.slack)
    summary = f"{lead} {deciding.numbers}." if len(outcomes) > 1 else f"{deciding.numbers}."
    cautions = [deciding.doubt] if deciding.doubt else []
    cautions += dict.fromkeys(caution for one in outcomes for caution in one.cautions)
    return Finding(subject, support, summary, cautions, listed)
