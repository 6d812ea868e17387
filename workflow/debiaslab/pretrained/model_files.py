"""Copy what a model needs, and nothing else that its folder holds or that its files say of the user's machine."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

from safetensors.torch import load_file, save_file

from debiaslab.errors import InputError
from debiaslab.io.atomic import write_text
from debiaslab.pretrained.loading import load_tokenizer, read_json, refuse_pickles

WEIGHTS = "model.safetensors"
# Besides the weights, and the vocabulary that a tokenizer's class names.
NEEDED = re.compile(
    r"(config|modules|config_sentence_transformers|tokenizer|special_tokens_map|added_tokens|chat_template)\.json"
    r"|(generation|tokenizer|(pre)?processor|sentence_([\w-]*berta?|xlnet))_config\.json"
    r"|(router|cnn|lstm|wordembedding|whitespacetokenizer)_config\.json"
    r"|tokenizer\.model|(chat_template|additional_chat_templates/.*)\.jinja"
    r"|(MODEL_)?(LICEN[CS]E|[Ll]icen[cs]e|NOTICE|COPYING|USE_POLICY)(-[A-Z]+)?(\.md|\.txt)?"
)
# A setting, as `key=text`, that names a file: by its key, or because its text is a path. Labels and tokens may look so.
NAMES_A_FILE = re.compile(r"\w*_(path|file|dir)=|(?!content=|\w+_token=)[^\W\d]\w*=(~|\.*|\w:)[/\\].*\w[/\\]")


def copy_model(source: Path, copy: Path) -> None:
    """Copy a model, and each of its steps that has a folder of its own."""
    copy.mkdir(parents=True, exist_ok=True)
    vocabularies = load_tokenizer(source).vocab_files_names if "model_type" in read_json(source / "config.json") else {}
    for path in filter(Path.is_file, [*source.glob("*"), *source.glob("additional_chat_templates/*")]):
        name = path.relative_to(source).as_posix()
        if NEEDED.fullmatch(name) or name in vocabularies.values():
            (copy / name).parent.mkdir(exist_ok=True)
            shutil.copyfile(path, copy / name)
            if "config" in name or name == "special_tokens_map.json":
                _remove_paths(copy / name)
    if tensors := read_weights(source):
        write_weights(copy, tensors)
    else:
        refuse_pickles(source, source)
    steps = [step["path"] for step in read_json(source / "modules.json")]
    for step in map(Path, [*steps, *read_json(source / "router_config.json").get("types", ())]):
        if step.anchor or ".." in step.parts:
            raise InputError(f"the step {step} of the model lies outside {source}; move it in, and export again")
        if step.parts:
            copy_model(source / step, copy / step)


def _remove_paths(path: Path) -> None:
    """transformers and trainers leave some in a model's settings, at any depth."""

    def without_paths(part: dict[str, Any]) -> dict[str, Any]:
        return {key: x for key, x in part.items() if not (isinstance(x, str) and NAMES_A_FILE.match(f"{key}={x}"))}

    settings = read_json(path)
    if (kept := json.loads(json.dumps(settings), object_hook=without_paths)) != settings:
        write_settings(path, kept)


def write_settings(path: Path, settings: Any) -> None:
    """Write one of a model's JSON files. Unlike ours, they may hold Infinity."""
    write_text(path, json.dumps(settings, indent=2) + "\n")


def read_weights(folder: Path) -> dict[str, Any]:
    """The tensors that a loader would read, from one file or else from its shards."""
    if (folder / WEIGHTS).is_file():
        return load_file(folder / WEIGHTS)
    shards = set(read_json(folder / f"{WEIGHTS}.index.json").get("weight_map", {}).values())
    return {key: tensor for shard in shards for key, tensor in load_file(folder / shard).items()}


def write_weights(folder: Path, tensors: dict[str, Any]) -> None:
    """Write them as one file, without the source's metadata, which may say anything."""
    path = folder / WEIGHTS
    save_file(tensors, path, {"format": "pt"})
    path.chmod(folder.stat().st_mode & 0o666)  # safetensors makes the file private, whatever the umask
