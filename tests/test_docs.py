"""The manual's examples, on toy data. Tiny models and toy vectors stand in under the real ones' names."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import debiaslab as dl
from debiaslab.cli.main import main
from debiaslab.stages.plan import Plan
from debiaslab.study import model
from project import ROOT
from tiny import write_bert, write_encoder, write_nli

PAGES = {path.stem: path for path in ROOT.glob("docs/*.md")}
PAGES |= {"README": ROOT / "README.md", "config": ROOT / "config/README.md"}
BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
INSTALLS = ("make", "source", "pip", ".ci/run")  # the install tests cover these
NEEDS_SHARED_DATA = re.compile(r"\.\./shared|tests/studies")
NEEDS_A_CLUSTER_OR_CONDA = re.compile(r"profiles/slurm|conda|allennlp")


@pytest.fixture
def folder(toy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    for module in ("shrink", "examples", "examples.shrink"):
        monkeypatch.delitem(sys.modules, module, raising=False)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    dl.save(toy, "glove.6B.50d.txt")
    Path("my-conll-folder").mkdir()
    Path("novels.txt").write_text("She wrote, and he read.")
    for name in ("examples", "reports/real", "reports/corpus"):
        shutil.copytree(ROOT / name, name)
    return tmp_path


def with_models():
    write_nli("cross-encoder/nli-MiniLM2-L6-H768")
    write_encoder("sentence-transformers/all-MiniLM-L6-v2", write_bert("body"))
    write_bert("cross-encoder/ms-marco-MiniLM-L6-v2", "BertForSequenceClassification", ["relevance"])
    write_bert("distilbert/distilgpt2", "BertForMaskedLM")
    write_bert("distilbert/distilbert-base-uncased-finetuned-sst-2-english", "BertForSequenceClassification", "np")
    pairs = ({"premise": "A man.", "hypothesis": f"A {word}.", "label": 1} for word in dl.printed("occupations"))
    Path("snli_1.0_dev.jsonl").write_text("\n".join(map(json.dumps, pairs)))


def call(*words):
    done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, (words, done.stdout[-2000:], done.stderr[-2000:])


def run_pipeline(words):
    """A study of real data is only planned, since its downloads are out of a test's reach."""
    line = shlex.join(words)
    if NEEDS_A_CLUSTER_OR_CONDA.search(line) or NEEDS_SHARED_DATA.search(line):
        return
    in_checkout = ["--snakefile", ROOT / "Snakefile"] * (words[0] == "snakemake")
    is_toy = re.search(r"toy|own-method", line) or ("mine.yaml" in line and Path("shrink.py").exists())
    call(*words, *in_checkout, *["--dry-run"] * (not is_toy))


def follow(page, with_pipeline):
    """Do what the page says, and count the examples."""
    text, names, count = PAGES[page].read_text(encoding="utf-8"), {"__name__": __name__}, 0
    if re.search("cross-encoder/|distilbert/", text):
        with_models()
    for language, file, code in BLOCK.findall(text):
        count += 1
        if file:
            Path(file).write_text(code, encoding="utf-8")
        elif language == "python":
            exec(code, names)
        elif language == "yaml":
            Path("example.yaml").write_text(code, encoding="utf-8")
            Plan("example.yaml")
        lines = code.replace("\\\n", "").splitlines() if language == "sh" else []
        for words in (shlex.split(line, comments=True) for line in lines):
            if (
                words[0] == "snakemake"
                or words[:2] == ["debiaslab", "run"]
                or words[:3] == ["debiaslab", "report", "--study"]
            ):
                if with_pipeline:
                    run_pipeline(words) if "report" not in words else main(words[1:])
            elif words[0] == "debiaslab":
                if with_pipeline or "--cells" not in words:
                    main(words[1:])
            elif words[0] not in INSTALLS and (words[0] != "pdflatex" or shutil.which("pdflatex")):
                call(*words)
    return count


def test_only_the_page_for_contributors_needs_the_shared_data():
    pages = [page for page, path in PAGES.items() if NEEDS_SHARED_DATA.search(path.read_text(encoding="utf-8"))]
    assert pages == ["architecture"]


def anchors(path):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", path.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES.values(), ROOT / "benchmarks/README.md", ROOT / "results/README.md"])
def test_links_resolve(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_list_of_every_key_is_a_study_and_lacks_none(folder):
    path = ROOT / "config/every-key.yaml"
    Plan(str(path))
    parts = [model.Study, model.Vectors, model.GloVe, model.Corpus, model.WordList, model.MethodChoice, model.Coref]
    parts += [model.AttentionTraining, model.RobertaTraining, model.TrainedModel]
    keys = {field.alias or name for part in parts for name, field in part.model_fields.items()}
    assert keys <= set(re.findall(r"(\w+):", path.read_text(encoding="utf-8")))


@pytest.mark.parametrize("page", ["architecture", "concepts", "reports"])
def test_the_python_examples_and_the_commands_that_start_no_pipeline(folder, page):
    assert follow(page, with_pipeline=False)


@pytest.mark.slow
@pytest.mark.parametrize("page", sorted(PAGES.keys() - {"tutorial"}))
def test_every_example_with_the_pipeline_too(folder, page):
    assert follow(page, with_pipeline=True) == len(BLOCK.findall(PAGES[page].read_text(encoding="utf-8")))


def test_the_tutorial_and_the_command_that_its_report_prints(folder):
    follow("tutorial", with_pipeline=True)
    cells = dl.read_cells("reports/mine").set_index(["table", "column", "row"])["value"].sort_index()
    bias = cells["oscar-1", "weat1"]
    assert bias["baseline"] > bias["mine-0.25"] > bias["mine-0.5"] > bias["mine-0.75"] > bias["lp"]
    report = Path("reports/mine/report.md").read_text(encoding="utf-8")
    assert "| Shrink (ours), strength 0.25 |" in report
    assert re.search("It leaves less than Baseline.*It leaves more than LP", report)
    assert not re.search("reproduced|comparable|published|Claims", report)
    if shutil.which("pdflatex"):
        assert not re.search("Overfull|Float too large|undefined", Path("paper.log").read_text(errors="replace"))
    page = Path("reports/mine/report.html").read_text(encoding="utf-8")
    command = shlex.split(re.search("<code>(debiaslab run .*?/oscar-1/.*?)</code>", page)[1])
    Path(command[-1]).unlink()
    call(*command)
    assert json.loads(Path(command[-1]).read_bytes())["value"] == bias["baseline"]
