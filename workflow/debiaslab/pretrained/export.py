"""Write a debiased model that loads without debiaslab: copy what it needs, edit the copy, and try it."""

import glob
import shutil
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from debiaslab.embedding import Embedding
from debiaslab.io.atomic import SCRATCH, scratch, write_json, write_text
from debiaslab.methods.base import Method
from debiaslab.pretrained.encoder import Encoder
from debiaslab.pretrained.export_inputs import replace_inputs
from debiaslab.pretrained.export_layer import add_layer
from debiaslab.pretrained.loading import model_folder, transformer_folder
from debiaslab.pretrained.model_files import copy_model
from debiaslab.pretrained.record import RECORD, model_card, new_record


def write(name: str, revision: str | None, original: Embedding, method: Method, folder: Path, test: str) -> list[str]:
    """Export the model `name`, and return what its users should be told.

    `original` is its encoder or its input embeddings, and `method` was fitted on that. `test` is for the model card.
    """
    source = model_folder(name, revision)
    record = new_record(name, source, original, method)
    folder = folder.resolve()
    _sweep(folder)
    with scratch(folder) as temporary, FileLock(temporary / "lock"):
        copy = temporary / "model"
        copy_model(source, copy)
        if isinstance(original, Encoder):
            add_layer(copy, original, method)
            notes = []
        else:
            notes = replace_inputs(transformer_folder(source) or source, transformer_folder(copy) or copy, method)
        write_json(copy / RECORD, record)
        write_text(copy / "README.md", model_card(record, [*notes, test]))
        copy.replace(folder)
    return notes


def _sweep(folder: Path) -> None:
    """Remove the copies that killed exports to this folder left. One that still runs holds its lock."""
    for copy in folder.parent.glob(f".{glob.escape(folder.name)}.*{SCRATCH}/model"):
        with suppress(Timeout), FileLock(copy.with_name("lock"), timeout=0):
            shutil.rmtree(copy.parent, ignore_errors=True)
