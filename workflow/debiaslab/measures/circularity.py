"""Which of a cell's test words also fitted its method. A score on those says little about other words."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from debiaslab.measures.score import Score
from debiaslab.wordlists import texts_in

LEARNED_LISTS = ("labelled_words_", "protected_")
WHOLE_LIST_IN_THE_FIT = "a whole list of the test fitted the method"


def words_in_fit(test_words: Iterable[str], settings: Mapping[str, Any], learned: Mapping[str, Any]) -> list[str]:
    """The fit's words are those of its lists, and those that it chose from the vocabulary. Casing does not count."""
    unused = ["excluded"] if settings.get("concept_direction") is None else ["excluded", "concept"]
    lists = [words for name, words in settings.items() if name not in unused] + [learned.get(x) for x in LEARNED_LISTS]
    fitted = {word.lower() for word in texts_in([words for words in lists if not isinstance(words, str)])}
    return [word for word in dict.fromkeys(test_words) if word.lower() in fitted]


def with_words_in_fit(score: Score, settings: Mapping[str, Any], learned: Mapping[str, Any]) -> Score:
    tested = set(score.test_words).difference(score.missing_words)
    shared = set(words_in_fit(tested, settings, learned))
    if not shared:
        return score
    whole_list = [WHOLE_LIST_IN_THE_FIT] if any(map(shared.issuperset, score.test_lists)) else []
    return replace(score, words_in_fit=(len(shared), len(tested)), caveats=score.caveats + whole_list)
