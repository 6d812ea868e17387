import os

# The tests run side by side, where threads of BLAS and torch would only wait for each other.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# No test asks the real hub. One that needs a hub serves its own.
os.environ["HF_HUB_OFFLINE"] = "1"

import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import debiaslab as dl
from debiaslab.toy.planted import toy_words

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

collect_ignore_glob = ["formats/write_*.py"]  # they run with earlier releases

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def shared_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the real data in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def reference(shared_data):
    return json.loads((shared_data / "reference-values.json").read_text())


@pytest.fixture(scope="session")
def glove_6b(shared_data):
    """The real GloVe 6B 50d, which the shared data's own script writes."""
    path = ROOT / "resources" / "glove.6B.50d.txt"
    if not path.is_file():
        subprocess.run([sys.executable, shared_data.parent / "tools" / "glove6b.py", path], check=True)
    return dl.load(path)


@pytest.fixture(scope="session")
def KeyedVectors():
    return pytest.importorskip("gensim.models").KeyedVectors


@pytest.fixture(scope="session")
def toy():
    return toy_words().embedding
