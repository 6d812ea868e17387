"""Our rules in a user's own Snakefile, where no profile of ours applies."""

import pytest

from project import ROOT, Project
from small import small_study

OURS = {
    "module": f"""
module debiaslab:
    snakefile: "{ROOT}/Snakefile"
    config: config

use rule * from debiaslab as debiaslab_*
""",
    "include": f'include: "{ROOT}/Snakefile"',
}
THEIRS = """
onsuccess:
    print("their own hook")

{}

rule headline:
    input: "results/mine/cells/oscar-1/baseline/weat1.json"
    output: "headlines/{{seed}}.txt"
    params: word=config["word"]
    shell: "test {{params.word}} != wrong; (echo {{params.word}}; cat {{input}}) > {{output}}"
"""


@pytest.mark.parametrize("way", OURS)
def test_their_rule_runs_reruns_and_fails_as_snakemake_documents(tmp_path, way):
    study = small_study(tmp_path, tables=["oscar-1"], only_rows=["baseline"], only_columns=["weat1"])
    project = Project(tmp_path).use_study(**study)
    project.snakefile, target = tmp_path / "Snakefile", tmp_path / "headlines/first.txt"
    project.snakefile.write_text(THEIRS.format(OURS[way]))

    def run(word, fails=False):
        options = ["--force-use-threads", "--scheduler", "greedy"]
        return project.run("headlines/first.txt", *options, config=[f"word={word}"], fails=fails)

    assert "their own hook" in run("one")
    assert "compute_cell" not in run("two")
    assert target.read_text().startswith("two")
    before = target.read_text()
    project.edit("mine.yaml", "bootstrap: 40", "bootstrap: 50")
    cell = tmp_path / "results/mine/cells/oscar-1/baseline/weat1.json"
    cell.write_text("edited")
    run("two")
    assert target.read_text() != before
    assert cell.with_name("weat1.json.kept").read_text() == "edited"
    output = run("wrong", fails=True)
    assert "Error in rule headline" in output
    assert "Traceback" not in output
    assert "compute_cell" not in output
