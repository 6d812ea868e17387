from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import debiaslab as dl
from debiaslab.embedding import unit
from debiaslab.glove import trainer
from debiaslab.glove.counting import RECORD
from debiaslab.glove.parameters import Fitting
from debiaslab.glove.schedule import rounds
from debiaslab.glove.steps import gender_neutral_steps, glove_steps
from debiaslab.glove.trainer import sides_of, train
from debiaslab.io.checkpoints import CheckpointFile
from debiaslab.stages.glove import TrainGloVe
from project import ROOT

pytestmark = pytest.mark.xdist_group("glove")

WORDS = 100
FITTING = Fitting(dimensions=12, epochs=4, x_max=10, learning_rate=0.05, gender_weight=0.8, seed=1)
SIDES = np.array([1, -1] * 5 + [0] * (WORDS - 10), np.float32)
BOTH = pytest.mark.parametrize("sides", [None, SIDES], ids=["GloVe", "GN-GloVe"])
# The first word's first coordinates. If training no longer gives them, users' vectors are out of date: raise
# TrainGloVe.VERSION and record the new ones under it. Never change those of an existing version.
RECORDED = {1: {"GloVe": [-0.164748, -0.028628, -0.374547], "GN-GloVe": [0.321952, 0.212819, -0.023521]}}


@pytest.fixture(scope="module")
def planted():
    """Vectors whose first coordinate is gender. Every word has some, and the seed words most."""
    vectors = np.random.default_rng(0).normal(0, 0.5, (WORDS, 5))
    vectors[:10, 0] = SIDES[:10]
    return vectors


@pytest.fixture(scope="module")
def counts(planted, tmp_path_factory):
    """Those that GloVe's model fits exactly."""
    word, context = np.divmod(np.random.default_rng(1).permutation(WORDS**2), WORDS)
    count = np.exp(2 + (planted[word] * planted[context]).sum(axis=1))
    np.rec.fromarrays([word, context, count], RECORD).tofile(path := tmp_path_factory.mktemp("planted") / "counts")
    return path


def loss(table, count, x_max):
    word, context = table.astype(float)
    return (
        0.5 * min(1, (count / x_max) ** 0.75) * (word[:-1] @ context[:-1] + word[-1] + context[-1] - np.log(count)) ** 2
    )


def gradient(table, count, x_max):
    nudges = 1e-5 * np.eye(table.size).reshape(-1, *table.shape)
    return np.reshape([loss(table + x, count, x_max) - loss(table - x, count, x_max) for x in nudges], (2, -1)) / 2e-5


one_record = given(st.integers(0, 1000), st.integers(2, 40), st.sampled_from([0.25, 3.0, 10.0, 500.0]))


@one_record
def test_a_step_of_glove_is_adagrad_on_the_loss(seed, dimensions, count):
    rng = np.random.default_rng(seed)
    table, squares = (rng.uniform(*x, (2, dimensions + 1)).astype(np.float32) for x in ((-1, 1), (1, 4)))
    step = gradient(table, count, 10) * np.append(np.full(dimensions, 0.05), 1)
    expected = loss(table, count, 10), table - step / np.sqrt(squares), squares + step**2
    found = glove_steps(np.array([(0, 0, count)], RECORD), table, squares, np.float32(10), np.float32(0.05))
    for ours, theirs in zip((found, table, squares), expected, strict=True):
        np.testing.assert_allclose(ours, theirs, rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize("side", [-1, 0, 1])
@settings(max_examples=15)
@one_record
def test_a_step_of_gn_glove_is_sgd_then_the_pull_on_gender_then_a_clip(side, seed, dimensions, count):
    rng = np.random.default_rng(seed)
    table, direction = (rng.uniform(-1, 1, x).astype(np.float32) for x in ((2, dimensions + 1), dimensions - 1))
    expected = table - 0.05 * gradient(table, count, 10)
    if side:
        expected[:, -2] += 0.04 * side
    else:
        expected[:, :-2] -= 2 * 0.04 * np.outer(expected[:, :-2] @ direction, direction)
    expected[:, :-1] = expected[:, :-1].clip(-1, 1)
    records = np.array([(0, 0, count)], RECORD)
    gender_neutral_steps(records, table, np.float32([side]), direction, *np.float32([10, 0.05, 0.04]))
    np.testing.assert_allclose(table, expected, atol=1e-4)


@settings(max_examples=10)
@given(st.integers(1, 70))
def test_no_two_threads_of_a_round_share_a_vector_and_each_record_has_its_turn(counts, threads):
    records, seen = np.fromfile(counts, RECORD), []
    for shares in rounds(records, threads):
        for column in ("word", "context"):
            rows = [row for share in shares for row in set(share[column].tolist())]
            assert len(rows) == len(set(rows))
        seen += shares
    assert sorted(np.concatenate(seen).tolist()) == sorted(records.tolist())


def test_glove_finds_the_planted_geometry(counts, planted):
    def agreement(vectors):
        found, true = (unit(x - x.mean(axis=0)) for x in (vectors, planted))
        return np.corrcoef((found @ found.T).ravel(), (true @ true.T).ravel())[0, 1]

    state = train(counts, WORDS, replace(FITTING, epochs=30))
    assert state.losses[-1] < state.losses[0] / 100
    assert agreement(state.vectors) > 0.9 > 0.5 > agreement(train(counts, WORDS, replace(FITTING, epochs=1)).vectors)


def test_gn_glove_moves_gender_into_the_last_coordinate_and_its_control_less_so(counts, planted):
    def gender_in_first(vectors):
        return np.abs(unit(vectors[10:, :-1]) @ unit(SIDES @ vectors[:, :-1])).mean()

    neutral, control = (
        train(counts, WORDS, replace(FITTING, epochs=15, gender_weight=x), SIDES).vectors for x in (0.8, 0)
    )
    assert (neutral[:10, -1] * SIDES[:10] > 1.5).all()
    assert np.corrcoef(neutral[10:, -1], planted[10:, 0])[0, 1] > 0.9
    assert gender_in_first(neutral) < 0.8 * gender_in_first(control)


def test_the_direction_is_the_present_mean_difference_and_no_sum_over_epochs(counts):
    before, after = (train(counts, WORDS, replace(FITTING, epochs=epochs), SIDES) for epochs in (2, 3))
    np.testing.assert_allclose(after.direction, SIDES @ before.table[:WORDS, :-2] / 5, atol=1e-6)


@BOTH
def test_the_seed_decides_the_vectors_and_the_threads_do_not(counts, sides):
    one, again, three = (train(counts, WORDS, FITTING, sides, threads=n).vectors for n in (1, 1, 3))
    assert one.tobytes() == again.tobytes() == three.tobytes()
    assert not np.allclose(one, train(counts, WORDS, replace(FITTING, seed=2), sides).vectors, atol=0.01)


@BOTH
@pytest.mark.parametrize("blocks", [3, 7, 12])  # an epoch has three
def test_a_run_that_was_stopped_ends_as_one_that_was_not(counts, sides, blocks, tmp_path, monkeypatch, capsys):
    class Stopping(CheckpointFile):
        def save(self, format, arrays, details):
            super().save(format, arrays, details)
            if details["blocks_done"] == blocks:
                raise KeyboardInterrupt

    monkeypatch.setattr(trainer, "RECORDS_AT_ONCE", 4000)
    whole, path = train(counts, WORDS, FITTING, sides), tmp_path / "checkpoint"
    with pytest.raises(KeyboardInterrupt):
        train(counts, WORDS, FITTING, sides, checkpoint=Stopping(path, "this", 0))
    assert CheckpointFile(path, "another", 0).load(trainer.CHECKPOINT) is None
    resumed = train(counts, WORDS, FITTING, sides, checkpoint=CheckpointFile(path, "this", 60))
    assert "resuming in epoch" in capsys.readouterr().err
    assert (resumed.vectors.tobytes(), resumed.losses) == (whole.vectors.tobytes(), whole.losses)


@BOTH
def test_training_gives_what_its_version_gave(counts, sides):
    recorded = RECORDED[TrainGloVe.VERSION]["GloVe" if sides is None else "GN-GloVe"]
    np.testing.assert_allclose(train(counts, WORDS, FITTING, sides).vectors[0, :3], recorded, atol=2e-4)
    other = train(counts, WORDS, replace(FITTING, learning_rate=0.052), sides)
    assert not np.allclose(other.vectors[0, :3], recorded, atol=2e-4)


def test_a_checkpoint_of_version_1_is_resumed(counts, capsys):
    """The file holds GloVe's state after its first epoch."""
    checkpoint = CheckpointFile(ROOT / "tests/formats/glove-checkpoint-1.safetensors", "planted", np.inf)
    vectors = train(counts, WORDS, FITTING, checkpoint=checkpoint).vectors
    assert "resuming in epoch 1" in capsys.readouterr().err
    np.testing.assert_allclose(vectors[0, :3], RECORDED[1]["GloVe"], atol=2e-4)


@BOTH
def test_divergence_is_an_error(counts, sides):
    with pytest.raises(dl.InputError, match="diverged in epoch 1: lower the `learning_rate`"):
        train(counts, WORDS, replace(FITTING, learning_rate=1e30), sides)


def test_missing_seed_words_mark_no_other_word_and_half_must_be_there():
    words = ["the", "she", "he"]
    assert sides_of(words, ["he", "king"], ["she", "she"]).tolist() == [0, -1, 1]
    with pytest.raises(dl.InputError, match=r"lacks 2 of the 3 seed words in the list gn-b.*: queen, aunt"):
        sides_of(words, ["he"], ["she", "queen", "aunt"])
    with pytest.raises(dl.InputError, match="gn-a is empty"):
        sides_of(words, [], ["she"])
    with pytest.raises(dl.InputError, match="both hold he"):
        sides_of(words, ["he"], ["he", "she"])
