"""Cut text into words and number them. The numbers wait on disk, since only the end tells which words are rare."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
import regex
from tqdm import tqdm

from debiaslab.embedding import Array
from debiaslab.errors import InputError
from debiaslab.glove.parameters import Counting
from debiaslab.io.running_text import as_it_reads, text_blocks, text_files

# Many scripts write vowels as marks, which `re` cannot tell from punctuation.
PATTERNS = {"letters": r"\p{L}[\p{L}\p{M}]*", "a-z": r"[A-Za-z]+", "spaces": r"\S+"}
LONGEST_WORD = 1000
BREAK, RARE = -1, -2  # in place of a word's number


@dataclass(frozen=True)
class NumberedText:
    words: list[str]  # those that are kept, the most frequent first
    tokens: int  # in the text, rare ones included
    path: Path  # each token's number by first appearance
    final_numbers: Array  # for each of those

    def pieces(self, size: int, overlap: int) -> Iterator[tuple[Array, int]]:
        """The text without its rare words. Each piece repeats the last one's end, and says where its own starts."""
        earlier = np.zeros(0, np.int32)
        with self.path.open("rb") as file:
            while len(numbers := self.final_numbers[np.fromfile(file, np.int32, size)]):
                piece = np.concatenate([earlier, numbers[numbers != RARE]])
                yield piece, len(earlier)
                earlier = piece[-overlap:]


def number_words(text: str | Path, counting: Counting, path: Path) -> NumberedText:
    numbers: dict[str, int] = defaultdict(count(1).__next__, {"\n": 0, "\r": 0})
    frequencies = np.zeros(1, np.int64)
    with path.open("wb") as file:
        for tokens in _tokens(text_files(text, counting.member, counting.encoding), counting):
            block = np.fromiter(map(numbers.__getitem__, tokens), np.int32, len(tokens))
            block.tofile(file)
            if len(frequencies) < len(numbers):
                frequencies = np.pad(frequencies, (0, len(numbers)))
            np.add.at(frequencies, block, 1)
    total = int(frequencies[1:].sum())
    if not total:
        raise InputError(f"{text} holds no words")
    common = (word for word, number in numbers.items() if number and frequencies[number] >= counting.min_count)
    words = sorted((x for x in common if len(x) <= LONGEST_WORD), key=lambda x: (-frequencies[numbers[x]], x))
    if len(words) < 2:
        raise InputError(
            f"{text} has {total:,} tokens, and fewer than two words occur {counting.min_count} times; "
            "give more text or a lower `min_count`"
        )
    final_numbers = np.full(len(frequencies), RARE, np.int32)
    final_numbers[0] = BREAK
    final_numbers[[numbers[word] for word in words]] = np.arange(len(words))
    return NumberedText(words, total, path, final_numbers)


def _tokens(files: list[Path], counting: Counting) -> Iterator[list[str]]:
    """A line end stands for the end of a document."""
    pattern = regex.compile(PATTERNS[counting.split] + (r"|[\r\n]" if counting.documents == "lines" else ""))
    with tqdm(desc="reading", total=sum(file.stat().st_size for file in files), disable=None, leave=False) as bar:
        for file in files:
            before = bar.n
            for block, position in text_blocks(file, counting.member, counting.encoding):
                yield pattern.findall(as_it_reads(block, counting.lowercase))
                bar.update(before + position - bar.n)
            yield ["\n"]
