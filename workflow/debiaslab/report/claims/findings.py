"""Judge each claim from the cells."""

from dataclasses import dataclass
from typing import NamedTuple, get_args

from debiaslab.report.claims.criteria import NOISE, Claim, Outcome, Support
from debiaslab.report.claims.statements import CLAIMS
from debiaslab.report.results import Results
from debiaslab.report.wording import listed


class Part(NamedTuple):
    """Of a claim's line: the subjects that share a finding."""

    support: Support
    subjects: str
    why: str


@dataclass(frozen=True)
class Finding:
    claim: Claim
    outcomes: dict[str, list[Outcome]]  # by subject

    def deciding(self, subject: str = "") -> Outcome:
        """One check that fails beyond the noise refutes a claim, whatever is missing. Support needs every check."""
        return min(self.outcomes[subject], key=lambda one: (get_args(Support).index(one.support), one.slack))

    @property
    def is_tested(self) -> bool:
        return any(self.deciding(subject).support != "not tested" for subject in self.outcomes)

    @property
    def parts(self) -> list[Part]:
        alike: dict[tuple[Support, str], list[str]] = {}
        for subject in self.outcomes:
            outcome = self.deciding(subject)
            alike.setdefault((outcome.support, outcome.doubt), []).append(subject)
        parts = []
        for (support, doubt), subjects in alike.items():
            why = "" if doubt == NOISE else doubt
            if not why and len(subjects) == 1 and support != "not tested":
                why = self.deciding(subjects[0]).numbers
            named = listed(subjects) if len(alike) > 1 else ""
            parts.append(Part(support, f"for {named}" if named and not named.startswith("as ") else named, why))
        return parts


def judge(claim: Claim, results: Results) -> Finding:
    no_rival = [Outcome("inconclusive", "", doubt="every rival failed to train")]
    outcomes = {
        subject: list(filter(None, (check.evaluate(results) for check in checks))) or no_rival
        for subject, checks in claim.checks.items()
    }
    return Finding(claim, outcomes)


def claims_apply(results: Results) -> bool:
    return all(table.has_the_papers_concepts and not table.plain for table in results.tables)


def judge_all(results: Results) -> dict[str, list[Finding]]:
    """By their source, if the study tests any of that source's claims."""
    if not claims_apply(results):
        return {}
    judged = {source: [judge(claim, results) for claim in claims] for source, claims in CLAIMS.items()}
    return {source: findings for source, findings in judged.items() if any(x.is_tested for x in findings)}
