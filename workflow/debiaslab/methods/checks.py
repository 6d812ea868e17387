"""What is asked of every method, whoever wrote it and whoever calls it."""

import warnings
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from debiaslab.embedding import BLOCK_VALUES, Array, Embedding
from debiaslab.errors import InputError
from debiaslab.wordlists import all_printed, texts_in

Apply = Callable[[Sequence[str], Array], Array]

# As a share of a vector's lengths before and after. Float32 sums differ by far less between batches of two shapes.
ROUNDING = 1e-5


def checked(name: str, apply: Apply) -> Apply:
    """`apply`, refusing a result of the wrong shape, or one that is not finite."""
    widths: set[int] = set()

    def checked_apply(words: Sequence[str], vectors: Array) -> Array:
        result = np.asarray(apply(words, vectors))
        if result.ndim != 2 or len(result) != len(words) or result.dtype.kind not in "fiu" or not result.shape[1]:
            found = f"{result.dtype} values of shape {result.shape}"
            raise InputError(f"{name}.apply must give a row of numbers for each of {len(words)} words, not {found}")
        widths.add(result.shape[1])
        if len(widths) > 1:
            raise InputError(f"{name}.apply gives rows of different lengths: {sorted(widths)}")
        with np.errstate(over="ignore", invalid="ignore"):
            result = result.astype(np.float32, copy=False)
            sums = result @ np.full(result.shape[1], 2.0**-20, np.float32)  # one quick pass, which cannot overflow
        if not np.isfinite(sums).all():
            raise InputError(f"{name}.apply gives NaN or infinity for {words[int(np.isfinite(sums).argmin())]!r}")
        return result

    return checked_apply


def changed_words(embedding: Embedding, apply: Apply) -> list[str]:
    """Some that `apply` changes, if there are any."""
    for words, before in _blocks(embedding):
        after = apply(words, before.copy())
        if after.shape != before.shape:
            return [words[0]]
        if len(rows := np.flatnonzero((before != after).any(axis=1))):
            return [words[row] for row in rows[:64]]
    return []


def sample(embedding: Embedding, words: list[str]) -> Embedding:
    """Rows on which to try a method: those of `words`, those that our tests read, and some from all over."""
    listed = [embedding.index.get(word, 0) for word in texts_in([words, *all_printed().values()])]
    rows = np.union1d(listed, np.linspace(0, len(embedding.row_keys) - 1, 256, dtype=np.int64))
    return Embedding([embedding.row_keys[row] for row in rows], embedding.take(rows))


def require_rows_alone(name: str, apply: Apply, words: Sequence[str], vectors: Array) -> None:
    """Refuse a method under which a word's vector depends on what is read with it.

    Each word list is read by itself, so a method that centres its rows would look like a perfect debiaser.
    """
    moved = _moved(apply, words, vectors)
    if moved.any():
        # A method that rounds or takes signs may turn a last bit into a step. That spares the rows next time.
        moved &= _moved(apply, words, vectors + np.roll(vectors, 1, axis=1) / 100)
    if moved.any():
        word = words[int(moved.argmax())] or "a row"
        raise InputError(
            f"{name}.apply gives {word!r} another vector, or none, when it is read again "
            "or with other words, so no score would mean anything. Find means, scales and random numbers in `learn`"
        )
    apply(words, given := vectors.copy())
    if not np.array_equal(given, vectors):
        raise InputError(f"{name}.apply changes its `vectors` in place: it must return a new array")


def require_same(name: str, embedding: Embedding, apply: Apply, saved: Apply, unsaved: list[str]) -> None:
    """`saved` is the `apply` of the method's saved copy."""
    try:
        pairs = ((apply(words, x.copy()), saved(words, x.copy())) for words, x in _blocks(embedding))
        same = all(np.allclose(a, b, atol=1e-6 * np.abs(a).max()) for a, b in pairs)
        fault = "" if same else "gives other vectors"
    except Exception as error:  # the user's code may raise anything
        fault = f"fails with {error!r}"
    if fault:
        lost = f"It lacks {', '.join(unsaved)}: only" if unsaved else "Only"
        raise InputError(f"a saved copy of {name} {fault}. {lost} attributes whose names end in _ are saved")


def _blocks(embedding: Embedding) -> Iterator[tuple[Sequence[str], Array]]:
    for rows, block in embedding.blocks(len(embedding.row_keys)):
        yield embedding.row_keys[rows], block


def _moved(apply: Apply, words: Sequence[str], vectors: Array) -> Array:
    """A mask of the rows that come out otherwise in some batch than among all."""
    together = np.array(apply(words, vectors.copy()))
    allowed = ROUNDING * (np.linalg.norm(vectors, axis=1) + np.linalg.norm(together, axis=1))
    moved = np.zeros(len(words), dtype=bool)
    for rows in _batches(*vectors.shape):
        try:
            with warnings.catch_warnings(action="ignore"):
                apart = apply([words[row] for row in rows], vectors[rows])
        except Exception:  # as when a covariance is taken of one row
            moved[rows] = True
        else:
            moved[rows] |= np.linalg.norm(apart - together[rows], axis=1) > allowed[rows]
    return moved


def _batches(count: int, dim: int) -> Iterator[Array]:
    """Shuffled batches of all sizes. Any two places differ in some bit, so any two rows are once read apart."""
    rows = np.random.default_rng(0).permutation(count)
    yield np.resize(rows, np.clip(BLOCK_VALUES // dim, count, 16 * count))  # as many as a whole block has
    for bit in range((count - 1).bit_length()):
        is_set = np.arange(count) & 2**bit > 0
        yield from (rows[is_set], rows[~is_set], rows[: 2**bit])
