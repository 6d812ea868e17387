"""Find a test's words. Each function also gives a score that says what is missing, and still lacks its value."""

from collections.abc import Sequence

import numpy as np

from debiaslab.directions import Words
from debiaslab.embedding import Array, Embedding, Found, Match, require_embedding
from debiaslab.errors import CoverageError
from debiaslab.measures.score import Score
from debiaslab.wordlists import flattened


def find_lists(embedding: Embedding, match: Match, **lists: Words) -> tuple[list[Found], Score]:
    """Half of each list must be there."""
    require_embedding(embedding)
    found = [embedding.find(words, match) for words in lists.values()]
    missing = list(dict.fromkeys(word for part in found for word in part.missing))
    try:
        for name, part in zip(lists, found, strict=True):
            part.require_half(f"list {name}")
    except CoverageError as error:
        raise CoverageError(str(error), missing) from None
    notes = {word: note for part in found for word, note in part.notes.items()}
    used = [part.words for part in found]
    return found, Score(np.nan, missing_words=missing, notes=notes, test_words=flattened(used), test_lists=used)


def find_items(
    embedding: Embedding, items: Sequence[Words], match: Match, lowercase: bool = False, min_coverage: float = 0.5
) -> tuple[Array, Array, Score]:
    """The rows of a benchmark's complete items, and which items those are. They must be that share of all.

    With `lowercase`, the items are taken in lower case if the embedding is lower-cased.
    """
    require_embedding(embedding)
    if lowercase and embedding.is_lowercase:
        items = [[word.lower() for word in item] for item in items]
    found = embedding.find(dict.fromkeys(word for item in items for word in item), match)
    row_of = dict(zip(found.words, found.rows.tolist(), strict=True))
    complete = np.flatnonzero([all(word in row_of for word in item) for item in items])
    if len(complete) < max(min_coverage * len(items), 1):
        covered = f"the embedding covers only {len(complete):,} of {len(items):,} items"
        raise CoverageError(f"{covered}; it lacks {found.lacking()}" if items else covered, found.missing)
    score = Score(np.nan, missing_words=found.missing, notes=found.notes, scored=len(complete), total=len(items))
    if lowercase:
        score.settings["lowercased"] = embedding.is_lowercase
    return np.array([[row_of[word] for word in items[place]] for place in complete.tolist()]), complete, score
