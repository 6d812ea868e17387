"""Count how often words occur near each other, in memory that does not grow with the text.

Each piece of the text is counted alone, and its pairs are spilled into 64 files by their hash. All counts of one pair
then lie in one file, so each file can be summed alone. One that is too large for that is spilled again. The hash also
does half of the shuffling that training needs.
"""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pandas as pd
from numba import njit
from tqdm import tqdm

from debiaslab.embedding import Array
from debiaslab.glove.numbering import BREAK, NumberedText
from debiaslab.io.threads import in_threads

# A row of the finished counts.
RECORD = np.dtype([("word", "<i4"), ("context", "<i4"), ("count", "<f4")])
# Until then both orders of two words are one pair: the lower number in the upper half, the higher one in the lower.
PAIR = np.dtype([("pair", "<i8"), ("count", "<f4")])
PAIRS_AT_ONCE = 2**21
FILE_BITS = 6


def count_pairs(text: NumberedText, window: int, path: Path, scratch: Path, threads: int) -> int:
    """Write the shuffled records of all pairs within `window` words, and say how many. Each counts 1/distance."""
    size = max(PAIRS_AT_ONCE // window, 1)
    pieces = tqdm(text.pieces(size, window), "counting", -(-text.tokens // size), disable=None, leave=False)
    pairs = in_threads(lambda piece: _pairs_in(piece[0], piece[1], window), pieces, threads)
    written = 0
    with path.open("wb") as file:
        for records in in_threads(_finished, enumerate(_spilled(pairs, scratch, threads)), threads):
            records.tofile(file)
            written += len(records)
    return written


def read_blocks(path: Path, kind: np.dtype, size: int, first: int = 0) -> Iterator[Array]:
    with path.open("rb") as file:
        file.seek(first * size * kind.itemsize)
        while len(block := np.fromfile(file, kind, size)):
            yield block


def _spilled(blocks: Iterable[Array], folder: Path, threads: int, depth: int = 0) -> Iterator[Array]:
    """Regroup the pairs so that no two groups share one, and none is larger than PAIRS_AT_ONCE."""
    paths = [folder / f"{depth}-{number}" for number in range(2**FILE_BITS)]
    with ExitStack() as stack:
        files = [stack.enter_context(path.open("wb")) for path in paths]
        for parts in in_threads(lambda block: _split(_summed(block), depth), blocks, threads):
            for file, part in zip(files, parts, strict=True):
                part.tofile(file)
    for path in tqdm(paths, "summing", disable=bool(depth) or None, leave=False):
        if path.stat().st_size > PAIRS_AT_ONCE * PAIR.itemsize:
            yield from _spilled(read_blocks(path, PAIR, PAIRS_AT_ONCE), folder, threads, depth + 1)
        else:
            yield np.fromfile(path, PAIR)
        path.unlink()


def _split(pairs: Array, depth: int) -> list[Array]:
    files = _files_of(pairs, depth)
    ends = np.bincount(files, minlength=2**FILE_BITS).cumsum()
    return np.split(pairs.take(np.argsort(files, kind="stable")), ends[:-1])


def _finished(numbered_group: tuple[int, Array]) -> Array:
    """A record for each order of each pair, shuffled. A word beside itself is its own context twice."""
    number, group = numbered_group
    pairs = _summed(group)
    lower, higher = np.divmod(pairs["pair"], 2**32)
    differ = lower != higher
    records = np.empty(len(pairs) + differ.sum(), RECORD)
    records["word"] = np.concatenate([lower, higher[differ]])
    records["context"] = np.concatenate([higher, lower[differ]])
    records["count"] = np.concatenate([pairs["count"] * np.where(differ, 1, 2), pairs["count"][differ]])
    return records.take(np.random.default_rng(number).permutation(len(records)))


@njit(nogil=True)
def _pairs_in(piece: Array, start: int, window: int) -> Array:
    pairs, found = np.empty((len(piece) - start) * window, PAIR), 0
    for place in range(start, len(piece)):
        for distance in range(1, min(window, place) + 1):
            word, earlier = np.int64(piece[place]), np.int64(piece[place - distance])
            if min(word, earlier) == BREAK:
                break
            pairs[found]["pair"] = min(word, earlier) << 32 | max(word, earlier)
            pairs[found]["count"] = 1 / distance
            found += 1
    return pairs[:found]


def _summed(pairs: Array) -> Array:
    """Each pair once, in order of first appearance."""
    rows, distinct = pd.factorize(pairs["pair"])
    return np.rec.fromarrays([distinct, np.bincount(rows, pairs["count"])], PAIR)


def _files_of(pairs: Array, depth: int) -> Array:
    """A hash that looks unrelated at each depth."""
    mixed = (pairs["pair"] + depth) * 0x2545F4914F6CDD1D
    mixed = (mixed ^ (mixed >> 32)) * 0x2545F4914F6CDD1D
    return (mixed >> 32).astype(np.uint8) % 2**FILE_BITS
