"""Which of a cell's test words also fitted its method. A score on those says little about other words."""

from collections.abc import Iterable, Mapping
from typing import Any

from debiaslab.wordlists import texts_in


def words_in_fit(test_words: Iterable[str], state: Mapping[str, Any]) -> list[str]:
    """`state` is a method's settings and learned attributes. Casing does not count.

    The fit's words are those of every list but `excluded`, and those that it chose from the vocabulary.
    """
    lists = [
        x for name, x in state.items() if name == "labelled_words_" or not (name.endswith("_") or name == "excluded")
    ]
    fitted = {word.lower() for words in lists for word in texts_in(words)}
    return [word for word in dict.fromkeys(test_words) if word.lower() in fitted]
