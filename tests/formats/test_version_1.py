"""What the first release stored must open whole. The files in version-1/ are never written again."""

import json
from pathlib import Path

import numpy as np
import pytest
import torch

import debiaslab as dl
from debiaslab.cells.cell import Cell, read_stored
from debiaslab.cli.main import main
from debiaslab.io.arrays import load_arrays
from debiaslab.measures.tpr_gap import tpr_gap
from debiaslab.methods import MODULES
from debiaslab.nli.attention import DecomposableAttention
from debiaslab.nli.checkpoint import Checkpoint
from debiaslab.nli.classifier import predict
from debiaslab.nli.layers import as_layer
from debiaslab.nli.outputs import MODEL, CorefScores, Predictions, Professions
from debiaslab.nli.roberta import Roberta
from debiaslab.nli.tokens import load_tokens
from debiaslab.nli.words import with_vectors
from debiaslab.report.results import Results
from debiaslab.study.files import load_study

STORED = Path(__file__).with_name("version-1")
RESULTS = STORED / "results/old"


def stored_cell(name):
    return json.loads((RESULTS / f"cells/{name}.json").read_bytes())


def holds(whole, part):
    """Whether `whole` has every value of `part`. A later version may add keys."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], part[key]) for key in part.keys() - {"format_version"})
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_the_study_file():
    study = load_study(STORED / "old.yaml")
    assert (study.bootstrap, study.attention.hidden, study.attention.dropout) == (40, 4, 0.2)
    assert study.lists["weat2-b"].words == ["nurse", "maid"]
    assert (study.embeddings["gn"].file, study.coref.settings["lstm_size"]) == ("data/vectors.txt", 4)


@pytest.mark.parametrize("path", sorted(STORED.glob("methods/*.safetensors")), ids=lambda path: path.stem)
def test_a_fitted_method_gives_the_vectors_that_it_gave(path):
    method = dl.load_method(path)
    assert type(method).__name__ == path.stem in MODULES
    debiased = method.transform(dl.load(STORED / "data/vectors.txt"))
    np.testing.assert_allclose(debiased.vectors, dl.load(path.with_suffix(".txt")).vectors, atol=1e-5)


@pytest.mark.parametrize("tokens", ["snli", "probes"])
@pytest.mark.parametrize(("embedding", "method"), [("glove", "oscar"), ("roberta", "oscar-released")])
def test_a_model_on_the_tokens_gives_the_predictions(embedding, method, tokens):
    sets, details = load_tokens(RESULTS / f"tokens/{embedding}/{tokens}.safetensors")
    fitted = dl.load_method(RESULTS / f"methods/{embedding}/{method}.safetensors")
    if embedding == "glove":
        sets, table = with_vectors(sets, details.vocabulary, fitted.transform(dl.load(STORED / "data/vectors.txt")))
        network = DecomposableAttention(table, hidden=4)
    else:
        network = Roberta(str(STORED / "data/roberta"), layer=as_layer(fitted))
    weights, _ = load_arrays(RESULTS / f"models/{embedding}/{method}/snli-1.safetensors", MODEL)
    network.load_state_dict({name: torch.from_numpy(array) for name, array in weights.items()})
    stored, _ = Predictions.load(RESULTS / f"predictions/{embedding}/{method}/snli-1.safetensors")
    assert set(sets) == ({"train", "dev", "test"} if tokens == "snli" else {"neutral", "entail", "contradict"})
    for name in sets.keys() - {"train"}:
        np.testing.assert_allclose(predict(network, sets[name]), stored[name], atol=1e-5)


def test_the_checkpoint():
    network = DecomposableAttention(np.eye(2, dtype=np.float32), hidden=2)
    groups = [{"params": [p for p in network.parameters() if (p.ndim > 1) == wide]} for wide in (True, False)]
    optimizer = torch.optim.AdamW(groups)
    progress = Checkpoint(STORED / "checkpoint.safetensors", "", 0).restore(network, optimizer)
    assert (progress.step, len(progress.dev_accuracies), progress.best.keys()) == (4, 1, network.state_dict().keys())
    assert {int(state["step"]) for state in optimizer.state.values()} == {4}


def test_the_predicted_professions_give_their_cell():
    stored = Professions.load(RESULTS / "professions/lp.safetensors")
    assert (
        tpr_gap(stored.professions, stored.predicted, stored.genders).value
        == stored_cell("oscar-s5/lp/tpr-gap-rms")["value"]
    )


def test_the_coreference_scores_give_their_cell():
    scores = CorefScores.load(RESULTS / "coref/baseline.json").scores
    assert abs(scores["type1_pro"] - scores["type1_anti"]) == stored_cell("coref/glove/type1-diff")["value"]


def test_every_cell_and_the_file_of_all_cells(tmp_path):
    cells = sorted(RESULTS.glob("cells/*/*/*.json"))
    assert len(cells) == 13
    for path in cells:
        assert holds(read_stored(Cell, path).model_dump(mode="json"), json.loads(path.read_bytes()))
    stored = json.loads((STORED / "cells.json").read_bytes())
    assert stored.pop("format_version") == 1
    results = read_stored(Results, STORED / "cells.json")
    assert holds(results.model_dump(mode="json"), stored)
    rows = {row.id: (row.family, row.role) for table in results.tables for row in table.rows}
    assert [rows[name] for name in ("glove", "gn", "roberta-oscar-released")] == [
        ("static", "baseline"),
        ("static", "method"),
        ("roberta", "method"),
    ]
    main(["report", "--cells", str(STORED / "cells.json"), "-o", str(tmp_path)])
    assert f"{stored_cell('oscar-1/lp/weat1')['value']:.3f}" in (tmp_path / "tables/oscar-1.md").read_text()
