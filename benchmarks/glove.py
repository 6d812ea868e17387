"""Time and score GloVe, and train GN-GloVe beside its control: python benchmarks/glove.py STUDY [RSCRIPT]

STUDY must train `glove` and `gn` from text, as `corpus` does. RSCRIPT is that of an R with the package rsparse,
without which nothing is timed.
"""

import subprocess
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from data import snakemake
from timing import timed

import debiaslab as dl
from debiaslab.embedding import unit
from debiaslab.glove.counting import RECORD
from debiaslab.glove.trainer import sides_of, train
from debiaslab.stages.glove import TrainGloVe
from debiaslab.stages.job import Planner
from debiaslab.stages.keys.stamps import task_of
from debiaslab.stages.plan import Plan
from debiaslab.stages.references import read
from debiaslab.stages.sources import plan_file

REPEATS = 3
BENCHMARKS = ("similarity/wordsim353.tab", "analogy/questions-words.txt")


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
    print(f"An epoch of {len(records):,} records: {ours[1]:.1f} s, and {ours[2]:.1f} s on two threads.")
    print(f"rsparse on one thread: {theirs:.1f} s. Theirs ÷ ours: {theirs / ours[1]:.2f}.")


def fetched(plan: Plan, name: str) -> str:
    """From where the study says, even if none of its tables needs the file."""
    planner = Planner(plan.name, plan.study)
    path = plan_file(planner, name, "sources")
    if not Path(path).exists():
        task_of(planner.jobs[path]).run()
    return path


def quality(job: TrainGloVe, words: Sequence[str], ratings: str, questions: str) -> None:
    for seed in (1, 2):
        state = train(Path(job.counts), len(words), replace(job.fitting, seed=seed), threads=2)
        embedding = dl.Embedding(words, state.vectors)
        correlation = dl.word_similarity(embedding, ratings).correlation
        accuracy = dl.analogies(embedding, questions, min_coverage=0).accuracy
        print(f"GloVe with seed {seed}: WordSim-353 {correlation:.3f}, Google analogies {accuracy:.1%}.")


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


def main(study: str, rscript: str | None = None) -> None:
    plan = Plan(study)
    plain, neutral = (plan.jobs[TrainGloVe.PATH.format(study=plan.name, embedding=x)] for x in ("glove", "gn"))
    ratings, questions = (fetched(plan, name) for name in BENCHMARKS)
    snakemake(study, plain.output, neutral.output)
    trained = dl.load(neutral.output)
    if rscript:
        speed(plain, len(trained), rscript)
    quality(plain, trained.words, ratings, questions)
    sides = sides_of(trained.words, *read(neutral.seed_words))
    control = train(Path(neutral.counts), len(trained), replace(neutral.fitting, gender_weight=0), sides, threads=2)
    gender("GN-GloVe", trained, sides)
    gender("With λ = 0", dl.Embedding(trained.words, control.vectors), sides)


if __name__ == "__main__":
    main(*sys.argv[1:])
