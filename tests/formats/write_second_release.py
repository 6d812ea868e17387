"""How second-release/ was written: run this in a copy of version-1/, with debiaslab at commit 13d23e5.

The coreference scores are those of version-1/, which that release takes into its cache. So no AllenNLP is needed.
"""

import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import yaml

from debiaslab.glove import training
from debiaslab.nli import checkpoint
from debiaslab.stages.plan import Plan


def stop_after_two_saves(cls):
    save, saved = cls.save_if_due, []

    def save_and_stop(*arguments):
        saved.append(save(*arguments))
        if len(saved) == 2:
            raise KeyboardInterrupt

    cls.save_if_due = save_and_stop


def write_studies():
    words = [line.split()[0] for line in Path("data/vectors.txt").read_text().splitlines()]
    Path("data/text.txt").write_text(" ".join(np.random.default_rng(0).choice(words, 200)) + "\n")
    Path("mirror").mkdir()
    Path("mirror/careers.txt").write_text("doctor\npilot\n")
    study = yaml.safe_load(Path("old.yaml").read_text())
    study |= {"tables": ["oscar-1", "oscar-2", "coref", "double-hard-1"], "allennlp_python": "false"}
    train = {"text": "data/text.txt", "gender_neutral": True, "min_count": 1, "dimensions": 4, "epochs": 2}
    study["embeddings"]["gn"] = {"train": train}
    study["sources"]["careers.txt"] = {"urls": ["http://127.0.0.1/careers.txt"]}
    study["lists"] |= {"weat1-a": "careers.txt", "gn-a": ["he", "man"], "gn-b": ["she", "woman"]}
    Path("old.yaml").write_text(yaml.safe_dump(study, sort_keys=False))
    study["embeddings"]["gn"]["train"]["epochs"] = study["attention"]["epochs"] = 3
    study["only_rows"].remove("roberta-oscar-released")
    Path("killed.yaml").write_text(yaml.safe_dump(study | {"checkpoint_minutes": 0}, sort_keys=False))


def run(study, *targets):
    options = ["--config", "offline=true", "mirror=mirror"]
    subprocess.run([sys.executable, "-m", "debiaslab", "run", "--study", study, *targets, *options], check=True)


if __name__ == "__main__":
    for name in ("models", "predictions", "professions", "cells"):
        shutil.rmtree(f"results/old/{name}")
    write_studies()
    run("old.yaml")
    run("killed.yaml", "results/killed/tokens/glove/snli.safetensors")
    plan = Plan("killed.yaml")
    for cls, output in [
        (checkpoint.Checkpoint, "results/killed/models/glove/baseline/snli-1.safetensors"),
        (training.Checkpoint, "results/killed/trained/gn.bin"),
    ]:
        stop_after_two_saves(cls)
        with suppress(KeyboardInterrupt):
            plan.stamps.order(plan.jobs[output]).carry_out()
    for folder in (".snakemake", "logs", "methods", "mirror", "results/old/before-upgrade", "reports/old/figures"):
        shutil.rmtree(folder, ignore_errors=True)
    for path in [*Path().rglob(".in-use"), *Path().rglob("*.lock")]:
        path.unlink()
    for name in ("cells.json", "checkpoint.safetensors", "reports/old/report.html"):
        Path(name).unlink()
