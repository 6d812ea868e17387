"""A method with a `sweep` stands for several: one for each combination of the values."""

import json
import re
from itertools import product
from typing import NamedTuple

from debiaslab.errors import InputError
from debiaslab.study.files import protocol
from debiaslab.study.model import Study


class Step(NamedTuple):
    """One of a sweep's methods."""

    method: str  # the one that has the `sweep`
    label: str  # that method's
    values: str  # as a figure shows them


def expand_sweeps(study: Study) -> tuple[Study, dict[str, Step]]:
    """The study with the swept methods spelt out, and their steps by name. A built-in method keeps its own row too."""
    methods, steps = {}, {}
    for name, choice in study.methods.items():
        if not choice.sweep or name in protocol().methods:
            methods[name] = choice.model_copy(update={"sweep": {}})
        for count, values in enumerate(product(*choice.sweep.values()) if choice.sweep else (), 1):
            texts = [x if isinstance(x, str) else json.dumps(x) for x in values]
            is_short = all(re.fullmatch(r"[\w.-]{1,20}", text, re.ASCII) for text in texts)
            swept, label = "-".join([name, *(texts if is_short else [f"no{count}"])]), choice.label or name
            if swept in study.methods or swept in methods:
                raise InputError(f"methods.{name}.sweep: there would be two methods named {swept}")
            said = (
                [f"{key} {text}" for key, text in zip(choice.sweep, texts, strict=True)] if is_short else [f"{count}"]
            )
            settings = choice.settings | dict(zip(choice.sweep, values, strict=True))
            update = {"sweep": {}, "settings": settings, "label": ", ".join([label, *said])}
            methods[swept] = choice.model_copy(update=update)
            steps[swept] = Step(name, label, ", ".join(texts) if is_short else f"{count}")

    def spelt_out(names: list[str]) -> list[str]:
        """Of methods or rows. A row is named as its method, perhaps after its embedding."""
        prefixes = ["", *(f"{role}-" for role in study.embeddings)]
        spelt = []
        for name in names:
            found = [(x, swept) for x in prefixes for swept, step in steps.items() if name == x + step.method]
            keeps_own_row = not found or steps[found[0][1]].method in methods
            spelt += [name] * keeps_own_row + [prefix + swept for prefix, swept in found]
        return spelt

    roberta = study.roberta.model_copy(update={"every_pass": spelt_out(study.roberta.every_pass)})
    rows = {"only_rows": study.only_rows and spelt_out(study.only_rows), "omit_rows": spelt_out(study.omit_rows)}
    return study.model_copy(update={"methods": methods, "roberta": roberta, **rows}), steps
