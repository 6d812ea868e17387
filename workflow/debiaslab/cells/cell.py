"""A cell as it is stored."""

from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError, model_validator

from debiaslab.errors import InputError

Verdict = Literal["reproduced", "differs", "not comparable", "undefined"]
IN_THE_FIT = "test words also fitted the method"
ONE_SEED = "one seed, so the interval leaves out the noise of training"
BY_SPREAD = "it is reproduced only in that the published value lies within the spread of our seeds"
LACKS_A_VALUE = "it is computed as in the paper, and has no value"
RENAMED_DETAILS = {"shortest_list": "items", "draws": "k_means_draws", "dev": "dev_accuracy"}


class Cell(BaseModel):
    """One number, with all that is needed to judge it. Values, intervals and replicates are in the table's units."""

    format_version: Literal[2]
    study: str
    table: str
    row: str
    column: str
    job: str  # the key of its measurement: the data, settings and code that decide the value
    value: float | None
    published: float | None
    also_published: float | None
    tolerance: float | None
    verdict: Verdict
    reason: str | None
    missing_words: list[str]
    settings: dict[str, Any]
    inputs: dict[str, str]  # file or data set -> SHA-256
    data: list[str]  # phrases for the caption: which data, which budget, and what else a reader must know
    budget: list[str]
    caveats: list[str] = []
    interval: tuple[float, float] | None = None  # 95%, over words or premises, and over training seeds
    replicates: list[float | None] = []  # the items' bootstrap; paired between cells with the same `resampled`
    resampled: str | None = None  # identifies the items that were resampled
    sampling_interval: tuple[float, float] | None = None  # 95%, for a probe that was scored on a sample
    by_seed: dict[str, float] = {}  # a trained cell's value for each training seed; `value` is their mean
    # These mean what they do in measures/score.py.
    items: int | None = None
    splits: int | None = None
    k_means_draws: list[float] = []
    share_of: int | None = None
    standard_error: float | None = None
    bounds: tuple[float, float] | None = None
    scored: int | None = None
    total: int | None = None
    words_in_fit: tuple[int, int] | None = None
    dev_accuracy: float | None = None
    cannot_tell: str = ""
    notes: dict[str, str] = {}
    details: dict[str, Any] = {}

    @property
    def draws(self) -> list[float]:
        """Its value under each seed of training or of k-means."""
        return list(self.by_seed.values()) or self.k_means_draws

    @property
    def is_comparable(self) -> bool:
        """Whether the cell tests a published value."""
        return self.verdict in ("reproduced", "differs") or LACKS_A_VALUE in self.caveats

    @model_validator(mode="before")
    @classmethod
    def _from_version_1(cls, stored: Any) -> Any:
        """That version kept these fields among the details."""
        match stored:
            case {"format_version": 1, "settings": dict(settings)} if isinstance(stored.get("details", {}), dict):
                lifted = {RENAMED_DETAILS.get(key, key): x for key, x in stored.get("details", {}).items()}
                if "splits" in lifted:  # which came with a `shortest_list` of 1, whatever the lists were
                    lifted["items"] = None
                match settings.get("measure"):
                    case "weat" | "seat" | "weat-in-sentences" if settings.get("statistic") != "p":
                        lifted["bounds"] = (-2, 2)
                    case "clustering":
                        lifted["share_of"] = 2 * settings.get("top", 0)
                    case "categories":
                        lifted["share_of"] = lifted.get("scored")
                return lifted | stored | {"format_version": 2}
            case {"format_version": 1}:  # so that the message names what is damaged
                return stored | {"format_version": 2}
        return stored


Stored = TypeVar("Stored", bound=BaseModel)


def read_stored(kind: type[Stored], path: str | Path) -> Stored:
    try:
        return kind.model_validate_json(Path(path).read_bytes())
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"]))
        cause = (
            "was written by a newer debiaslab"
            if place.endswith("format_version") and problem["type"] != "missing"
            else "is damaged"
        )
        raise InputError(f"{path} {cause} ({place or 'JSON'}: {problem['msg']})") from None
