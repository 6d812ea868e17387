"""Judge each claim from the cells."""

from dataclasses import dataclass
from typing import Literal, get_args

from debiaslab.report.claims.checks import Check, Noise, Outcome
from debiaslab.report.claims.papers import CLAIMS, Claim
from debiaslab.report.results import Results

Support = Literal["supported", "not supported", "not tested"]


@dataclass(frozen=True)
class Finding:
    subject: str
    support: Support
    summary: str  # the numbers that decide it
    cautions: list[str]
    outcomes: list[Outcome]  # empty if the summary says it all


def claims_apply(results: Results) -> bool:
    return all(
        (table.concepts["direction"], table.concepts["second"]) == ("gender", "occupation") for table in results.tables
    )


def judge_all(results: Results) -> dict[str, list[tuple[Claim, list[Finding]]]]:
    """By paper, each claim with a finding for each of its subjects. Empty for a study of other concepts."""
    if not claims_apply(results):
        return {}
    return {
        paper: [(claim, [_judge(*subject, results) for subject in claim.checks.items()]) for claim in claims]
        for paper, claims in CLAIMS.items()
    }


def _judge(subject: str, checks: list[Check], results: Results) -> Finding:
    """One failed check refutes a claim, whatever is missing. Support needs every check."""
    outcomes = [check.evaluate(results) for check in checks]
    passed, failed, absent = ([one for one in outcomes if one.holds is holds] for holds in (True, False, None))
    listed = list(dict.fromkeys(outcomes)) if len(outcomes) > 1 and (passed or failed) else []
    support: Support
    if failed:
        support, deciding = "not supported", max(failed, key=lambda one: (_certainty(one), -one.slack))
        lead = f"Fails {len(failed)} of {len(outcomes)} checks, most clearly in"
    elif absent:
        so_far = f" {len(passed)} of {len(outcomes)} checks can be made, and none fails." if passed else ""
        gaps = list(dict.fromkeys(one.numbers for one in absent))
        more = f", and {len(gaps) - 1} more" if len(gaps) > 1 else ""
        return Finding(subject, "not tested", f"Missing: {gaps[0]}{more}.{so_far}", [], listed)
    else:
        support, deciding = "supported", min(passed, key=lambda one: (_certainty(one), one.slack))
        lead = f"Passes {len(passed)} of {len(outcomes)} checks, least clearly in"
    summary = f"{lead} {deciding.numbers}." if len(outcomes) > 1 else f"{deciding.numbers}."
    cautions: list[str] = [] if deciding.noise == "beyond the noise" else [deciding.noise]
    cautions += dict.fromkeys(caution for one in outcomes for caution in one.cautions)
    return Finding(subject, support, summary, cautions, listed)


def _certainty(outcome: Outcome) -> int:
    return get_args(Noise).index(outcome.noise)
