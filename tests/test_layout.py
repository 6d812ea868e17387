"""The structure that docs/architecture.md describes."""

import ast
import re
from operator import attrgetter

from debiaslab.stages.job import File, found_in
from debiaslab.stages.plan import Plan
from project import ROOT

PACKAGE = ROOT / "workflow/debiaslab"
LAYERS = [
    "cli",
    "evaluate",
    "stages",
    "report",
    "cells",
    "study",
    "toy",
    "glove",
    "nli",
    "pretrained",
    "library",
    "measures",
    "io",
]


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_imports_point_one_way():
    for place, layer in enumerate(LAYERS):
        paths = [*PACKAGE.glob(f"{layer}/**/*.py"), *PACKAGE.glob(f"{layer}.py")]
        above = tuple(f"debiaslab.{name}." for name in LAYERS[:place])
        assert paths
        assert not [(path.name, name) for path in paths for name in imports(path) if name.startswith(above)]


def test_one_module_talks_to_snakemake():
    talking = {path.name for path in PACKAGE.rglob("*.py") if any(x.startswith("snakemake") for x in imports(path))}
    assert talking == {"pipeline.py"}


def test_each_rule_names_every_file_that_its_job_reads(tmp_path):
    study = tmp_path / "all.yaml"
    study.write_text(f"coref: {{corpus: '{study}'}}\nattention: {{backend: allennlp}}\nmodels: {{a: b/c}}")
    for job in (*Plan("toy").jobs.values(), *Plan(str(study)).jobs.values(), *Plan("encoders").jobs.values()):
        kind = type(job)
        rules = (ROOT / f"workflow/rules/{kind.__module__.rpartition('.')[2]}.smk").read_text()
        fields = re.findall(rf'reads\({kind.__name__}, "([\w.]+)"\)', rules)
        assert {path for field in fields for path in found_in(attrgetter(field)(job), File)} == set(job.inputs)
        assert f"checks({kind.__name__})" in rules or (fields and not job.checks)
