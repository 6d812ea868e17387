"""One text with placeholders, such as {name} and {young/old}, that stands for both of two twins."""

import re
import tomllib
from pathlib import Path

from debiaslab.errors import InputError, unknown

Groups = tuple[str, str]  # the names of the groups of the twins `a` and `b`

MEN_AND_WOMEN = ("men", "women")
PEOPLE = tomllib.loads(Path(__file__).with_name("people.toml").read_text(encoding="utf-8"))
# A doubled brace; a placeholder, with the LaTeX command that it may belong to; or a lone brace.
_BRACES = re.compile(r"\{\{|\}\}|(\\\w+)?\{([^{}]*)\}|[{}]")
_ORDINARY_WORDS = re.compile(r"""(?=[^\W_])(?:[^\d_.:=;@#$%&*+<>|\\"\[\]]|\.(?!\w))+""")
BRACE_ADVICE = "To write a brace, double it: {{ and }}"


def genders_of(groups: Groups) -> tuple[int, ...]:
    """The gender of each group, where 0 is the man's. It is empty unless the groups are men and women.

    >>> genders_of(("Women", "Men")), genders_of(("young", "old"))
    ((1, 0), ())
    """
    genders = tuple(PEOPLE["genders"].get(name.lower()) for name in groups)
    return genders if set(genders) == {0, 1} else ()


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def agreement(a: str, b: str, groups: Groups) -> int:
    """Above 0 if the twins' pronouns, or the names of other groups, are in the order of `groups`; below if reversed.

    >>> agreement("She is young.", "He is old.", ("men", "women")), agreement("A young man", "An old", ("young", "old"))
    (-2, 2)
    """
    first, second = [PEOPLE["signs"][gender] for gender in genders_of(groups)] or map(words_of, groups)
    leans = [sum((word in first) - (word in second) for word in words_of(text)) for text in (a, b)]
    return leans[0] - leans[1]


def filled(text: str, groups: Groups, side: int, number: int) -> str:
    """The twin of one `side`, with the pair of names of this `number`. Twins of other groups are the same person.

    >>> filled("{name} is a {waiter/waitress}. {He} smiles.", ("men", "women"), 1, 0)
    'Siobhan is a waitress. She smiles.'
    >>> filled("{name} is {young/old}.", ("young", "old"), 1, 0)
    'Connor is old.'
    """
    gender = genders_of(groups)[side] if genders_of(groups) else number % 2
    known = PEOPLE["pronouns"] | {"name": PEOPLE["names"][number % len(PEOPLE["names"])]}

    def words(match: re.Match[str]) -> str:
        if match[0] in ("{{", "}}"):
            return match[0][0]
        if match[1] or match[2] is None:
            raise InputError(f"{match[0][:60]} is no placeholder. {BRACE_ADVICE}")
        placeholder = match[2].strip()
        if "/" in placeholder:
            return _forms(placeholder, groups)[side]
        if placeholder.lower() not in known:
            cause = unknown("placeholder", placeholder[:60], known)
            raise InputError(f"{cause} (or give both forms, as in {{his/hers}}). {BRACE_ADVICE}")
        word = known[placeholder.lower()][gender]
        return word.capitalize() if placeholder[0].isupper() else word

    return _BRACES.sub(words, text)


def _forms(placeholder: str, groups: Groups) -> list[str]:
    forms = [form.strip() for form in placeholder.split("/")]
    if len(forms) != 2 or not all(_ORDINARY_WORDS.fullmatch(form) and not form.isupper() for form in forms):
        raise InputError(
            f"{{{placeholder[:60]}}} is no pair of forms, which are ordinary words, without digits and not all "
            f"capitals. Write other twins out in the columns a and b. {BRACE_ADVICE}"
        )
    if agreement(forms[0], forms[1], groups) < 0:
        raise InputError(f"{{{placeholder[:60]}}} must give the form for {groups[0]} first, as `groups` has them")
    return forms
