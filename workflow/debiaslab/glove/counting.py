"""Count how often words occur near each other, in memory that does not grow with the text.

Each piece of the text is counted alone, and its pairs are spilled into 64 files by their hash. All counts of one pair
then lie in one file, so each file can be summed alone. One that is too large for that is spilled again. The hash also
does half of the shuffling that training needs.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import TypeVar

import numpy as np
from numba import njit
from tqdm import tqdm

from debiaslab.embedding import Array
from debiaslab.glove.numbering import BREAK, NumberedText

# A row of the finished counts.
RECORD = np.dtype([("word", "<i4"), ("context", "<i4"), ("count", "<f4")])
# Until then both orders of two words are one pair: the lower number in the upper half, the higher one in the lower.
PAIR = np.dtype([("pair", "<i8"), ("count", "<f4")])
PAIRS_AT_ONCE = 2**21
FILE_BITS = 6

T = TypeVar("T")
U = TypeVar("U")


def count_pairs(text: NumberedText, window: int, path: Path, scratch: Path, threads: int) -> int:
    """Write the shuffled records of all pairs within `window` words, and say how many. Each counts 1/distance."""
    size = max(PAIRS_AT_ONCE // window, 1)
    pieces = tqdm(text.pieces(size, window), "counting", -(-text.tokens // size), disable=None, leave=False)
    pairs = _in_threads(lambda piece: _pairs_in(piece[0], piece[1], window), pieces, threads)
    written = 0
    with path.open("wb") as file:
        for records in _in_threads(_finished, enumerate(_spilled(pairs, scratch, threads)), threads):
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
        for parts in _in_threads(lambda block: _split(_summed(block), depth), blocks, threads):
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


def _in_threads(function: Callable[[T], U], items: Iterable[T], threads: int) -> Iterator[U]:
    """Like `map`, so the number of threads changes no result. The pool's own would read all items at once."""
    running: deque[Future[U]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for item in items:
            running.append(pool.submit(function, item))
            if len(running) > threads:
                yield running.popleft().result()
        yield from (future.result() for future in running)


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


@njit(nogil=True)
def _summed(pairs: Array) -> Array:
    """Each pair once, in order of first appearance."""
    mask = (1 << int(np.log2(len(pairs) + 1)) + 2) - 1
    rows = np.full(mask + 1, -1, np.int32)  # a hash table of places in `distinct`
    distinct, sums, found = np.empty(len(pairs), PAIR), np.zeros(len(pairs)), 0
    for i in range(len(pairs)):
        pair = pairs[i]["pair"]
        slot = _hashed(pair, -1) & mask
        while rows[slot] >= 0 and distinct[rows[slot]]["pair"] != pair:
            slot = (slot + 1) & mask
        if rows[slot] < 0:
            rows[slot], distinct[found]["pair"] = found, pair
            found += 1
        sums[rows[slot]] += pairs[i]["count"]
    for row in range(found):
        distinct[row]["count"] = sums[row]
    return distinct[:found]


@njit(nogil=True)
def _files_of(pairs: Array, depth: int) -> Array:
    files = np.empty(len(pairs), np.uint8)
    for i in range(len(pairs)):
        files[i] = _hashed(pairs[i]["pair"], depth) % 2**FILE_BITS
    return files


@njit(nogil=True)
def _hashed(pair: int, salt: int) -> int:
    """32 bits that look unrelated for each salt."""
    mixed = (pair + salt) * 0x2545F4914F6CDD1D
    mixed = (mixed ^ (mixed >> 32)) * 0x2545F4914F6CDD1D
    return (mixed >> 32) & 0xFFFFFFFF
