"""What is refused and said before a run."""

import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from debiaslab import InputError
from debiaslab.stages.plan import Plan
from debiaslab.stages.running import preflight
from small import plan_of


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10**12))


def jobs_of(plan):
    return [(plan, job) for path, job in plan.jobs.items() if path == job.output]


@pytest.fixture
def said(monkeypatch):
    def forecast(plan, card, problem, cores=8):
        monkeypatch.setattr(preflight, "has_card", lambda: card)
        monkeypatch.setattr(preflight, "gpu_problem", lambda: problem)
        return "\n".join(preflight.forecast(jobs_of(plan), cores))

    return forecast


def test_the_paper_study_says_what_it_downloads_and_trains(said):
    text = said(Plan("paper"), True, None)
    assert "MB in all, and 6 of unknown size" in text
    assert "27 attention, 7 roberta" in text
    assert "days on one GPU" in text
    assert "warning" not in text


@pytest.mark.parametrize(("card", "cause"), [(True, "torch cannot use it (driver too old)"), (False, "has no GPU")])
def test_long_training_without_a_usable_gpu_is_warned_of(said, card, cause):
    text = said(Plan("paper"), card, "driver too old")
    assert all(part in text for part in (cause, "days on 8 CPU cores", "study=laptop"))


def test_the_device_setting(said):
    with pytest.raises(InputError, match=r"device is cuda, .*driver too old"):
        said(Plan("toy", device="cuda"), True, "driver too old")
    assert "on 8 CPU cores" in said(Plan("paper", device="cpu"), True, None)
    assert "warning" not in said(Plan("paper", device="cuda"), False, "a login node has none", cores=None)
    assert "warning" not in said(Plan("toy"), False, "no CUDA")


def test_torch_is_really_asked():
    from debiaslab.nli.device import gpu_problem

    assert preflight.gpu_problem() == gpu_problem()


def test_a_missing_allennlp_and_a_full_disk_are_refused(monkeypatch):
    coref = plan_of({"coref": {"corpus": "."}})
    with pytest.raises(InputError, match="make allennlp"):
        preflight.check_run([(coref, coref.jobs["results/mine/coref/hard.json"])], uses_conda=False)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10**9))
    with pytest.raises(InputError, match=r"has 1\.0 GB free"):
        preflight.check_run(jobs_of(Plan("paper")), uses_conda=False)


@pytest.mark.parametrize("name", ["multinli_1.0.zip", "FacebookAI/roberta-base/tokenizer.json"])
def test_a_file_put_in_place_by_hand_must_have_its_known_checksum(name):
    path = Path("resources/downloads", name)
    path.parent.mkdir(parents=True)
    path.write_text("other data")
    jobs = [(plan, job) for plan, job in jobs_of(Plan("paper")) if job.output != str(path)]
    with pytest.raises(InputError, match=f"is not {name}: its SHA-256 is"):
        preflight.check_run(jobs, uses_conda=False)
