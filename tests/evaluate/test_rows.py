"""The rows and the paired table of `probe` and `rank`."""

import numpy as np
import pytest

import debiaslab as dl
from debiaslab.evaluate.rows import method_rows, paired_table, printed, records
from debiaslab.measures.score import Score


def test_the_baseline_and_the_placebo_come_first_and_once():
    mine = dl.LinearProjection()
    rows = method_rows(["oscar", mine, "placebo", "baseline", dl.LinearProjection(), "oscar"])
    assert list(rows) == ["baseline", "placebo", "oscar", "LinearProjection", "LinearProjection 4"]
    assert (rows["baseline"], type(rows["placebo"]), rows["LinearProjection"]) == (None, dl.RandomProjection, mine)
    assert list(method_rows("lp")) == ["baseline", "placebo", "lp"]
    assert list(method_rows(None)) == ["baseline"]
    with pytest.raises(dl.InputError, match="did you mean 'oscar'"):
        method_rows(["oscra"])


def test_noise_that_the_rows_share_cancels_in_the_change():
    noise = np.random.default_rng(0).normal(size=500)

    def row(value):
        return {"wins": Score(value, replicates=value + noise, items=1000), "gap": Score(value / 1e4)}

    table = paired_table({"baseline": row(40), "lp": row(43) | {"gap": Score(np.nan)}})
    assert list(table.loc["lp", "wins"]) == pytest.approx([43, 41.04, 44.96, 3, 3, 3], abs=0.05)
    assert printed(table, {"lp": "*"}).split() == (
        "wins gap baseline 40.0 0.00400 ±2.0 lp* 43.0 undefined +3.0 ±0.0".split()  # noqa: SIM905
    )
    assert records(table)[-1] == {"method": "lp", "score": "gap"} | dict.fromkeys(table.columns)
