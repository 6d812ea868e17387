"""Run `intrinsic` on generated vectors of GloVe 840B's size, and on a tenth of them. Needs Linux and 8 GB of disk."""

import argparse
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
import yaml
from data import DIMENSIONS, StudyData, widened
from timing import timed_peer

import debiaslab as dl
from debiaslab.io.atomic import atomic
from debiaslab.stages.plan import Plan

ROWS, WIKIPEDIA_ROWS, CHUNK = 2_196_017, 322_636, 100_000
ODD_TOKENS = [". . .", "at name@domain.com", "to\u00a0name@domain.com", "\x85", '"', "nan", "1e5", "naïve", "日本語"]


def write_zip(source: dl.Embedding, rows: int, path: Path) -> None:
    """The source's words, then invented ones near them. Noise gives the matrix full rank."""
    rng = np.random.default_rng(0)
    odd = [token for token in ODD_TOKENS if token not in source]
    words = [*source.words[:rows], *(f"Word{row}" for row in range(len(source), rows))]
    for number, token in enumerate(odd):
        words[rows // 2 + number * (rows // 2 // len(odd))] = token
    chunk = path.with_name("chunk.txt")
    with (
        atomic(path) as partial,
        zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("vectors.txt", "w", force_zip64=True) as member,
    ):
        for start in range(0, rows, CHUNK):
            numbers = np.arange(start, min(start + CHUNK, rows))
            noise = 0.05 * rng.standard_normal((len(numbers), DIMENSIONS), dtype=np.float32)
            vectors = widened(source.take(numbers % len(source))) + noise
            dl.save(dl.Embedding(words[start : start + CHUNK], vectors.round(5)), chunk)
            member.write(chunk.read_bytes())
    chunk.unlink()


def run_intrinsic(folder: Path, name: str, study: dict[str, object]) -> float:
    """Print the wall time, and the job that held the most memory that no file backs."""
    (folder / f"{name}.yaml").write_text(yaml.safe_dump({"extends": "laptop"} | study))
    command = [sys.executable, "-m", "debiaslab", "run", "--study", f"{name}.yaml", "intrinsic", "--cores", "2"]
    peaks: Counter[str] = Counter()
    started = time.perf_counter()
    with (folder / "log").open("w") as log:
        process = psutil.Popen(command, cwd=folder, stdout=log, stderr=subprocess.STDOUT)
        while process.poll() is None:
            with suppress(psutil.Error, OSError):
                for child in process.children(recursive=True):
                    held = re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{child.pid}/status").read_text())
                    log_path = Path(f"/proc/{child.pid}/fd/1").readlink()  # a worker prints to its job's log
                    if held and log_path.suffix == ".log":
                        job = str(log_path).rpartition("/logs/")[2].removesuffix(".log")
                        peaks[job] = max(peaks[job], 1024 * int(held[1]))
            time.sleep(0.2)
    if process.returncode:
        sys.exit((folder / "log").read_text()[-5000:])
    seconds, (job, peak) = time.perf_counter() - started, peaks.most_common(1)[0]
    print(f"{name}: {seconds:,.0f} s; at most {peak / 1e9:.2f} GB, for {job}", flush=True)
    return seconds


def rehearse(data: StudyData, folder: Path) -> None:
    for name, rows in {"tenth": ROWS // 10, "full": ROWS, "wikipedia": WIKIPEDIA_ROWS}.items():
        if not (path := folder / f"{name}.zip").exists():
            write_zip(data.original, rows, path)
    mirror = {"mirror": str(Path(data.plan.study.mirror).resolve())} if data.plan.study.mirror else {}
    # As in `paper`, only OSCaR's tables use the large embedding. They go first, so that their growth can be seen.
    oscar = {"tables": [name for name, table in Plan("laptop").tables.items() if "oscar" in table.parts]}
    studies = {name: mirror | {"embeddings": {"glove": f"{name}.zip"}} for name in ("tenth", "full")}
    tenth, full = (run_intrinsic(folder, name, study | oscar) for name, study in studies.items())
    print("Now the rest of `intrinsic`: the Double-Hard tables, on an embedding of the Wikipedia GloVe's size.")
    rest = run_intrinsic(folder, "full", mirror | {"embeddings": {"glove": "full.zip", "wikipedia": "wikipedia.zip"}})
    print(f"Ten times the rows took {full / tenth:.1f} times as long. All of `intrinsic` took {full + rest:,.0f} s.")
    for part in (*folder.glob("*.zip"), *folder.glob("resources/vectors/*.store"), folder / "results"):
        size = sum(path.stat().st_size for path in (part, *part.rglob("*")))
        print(f"{part.relative_to(folder)}: {size / 1e9:.2f} GB")

    # gensim cannot read words with spaces.
    with zipfile.ZipFile(folder / "tenth.zip") as archive, (text := folder / "tenth.txt").open("wb") as file:
        file.writelines(line for line in archive.open("vectors.txt") if line.count(b" ") == DIMENSIONS)
    seconds, _ = timed_peer("gensim_parse", 1, folder, text=text)
    print(f"gensim loads the tenth, already unzipped, in {seconds:,.0f} s: about {10 * seconds:,.0f} s for all.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", help="whose vectors to widen and repeat")
    parser.add_argument(
        "--folder", type=Path, help="where to work; generated zips in it are used again (default: temporary)"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        rehearse(StudyData(options.study), options.folder or Path(temporary))
