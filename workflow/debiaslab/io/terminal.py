"""Keep a user's text as text on a terminal."""

import re

# Control codes other than the line feed, and the marks that reverse the direction of writing.
_ACTIVE = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: object) -> str:
    r"""The text, with every code that a terminal would obey spelt out.

    >>> print(printable("a\x1b[2Jb"))
    a\x1b[2Jb
    """
    return _ACTIVE.sub(lambda code: ascii(code[0])[1:-1], str(text))
