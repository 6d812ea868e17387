"""The test of a model that `debias` is about to export."""

import inspect
from typing import Any

from debiaslab.errors import InputError
from debiaslab.evaluate.probing import probe
from debiaslab.evaluate.ranking import rank
from debiaslab.evaluate.result import Result
from debiaslab.methods.base import Method
from debiaslab.pretrained.loading import kinds_of, model_folder


def own_test(model: Any, name: str, method: Method, given: dict[str, Any]) -> Result:
    """Fit the method on all that it is to learn from, and test it. `model` is a name, or a loaded encoder.

    `given` are arguments of `probe` or `rank`, whichever suits the model. Here `twins` serves both.
    """
    kinds = kinds_of(model_folder(model, given.get("revision"))) if isinstance(model, str) else ["reranker"]
    if "reranker" in kinds and len(kinds) > 1 and "kind" not in given:
        raise InputError(f"the files of {model} do not say whether it is a {' or a '.join(kinds)}; say so with --kind")
    test: Any = probe
    if given.get("kind", "".join(kinds)) == "reranker":
        test = rank
        given = {key.replace("twins", "documents"): value for key, value in given.items() if key != "kind"}
    if unused := given.keys() - inspect.signature(test).parameters:
        raise InputError(f"this model is tested by `{test.__name__}`, which takes no {min(unused)}")
    return test(model, methods={name: method}, fewest_twins=0, **given)
