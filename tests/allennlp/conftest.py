import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
WORKERS = ROOT / "workflow" / "debiaslab" / "allennlp_worker"
PYTHON = ROOT / ".venv-allennlp" / "bin" / "python"

# Python loads this at start-up. It exits at once, because a library might catch an exception and carry on.
NO_NETWORK = """
import os, sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        print("tried to use the network:", arguments, file=sys.stderr, flush=True)
        os._exit(1)

sys.addaudithook(refuse)
"""


@pytest.fixture(scope="session")
def allennlp(tmp_path_factory):
    """Run the AllenNLP environment's Python in the workers' folder, with an empty home and no network."""
    if not PYTHON.exists():
        pytest.fail("the AllenNLP environment is missing; run `make allennlp`")
    home = tmp_path_factory.mktemp("home")
    (home / "sitecustomize.py").write_text(NO_NETWORK)
    environment = os.environ | {"HOME": str(home), "PYTHONPATH": str(home), "OMP_NUM_THREADS": "1"}

    def run(*arguments, status=0):
        done = subprocess.run([PYTHON, *arguments], cwd=WORKERS, env=environment, capture_output=True, text=True)
        assert done.returncode == status, done.stderr[-3000:]
        return done

    return run
