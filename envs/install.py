"""Bring .venv up to date. `make` calls this; it needs only the standard library.

Usage: python3 envs/install.py [--extras dev] [--torch-index URL]
"""

import argparse
import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

SUPPORTED = [(3, 11), (3, 12), (3, 13), (3, 14)]  # those for which the pinned torch is built
VENV = Path(".venv")
PYTHON = VENV / "bin" / "python"
PINS = "envs/pins.txt"
INSTALLED = VENV / "installed"  # one line for each step that has been done
UNFINISHED = VENV / "unfinished"  # we made this folder, and have not yet seen an install through in it
IDENTITY = "import sys; print(sys.version_info[:2])"
SELDOM_IMPORTED = r"site-packages/(.*/tests/|transformers/models/(?!auto|bert/|roberta/))"  # a third of all code
SIZE = """\
Installing into .venv. On Linux, torch comes with CUDA: about 3 GB to download, and 6 GB on disk.
Without a GPU, 2 GB will do: see "Installing" in docs/reproducing.md."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--extras", default="slurm")
    parser.add_argument("--torch-index", default="")
    options = parser.parse_args()
    require_supported_system()
    if not is_usable():
        create()
    wanted = hashlib.sha256(Path("pyproject.toml").read_bytes() + Path(PINS).read_bytes()).hexdigest()
    if options.torch_index:
        # Its dependencies come with the next step, from the usual index.
        arguments = ["--no-deps", "--force-reinstall", "--index-url", options.torch_index, "torch"]
        install(f"{wanted} torch from {options.torch_index}", arguments)
    install(f"{wanted} {options.extras} {options.torch_index}", ["--editable", f".[{options.extras}]"])
    if UNFINISHED.exists():
        UNFINISHED.unlink()


def require_supported_system() -> None:
    if sys.platform == "win32":
        sys.exit("debiaslab does not run on Windows itself: use WSL.")
    if sys.version_info[:2] not in SUPPORTED:
        oldest, newest, found = ("{}.{}".format(*x) for x in (SUPPORTED[0], SUPPORTED[-1], sys.version_info))
        sys.exit(f"debiaslab needs Python {oldest} to {newest}, not {found}. Try: make demo PYTHON=python{newest}")


def is_usable() -> bool:
    """Whether .venv is whole, of this Python, and still where it was made."""
    try:
        identity = subprocess.check_output([PYTHON, "-c", IDENTITY], text=True, stderr=subprocess.DEVNULL)
        if not (VENV / "bin" / "pip").exists():  # uv leaves it out
            subprocess.check_output([PYTHON, "-m", "ensurepip", "--default-pip"], stderr=subprocess.DEVNULL)
        subprocess.check_output([VENV / "bin" / "pip", "--version"], stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        return False
    return identity.strip() == str(sys.version_info[:2]) and not UNFINISHED.exists()


def create() -> None:
    base = Path(sys.executable).resolve()  # it may be the one in .venv
    if VENV.exists():
        print("Replacing .venv, which is unfinished or of another Python.", flush=True)
        shutil.rmtree(VENV)
    VENV.mkdir()
    UNFINISHED.touch()
    run([base, "-m", "venv", VENV])


def install(step: str, arguments: list) -> None:
    done = INSTALLED.read_text(encoding="utf-8").splitlines() if INSTALLED.exists() else []
    if step in done:
        return
    if not done:
        print(SIZE, flush=True)
    run([PYTHON, "-m", "pip", "install", "--no-compile", "--constraint", PINS, *arguments])
    # pip would compile on one core. Some packages ship files for other Pythons, which fail and are never run.
    print("Compiling.", flush=True)
    options = ["-qq", "-j", "0", "-x", SELDOM_IMPORTED]
    subprocess.run([PYTHON, "-m", "compileall", *options, VENV / "lib", "workflow/debiaslab"], check=False)
    # Other pins or another torch undo the earlier steps.
    standing = [line for line in done if line.split()[:1] == step.split()[:1] and " torch from " not in step]
    INSTALLED.write_text("".join(f"{line}\n" for line in [*standing, step]), encoding="utf-8")


def run(command: list) -> None:
    if subprocess.run(command, check=False).returncode:
        sys.exit("The install failed, for the reason above. Once that is mended, repeat the command.")


if __name__ == "__main__":
    main()
