"""An NLI model that was trained elsewhere."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from tqdm import tqdm

from debiaslab.embedding import Array
from debiaslab.errors import InputError
from debiaslab.io.corpora import LABELS
from debiaslab.pretrained.loading import load_model, load_tokenizer, model_folder, refuse_random

# Of premises and hypotheses. It gives each pair's probabilities of entailment, neutral and contradiction.
NliFunction = Callable[[list[str], list[str]], Array]


class PretrainedNli:
    """`labels` names the model's outputs in their order, where its config does not."""

    def __init__(self, name: str | Path, labels: Sequence[str] | None = None, device: str = "auto") -> None:
        folder, self._device = model_folder(name), device
        self._model, lacking = load_model(folder, "AutoModelForSequenceClassification", dtype="float32")
        if any(key.startswith(("classif", "score")) for key in lacking):
            raise InputError(f"the model {name} has no trained classifier; name one that was fine-tuned for NLI")
        refuse_random(name, lacking)
        self._tokenizer, named = load_tokenizer(folder), self._model.config.id2label
        if getattr(self._model.config, "pad_token_id", None) is None:
            self._model.config.pad_token_id = -1  # a decoder takes no batch without one, though nothing is padded
        self._order = _order(name, [named[output] for output in range(len(named))], labels)

    def __call__(self, premises: list[str], hypotheses: list[str]) -> Array:
        """A batch holds pairs of one length, so nothing is padded."""
        import torch

        from debiaslab.nli.device import claimed_device

        encoded = self._tokenizer(premises, hypotheses, truncation=True)
        lengths, probabilities = np.array([len(ids) for ids in encoded["input_ids"]]), np.empty((len(premises), 3))
        bar = tqdm(desc="predicting", total=len(premises), disable=None, leave=False)
        with bar, claimed_device(self._device) as device, torch.inference_mode():
            model, size = self._model.to(device), 256 if device.type == "cuda" else 32
            for same in (np.flatnonzero(lengths == length) for length in np.unique(lengths)):
                for batch in np.array_split(same, -(-len(same) // size)):
                    inputs = {key: torch.tensor([x[i] for i in batch], device=device) for key, x in encoded.items()}
                    probabilities[batch] = model(**inputs).logits.softmax(dim=1)[:, self._order].cpu().numpy()
                    bar.update(len(batch))
        return probabilities


def checked(function: NliFunction, premises: list[str], hypotheses: list[str]) -> Array:
    """The function's result, which must be probabilities."""
    result = np.asarray(function(premises, hypotheses), dtype=np.float32)
    if result.shape != (len(premises), 3):
        raise InputError(f"the model must give 3 probabilities for each of {len(premises)} pairs, not {result.shape}")
    if not ((result >= 0).all() and np.allclose(result.sum(axis=1), 1, atol=0.01)):
        raise InputError("the model must give probabilities that sum to 1; if these are logits, apply a softmax")
    return result


def _order(name: str | Path, own: list[str], given: Sequence[str] | None) -> list[int]:
    if len(own) != 3:
        raise InputError(
            f"the model {name} has {len(own)} labels ({', '.join(own[:5])}), and the probes need {', '.join(LABELS)}. "
            "If you can derive those three from it, give dl.probe a function of (premises, hypotheses) that does"
        )
    stems = [label.strip().lower()[:6] for label in given or own]  # `entails`, `contradictory`
    if sorted(stems) != sorted(label[:6] for label in LABELS):
        raise InputError(
            f"the labels {', '.join(given or own)} do not say which output of {name} is which. Give `labels` in the "
            "model's order, as in --labels contradiction neutral entailment"
        )
    return [stems.index(label[:6]) for label in LABELS]
