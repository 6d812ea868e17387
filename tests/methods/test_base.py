from dataclasses import dataclass

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import debiaslab as dl

THREE = (["he"], ["she"], ["nurse"])
METHODS = [
    dl.LinearProjection(), dl.HardDebias(), dl.HardDebias(equalize_pairs=[]), dl.INLP(rounds=2), dl.OSCaR(),
    dl.OSCaRReleased(), dl.DoubleHard(component=2), dl.DropLastCoordinate(), dl.LEACE(),
    dl.GPDebias(autoencoder_epochs=1, classifier_epochs=1), dl.ISR(), dl.SPLINCE(), dl.MeanProjection(),
    dl.MeanProjection(class_size=100), dl.HalfSiblingRegression(),
    dl.HardDebias(groups=THREE, equalize_pairs=[["he", "she", "nurse"]]),
    dl.INLP(groups=THREE, rounds=2), dl.LEACE(groups=THREE),
]  # fmt: skip


@dataclass
class Scale(dl.Method):
    factor: float = 2

    def learn(self, embedding):
        self.notes_ = {"seen": len(embedding)}

    def apply(self, words, vectors):
        return vectors * self.factor


@pytest.mark.parametrize("method", METHODS, ids=lambda method: type(method).__name__)
def test_a_fitted_method_survives_saving_maps_rows_alone_and_gives_no_nan(toy, method, tmp_path):
    embedding = dl.Embedding([*toy.words, "nothing"], np.vstack([toy.vectors, np.zeros(toy.dim)]))
    whole = method.fit_transform(embedding)
    dl.save_method(method, tmp_path / "method")
    again = dl.load_method(tmp_path / "method").transform(embedding)
    assert_array_equal(again.vectors, whole.vectors)
    assert np.isfinite(whole.vectors).all()
    for word in ("nurse", "he", "king"):
        assert_allclose(again[word], whole.vectors[embedding.index[word]], atol=1e-5)


@pytest.mark.parametrize(
    ("method", "change"), [(dl.OSCaR(), {"component": 2}), (dl.LEACE(), {"class_size": 20}), (Scale(), {"factor": 3})]
)
def test_a_later_fit_or_setting_leaves_an_earlier_result_alone(toy, method, change):
    first = method.fit_transform(toy)
    before = first["nurse"]
    second = method.set_params(**change).fit_transform(toy)
    assert_array_equal(first["nurse"], before)
    assert not np.allclose(second["nurse"], before)


def test_an_outside_class_is_loaded_only_when_it_is_passed(toy, tmp_path):
    dl.save_method(Scale(3).fit(toy), tmp_path / "method")
    with pytest.raises(dl.InputError, match="pass that class"):
        dl.load_method(tmp_path / "method")
    loaded = dl.load_method(tmp_path / "method", Scale)
    assert (loaded.factor, loaded.notes_) == (3, {"seen": len(toy)})


def test_every_changed_byte_of_a_saved_method_is_noticed_or_harmless(toy, tmp_path):
    path, method = tmp_path / "method", dl.LinearProjection().fit(toy)
    dl.save_method(method, path)
    content, refused = path.read_bytes(), 0
    for place in range(0, len(content), 3):
        path.write_bytes(content[:place] + bytes([content[place] ^ 4]) + content[place + 1 :])
        try:
            assert_array_equal(dl.load_method(path).direction_, method.direction_)
        except dl.InputError:
            refused += 1
    assert refused > 0.95 * len(content) / 3


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda e: dl.LinearProjection(groups=(["he"], ["xe"])).fit(e), "needed for a direction: xe"),
        (lambda e: dl.LinearProjection(groups=(["he"], ["he"])).fit(e), "no direction"),
        (lambda e: dl.OSCaR(concept="nurse").fit(e), "concept"),
        (lambda e: dl.INLP(rounds=0).fit(e), "rounds"),
        (lambda e: dl.DoubleHard(component=0).fit(e), "component"),
        (lambda e: dl.DoubleHard(component=65).fit(e), "no component 65"),
        (lambda e: dl.OSCaR().transform(e), "not fitted"),
        (lambda e: dl.OSCaR().fit(e.vectors), "expected an Embedding"),
        (lambda e: dl.OSCaR().fit(e).transform(dl.Embedding(["a"], [[1, 2]])), "64 dimensions, not 2"),
    ],
)
def test_misuse_gets_a_clear_error(toy, call, message):
    with pytest.raises(dl.InputError, match=message):
        call(toy)
