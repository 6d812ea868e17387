import gzip
import hashlib
import io
import os
import random
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from debiaslab.errors import InputError
from debiaslab.io import transfer
from debiaslab.io.download import obtain
from loopback import serve

BODY = random.Random(0).randbytes(400_000)
SHA256 = hashlib.sha256(BODY).hexdigest()


def fetch(*arguments, **options):
    return obtain(*arguments, **options).sha256


@pytest.fixture
def waits(monkeypatch):
    """The seconds that urllib3 would have slept."""
    seconds = []
    monkeypatch.setattr("urllib3.util.retry.time", SimpleNamespace(sleep=seconds.append, time=time.time))
    return seconds


@pytest.fixture
def out(tmp_path, monkeypatch, waits):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return tmp_path / "resources" / "data"


def files_beside(out):
    return [path for path in out.parent.iterdir() if path.suffix != ".lock"]


def holds_only(out, body=BODY):
    return files_beside(out) == [out] and out.read_bytes() == body


@pytest.mark.parametrize(("fault", "attempts"), [(404, 1), (500, 6), ("stall", 2), ("page", 1)])
def test_a_failing_address_gets_bounded_retries_and_then_the_next_is_tried(out, monkeypatch, fault, attempts):
    if fault == "stall":
        monkeypatch.setattr(transfer, "TIMEOUT_SECONDS", 0.5)
    with serve({"a": BODY, "b": BODY}, {"a": [fault] * 9}) as server:
        assert fetch("data", out, urls=[server.url("a"), server.url("b")], sha256=SHA256) == SHA256
    assert [path for path, _ in server.requests] == ["a"] * attempts + ["b"]
    assert holds_only(out)


@pytest.mark.parametrize(("faults", "expected"), [(["busy"] * 4, [7] * 4), ([503] * 5, [4, 8, 16, 32])])
def test_a_busy_server_is_waited_for(out, waits, faults, expected):
    with serve({"a": BODY}, {"a": faults}) as server:
        fetch("data", out, urls=[server.url("a")], sha256=SHA256)
    assert waits == expected
    assert holds_only(out)


def test_a_hub_file_comes_through_the_users_endpoint_token_and_cache(out, tmp_path):
    place = f"datasets/owner/set/resolve/{'a' * 40}/folder/data"
    script = f"""
import pathlib, sys
from debiaslab.io.download import obtain
def get(name, **options):
    obtain("data", name, urls=["https://huggingface.co/{place}"], sha256="{SHA256}", **options)
get("first")
get("offline", offline=True)
next(pathlib.Path("home").rglob("snapshots/*/folder/data")).write_bytes(b"damaged")
get("mended")
"""
    with serve({place: BODY}) as server:
        environment = os.environ | server.as_hub(tmp_path / "home")
        subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)
    assert [request for request in server.requests if "resolve" in request[0]] == [(place, 0)] * 2
    assert server.tokens == {"Bearer of-the-test"}
    assert all((tmp_path / name).read_bytes() == BODY for name in ("first", "offline", "mended"))


@pytest.mark.parametrize("sha256", [SHA256, None])
def test_a_cut_transfer_resumes(out, sha256):
    with serve({"a": BODY}, {"a": ["cut", 503, "cut"]}) as server:
        assert fetch("data", out, urls=[server.url("a")], sha256=sha256) == SHA256
    starts = [start for _, start in server.requests]
    assert 0 == starts[0] < starts[1] == starts[2] < starts[3]
    assert holds_only(out)


@pytest.mark.parametrize("faults", [["cut", "no-range"], ["no-version"]])
def test_a_transfer_that_cannot_resume_safely_starts_again(out, faults):
    with serve({"a": BODY}, {"a": faults}) as server:
        fetch("data", out, urls=[server.url("a")])
    assert holds_only(out)


def interrupt(server, out, sha256):
    server.faults["a"] = ["cut", 404]
    with pytest.raises(InputError, match="HTTP 404"):
        fetch("data", out, urls=[server.url("a")], sha256=sha256)
    assert not out.exists()


def test_the_next_run_resumes(out):
    with serve({"a": BODY}) as server:
        interrupt(server, out, SHA256)
        fetch("data", out, urls=[server.url("a")], sha256=SHA256)
    assert server.requests[-1][1] > 0
    assert holds_only(out)


def test_a_file_that_changed_between_runs_is_not_spliced(out):
    with serve({"a": BODY[::-1]}) as server:
        interrupt(server, out, None)
        server.files["a"] = BODY
        fetch("data", out, urls=[server.url("a")])
    assert holds_only(out)


@pytest.mark.parametrize("kept", [b"damaged", BODY + b"surplus"], ids=["damaged", "too long"])
def test_a_bad_part_from_an_earlier_run_is_dropped(out, kept):
    with serve({"a": BODY}) as server:
        interrupt(server, out, SHA256)
        next(out.parent.glob("*.download")).write_bytes(kept)
        fetch("data", out, urls=[server.url("a")], sha256=SHA256)
    assert holds_only(out)


def zipped():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("a", BODY)
    return buffer.getvalue()


UNSOUND = {
    "error page": ("a", BODY, "page", None, "HTML page"),
    "wrong checksum": ("a", BODY[1:], None, SHA256, "wrong checksum"),
    "empty": ("a", b"", None, None, "is empty"),
    "cut zip": ("a.zip", zipped(), "no-length", None, "cut"),
    "cut gzip": ("a.gz", gzip.compress(BODY), "no-length", None, "cut"),
    "cut Parquet": ("a.parquet", b"PAR1" + BODY + b"PAR1", "no-length", None, "cut"),
    "text for a zip": ("a.zip", b"Too many requests", None, None, "not the kind of file"),
}


@pytest.mark.parametrize(("name", "body", "fault", "sha256", "cause"), UNSOUND.values(), ids=UNSOUND)
def test_an_unsound_file_is_never_cached(out, name, body, fault, sha256, cause):
    with serve({name: body}, {name: [fault]}) as server, pytest.raises(InputError, match=cause):
        fetch(name, out, urls=[server.url(name)], sha256=sha256)
    assert not files_beside(out)


def test_an_address_may_waive_the_checksum(out):
    with serve({"b": zipped()}) as server:
        urls = [server.url("a"), {"url": server.url("b"), "sha256": None}]
        assert fetch("a.zip", out, urls=urls, sha256=SHA256) == hashlib.sha256(out.read_bytes()).hexdigest() != SHA256


@pytest.mark.parametrize("offline", [True, False])
def test_failure_says_what_to_do_and_a_copy_by_hand_is_taken(out, offline):
    with serve({}) as server:
        with pytest.raises(InputError) as raised:
            fetch("glove.zip", out, urls=[server.url("a")], sha256=SHA256, offline=offline)
        assert all(part in str(raised.value) for part in ("glove.zip", str(out), server.url("a"), "--config study=toy"))
        out.write_bytes(BODY)
        assert fetch("glove.zip", out, urls=[server.url("a")], sha256=SHA256, offline=offline) == SHA256
    assert len(server.requests) == (0 if offline else 1)


def test_the_mirror_comes_first_and_is_verified(out, write, tmp_path):
    with serve({"a": BODY}) as server:
        options = {"urls": [server.url("a")], "sha256": SHA256, "mirror": tmp_path / "mirror"}
        write(BODY, "mirror/lists/data")
        fetch("lists/data", out, **options)
        assert holds_only(out) and not server.requests
        out.unlink()
        write(BODY[1:], "mirror/lists/data")
        with pytest.warns(UserWarning, match="wrong checksum"):
            fetch("lists/data", out, **options)
    assert holds_only(out)


def test_too_little_disk_stops_before_any_request(out):
    with serve({"a": BODY}) as server, pytest.raises(InputError, match="MB free"):
        fetch("data", out, urls=[server.url("a")], size=10**18)
    assert not server.requests


def test_simultaneous_fetches_download_once(out):
    with serve({"a": BODY}) as server, ThreadPoolExecutor(4) as pool:
        digests = set(pool.map(lambda _: fetch("data", out, urls=[server.url("a")], sha256=SHA256), range(4)))
    assert (digests, len(server.requests)) == ({SHA256}, 1)
    assert holds_only(out)
