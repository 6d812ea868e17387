"""`debiaslab init`."""

import json
import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from debiaslab.errors import InputError
from debiaslab.io.atomic import write_text
from debiaslab.study.files import built_in
from debiaslab.study.paths import CONFIG

STOCK_VECTORS = "{file: glove.6B.zip, member: glove.6B.300d.txt, name: GloVe, description: GloVe 6B 300d}"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the study's name; it is written to NAME.yaml")
    parser.add_argument("--vectors", metavar="FILE", help="your embedding (default: GloVe 6B 300d, downloaded)")


def run(arguments: Namespace) -> Iterator:
    path = Path(f"{arguments.name.removesuffix('.yaml')}.yaml")
    if path.exists() or path.is_symlink():
        raise InputError(f"{path} exists already")
    if path.stem in built_in("studies"):
        raise InputError(f"{path.stem} is a built-in study, whose results yours would replace; choose another name")
    text = (CONFIG / "new-study.yaml").read_text(encoding="utf-8")
    if arguments.vectors:
        text = text.replace(STOCK_VECTORS, f"{{file: {json.dumps(arguments.vectors, ensure_ascii=False)}}}")
    write_text(path, text)
    if arguments.json:
        yield {"study": path.stem, "file": str(path)}
    else:
        yield f"Wrote {path}. Edit it, then: debiaslab run --study {shlex.quote(str(path))} intrinsic"
