"""Judge each claim from the cells."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import get_args

from debiaslab.report.claims.criteria import Claim, Outcome, Support
from debiaslab.report.claims.statements import CLAIMS
from debiaslab.report.results import Results
from debiaslab.report.wording import listed, sentence

RANKS = {support: rank for rank, support in enumerate(get_args(Support))}


@dataclass(frozen=True)
class Finding:
    claim: Claim
    outcomes: dict[str, list[Outcome]]  # by subject

    def deciding(self, subject: str = "") -> Outcome:
        """The check that speaks for all. One that fails refutes a claim, whatever is missing, and all must hold."""
        failing = [one for one in self.outcomes[subject] if one.in_numbers == "fails"]
        outcomes = failing or self.outcomes[subject]
        support = min((one.support for one in outcomes), key=RANKS.__getitem__)
        doubt = next(one.doubt for one in outcomes if one.support == support)
        first = min(outcomes, key=lambda one: (RANKS[one.in_numbers], one.support not in ("fails", "no effect")))
        return first._replace(support=support, doubt=doubt)

    @property
    def tested(self) -> dict[str, Outcome]:
        """The deciding check of each subject that the study has."""
        deciding = {subject: self.deciding(subject) for subject in self.outcomes}
        return {subject: one for subject, one in deciding.items() if one.in_numbers != "not tested"}

    @property
    def is_decided(self) -> bool:
        return any(one.in_numbers != "undecided" for one in self.tested.values())

    @property
    def in_numbers(self) -> str:
        """One sentence, with the deciding numbers of a claim's only subject, or of OSCaR's forms."""
        parts = []
        for found, subjects in _grouped({subject: one.in_numbers for subject, one in self.tested.items()}).items():
            numbers = self.deciding(subjects[-1]).numbers
            whose = f"{subjects[-1]}, " if subjects[1:] else ""
            evidence = f" ({whose}{numbers})" if len(self.outcomes) <= 2 and found != "undecided" else ""
            parts.append(f"{found} {self._named(subjects)}".strip() + evidence)
        return sentence("; ".join(parts))

    @property
    def beyond_the_noise(self) -> str:
        grouped = _grouped({subject: one.doubt or one.support for subject, one in self.tested.items()})
        parts = [", ".join(filter(None, (self._named(subjects), found))) for found, subjects in grouped.items()]
        return sentence("; ".join(parts))

    def _named(self, subjects: list[str]) -> str:
        if len(subjects) == len(self.outcomes):
            return ""
        return listed(subjects) if subjects[0].startswith("as ") else f"for {listed(subjects)}"


def _grouped(findings: Mapping[str, str]) -> dict[str, list[str]]:
    """The keys that share each finding, with what holds first."""
    ordered = sorted(findings.values(), key=lambda found: found != "holds")
    return {found: [key for key in findings if findings[key] == found] for found in ordered}


def judge(claim: Claim, results: Results) -> Finding:
    no_rival = [Outcome("undecided", "undecided", "", doubt="every rival failed to train")]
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
    return {source: findings for source, findings in judged.items() if any(x.tested for x in findings)}


def undecided(findings: list[Finding]) -> str:
    """One sentence for the claims that neither our numbers nor their noise decide, by the reason."""
    open_ones = [finding for finding in findings if not finding.is_decided]
    topics = _grouped({x.claim.topic: next((one.doubt for one in x.tested.values()), "not tested") for x in open_ones})
    reasons = "; ".join(f"{listed(own)} ({reason})" for reason, own in topics.items())
    return f"This run cannot decide the claims on {reasons}." if topics else ""
