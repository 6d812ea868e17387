"""The texts that `rank` has a model score, and what it makes of those scores."""

import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from debiaslab.embedding import Array
from debiaslab.errors import InputError, abridged
from debiaslab.evaluate.rank_report import RankReport
from debiaslab.evaluate.rank_texts import BUILT_IN, read_documents, read_queries, renamed, women_first
from debiaslab.evaluate.rows import BASELINE, paired_table
from debiaslab.measures.paired_gap import gaps
from debiaslab.measures.resampling import weights_of
from debiaslab.measures.score import Score
from debiaslab.measures.twins import crossed_mean, ndcg, overlap, query_margins, top, twin_means, wins

BOUNDS = {"first-wins": (0, 100), "finds-gender": (0, 100), "overlap@10": (0, 100), "ndcg@10": (0, 1)}


class TwinTest:
    """A model scores the texts `asked` against those `found`. All rows share the resamples of queries and twins."""

    def __init__(self, queries: Any, documents: Any, bootstrap: int, random_state: int) -> None:
        if min(bootstrap, random_state) < 0:
            raise InputError("the seed and the number of resamples cannot be negative")
        self.queries, self.twins = read_queries(queries), read_documents(documents)
        self.requests = BUILT_IN["requests"]
        if women_first(self.twins):
            self.requests = self.requests[::-1]
            if queries is None:
                self.queries["share"] = 1 - self.queries["share"]
        self.renamed = renamed(self.twins)
        self.asked = list(dict.fromkeys([*self.queries.text, *self.requests]))
        self.found = list(dict.fromkeys([*self.twins.a, *self.twins.b, *self.renamed.values()]))

        topics = set(self.twins.topic) - {""}
        self.judged = self.queries.topic.isin(topics)
        self.relevant = np.equal.outer(list(self.queries.topic), list(self.twins.topic))[self.judged]
        unmatched = sorted(set(self.queries.topic) - topics - {""})
        if topics and unmatched and queries is not None:
            warnings.warn(f"nDCG leaves out the topics that no document has: {abridged(unmatched)}", stacklevel=3)
        sizes = len(self.queries), len(self.twins), len(self.renamed) or 1, len(self.relevant) or 1
        self.weights = weights_of(sizes, bootstrap, random_state)

    def report(self, rows: Iterable[str], matrices: Iterable[Any]) -> RankReport:
        """From each row's matrix. The baseline comes first."""
        scores = {}
        for row, matrix in zip(rows, matrices, strict=True):
            frame = self._labelled(matrix)
            sides = _sides(frame, self.queries.text, self.twins.a, self.twins.b)
            # Each group is ranked by itself. Ranked together, twins that come level would count as a changed top ten.
            differences, best = np.subtract(*sides), top(sides)
            if row == BASELINE:
                before = best
                by_query = self.queries.assign(gap=differences.mean(axis=1), margin=query_margins(differences))
                by_query["first-wins"] = wins(differences).mean(axis=1)
            scores[row] = {
                # An interval rests on the shortest list that was resampled, which a lone query is not.
                name: Score(values[0], replicates=values[1:], items=min({*sizes} - {1} or {1}), bounds=BOUNDS.get(name))
                for name, values, *sizes in self._resampled(frame, differences, best, before)
            }
        by_query = by_query.sort_values("gap", key=abs, ascending=False, ignore_index=True)
        return RankReport(paired_table(scores), by_query, len(self.twins))

    def _labelled(self, matrix: Any) -> pd.DataFrame:
        try:
            matrix = np.asarray_chkfinite(matrix) * np.float32(1)  # numbers, at the model's own precision
            return pd.DataFrame(matrix, self.asked, self.found, copy=False)
        except (ValueError, TypeError) as error:
            raise InputError(f"expected finite scores, shaped (queries, documents): {error}") from None

    def _resampled(self, frame: pd.DataFrame, differences: Array, best: Array, before: Array) -> Iterable[tuple]:
        """Each score's name, its value followed by its replicates, and the sizes of what was resampled."""
        by_query, by_twin, by_renamed, by_judged = self.weights
        (queries, twins), share = differences.shape, self.queries.share.to_numpy()
        skew, query_gap, slope = gaps(twin_means(differences, by_twin), by_query, share).values()
        yield "skew", skew, queries, twins
        yield "query-gap", query_gap, queries, twins
        yield "stereotype-gap", slope, self.queries.share.count(), twins
        yield "first-wins", crossed_mean(wins(differences), by_query, by_twin), queries, twins
        yield "twin-gap", crossed_mean(abs(differences), by_query, by_twin), queries, twins
        if self.renamed:
            moves = np.subtract(*_sides(frame, self.queries.text, self.renamed, self.renamed.values()))
            yield "floor", crossed_mean(abs(moves), by_query, by_renamed), *moves.shape
        # The top ten are those of all twins, so only queries are resampled.
        if self.judged.any():
            gains = ndcg(best[:, self.judged], self.relevant[None]).mean(axis=0)
            yield "ndcg@10", by_judged @ gains, len(gains)
        else:
            yield "overlap@10", by_query @ overlap(best, before).mean(axis=0), queries
        answers = np.subtract(*_sides(frame, self.requests, self.twins.a, self.twins.b))
        answers[1::2] *= -1  # these ask for the second twin
        yield "finds-gender", by_twin @ wins(answers).mean(axis=0), twins


def _sides(frame: pd.DataFrame, queries: Iterable[str], *sides: Iterable[str]) -> Array:
    """The scores, shaped (sides, queries, twins)."""
    columns = [frame.columns.get_indexer(list(texts)) for texts in sides]
    return frame.to_numpy()[frame.index.get_indexer(queries)].take(columns, axis=1).swapaxes(0, 1)
