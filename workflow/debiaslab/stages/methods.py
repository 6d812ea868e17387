"""Fit a method on an embedding, open the variant that it gives, and export that."""

import inspect
import json
import os
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from pathlib import Path

import numpy as np

from debiaslab.cells.comparability import method_facts
from debiaslab.embedding import Embedding
from debiaslab.errors import InputError
from debiaslab.io.atomic import link, write_json
from debiaslab.io.fitted import read_fitted
from debiaslab.io.hashing import value_hash
from debiaslab.methods import method_class
from debiaslab.methods.base import Method
from debiaslab.methods.saving import load_method, save_method
from debiaslab.stages.checks import words_check
from debiaslab.stages.embeddings import Original, declared, plan_original, plan_vectors
from debiaslab.stages.encoders import twin_settings
from debiaslab.stages.job import File, Job, Planner, found_in
from debiaslab.stages.keys.cache import Cache
from debiaslab.stages.keys.digest import MethodName
from debiaslab.stages.keys.watching import Reads, changed, state_of, watched
from debiaslab.stages.references import Reference, SmallFile, read, resolved
from debiaslab.study.files import protocol
from debiaslab.study.manifest import manifest
from debiaslab.study.paths import CACHE
from debiaslab.study.schema import Settings
from debiaslab.study.settings import settings_of


@dataclass(frozen=True, kw_only=True)
class Fit(Job):
    PATH = "results/{study}/methods/{embedding}/{method}.safetensors"
    BESIDE = (".json",)
    HEAVY = True

    vectors: Original
    name: MethodName
    settings: Settings
    paths: list[str]  # of files that are settings themselves, since the fitted method holds their paths

    def run(self, cache: Cache) -> None:
        self._write(cache.fetch("methods", lambda path: save_method(self._fit(), path)), {})

    def _fit(self) -> Method:
        return method_class(self.name)(**read(self.settings)).fit(self.vectors.embedding)

    def _write(self, fitted: Path, further: Settings) -> None:
        link(fitted, self.output)
        # For people: what was learned apart from the arrays, such as the listed words that the embedding lacks.
        learned = {key: x for key, x in read_fitted(self.output)[2].items() if not isinstance(x, np.ndarray)}
        write_json(self.outputs[1], {"class": self.name, **learned, **further})


@dataclass(frozen=True, kw_only=True)
class FitOwn(Fit):
    """A user's method. Only its fit shows what it imports and opens, so its summary records that."""

    module_file: str

    def other_changes(self) -> list[str]:
        return changed(_reads_in(self.outputs[1])) if Path(self.outputs[1]).exists() else [self.outputs[1]]

    def run(self, cache: Cache) -> None:
        last = Path(CACHE, "reads", cache.key)  # what such a fit read the last time, in any study
        reads = {name: state_of(name) for name in _reads_in(last)} if last.exists() else {}
        fitted = cache.find("methods", value_hash([cache.key, reads]))
        if not fitted:
            method, reads = self._watched_fit()
            cache.require_unchanged()
            fitted = cache.fetch("methods", partial(save_method, method), value_hash([cache.key, reads]))
            write_json(last, {"reads": reads})
        self._write(fitted, {"reads": reads})

    def _watched_fit(self) -> tuple[Method, Reads]:
        with watched(self.name.partition(":")[0].partition(".")[0]) as reads:
            method = self._fit()
        # A compiled library opens a file unseen, so any that a setting names counts too.
        named = [x for x in (self.module_file, *self.settings.values()) if isinstance(x, str) and os.path.isfile(x)]  # noqa: PTH113
        reads = {os.path.relpath(name): state_of(name) for name in named} | reads
        return method, {name: reads[name] for name in sorted(reads.keys() - set(map(os.path.relpath, self.inputs)))}


def _reads_in(summary: str | Path) -> Reads:
    return json.loads(Path(summary).read_bytes())["reads"]


@dataclass(frozen=True)
class Fitted:
    name: MethodName
    file: File
    also_reads: list[File]  # files that are settings, which `apply` may open
    summary: File | None = None  # for a user's method, since `apply` may read what the fit did

    def open(self) -> Method:
        code = {name: x for name, x in _reads_in(self.summary).items() if name.endswith(".py")} if self.summary else {}
        if edited := changed(code):
            raise InputError(f"{edited[0]} was changed during the run; run the command again")
        return load_method(self.file, method_class(self.name))


@dataclass(frozen=True)
class Variant:
    """An embedding as a method leaves it."""

    original: Original
    fitted: Fitted | None = None

    def open(self) -> Embedding:
        return self.fitted.open().transform(self.original.embedding) if self.fitted else self.original.embedding


@dataclass(frozen=True, kw_only=True)
class Export(Job):
    PATH = "results/{study}/exports/{embedding}/{method}.{suffix}"

    variant: Variant

    def run(self, cache: Cache) -> None:
        from debiaslab.io.vectors.writing import write_vectors

        # GloVe 840B has a few tokens with spaces, which word2vec's format cannot hold. A warning lists them.
        write_vectors(self.variant.open(), self.output, skip_unwritable=True)


@cache
def plan_variant(planner: Planner, role: str, method: str, seed: int | None = None) -> Variant:
    """`seed` is that of the model which reads it."""
    choice = planner.study.methods.get(method)
    checks = (words_check(planner, role),)
    drawn = {"random_state": seed} if choice and choice.per_seed and seed is not None else {}
    stem = f"{method}@{seed}" if drawn else method
    if choice and choice.vectors:
        variant = Variant(plan_vectors(planner, choice.vectors, f"methods.{method}.vectors"))
    elif choice and choice.class_:
        original = plan_original(planner, role)
        settings = plan_settings(planner, role, method) | drawn
        output = planner.path(Fit.PATH, embedding=role, method=stem)
        variant = Variant(original, plan_fit(planner, output, original, choice.class_, settings, checks))
    else:
        variant = Variant(plan_original(planner, role))
    for suffix in ("txt", "bin"):
        output = planner.path(Export.PATH, embedding=role, method=stem, suffix=suffix)
        planner.add(Export(output=output, variant=variant, checks=checks))
    return variant


def plan_fit(
    planner: Planner, output: str, vectors: Original, class_name: str, settings: Settings, checks: tuple[str, ...] = ()
) -> Fitted:
    name = MethodName(class_name)
    settings = dict(sorted((_simple_defaults(class_name) | settings).items()))
    files = [x.path for x in found_in(settings, Reference) if isinstance(x, SmallFile)]  # type: ignore[type-abstract]
    fit = Fit(output=output, vectors=vectors, name=name, settings=settings, paths=list(map(str, files)), checks=checks)
    if ":" not in name:
        return Fitted(name, planner.add(fit), files)
    module = import_module(name.partition(":")[0])
    own = FitOwn(**vars(fit), module_file=os.path.relpath(inspect.getfile(module)))
    return Fitted(name, planner.add(own), files, File(own.outputs[1]))


@cache
def plan_settings(planner: Planner, role: str, method: str) -> Settings:
    """A method's resolved settings on one embedding."""
    study = planner.study
    vectors = declared(planner, role)
    settings = settings_of(study.methods[method])
    # The authors' choices for their embedding must not override a study's own lists or settings.
    if vectors.published_as and method_facts(study, method) == method_facts(protocol(), method):
        settings |= manifest().published[vectors.published_as].settings.get(method, {})
    if vectors.encoder:
        settings |= twin_settings(study, vectors, method)
    return resolved(planner, settings, f"methods.{method}.settings")


def _simple_defaults(name: str) -> Settings:
    """So that spelling a default out changes no key. Longer defaults enter it as part of the class's code."""
    parameters = inspect.signature(method_class(name)).parameters.values()
    return {x.name: x.default for x in parameters if type(x.default) in (bool, int, float, str, type(None))}
