"""The first screen of a report: a few sentences and one table, which follow from the cells by rules."""

from debiaslab.report.answer import main_claims, reliability, winners
from debiaslab.report.claims.findings import claims_apply
from debiaslab.report.results import Results, Table
from debiaslab.report.selectivity import LEFT_AND_KEPT, on_unseen_words
from debiaslab.report.wording import Point


def answer(results: Results) -> list[Point]:
    points = [reliability.published(results)]
    if claims_apply(results):
        points += [main_claims.of_oscars_words(results), main_claims.of_oscar(results)]
        points += [main_claims.what_holds(results), main_claims.of_double_hard(results)]
    methods = [winners.of_the_focus(results), winners.selective_methods(results), *winners.in_nli(results)]
    if not any(methods) and (table := leading_table(results)):
        methods = [winners.against_the_baseline(table)]
    return list(filter(None, [*points, *methods, reliability.weak_models(results)]))


def leading_table(results: Results) -> Table | None:
    """The main columns of `left-and-kept`, or else the whole of the table that says most."""
    run = [table for table in results.tables if any(table.finished())]
    table = min(run, key=lambda x: (x.id != LEFT_AND_KEPT, not x.is_edited), default=None)
    return on_unseen_words(table) if table and table.id == LEFT_AND_KEPT else table
