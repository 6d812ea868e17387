"""The texts on which a classifier's accuracy and a language model's perplexity are measured."""

import re
from itertools import islice
from pathlib import Path
from typing import Any

from debiaslab.errors import InputError, abridged
from debiaslab.io.records import as_text, read_table
from debiaslab.io.running_text import text_blocks, text_files
from debiaslab.io.text import nonempty

_PASSAGE = re.compile(r"\S+(?:[^\S\r\n]+\S+){1,59}")  # two to sixty words of one line


def read_labelled(source: Any, member: str | None, labels: list[str]) -> list[tuple[str, int]]:
    """The texts of a file or a DataFrame, each with the number of its label, which may be given by name."""
    numbers = {label.casefold(): number for number, label in enumerate(labels)}
    if not any(map(str.isdecimal, labels)):  # else a number could be either
        numbers |= {str(number): number for number in range(len(labels))}
    examples = []
    for place, row in read_table(source, {"text": ["text", "sentence"], "label": ["label"]}, member=member):
        label = str(row["label"]).casefold().removesuffix(".0")
        if label not in numbers:
            raise InputError(
                f"{place}: the model has no label {label[:40]!r}, but {abridged(labels)}, or their numbers"
            )
        examples.append((nonempty(as_text(place, "text", row["text"]), place, "text"), numbers[label]))
    return nonempty(examples, "the corpus", "labelled texts")


def read_passages(path: str | Path, member: str | None, most: int | None) -> list[str]:
    """The first lines of a plain text, with long ones cut into several. The rest of the text is never read."""
    blocks = (
        block for file in text_files(path, member, "utf-8") for block, _ in text_blocks(file, member, "utf-8-sig")
    )
    passages = (found[0] for block in blocks for found in _PASSAGE.finditer(block))
    return nonempty(list(islice(passages, most)), path, "lines of two words or more")
