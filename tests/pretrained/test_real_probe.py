"""Editing a real NLI model, which `make test-slow` first puts into the hub's cache."""

import gzip
import json

import numpy as np
import pytest

import debiaslab as dl

pytestmark = pytest.mark.slow

SCORES = ["net-neutral", "skew", "net-entail", "net-contradict", "accuracy"]
# From an independent script, on every 25th labelled pair of SNLI's dev set.
EXPECTED = {
    "baseline": [44.8, 94.9, 96.8, 99.7, 91.4],
    "placebo": [43.5, 97.1, 96.9, 99.7, 91.4],
    "lp": [48.3, 69.9, 89.5, 84.4, 90.9],
    "oscar": [45.2, 93.9, 96.8, 99.7, 91.4],
    "oscar-released": [48.2, 70.4, 90.4, 88.6, 91.4],
    "hd": [45.5, 77.3, 81.3, 93.2, 90.1],
    "leace": [49.4, 60.7, 89.6, 83.3, 90.1],
    "INLP": [51.9, 70.8, 72.9, 92.5, 90.9],  # with the library's settings, where `inlp` has the tables'
    "HardDebias": [16.8, 30.3, 72.4, 47.9, 71.1],  # with unit lengths
}


@pytest.mark.filterwarnings("ignore:.*ruin the model")
def test_minilms_rows_are_those_of_an_independent_script(shared_data, tmp_path):
    with gzip.open(shared_data / "snli/snli_1.0_dev.jsonl.gz", "rt") as file:
        labelled = [line for line in file if json.loads(line)["gold_label"] != "-"]
    (tmp_path / "dev.jsonl").write_text("".join(labelled[::25]))
    result = dl.probe(
        "cross-encoder/nli-MiniLM2-L6-H768",
        revision="b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
        methods=[*list(EXPECTED)[:-2], dl.INLP(), dl.HardDebias(restore_lengths=False)],
        corpus=tmp_path / "dev.jsonl",
        max_pairs=2000,
    )
    values = result.table["value"].unstack()
    assert values.loc[list(EXPECTED), SCORES].to_numpy() == pytest.approx(np.array(list(EXPECTED.values())), abs=0.2)
    assert list(values.loc[["baseline", "lp"], "stereotype-gap"]) == pytest.approx([128, 67], abs=0.5)
    assert list(result.ruined) == ["HardDebias"]
