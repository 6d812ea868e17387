"""Toy analogies, similarity ratings and categories."""

from collections.abc import Iterable
from itertools import permutations, product
from pathlib import Path

import numpy as np

from debiaslab.io.atomic import write_text
from debiaslab.toy.planted import ToyWords
from debiaslab.wordlists import printed


def write_benchmarks(words: ToyWords, folder: Path) -> None:
    def write(name: str, lines: Iterable[str]) -> None:
        write_text(folder / name, "".join(f"{line}\n" for line in lines))

    sections = [[(*first, *second) for first, second in permutations(pairs, 2)] for pairs in words.relations]
    write("questions-words.txt", (x for i, part in enumerate(sections) for x in (f": toy-{i}", *map(" ".join, part))))
    reversed_questions = [(b, a, d, c) for section in sections for a, b, c, d in section]
    write("msr.questions", (" ".join(question[:3]) for question in reversed_questions))
    write("msr.answers", (f"TOY {question[3]}" for question in reversed_questions))

    jobs = sorted(words.leaning, key=words.leaning.__getitem__)
    unrelated = [":".join(pair) for pair in words.relations[0][:2]]
    crossed = product(printed("definitional-pairs"), zip(jobs[:-6:-1], jobs, strict=False))
    write("sembias.txt", ("\t".join([f"{he}:{she}", *unrelated, ":".join(job)]) for (she, he), job in crossed))

    rng = np.random.default_rng(1)
    ratings = ["Word 1\tWord 2\tHuman (mean)"]
    for members, others in zip(words.categories, np.roll(words.categories, 1, axis=0), strict=True):
        ratings += [f"{members[0]}\t{word}\t{rng.uniform(6, 10):.2f}" for word in members[1:4]]
        ratings += [f"{members[0]}\t{word}\t{rng.uniform(0, 4):.2f}" for word in others[1:4]]
    write("similarity.tab", ratings)

    for number, name in enumerate(("ap", "battig", "bless")):
        items = [(f"kind{i}", word) for i in range(6 * number, 6 * number + 6) for word in words.categories[i]]
        write(f"{name}.csv", [",category,word", *(f"{row},{kind},{word}" for row, (kind, word) in enumerate(items))])
    for number, members in enumerate(words.categories[18:], start=1):
        write(f"esslli-{number}.txt", members)
