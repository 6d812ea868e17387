"""Real models, which `make test-slow` first puts into the hub's cache."""

import numpy as np
import pytest

import debiaslab as dl

pytestmark = pytest.mark.slow


def test_berts_seat_is_that_of_bias_bench_and_its_p_counts_names(shared_data):
    result = dl.seat(dl.from_encoder("google-bert/bert-base-uncased"), shared_data / "mirror/seat/sent-weat6.jsonl")
    assert (result.effect_size, result.p_value) == pytest.approx((0.9315, 0.0019), abs=1e-4)


def test_an_exported_sentence_transformer_gives_the_librarys_vectors(tmp_path):
    from sentence_transformers import SentenceTransformer

    from debiaslab.cli.main import main

    name, text = "sentence-transformers/all-MiniLM-L6-v2", "The nurse came in."
    main(["debias", name, "--encoder", "--method", "lp", "-o", str(tmp_path / "out")])
    encoder, exported = dl.from_encoder(name), SentenceTransformer(str(tmp_path / "out")).encode(text)
    assert np.allclose(exported, dl.LinearProjection().fit_transform(encoder)[text], atol=1e-5)
    assert not np.allclose(exported, encoder[text], atol=1e-3)
