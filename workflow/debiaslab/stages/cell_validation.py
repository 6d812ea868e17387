"""Refuse a cell that no study could compute."""

from debiaslab.cells.registry import MEASURES
from debiaslab.errors import InputError, unknown
from debiaslab.stages.families import FAMILIES
from debiaslab.study.model import Study
from debiaslab.study.tables import CellSpec

# What each kind of model can be trained on.
TRAINED_ON: dict[str | None, dict[str, tuple[str | None, ...]]] = {
    "predictions": {"embedding": tuple(FAMILIES), "corpus": ("snli", "mnli"), "prebuilt": (None,)},
    "professions": {"embedding": ("roberta",), "corpus": ("bios",), "prebuilt": (None,)},
    "coref": {"embedding": ("wikipedia",), "prebuilt": (None,)},
}


def check_cell(study: Study, spec: CellSpec, place: str) -> None:
    if spec.measure not in MEASURES:
        raise InputError(f"{place}: {unknown('measure', spec.measure, MEASURES)}")
    if spec.method != "baseline" and spec.method not in study.methods:
        raise InputError(f"{place}: {unknown('method', spec.method, ['baseline', *study.methods])}")
    measure = MEASURES[spec.measure]
    if spec.model and measure.trained != "predictions":
        raise InputError(f"{place}: the measure {spec.measure} does not read an NLI model")
    for key, allowed in TRAINED_ON.get(measure.trained, {}).items():
        if getattr(spec, key) not in allowed:
            choices = " or ".join(choice or "unset" for choice in allowed)
            raise InputError(f"{place}: for the measure {spec.measure}, `{key}` must be {choices}")
    try:
        measure.check(spec.settings)
    except InputError as error:
        raise InputError(f"{place}: settings of {spec.measure}: {error}") from None
