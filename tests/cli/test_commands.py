import json
from pathlib import Path

import numpy as np
import pytest

import debiaslab as dl
from debiaslab.cli.main import COMMANDS, main
from debiaslab.cli.run import snakemake_command
from debiaslab.stages.plan import Plan


@pytest.fixture
def call(toy, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    dl.save(toy, "toy.txt")

    def call(line):
        main(line.split())
        output = capsys.readouterr().out
        return json.loads(output) if "--json" in line else output

    return call


@pytest.mark.parametrize("command", COMMANDS)
def test_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"debiaslab {command}" in capsys.readouterr().out


def test_the_help_lists_only_commands_for_people(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--help"])
    assert "step" not in capsys.readouterr().out.split()


def test_inspect(call):
    Path("few.txt").write_text("he 1 2\nShe 3 4\nman 0 0\n")
    facts = call("inspect few.txt --json")
    assert (facts["words"], facts["dimensions"]) == (3, 2)
    assert [facts["coverage"][f"direction-{side}"]["missing"] for side in "ab"] == [[], ["she"]]
    assert "man" in facts["coverage"]["group-a"]["missing"]  # a zero vector has no direction
    assert "3 words in 2 dimensions" in call("inspect few.txt")


def test_debias_writes_what_gensim_opens(call, toy, KeyedVectors):
    assert call("debias toy.txt --method oscar --set component=2 -o out.vec --save-method m --json")["words"] == len(
        toy
    )
    expected = dl.OSCaR(component=2).fit_transform(toy).vectors
    np.testing.assert_array_equal(KeyedVectors.load_word2vec_format("out.vec").vectors, expected)
    assert dl.load_method("m").component == 2


def test_debias_says_what_flatters_a_method_and_names_the_users_own_missing_words_first(call):
    printed = call('debias toy.txt --method hd --set protected=["king","queen","zzz"] --save-method m')
    assert "* Some of the words also fitted the method" in printed
    assert "lacks: zzz" in printed


def test_init_writes_a_valid_study_even_with_every_suggestion_taken(call):
    call("init mine --vectors toy.txt")
    assert Plan("mine.yaml").study.embeddings["glove"].file == "toy.txt"
    lines = Path("mine.yaml").read_text().splitlines()
    keys = ("# methods", "# tables", "# omit_rows", "# lists", "# attention", "#   ")
    taken = [line[2:] if line.startswith(keys) else line for line in lines if "my_module" not in line]
    Path("mine.yaml").write_text("\n".join(taken))
    for name in ("debiased-elsewhere.txt", "my-occupations.txt"):
        Path(name).touch()
    assert "results/mine/cells/oscar-2/glove-theirs/dev.json" in Plan("mine.yaml").targets("all")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("debias toy.txt --method oscra -o out.txt", "did you mean 'oscar'"),
        ("debias toy.txt --method inlp --set rounds=-1 -o out.txt", "rounds"),
        ("debias toy.txt --method lp -o toy.txt", "is the input"),
        ("debias absent.txt --method lp -o out.txt", "no such file"),
        ("debias toy.txt --method lp -o toy.txt/out.txt", "toy.txt"),
        ("init toy", "built-in"),
        *((f"run --study toy {x}study=laptop", "two studies") for x in ("--config ", "--config=", "-C", "-C a=1 ")),
        ("report --cells toy.txt", "is damaged"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_nothing(call, line, message):
    with pytest.raises(SystemExit, match=f"^debiaslab: .*{message}"):
        call(line)
    assert [path.name for path in Path().iterdir()] == ["toy.txt"]


@pytest.mark.parametrize(
    ("passed", "end"),
    [
        ("intrinsic -n", "intrinsic -n --config study=toy"),
        ("nli --config offline=true -n", "nli --config study=toy offline=true -n"),
        ("--config=offline=true", "--config study=toy offline=true"),
        ("-Coffline=true --resources mem_mb=9", "--config study=toy offline=true --resources gpu=1 mem_mb=9"),
        ("--res=a=9 --workflow-profile slurm", "--resources a=9 --workflow-profile slurm --config study=toy"),
    ],
)
def test_run_joins_the_users_own_config(passed, end):
    assert " ".join(snakemake_command("toy", passed.split())).endswith(f"Snakefile {end}")
