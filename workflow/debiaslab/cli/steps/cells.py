"""Compute one cell, and judge it against its published value."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from debiaslab.cli.measures import MEASURES
from debiaslab.cli.measures.subject import Reading, Subject
from debiaslab.cli.steps.formats import CELL_VERSION
from debiaslab.cli.steps.reading import read, source_hash
from debiaslab.errors import CoverageError, abridged
from debiaslab.io.atomic import write_json
from debiaslab.io.fitted import read_fitted
from debiaslab.io.hashing import file_hash, value_hash
from debiaslab.measures.base import percentile_interval


def cell(
    output: str,
    key: str,
    place: dict[str, str],
    measure: str,
    settings: dict[str, Any],
    subject: dict[str, Any],
    scale: float,
    comparison: dict[str, Any],
    recorded: dict[str, Any],
    data: list[str],
    fitted: str | None,
    verified: list[str | None],
) -> None:
    runs = subject.pop("runs", {})
    subjects = [Subject(**subject, run=path) for path in runs.values()] or [Subject(**subject)]
    readings = [_read(measure, each, read(settings)) for each in subjects]
    reading = _pooled(readings)
    files = {file["name"]: (file_hash(file["@file"]), file["sha256"]) for file in _files([settings, recorded])}
    replaced = [f"file {name}" for name, (found, expected) in files.items() if expected not in (None, found)]
    differences = [*comparison.pop("differences"), *replaced]
    value = None if np.isnan(reading.value) else scale * float(reading.value)
    verdict, reason = judge(value, reading, differences=differences, **comparison)
    replicates = scale * reading.replicates if value is not None else np.zeros(0)
    method_settings, method_details = _from_fitted(fitted)
    if fitted:
        recorded["method"] = method_settings | recorded["method"]
    content = {
        "format_version": CELL_VERSION,
        **place,
        "job": key,
        "value": value,
        **{name: comparison[name] for name in ("published", "also_published", "tolerance")},
        "verdict": verdict,
        "reason": reason,
        "missing_words": reading.missing_words,
        "settings": {
            "measure": measure,
            **_described(settings | recorded),
            **reading.settings,
            "seed": subject["seed"],
        },
        "inputs": _vector_hashes(subjects[0]) | reading.inputs | {name: found for name, (found, _) in files.items()},
        "data": data,
        "budget": reading.budget,
        "caveats": reading.caveats,
        "interval": percentile_interval(replicates),
        "sampling_interval": reading.sampling_interval and [scale * end for end in reading.sampling_interval],
        "by_seed": {seed: scale * x.value for seed, x in zip(runs, readings, strict=False) if value is not None},
        "details": reading.details | method_details | ({"notes": reading.notes} if reading.notes else {}),
        "resampled": value_hash([reading.resampled, subject["seed"]])[:12] if len(replicates) else None,
        "replicates": [None if np.isnan(x) else float(f"{x:.5g}") for x in replicates],
    }
    write_json(output, content)


def judge(
    value: float | None,
    reading: Reading,
    *,
    published: float | None,
    tolerance: float,
    magnitude: bool,
    differences: list[str],
    excerpt: bool,
    whole_vocabulary: bool,
    **_: Any,
) -> tuple[str, str | None]:
    """The verdict, and its reason if it is no comparison."""
    if value is None:
        return "undefined", reading.reason
    if published is None:
        return "not comparable", "no value is published"
    if differences:
        return "not comparable", f"the study differs from the paper in: {', '.join(differences)}"
    if excerpt and whole_vocabulary:
        return "not comparable", "it depends on the whole vocabulary, and the embedding is an excerpt"
    if excerpt and reading.missing_words:
        return "not comparable", f"the excerpt lacks {abridged(reading.missing_words)}"
    gap = abs((abs(value) if magnitude else value) - published)
    return "reproduced" if gap <= tolerance + 1e-12 else "differs", None


def _read(measure: str, subject: Subject, settings: dict[str, Any]) -> Reading:
    try:
        return MEASURES[measure].compute(subject, **settings)
    except CoverageError as error:
        return Reading(np.nan, str(error), error.missing_words)


def _pooled(readings: list[Reading]) -> Reading:
    """The mean over training seeds. Details are those of the first seed."""
    if len(readings) == 1:
        return readings[0]
    intervals = [x.sampling_interval for x in readings if x.sampling_interval]
    return replace(
        readings[0],
        value=float(np.mean([x.value for x in readings])),
        replicates=np.mean([x.replicates for x in readings], axis=0),
        # All seeds score the same sample, so averaging them need not shrink its error.
        sampling_interval=tuple(np.mean(intervals, axis=0).tolist()) if intervals else None,
    )


def _vector_hashes(subject: Subject) -> dict[str, str]:
    own = source_hash(subject.variant, subject.embedding) if subject.variant else {}
    return own | (source_hash(subject.original, subject.original_embedding) if subject.original else {})


def _from_fitted(fitted: str | None) -> tuple[dict[str, Any], dict[str, Any]]:
    """The method's settings, defaults included, and the numbers that it learned. Lists stay in its own file."""
    if not fitted:
        return {}, {}
    _, settings, learned = read_fitted(fitted)
    single = {name: x for name, x in settings.items() if not isinstance(x, list | dict)}
    numbers = {name.rstrip("_"): x for name, x in learned.items() if isinstance(x, int | float) and name != "dim_"}
    return single, {"method": numbers | {"listed_words_missing": len(learned["missing_words_"])}}


def _files(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict) and "@file" in value:
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _files(item)


def _described(value: Any) -> Any:
    """Settings for people to read: each list with where it came from."""
    match value:
        case {"@list": items}:
            return _described(items)
        case {"@file": path, "name": name}:
            return name if path.endswith(name) else f"{path} in place of {name}"
        case {"@vector": file, "row": row}:
            return f"row {row} of {_described(file)}"
        case {"printed": name, "hash": _}:
            return f"printed list {name}"
        case {"join": parts, "without": []}:
            return _described(parts)
        case dict():
            return {key: _described(item) for key, item in value.items()}
        case list():
            return [_described(item) for item in value]
    return value
