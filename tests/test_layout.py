"""The structure that docs/architecture.md describes."""

import ast
import re
import sys
from graphlib import CycleError, TopologicalSorter
from operator import attrgetter
from pathlib import Path

import pytest

import debiaslab as dl
from debiaslab.stages.job import File, found_in
from debiaslab.stages.keys.digest import Digest
from debiaslab.stages.plan import Plan
from project import ROOT, Project

PACKAGE = ROOT / "workflow/debiaslab"
# A module may import from its own line and those beneath it. The package's __init__.py is the front of them all.
LAYERS = [
    ["__init__", "__main__", "cli"],
    ["evaluate"],
    ["stages"],
    ["report"],
    ["cells"],
    ["study"],
    ["toy", "glove", "nli", "pretrained"],
    ["methods", "measures"],
    ["io"],
    ["directions", "vocabulary", "wordlists", "embedding", "errors", "version"],
]


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def import_graph(package):
    """For each module, those of the package that it imports anywhere: at its top, in a function, or for types."""
    paths = {
        ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__"): path
        for path in package.rglob("*.py")
        if "allennlp_worker" not in path.parts  # it runs in another environment
    }
    return {
        module: {name if name in paths else name.rpartition(".")[0] for name in imports(path)} & paths.keys()
        for module, path in paths.items()
    }


def test_imports_point_one_way():
    depths = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}

    def depth(module):
        return depths[f"{module}.__init__".split(".")[1]]

    assert not [(a, b) for a, imported in import_graph(PACKAGE).items() for b in imported if depth(b) < depth(a)]


def test_no_import_goes_round_in_a_circle():
    TopologicalSorter(import_graph(PACKAGE)).prepare()  # its error names the circle


def test_every_name_of_the_library_can_be_had():
    assert all(callable(getattr(dl, name)) for name in dl.__all__)
    assert not hasattr(dl, "audits")


def test_a_hidden_circle_would_be_found(tmp_path):
    (tmp_path / "a.py").write_text(f"if TYPE_CHECKING:\n    from {tmp_path.name}.b import B")
    (tmp_path / "b.py").write_text(f"def f():\n    from {tmp_path.name} import a")
    with pytest.raises(CycleError):
        TopologicalSorter(import_graph(tmp_path)).prepare()


def test_one_module_talks_to_snakemake():
    talking = {path.name for path in PACKAGE.rglob("*.py") if any(x.startswith("snakemake") for x in imports(path))}
    assert talking == {"pipeline.py"}


def test_the_planner_and_the_jobs_on_word_vectors_load_no_model_code(tmp_path):
    script = """
import sys, small, debiaslab.stages.pipeline
for study in ("paper", "encoders", "edited"):
    small.Plan(study)
plan = small.plan_of(small.small_study(".", tables=["oscar-1"], only_rows=["baseline", "oscar"]))
assert small.make(plan, small.cells_of(plan))
print("", *sys.modules)
"""
    project = Project(tmp_path, environment={"PYTHONPATH": f"{ROOT / 'workflow'}:{ROOT / 'tests'}"})
    loaded = set(project.call([sys.executable, "-c", script]).split())
    assert "debiaslab.measures.weat" in loaded
    assert not loaded & {"torch", "transformers", "sentence_transformers", "debiaslab.pretrained.loading"}


@pytest.mark.parametrize(
    ("study", "cell", "model_code"),
    [
        ("toy", "oscar-1/oscar/weat1", set()),
        ("toy", "methods/roberta/lp", {"loading", "tokens"}),
        ("encoders", "cells/seat/", {"loading", "encoder", "sentence_models"}),
        ("edited", "@inputs/", {"loading", "inputs"}),
    ],
)
def test_a_key_holds_the_code_that_opens_its_embedding_and_no_other(study, cell, model_code):
    digest = Digest(str)
    digest.of(next(job for path, job in Plan(study).jobs.items() if cell in path))
    files = {Path(path) for code in digest.code.values() for path in code.dates}
    found = {file.stem for file in files if file.parent.name == "pretrained"}
    assert found >= model_code if model_code else not found


def test_each_rule_names_every_file_that_its_job_reads(tmp_path):
    study = tmp_path / "all.yaml"
    study.write_text(f"coref: {{corpus: '{study}'}}\nattention: {{backend: allennlp}}\nmodels: {{a: b/c}}")
    for job in (*Plan("toy").jobs.values(), *Plan(str(study)).jobs.values(), *Plan("encoders").jobs.values()):
        kind = type(job)
        rules = (ROOT / f"workflow/rules/{kind.__module__.rpartition('.')[2]}.smk").read_text()
        fields = re.findall(rf'reads\({kind.__name__}, "([\w.]+)"\)', rules)
        assert {path for field in fields for path in found_in(attrgetter(field)(job), File)} == set(job.inputs)
        assert f"checks({kind.__name__})" in rules or not job.checks
        assert f"key({kind.__name__})" in rules
