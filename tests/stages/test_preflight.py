"""What is refused and said before a run."""

import gzip
import pickle
import shutil
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from debiaslab import InputError
from debiaslab.stages.nli import Train
from debiaslab.stages.plan import Plan
from debiaslab.stages.running import forecast as forecasting
from debiaslab.stages.running import preflight, timing
from debiaslab.stages.running.preflight import run_device
from loopback import serve
from small import make, plan_of, small_study

ONE_CELL = {"tables": ["oscar-1"], "only_rows": ["baseline"], "only_columns": ["weat1"]}


@pytest.fixture(autouse=True)
def free(tmp_path, monkeypatch):
    """An empty folder, on a disk whose free bytes a test can set."""
    disk = SimpleNamespace(free=10**12)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: disk)
    monkeypatch.setattr(preflight, "has_card", lambda: False)
    monkeypatch.setattr(preflight, "run_device", lambda wanted: "cpu")
    monkeypatch.setattr("debiaslab.io.addresses.try_to_load_from_cache", lambda **file: None)
    return disk


@pytest.fixture
def timed(monkeypatch):
    """Every network trains on 1,000 tokens a second, and reads at once. The list has what was to be timed."""
    asked = []

    def in_child(function, loads, device):
        asked.extend(loads)
        return {load.family.NAME: timing.Work(1000, 1e30, 1e30) for load in loads}

    monkeypatch.setattr(preflight, "in_child", in_child)
    return asked


def jobs_of(plan):
    return [(plan, job) for path, job in plan.jobs.items() if path == job.output]


def forecast(plan, cores=8):
    return "\n".join(forecasting.forecast(jobs_of(plan), cores))


def test_the_paper_study_is_forecast_before_anything_has_arrived(timed):
    text = forecast(Plan("paper", offline=True))
    for part in ("GB (6 of unknown size)", "1,000.0 GB free", "30 attention, 8 roberta", "Device: cpu"):
        assert part in text
    assert "days for all of this run.\nSmaller" in text
    assert text.count("\n") < 10
    assert {load.dim for load in timed} == {0, 300}
    assert 549_367 * 100 * 25 in {load.tokens.training for load in timed}


@pytest.mark.parametrize(("cores", "threads", "hours"), [(1, 1, 35), (2, 1, 21), (4, 2, 21), (8, 1, 6.9)])
def test_the_time_is_that_of_the_models_dealt_to_the_cores(timed, monkeypatch, cores, threads, hours):
    """Five trainings of 25 million tokens, which is 6.9 hours each."""
    monkeypatch.setattr("os.cpu_count", lambda: 8)
    attention = {"seeds": 5, "epochs": 10, "max_train_pairs": 100_000, "threads": threads}
    plan = plan_of({"tables": ["oscar-2"], "only_rows": ["glove-baseline"], "attention": attention})
    text = forecast(plan, cores)
    assert f" 6.9 hours for the papers' own tables (the target `papers`), and {hours} hours for all" in text
    assert ("study=laptop" in text) == (hours > 24)


def test_the_dev_set_of_every_epoch_is_timed_apart_from_the_probes(monkeypatch):
    """Its small batches are far slower. Ten epochs and the last scoring read 9,842 pairs each, and the test 9,824."""
    monkeypatch.setattr(preflight, "in_child", lambda *_: {"attention": timing.Work(1e30, 100, 1e30)})
    plan = plan_of({"tables": ["oscar-2"], "only_rows": ["glove-baseline"], "attention": {"seeds": 1, "epochs": 10}})
    assert f"and {(11 * 9842 + 9824) * 25 / 100 / 3600:.1f} hours for all" in forecast(plan)


def test_little_to_train_or_a_cluster_is_not_timed(timed):
    assert "8 roberta" in forecast(Plan("toy"))
    assert "Models to train" in forecast(plan_of(small_study(".")))
    assert "Device" not in forecast(Plan("paper", device="cuda"), cores=None)
    assert not timed


def test_both_families_are_really_timed_at_the_size_of_the_users_files(monkeypatch):
    monkeypatch.setattr(timing, "LEAST_SECONDS", 0.001)
    monkeypatch.setattr("torch.set_num_threads", lambda count: None)
    plan = plan_of(small_study("."))
    loads = [timing.load_of(plan, job, 1) for _, job in jobs_of(plan) if isinstance(job, Train)]
    pairs, vector = (
        Path("data/train.jsonl").read_text().splitlines(),
        Path("data/vectors.txt").read_text().split("\n")[1],
    )
    assert {(load.pairs, load.dim) for load in loads} == {(len(pairs), 0), (len(pairs), vector.count(" "))}
    speeds = timing.speeds(loads, "cpu")
    assert speeds.keys() == {"attention", "roberta"}
    assert all(0 < rate < 1e9 for speed in speeds.values() for rate in speed)


def test_a_model_in_the_cache_is_left_out():
    def plan_with(epochs):
        study = small_study(".", tables=["oscar-2"], only_rows=["glove-baseline"], only_columns=["dev"])
        plan = plan_of(study | {"attention": study["attention"] | {"epochs": epochs}})
        return plan, [(plan, job) for _, job in jobs_of(plan) if isinstance(job, Train)]

    plan, trainings = plan_with(1)
    make(plan, [job.output for _, job in trainings])
    assert "Models to train: 1 attention." in forecasting.forecast(plan_with(2)[1], 1)
    trainings = plan_with(1)[1]
    assert not preflight.uncached(trainings)
    assert pickle.dumps(trainings[0][1])
    assert "Trained before: 1 of these" in forecast(plan)


def test_a_named_device_is_really_asked_for():
    with pytest.raises(InputError, match=r"^device is cuda:99, but torch cannot use it"):
        run_device("cuda:99")


def test_torch_is_asked_for_a_card_whatever_files_there_are_but_only_for_a_model(monkeypatch):
    asked = []
    monkeypatch.setattr(preflight, "run_device", run_device.__wrapped__)
    monkeypatch.setattr(preflight, "in_child", lambda function, wanted: asked.append(wanted) or "cuda")
    forecast(plan_of(small_study(".", **ONE_CELL)))
    assert not asked
    assert "Device: cuda" in forecast(plan_of(small_study(".")))


def test_a_card_is_timed_as_a_training_claims_it_but_without_waiting(monkeypatch):
    claim = Mock(return_value=nullcontext("cuda:1"))
    monkeypatch.setattr("debiaslab.nli.device.claimed_device", claim)
    monkeypatch.setattr(timing, "_speed", lambda load, device: device)
    assert timing.speeds([timing.Load("", SimpleNamespace(NAME="a"), 1, timing.Work())], "cuda") == {"a": "cuda:1"}
    claim.assert_called_once_with("cuda", waits=False)


def test_a_card_that_torch_cannot_use_is_warned_of(monkeypatch):
    monkeypatch.setattr(preflight, "has_card", lambda: True)
    monkeypatch.setattr(preflight, "in_child", lambda function: "driver too old")
    assert "has a GPU, but torch cannot use it: driver too old" in forecast(Plan("toy"))
    assert "warning" not in forecast(Plan("toy", device="cpu"))


def test_each_download_is_asked_for_and_its_size_counts(free, tmp_path):
    def checked(*names, **keys):
        sources = {"mine.txt": {"urls": [server.url(name) for name in names]}}
        plan = plan_of(ONE_CELL | {"sources": sources, "embeddings": {"glove": "mine.txt"}} | keys)
        return preflight.check_run([x for x in jobs_of(plan) if "/downloads/" in x[1].output], uses_conda=False)

    with serve({"vectors": b"0" * 5_000_000}) as server:
        assert checked("gone", "vectors") == []
        assert "no address answers for resources/downloads/other-" in checked("gone")[0]
        free.free = 4_000_000
        with pytest.raises(InputError, match=r"needs at least 5 MB, but .* has 4 MB free"):
            checked("vectors")
        (tmp_path / "mine.txt").write_text("he 1 2")
        assert checked("gone", mirror=".") == []
    assert not server.requests


@pytest.mark.parametrize(("name", "pack", "times"), [("a.txt", bytes, 1), ("a.txt.gz", gzip.compress, 1000)])
@pytest.mark.parametrize("text", ["text", "text/{}"])
def test_the_disk_must_hold_the_counting_of_a_text(free, text, name, pack, times):
    Path("text").mkdir()
    Path("text", name).write_bytes(pack(b"word " * 1000 * times))
    plan = plan_of(ONE_CELL | {"embeddings": {"glove": {"train": {"text": text.format(name)}}}})
    assert preflight.check_run(jobs_of(plan), uses_conda=False) == []
    free.free = 30 * 1000
    with pytest.raises(InputError, match="needs at least"):
        preflight.check_run(jobs_of(plan), uses_conda=False)


def test_a_missing_allennlp_and_a_full_disk_are_refused(free):
    coref = plan_of({"coref": {"corpus": "."}})
    with pytest.raises(InputError, match="make allennlp"):
        preflight.check_run([(coref, coref.jobs["results/mine/coref/hard.json"])], uses_conda=False)
    free.free = 10**9
    with pytest.raises(InputError, match=r"has 1\.0 GB free"):
        preflight.check_run(jobs_of(Plan("paper", offline=True)), uses_conda=False)


@pytest.mark.parametrize("name", ["multinli_1.0.zip", "FacebookAI/roberta-base/tokenizer.json"])
def test_a_file_put_in_place_by_hand_must_have_its_known_checksum(name):
    path = Path("resources/downloads", name)
    path.parent.mkdir(parents=True)
    path.write_text("other data")
    jobs = [(plan, job) for plan, job in jobs_of(Plan("paper", offline=True)) if job.output != str(path)]
    with pytest.raises(InputError, match=f"is not {name}: its SHA-256 is"):
        preflight.check_run(jobs, uses_conda=False)
