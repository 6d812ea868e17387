"""Train GloVe beside rsparse, and GN-GloVe beside its control: python benchmarks/glove.py STUDY RSCRIPT

STUDY must train `glove` and `gn` from text, as `corpus` does. RSCRIPT is that of an R with the package rsparse.
"""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from data import snakemake
from timing import timed

import debiaslab as dl
from debiaslab.embedding import unit
from debiaslab.glove.counting import RECORD
from debiaslab.glove.training import sides_of, train
from debiaslab.stages.glove import TrainGloVe
from debiaslab.stages.plan import Plan
from debiaslab.stages.references import read

REPEATS, TARGET = 3, 1.2


def speed(job: TrainGloVe, words: int, rscript: str) -> None:
    """Both read the same records in the same shuffled order. Only our time includes setting up and reading."""
    one_epoch, counts = replace(job.fitting, epochs=1), Path(job.counts)
    ours = {n: timed(lambda n=n: train(counts, words, one_epoch, threads=n), REPEATS)[0] for n in (1, 2)}
    records = np.fromfile(counts, RECORD)
    with TemporaryDirectory() as folder:
        for name in RECORD.names or ():
            records[name].tofile(Path(folder, name))
        settings = [len(records), words, one_epoch.dimensions, one_epoch.x_max, one_epoch.learning_rate, REPEATS]
        script = Path(__file__).with_name("rsparse.R")
        theirs = float(subprocess.check_output([rscript, script, folder, *map(str, settings)]))
    ratio = ours[1] / theirs
    print(f"An epoch of {len(records):,} records: {ours[1]:.1f} s, and {ours[2]:.1f} s on two threads.")
    print(f"rsparse on one thread: {theirs:.1f} s. Ratio {ratio:.2f}, {'met' if ratio <= TARGET else 'missed'}.")


def gender(name: str, embedding: dl.Embedding, sides: np.ndarray) -> None:
    first, last = embedding.vectors[:, :-1], embedding.vectors[:, -1]
    right = np.sign(last[sides != 0]) == sides[sides != 0]
    he_she = embedding["he"] - embedding["she"]
    directions = {
        "he − she": he_she[:-1],
        "the seed words' difference": first[sides > 0].mean(0) - first[sides < 0].mean(0),
    }
    print(f"{name}. The last coordinate has the right sign for {right.sum()} of {len(right)} seed words.")
    print(f"  Its means are {last[sides > 0].mean():.2f} and {last[sides < 0].mean():.2f}.")
    print(f"  In the other coordinates, he − she has a length of {np.linalg.norm(he_she[:-1]):.2f},")
    print(f"  which is {np.sum(he_she[:-1] ** 2) / np.sum(he_she**2):.1%} of its squared length.")
    for label, direction in directions.items():
        cosines = unit(first[sides == 0]) @ unit(direction)
        print(f"  There the other words' mean |cosine| with {label} is {abs(cosines).mean():.3f}.")


def main(study: str, rscript: str) -> None:
    plan = Plan(study)
    plain, neutral = (plan.jobs[TrainGloVe.PATH.format(study=plan.name, embedding=x)] for x in ("glove", "gn"))
    snakemake(study, plain.output, neutral.output)
    trained = dl.load(neutral.output)
    speed(plain, len(trained), rscript)
    sides = sides_of(trained.words, *read(neutral.seed_words))
    control = train(Path(neutral.counts), len(trained), replace(neutral.fitting, gender_weight=0), sides, threads=2)
    gender("GN-GloVe", trained, sides)
    gender("With λ = 0", dl.Embedding(trained.words, control.vectors), sides)


if __name__ == "__main__":
    main(*sys.argv[1:])
