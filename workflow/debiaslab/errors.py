"""The errors that debiaslab raises on purpose."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches


class InputError(ValueError):
    """A file, word list or setting cannot be used. The message says which one and why."""


class CoverageError(InputError):
    """The embedding holds too little of a word list for a measure to mean anything."""

    def __init__(self, message: str, missing_words: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.missing_words = list(missing_words)


class UntestableError(InputError):
    """No built-in test suits the model."""


def unknown(kind: str, name: object, valid: Iterable[str]) -> str:
    """Say that `name` is not a known `kind`, and which valid name is nearest.

    >>> unknown("method", "oscra", ["lp", "oscar"])
    "unknown method 'oscra'; did you mean 'oscar'?"
    """
    names = list(valid)
    nearest = get_close_matches(str(name), names, n=1, cutoff=0.5)
    hint = f"did you mean {nearest[0]!r}?" if nearest else f"choose from {abridged(names, 20) or 'nothing'}"
    return f"unknown {kind} {name!r}; {hint}"


def require_known(kind: str, name: object, valid: Collection[str], place: str = "") -> None:
    if name not in valid:
        raise InputError((place and f"{place}: ") + unknown(kind, name, valid))


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Put the place of a fault before its message."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def abridged(words: Sequence[str], most: int = 8) -> str:
    """Join words for a message, counting those beyond the first few."""
    rest = f" and {len(words) - most:,} more" if len(words) > most else ""
    return ", ".join(words[:most]) + rest
