"""Plan the stores, checks, fitted methods and exports of a study."""

import os
import re
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from debiaslab.cli import paths
from debiaslab.cli.manifest import manifest
from debiaslab.cli.planning.facts import method_facts, vectors_in
from debiaslab.cli.planning.files import Files
from debiaslab.cli.planning.jobs import Input
from debiaslab.cli.planning.methods import modules_of, settings_of
from debiaslab.cli.study import Source, Vectors
from debiaslab.cli.study_files import protocol
from debiaslab.io.hashing import value_hash
from debiaslab.io.store import STORE_VERSION
from debiaslab.methods import method_class

READER_CODE = (".io.store", ".io.vector_scan", ".io.vector_text", ".io.vector_binary", ".io.vector_layout")
CHECK_CODE = (".cli.steps.checks",)
LIST_CODE = (".cli.steps.reading", ".io.wordlists", ".io.text")
DIRECTION_SETTINGS = {"groups", "concept", "concept_direction", "definitional_pairs", "match"}


@dataclass
class Embeddings:
    files: Files
    methods_used: dict[str, dict[str, None]] = field(default_factory=dict)  # by embedding, for its check
    subjects_used: dict[str, Any] = field(default_factory=dict)  # the probes' lists, by embedding
    _variants: dict[tuple[str, str], dict[str, Any]] = field(default_factory=dict)

    def declared(self, role: str) -> Vectors:
        vectors = vectors_in(self.files.study, role)
        assert vectors, "rows without their embedding are left out before they are planned"
        return vectors

    def check(self, role: str) -> str:
        return self.files.path(paths.CHECK, embedding=role)

    def variant(self, role: str, method: str) -> dict[str, Any]:
        """What a step needs to open an embedding as `method` leaves it."""
        if (role, method) not in self._variants:
            self.methods_used.setdefault(role, {})
            choice = self.files.study.methods.get(method)
            if choice and choice.vectors:
                variant = self._vectors(choice.vectors, f"methods.{method}.vectors")
            else:
                variant = self._vectors(self.declared(role), f"embeddings.{role}")
                if choice and choice.class_:
                    self.methods_used[role][method] = None
                    variant |= self._fitted(role, method, choice.class_, variant)
            self._variants[role, method] = variant
            for suffix in ("txt", "bin"):
                output = self.files.path(paths.EXPORT, embedding=role, method=method, suffix=suffix)
                self.files.jobs.add(
                    "methods.export", output, {"variant": variant}, code=[".io.export"], checks=[self.check(role)]
                )
        return self._variants[role, method]

    def settings(self, role: str, method: str) -> dict[str, Any]:
        """A method's resolved settings on one embedding."""
        study, vectors = self.files.study, self.declared(role)
        if method not in study.methods:
            return {}
        settings = settings_of(study.methods[method])
        # What the authors saved for their embedding belongs to their lists, so it must not override a study's own.
        if vectors.published_as and method_facts(study, method) == method_facts(protocol(), method):
            published = manifest().published[vectors.published_as]
            settings |= published.settings.get(method, {})
            settings |= published.excerpt_settings.get(method, {}) if vectors.extent == "excerpt" else {}
        return self.files.resolved(settings, f"methods.{method}.settings")

    def add_checks(self) -> None:
        """Call once all variants are planned."""
        for role, methods in self.methods_used.items():
            directions = {
                name: {
                    "class": self.files.study.methods[name].class_,
                    "settings": {k: v for k, v in self.settings(role, name).items() if k in DIRECTION_SETTINGS},
                }
                for name in methods
            }
            arguments = {
                "role": role,
                "variant": self.variant(role, "baseline"),
                "verified": self.verified(role),
                "methods": directions,
                "subjects": self.subjects_used.get(role),
            }
            self.files.jobs.add("checks.words", self.check(role), arguments, code=CHECK_CODE)

    def verified(self, role: str) -> Input | None:
        """The record that an embedding is the published one that the study says it is."""
        vectors, output = self.declared(role), self.files.path(paths.FINGERPRINT, embedding=role)
        if not vectors.published_as:
            return None
        if output in self.files.jobs.by_output:
            return Input(output)
        published = manifest().published[vectors.published_as]
        wanted = {"dimensions", "begins", "he_she", "gaps"}
        wanted |= {"rows", "sha256", "candidates"} if vectors.extent == "whole" else set()
        facts = published.model_dump(include=wanted, exclude_defaults=True)
        if "candidates" in facts:
            facts["excluded"] = {"list": "gender-specific"}
        with_protocol_lists = self.files.study.model_copy(update={"lists": protocol().lists})
        resolved = Files(self.files.name, with_protocol_lists, self.files.jobs).resolved(facts, "published")
        arguments = {"role": role, "variant": self.variant(role, "baseline"), "name": vectors.published_as}
        return self.files.jobs.add("checks.fingerprint", output, arguments | {"expected": resolved}, code=CHECK_CODE)

    def _fitted(self, role: str, method: str, name: str, source: dict[str, Any]) -> dict[str, Any]:
        output = self.files.path(paths.FITTED, embedding=role, method=method)
        summary = self.files.path(paths.FIT_SUMMARY, embedding=role, method=method)
        arguments = {"summary": summary, "variant": dict(source), "name": name, "settings": self.settings(role, method)}
        code = [*modules_of(method_class(name)), *LIST_CODE, ".cli.steps.methods"]
        code += [".io.transformers_files"] if "model" in source else []
        fitted = self.files.jobs.add("methods.fit", output, arguments, code=code, checks=[self.check(role)])
        return {"class": name, "fitted": fitted}

    def _vectors(self, vectors: Vectors, place: str) -> dict[str, Any]:
        if vectors.model:
            model = [self.files.file(f"{vectors.model}/{name}", f"{place}.model") for name in paths.MODEL_FILES]
            return {"model": model, "spaced": vectors.tokens == "spaced", "name": vectors.caption}
        source = self.files.file(vectors.file, f"{place}.file")
        reading = vectors.model_dump(include={"member", "encoding", "skip_undecodable"})
        # Relative to the real resources folder, so that a project can move and several can share that folder.
        origin = (
            source
            if source.startswith("resources/")
            else os.path.relpath(*map(os.path.realpath, (source, "resources")))
        )
        stem = re.sub(r"[^\w.-]", "_", Path(vectors.member or source).stem, flags=re.ASCII)
        output = paths.STORE.format(name=f"{stem}-{value_hash([origin, reading, STORE_VERSION])[:8]}")
        store = self.files.jobs.add(
            "sources.store",
            output,
            {"source": source, **reading},
            code=READER_CODE,
            disk=self._store_size(vectors, source),
        )
        return {"store": store, "name": vectors.caption}

    def _store_size(self, vectors: Vectors, path: Input) -> int:
        """Roughly: float32 takes about as much as zipped text, and half as much as plain text."""
        source = self.files.source(vectors.file)
        if isinstance(source, Source):
            return int(1.25 * (source.bytes or 0))
        if not Path(path).is_file():
            return 0
        packed = zipfile.is_zipfile(path) or Path(path).suffix in (".gz", ".bz2", ".xz", ".bin")
        return Path(path).stat().st_size // (1 if packed else 2)
