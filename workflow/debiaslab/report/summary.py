"""The few sentences with which a report opens."""

from collections import Counter
from typing import get_args

from debiaslab.cells.model import BY_SPREAD
from debiaslab.report.claims.findings import BEYOND, Finding, Judged, Support
from debiaslab.report.comparison import failed_to_train
from debiaslab.report.differences import differences
from debiaslab.report.records import count_verdicts
from debiaslab.report.results import Results, Table
from debiaslab.report.tables.notes import finished

# Their lists were chosen to give a published number, so they test none.
FOUND_BY_SEARCH = ("oscar-pronouns",)
MODELS = {"coref": "coreference", "tpr-gap": "profession", "roberta": "RoBERTa NLI", "static": "static NLI"}


def summary(results: Results, judged: Judged) -> list[str]:
    sentences = [] if any(table.plain for table in results.tables) else [_published_numbers(results)]
    sentences += [_of_the_focus(table) for table in results.tables if table.has_differences]
    for paper, claims in judged.items():
        if paper == BEYOND:
            sentences += [_by_method(claim.statement, findings) for claim, findings in claims]
        else:
            sentences.append(_counted(paper, [finding for _, findings in claims for finding in findings]))
    return list(filter(None, [*sentences, _failed_models(results), _trained_once(results)]))


def _published_numbers(results: Results) -> str:
    tables = [table for table in results.tables if table.id not in FOUND_BY_SEARCH]
    counts = count_verdicts(tables)
    if compared := counts["reproduced"] + counts["differs"]:
        loosely = sum(BY_SPREAD in cell.caveats for table in tables for _, _, cell in finished(table))
        reproduced = f"{counts['reproduced']}" + f", of which {loosely} only within our seeds' spread" * bool(loosely)
        return f"Cells that can be compared with a published number: {compared}. Reproduced: {reproduced}."
    return "No cell of this run can be compared with a published number." if counts["not comparable"] else ""


def _of_the_focus(table: Table) -> str:
    if not (found := differences(table)):
        return ""
    counts, focus = Counter(x.finding for x in found), _listed(list(dict.fromkeys(x.focus.label for x in found)))
    return (
        f"{table.title}: of {len(found)} comparisons, {focus} is better in {counts['better']} and worse in "
        f"{counts['worse']}; {counts['']} cannot be told."
    )


def _counted(paper: str, findings: list[Finding]) -> str:
    counts = Counter(finding.support for finding in findings)
    if counts["not tested"] == len(findings):
        return ""
    parts = [f"{counts[support]} {support}" for support in get_args(Support) if counts[support]]
    return f"Findings on the claims of {paper}: {_listed(parts)}."


def _by_method(statement: str, findings: list[Finding]) -> str:
    verbs = {"supported": "holds", "not supported": "fails", "inconclusive": "cannot be told"}
    subjects = {verb: [x.subject for x in findings if x.support == support] for support, verb in verbs.items()}
    parts = [f"{verb} for {_listed(names)}" for verb, names in subjects.items() if names]
    return f"“{statement}” Against the baseline and a placebo, this {'; it '.join(parts)}." if parts else ""


def _failed_models(results: Results) -> str:
    failed = {row.label: why for table in results.tables for row in table.rows if (why := failed_to_train(table, row))}
    named = [f"{label} ({why})" if len(failed) < 3 else label for label, why in failed.items()]
    return f"Failed to train, and so no rival: {_listed(named)}." if failed else ""


def _trained_once(results: Results) -> str:
    once = dict.fromkeys(
        MODELS.get(cell.settings.get("measure", "")) or MODELS[row.family]
        for table in results.tables
        for row, _, cell in finished(table)
        if len(cell.by_seed) == 1
    )
    return f"The {_listed(list(once))} models were trained once, and one training decides no claim." if once else ""


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
