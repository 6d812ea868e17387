"""A method with a `sweep` stands for several: one for each combination of the values."""

import json
import re
from itertools import product
from typing import NamedTuple

from debiaslab.errors import InputError
from debiaslab.io import limits
from debiaslab.study.files import protocol
from debiaslab.study.model import Study


class Step(NamedTuple):
    """One of a sweep's methods."""

    method: str  # the one that has the `sweep`
    label: str  # that method's
    values: str  # as a figure shows them


def expand_sweeps(study: Study) -> tuple[Study, dict[str, Step]]:
    """The study with the swept methods spelt out, and their steps by name. A built-in method keeps its own row too."""
    methods = {}
    steps: dict[str, Step] = {}
    for name, choice in study.methods.items():
        plain = choice.model_copy(update={"sweep": {}})
        label = choice.label or name
        if not choice.sweep or name in protocol().methods:
            methods[name] = plain
        for count, values in enumerate(product(*choice.sweep.values()) if choice.sweep else (), 1):
            texts = [x if isinstance(x, str) else json.dumps(x) for x in values]
            ending = "-".join(texts)
            said = list(map("{} {}".format, choice.sweep, texts))
            if not all(re.fullmatch(r"[\w.-]{1,20}", text, re.ASCII) for text in texts):
                ending = f"no{count}"
                said = [str(count)]
                texts = [str(count)]
            swept = f"{name}-{ending}"
            if swept in study.methods or swept in methods:
                raise InputError(f"methods.{name}.sweep: there would be two methods named {swept}")
            if len(steps) == limits.SWEPT_METHODS:
                raise InputError(f"methods.{name}.sweep: the sweeps pass the limit of {len(steps):,} combinations")
            settings = choice.settings | dict(zip(choice.sweep, values, strict=True))
            methods[swept] = plain.model_copy(update={"settings": settings, "label": ", ".join([label, *said])})
            steps[swept] = Step(name, label, ", ".join(texts))

    # A row is named as its method, perhaps after its embedding.
    rows: dict[str, list[str]] = {}
    for prefix, (swept, (name, _, _)) in product(["", *(f"{role}-" for role in study.embeddings)], steps.items()):
        rows.setdefault(prefix + name, [prefix + name] if name in methods else []).append(prefix + swept)

    def spelt_out(names: list[str]) -> list[str]:
        return [row for name in names for row in rows.get(name, [name])]

    roberta = study.roberta.model_copy(update={"every_pass": spelt_out(study.roberta.every_pass)})
    chosen = {"only_rows": study.only_rows and spelt_out(study.only_rows), "omit_rows": spelt_out(study.omit_rows)}
    return study.model_copy(update={"methods": methods, "roberta": roberta, **chosen}), steps
