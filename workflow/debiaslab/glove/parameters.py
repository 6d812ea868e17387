"""What decides the counts, and what decides the vectors. config/every-key.yaml explains each setting."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Counting:
    member: str | None
    encoding: str
    split: str
    lowercase: bool
    documents: str
    min_count: int
    window: int


@dataclass(frozen=True, kw_only=True)
class Fitting:
    dimensions: int
    epochs: int
    x_max: float
    learning_rate: float
    gender_weight: float  # λ, which only GN-GloVe has
    seed: int
