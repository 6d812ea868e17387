"""Where a model runs, with stand-ins for the cards."""

import warnings
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
import torch

from debiaslab import InputError
from debiaslab.nli import device


class Waited(Exception):
    pass


@pytest.fixture
def faults(monkeypatch):
    """By card, of two: the error that computing on it gives."""
    faults = {"cuda:2": "CUDA error: invalid device ordinal"}

    def ones(*size, device):
        if device in faults:
            raise RuntimeError(faults[device])
        return torch.tensor(1.0)

    monkeypatch.setattr(torch.backends.cuda, "is_built", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    monkeypatch.setattr(torch, "ones", ones)
    return faults


@pytest.fixture
def claim(faults, monkeypatch, tmp_path):
    """Gives the number of the card that a further job gets, of two."""

    def wait(seconds):
        raise Waited

    monkeypatch.setattr(device.tempfile, "gettempdir", lambda: str(tmp_path))
    monkeypatch.setattr(device, "time", SimpleNamespace(sleep=wait))
    monkeypatch.setattr(device.os, "environ", {})
    monkeypatch.setattr(torch.backends.cudnn, "allow_tf32", True)
    monkeypatch.setattr(torch.cuda, "set_device", lambda index: None)
    monkeypatch.setattr(torch.cuda, "get_device_properties", lambda index: SimpleNamespace(uuid=index))
    with ExitStack() as jobs:
        yield lambda *wanted, **options: jobs.enter_context(device.claimed_device(*wanted, **options)).index


def test_large_jobs_claim_a_card_each_and_free_it(claim):
    with device.claimed_device() as first:
        assert (first.index, claim()) == (0, 1)
        with pytest.raises(Waited):
            claim(shared=True)
        with pytest.raises(InputError, match="other jobs are using cuda"):
            claim(waits=False)
    assert claim() == 0


def test_small_jobs_spread_over_the_cards_and_share_them(claim):
    assert [claim(shared=True) for _ in range(2)] == [0, 1]
    with pytest.raises(Waited):
        claim()
    assert [claim(shared=True) for _ in range(6)] == [0, 1] * 3
    with pytest.raises(Waited):
        claim(shared=True)


def test_the_cpu_can_be_chosen_beside_a_card(claim):
    assert claim("cpu") is None


@pytest.mark.parametrize("fault", ["CUDA error: out of memory", "CUDA-capable device(s) is/are busy or unavailable"])
def test_a_full_or_busy_card_is_passed_over_or_waited_for_aloud(claim, faults, fault, capsys):
    faults["cuda:0"] = fault
    assert claim(shared=True) == 1
    assert not capsys.readouterr().err
    faults["cuda:1"] = fault
    assert device.chosen_device() == "cuda"
    with pytest.raises(Waited):
        claim(shared=True)
    assert "Waiting for cuda" in capsys.readouterr().err


def test_a_named_device_is_honoured_or_refused(claim, monkeypatch):
    assert claim("cuda:1") == 1
    with pytest.raises(Waited):
        claim("cuda:1")
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: False)
    for name, cause in {"cuda:2": "invalid device ordinal", "mps": "no Apple GPU", "gpu": "unknown device"}.items():
        with pytest.raises(InputError, match=cause):
            claim(name)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)
    with device.claimed_device("mps") as chosen:
        assert chosen.type == "mps"


def test_a_card_computes_in_fp32_and_repeatably(claim):
    claim("cpu")
    assert torch.backends.cudnn.allow_tf32
    claim()
    assert not torch.backends.cudnn.allow_tf32
    assert device.os.environ["CUBLAS_WORKSPACE_CONFIG"] == ":4096:8"


@pytest.mark.parametrize("warning", ["The NVIDIA driver on your system is too old", None])
def test_a_card_that_torch_lists_but_cannot_compute_on_is_not_used(monkeypatch, warning):
    def ones(*size, device):
        if warning:
            warnings.warn(warning, stacklevel=1)
        raise RuntimeError("CUDA error: no kernel image\nand advice")

    monkeypatch.setattr(torch.backends.cuda, "is_built", lambda: True)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", ones)
    with device.claimed_device() as chosen:
        assert chosen.type == "cpu"
    with pytest.raises(InputError, match=f"{warning or 'no kernel image'}$"), device.claimed_device("cuda"):
        pass
