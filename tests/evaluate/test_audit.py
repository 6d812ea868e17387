"""`audit` is the tables' code and settings, in one process."""

import json
from pathlib import Path

import pytest

import debiaslab as dl
from debiaslab.cli.main import main
from debiaslab.evaluate.setup import Setup
from debiaslab.methods import METHODS
from small import cells_of, make, plan_of


@pytest.fixture(autouse=True)
def folder(toy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    dl.save(toy, "toy.bin")


def test_it_equals_the_tables_cells(toy):
    labels = {"weat2": "WEAT work, home", "ect": "ECT", "left": "Stereotype left", "margin": "Kept minus left"}
    plan = plan_of({
        "extends": "toy", "embeddings": {"glove": "toy.bin"}, "bootstrap": 50,
        "tables": ["left-and-kept", "all-methods"], "only_rows": ["oscar", "mp", "isr"], "only_columns": list(labels),
    })  # fmt: skip
    make(plan, cells_of(plan))
    frame = dl.audit(toy, ["oscar", "mp", "isr", dl.MeanProjection()], bootstrap=50)
    cells = [json.loads(Path(path).read_bytes()) for path in cells_of(plan)]
    assert len(cells) == 8
    for cell in cells:
        value, low, high, *_, in_fit = frame.loc[labels[cell["column"]], cell["row"]]
        assert [value, low, high] == pytest.approx([cell["value"], *cell["interval"]])
        assert in_fit == (cell["words_in_fit"] or [0])[0]
    assert frame["value"]["ECT", "mp"] != frame["value"]["ECT", "MeanProjection"]  # the library's has other settings
    assert frame["words_in_fit"]["WEAT work, home", "isr"] == 30


def test_every_method_is_ready_without_a_download():
    methods = Setup().methods([*METHODS, "debiaslab:OSCaR", dl.OSCaR(), dl.OSCaR(component=2)])
    assert list(methods) == [*METHODS, "debiaslab:OSCaR", "OSCaR", f"OSCaR {len(methods)}"]
    assert [path.name for path in Path().iterdir()] == ["toy.bin"]
    for bad, message in (("oscra", "did you mean 'oscar'"), (dl.OSCaR, "a Method such as")):
        with pytest.raises(dl.InputError, match=message):
            Setup().methods([bad])


def test_the_command_leads_with_left_and_kept_and_adds_the_benchmarks_that_it_finds(toy, capsys):
    for name, text in (
        ("similarity/wordsim353.tab", "he\thim\t9\nhe\tshe\t5\nman\tboy\t8\n"),
        ("analogy/questions-words.txt", ": family\nhe she king queen\nhe she man woman\n"),
    ):
        Path("data", name).parent.mkdir(parents=True)
        Path("data", name).write_text(text)
    command = ["audit", "toy.bin", "--methods", "lp", "--data", "data", "--bootstrap", "20"]
    main([*command, "--json"])
    result = json.loads(capsys.readouterr().out)
    scores = result["scores"]
    expected = dl.left_and_kept(toy, dl.LinearProjection().fit_transform(toy))
    assert [row["lp"]["value"] for row in scores.values()][:3] == pytest.approx([x.value for x in expected[:3]])
    assert scores["WEAT occupations"]["baseline"]["p_value"] < 0.001 < scores["WEAT occupations"]["lp"]["p_value"]
    assert scores["WEAT* he, she"]["lp"]["value"] is None
    assert [scores[name]["baseline"]["scored"] for name in ("WordSim-353", "Google analogies")] == [3, 2]
    assert "Caliskan" in result["tests_without_files"]
    main(command)
    printed = capsys.readouterr().out
    assert printed.splitlines()[3].startswith("Stereotype left") and "add --download" in printed
