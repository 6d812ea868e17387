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
        outcomes = self.outcomes[subject]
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
        return self._said({subject: one.in_numbers for subject, one in self.tested.items()}, with_numbers=True)

    @property
    def beyond_the_noise(self) -> str:
        return self._said({subject: one.doubt or one.support for subject, one in self.tested.items()})

    def _said(self, findings: Mapping[str, str], *, with_numbers: bool = False) -> str:
        """The subjects' findings in one sentence. A finding that is one subject's alone may come with its numbers."""
        parts = []
        for finding in sorted(dict.fromkeys(findings.values()), key=lambda found: found != "holds"):
            subjects = [subject for subject, found in findings.items() if found == finding]
            part = finding
            if len(subjects) < len(self.outcomes):
                part += f" {'' if subjects[0].startswith('as ') else 'for '}{listed(subjects)}"
            if with_numbers and len(subjects) == 1:
                part += f" ({self.deciding(subjects[0]).numbers})"
            parts.append(part)
        return sentence("; ".join(parts))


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
    topics: dict[str, list[str]] = {}
    for finding in findings:
        if not finding.is_decided:
            reason = next((one.doubt for one in finding.tested.values()), "not tested")
            topics.setdefault(reason, []).append(finding.claim.topic)
    reasons = "; ".join(f"{listed(own)} ({reason})" for reason, own in topics.items())
    return f"This run cannot decide the claims on {reasons}." if topics else ""
