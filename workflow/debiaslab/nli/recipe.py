"""How a model is trained."""

from dataclasses import asdict, dataclass, replace
from typing import Literal, Self

TORCH_EPSILON = 1e-8


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """With `warmup`, the rate rises linearly over that share of the steps and then falls linearly; else it is constant.

    `schedule_batch_size` counts the schedule's steps as if batches had that size, as the authors' RoBERTa code does.
    `equal_lengths` says what agrees within a batch: each sentence's length, or only their sum.
    Rare lengths make tiny batches. The `mean` loss gives them a full batch's weight, which upsets a short training at a
    high rate; `per-pair` divides the sum by `batch_size`, so that every pair weighs the same.
    """

    epochs: int
    batch_size: int
    learning_rate: float
    clip: float
    weight_decay: float = 0
    epsilon: float = TORCH_EPSILON  # Adam's
    warmup: float | None = None
    schedule_batch_size: int | None = None
    loss: Literal["mean", "sum", "per-pair"] = "mean"
    equal_lengths: Literal["each", "sum"] = "each"

    def normalised(self) -> Self:
        """One spelling for recipes that train alike, so that they have one key."""
        batch_size = None if self.warmup is None else self.schedule_batch_size
        return replace(self, weight_decay=float(self.weight_decay), schedule_batch_size=batch_size)

    def as_stored(self) -> dict[str, object]:
        """For a model's file and key. Stored models that name no epsilon were trained with torch's."""
        return {name: x for name, x in asdict(self).items() if (name, x) != ("epsilon", TORCH_EPSILON)}

    def rate(self, step: int, steps_per_epoch: int, pairs: int) -> float:
        if self.warmup is None:
            return self.learning_rate
        total = self.epochs * (pairs / self.schedule_batch_size if self.schedule_batch_size else steps_per_epoch)
        rising = (step + 1) / max(self.warmup * total, 1)
        falling = (total - step) / ((1 - self.warmup) * total)
        return self.learning_rate * max(0, min(rising, falling, 1))
