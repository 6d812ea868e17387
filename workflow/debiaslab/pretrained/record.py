"""What an export says of itself: its record for programs, and its model card. Both are made to be shared."""

import json
from pathlib import Path, PureWindowsPath
from typing import Any

from debiaslab.embedding import Embedding
from debiaslab.errors import InputError
from debiaslab.io.hashing import value_hash
from debiaslab.methods.base import Method
from debiaslab.methods.for_models import GENDER_WORDS, learns_from_twins
from debiaslab.pretrained.loading import loading, read_json
from debiaslab.version import __version__
from debiaslab.wordlists import texts_in

Record = dict[str, Any]

RECORD = "debiaslab.json"
VERSION = 2  # version 1 held texts and paths in full
SHAREABLE = {*GENDER_WORDS, "exact", "fallback", "frequent", "all", "released", ""}  # our own words and choices
CHANGES = {
    "output": """\
debiaslab {debiaslab} added a last layer to this model, which applies {method} to each sentence vector.

**Load it with sentence-transformers**, as `SentenceTransformer(FOLDER)`. That applies the layer.
`transformers.AutoModel` gives the unedited model, so do not follow a recipe for it from the source's card.
If the source needs a prompt before each text, so does this model.""",
    "input embeddings": """\
debiaslab {debiaslab} changed this model's input embeddings with {method}. The rest computes what it did before.

**Load it as you load its source**, with transformers or sentence-transformers. The weights hold the change.""",
}
CARD = """\
# {source}, edited with {method}

{change}

{sections}## Source

For its uses, limits and licence, see the card of `{source}`.
`debiaslab.json` records the method's settings, with a count and a hash in place of any texts.
"""


def new_record(name: str, source: Path, original: Embedding, method: Method) -> Record:
    """The record of an export of the model `name`, whose files are in `source`."""
    is_folder = Path(name).expanduser().is_dir()
    with loading(name, "read the record of"):
        return _shareable({
            "debiaslab": __version__,
            "source": str(source.resolve()) if is_folder else name,
            "revision": None if is_folder else source.name,
            "source_record": read_json(source / RECORD),  # of a source that is an export itself
            "changed": "output" if original.takes_any_text else "input embeddings",
            "prompt": getattr(original, "prompt", None),
            "method": type(method).__name__,
            "twins": _summary(original.twins) if learns_from_twins(method, original) else None,
            "direction": method.direction_words(),
            "settings": json.loads(json.dumps(method.settings(), default=str)),
        })  # fmt: skip


def model_card(record: Record, sections: list[str]) -> str:
    """The card begins with the change and its loader. `sections` follow that, each a block of Markdown."""
    change = CHANGES[record["changed"]].format(**record)
    return CARD.format(**record, change=change, sections="".join(f"{section}\n\n" for section in sections))


def _shareable(record: Record) -> Record:
    """A record at the present version, from a stored one or from one that is being made."""
    version = record.get("format_version", 1)
    if version > VERSION:
        raise InputError(f"the model's {RECORD} has format version {version}; upgrade debiaslab to read it")
    if version == VERSION:
        return record
    return record | {
        "format_version": VERSION,
        "source": record["source"] if record["revision"] else PureWindowsPath(record["source"]).name,  # either slash
        "source_record": _shareable(record["source_record"]) if record["source_record"] else None,
        "prompt": _summary(record["prompt"]),
        "direction": _summary(record["direction"]),
        "settings": {name: _summary(value) for name, value in record["settings"].items()},
    }


def _summary(value: Any) -> Any:
    """A value as it is, unless it may hold a text of the user's. Then it is a count of its items, and their hash."""
    if SHAREABLE.issuperset(texts_in([value])) and "{" not in json.dumps(value):  # `texts_in` enters no mapping
        return value
    return {"count": 1 if isinstance(value, str) else len(value), "sha256": value_hash(value)}
