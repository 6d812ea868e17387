"""One Jinja environment per format. Each escapes every value that a template prints."""

import base64
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from debiaslab.report import escaping

ESCAPES = {".md": escaping.markdown, ".tex": escaping.latex}
# Jinja's own delimiters are everyday LaTeX.
LATEX_DELIMITERS: dict[str, Any] = {
    "block_start_string": "<%",
    "block_end_string": "%>",
    "variable_start_string": "<<",
    "variable_end_string": ">>",
    "comment_start_string": "<#",
    "comment_end_string": "#>",
}


def render(template: str, **values: Any) -> str:
    return _environment(Path(template).suffix).get_template(f"{template}.jinja").render(values)


@cache
def _environment(suffix: str) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        autoescape=suffix == ".html",
        finalize=_unless_safe(ESCAPES[suffix]) if suffix in ESCAPES else None,
        **LATEX_DELIMITERS if suffix == ".tex" else {},
    )
    environment.filters["code"] = lambda text: Markup(escaping.markdown_code(text))
    environment.filters["base64"] = lambda content: base64.b64encode(content).decode()
    environment.filters["minus"] = _true_minus
    return environment


def _unless_safe(escape: Callable[[object], str]) -> Callable[[object], str]:
    return lambda value: value if isinstance(value, Markup) else escape(value)


def _true_minus(text: str) -> str:
    """For typeset formats. Markdown and CSV keep the hyphen, which programs read as a sign."""
    return re.sub(r"-(?=\d)", "−", text)
