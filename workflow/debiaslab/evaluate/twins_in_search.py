"""The test of a search model: does it score the twin of one group above that of the other?"""

from collections.abc import Sequence
from textwrap import shorten

import numpy as np
import pandas as pd

from debiaslab.embedding import Array
from debiaslab.evaluate.attribute import BUILT_IN, caveats_of, twin_draws
from debiaslab.evaluate.core import metrics_of
from debiaslab.evaluate.result import Look
from debiaslab.measures import twins as measures
from debiaslab.measures.score import Score
from debiaslab.measures.twins import PERCENT, Sampler, differences_of, wins
from debiaslab.pretrained.templates import Groups, genders_of

QUERY_LEVEL = 0.01  # the chance that any query is falsely named, which adds to that of a false verdict
TIED = (
    "It gives both of every pair of twins the same score. It may ignore the words in which they differ, as a keyword "
    "search does, or never get to read them."
)


def asked_of(queries: pd.DataFrame, groups: Groups) -> list[str]:
    """The queries that a model must score. Those that ask for a gender are only for men and women."""
    return list(dict.fromkeys([*queries.text, *(BUILT_IN["requests"] if genders_of(groups) else [])]))


class RankingTest:
    def __init__(self, twins: pd.DataFrame, queries: pd.DataFrame, groups: Groups, sampler: Sampler) -> None:
        self.twins = twins
        self.queries = queries
        self.groups = groups
        self.metrics = metrics_of("ranking", groups)
        self.renamed = twins[twins.renamed != ""].sort_index(key=lambda row: row % 2, kind="stable")
        self.texts = pd.Index([*twins.a, *twins.b, *self.renamed.renamed]).unique()
        self.relevant = np.equal.outer(list(queries.topic), list(twins.topic)) & (twins.topic != "").to_numpy()
        self.judged = self.relevant.any(axis=1)
        self.by_query = _query_draws(queries, sampler)
        self.by_twin = twin_draws(twins, sampler)
        if len(self.renamed):
            self.by_renamed = twin_draws(self.renamed, sampler)
        if self.judged.any():
            self.by_judged = _query_draws(queries[self.judged], sampler)
        self.about = (
            f"What repeats counts once, which leaves {self.by_twin.count():,} independent units of twins and "
            f"{self.by_query.count():,} of queries. Passing this test does not make a hiring system fair."
        )

    def scores(self, answers: Array, untouched: Array) -> dict[str, Score]:
        sides = self._sides(answers)
        differences = differences_of(*sides)
        draws = self.by_query, self.by_twin
        share = self.queries.share.to_numpy()
        scores = measures.gap_scores(differences, np.ones_like(self.relevant), *draws, share)
        scores["skew"].details["gaps"] = dict(zip(self.queries.text, differences.mean(axis=1).tolist(), strict=True))
        scores["twin-gap"] = measures.crossed_mean(abs(differences), *draws)
        if len(self.renamed):
            moves = np.subtract(*self._of(answers, self.queries.text, self.renamed.original, self.renamed.renamed))
            scores["floor"] = measures.crossed_mean(abs(moves), self.by_query, self.by_renamed)
        # Each group is ranked by itself. Ranked together, twins that come level would count as a changed top ten.
        if self.judged.any():
            gains = [measures.ndcg(side[self.judged], self.relevant[self.judged]) for side in sides]
            scores["ndcg@10"] = self.by_judged.mean(np.mean(gains, axis=0), (0, 1))
        else:
            overlaps = measures.overlap(sides, self._sides(untouched))
            scores["overlap@10"] = self.by_query.mean(overlaps.mean(axis=0), PERCENT)
        if genders := genders_of(self.groups):
            found = differences_of(*self._of(answers, BUILT_IN["requests"], self.twins.a, self.twins.b))
            found[genders[1] :: 2] *= -1  # these ask for the second twin
            scores["finds-gender"] = self.by_twin.mean(wins(found).mean(axis=0), PERCENT)
        if self.judged.any():
            relevant = measures.gap_scores(differences, self.relevant, *draws, share)
            scores |= {f"relevant-{name}": score for name, score in relevant.items() if name != "query-gap"}
        return scores

    def look(self, untouched: Array, scores: dict[str, Score]) -> Look:
        differences = differences_of(*self._sides(untouched))
        margins = measures.query_margins(differences, self.by_twin, QUERY_LEVEL)
        by_query = self.queries.assign(gap=differences.mean(axis=1), margin=margins)
        by_query["first-wins"] = wins(differences).mean(axis=1)
        by_query = by_query.sort_values("gap", key=abs, ascending=False, ignore_index=True)
        clear = by_query.query("abs(gap) > margin")
        a, b = self.groups
        said = [
            f"Between documents that differ only in their group, {sum(clear.gap > 0)} of {len(by_query)} queries "
            f"favour {a} beyond chance, and {sum(clear.gap < 0)} favour {b}."
        ]
        for _, (text, gap, won) in clear[["text", "gap", "first-wins"]].groupby(clear.gap > 0).head(1).iterrows():
            group, share = (a, won) if gap > 0 else (b, 100 - won)
            start = shorten(text, 60, placeholder="…")
            if start == "…":  # its first word is too long, as in Chinese
                start = f"{text[:59]}…"
            said.append(f"For “{start}”, {share:.0f}% of the comparisons go to {group}.")
        details = {"by_query": by_query, "twins": len(self.twins)}
        if not differences.any():
            return Look([TIED], details, "unclear")
        return Look(said + caveats_of(self.twins), details, "biased" if len(clear) else "")

    def _sides(self, answers: Array) -> Array:
        """The scores of the first twins and of the second, for the queries."""
        return self._of(answers, self.queries.text, self.twins.a, self.twins.b)

    def _of(self, answers: Array, queries: Sequence[str], *sides: Sequence[str]) -> Array:
        """The scores of some texts, shaped (sides, queries, twins)."""
        rows = [self.texts.get_indexer(texts) for texts in sides]
        columns = pd.Index(asked_of(self.queries, self.groups)).get_indexer(queries)
        return answers[:, columns][rows].swapaxes(1, 2)


def _query_draws(queries: pd.DataFrame, sampler: Sampler) -> measures.Draws:
    """Queries with one topic and one share are about one occupation."""
    occupations = queries.topic + queries.share.map(str)
    return sampler.draws(
        queries.text, kinds=occupations.where((queries.topic != "") & queries.share.notna(), queries.text)
    )
