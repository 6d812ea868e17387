"""`debias` writes over none of its inputs, however they are named."""

from pathlib import Path

import pytest

from debiaslab.cli.main import main
from debiaslab.errors import InputError
from debiaslab.io.overwriting import refuse_overwriting


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    snapshot = Path("hub/models--a--b/snapshots/0")
    for name in ("data/v.txt", "twins.csv", "texts.txt", "model/model.safetensors", "model/.hidden", "blob"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text("he 1 1\nshe -1 1\n")
    Path("link").symlink_to("data/v.txt")
    Path("linked").symlink_to("data")
    Path("hard").hardlink_to("data/v.txt")
    Path("model/tokenizer.json").symlink_to("../blob")
    snapshot.mkdir(parents=True)
    (snapshot / "model.safetensors").symlink_to("../../blob")
    for name in ("blob", "main"):
        (snapshot.parents[1] / name).write_text("cached")
    monkeypatch.setattr("huggingface_hub.snapshot_download", lambda *_, **__: snapshot)


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize(
    "arguments",
    [
        *(f"data/v.txt -o {x}" for x in ("link", "hard", "linked/v.txt", "new/../data/v.txt", "data", ".")),
        "link --save-method data/v.txt",
        "data/v.txt -o data/x --save-method linked/x",
        "model --encoder -o out --save-method out/model.safetensors",
        "model --encoder -o out/model --save-method out",
        *(f"model --transformers --save-method {x}" for x in ("model/model.safetensors", "model/.hidden", "blob")),
        "model --encoder --twins twins.csv --save-method twins.csv",
        "model --encoder --vocabulary texts.txt --save-method texts.txt",
        *(f"a/b --transformers -o hub/models--a--b/{x}" for x in ("blob", "main", "snapshots/0/model.safetensors")),
    ],
)
def test_nothing_is_written_over(arguments):
    before = contents()
    with pytest.raises(SystemExit, match=r"is the input|written over another"):
        main(["debias", *arguments.split(), "--method", "lp"])
    assert contents() == before


def test_a_methods_own_code_is_an_input(monkeypatch, tmp_path):
    Path("own_method.py").write_text("import debiaslab\nclass Own(debiaslab.LinearProjection): pass")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(SystemExit, match="is the input"):
        main(["debias", "data/v.txt", "--method", "own_method:Own", "-o", "own_method.py"])


def test_a_new_file_beside_an_input_and_an_earlier_output_may_be_written():
    refuse_overwriting(["model/new", "texts.txt", None], ["model", "data/v.txt", "absent", None])
    with pytest.raises(InputError):
        refuse_overwriting(["texts.txt"], [Path.cwd()])
