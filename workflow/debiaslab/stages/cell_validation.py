"""Refuse a cell that no study could compute."""

from debiaslab.cells.registry import MEASURES
from debiaslab.errors import InputError, naming, require_known
from debiaslab.stages.families import FAMILIES
from debiaslab.study.model import Study
from debiaslab.study.tables import CellSpec

# What each kind of model can be trained on.
TRAINED_ON: dict[str | None, dict[str, tuple[str | None, ...]]] = {
    "predictions": {"embedding": tuple(FAMILIES), "corpus": ("snli", "mnli"), "prebuilt": (None,)},
    "professions": {"embedding": ("roberta",), "corpus": ("bios",), "prebuilt": (None,)},
    "coref": {"embedding": ("wikipedia",), "prebuilt": (None,)},
}


def check_cell(study: Study, spec: CellSpec) -> None:
    require_known("measure", spec.measure, MEASURES)
    require_known("method", spec.method, ["baseline", *study.methods])
    measure = MEASURES[spec.measure]
    if spec.model and measure.trained != "predictions":
        raise InputError(f"the measure {spec.measure} does not read an NLI model")
    for key, allowed in TRAINED_ON.get(measure.trained, {}).items():
        if getattr(spec, key) not in allowed:
            choices = " or ".join(choice or "unset" for choice in allowed)
            raise InputError(f"for the measure {spec.measure}, `{key}` must be {choices}")
    with naming(f"settings of {spec.measure}"):
        measure.check(spec.settings)
