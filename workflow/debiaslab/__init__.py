"""Debias word embeddings, and measure both the bias removed and the information kept.

>>> import debiaslab as dl
>>> embedding = dl.Embedding(["he", "she", "nurse"], [[1, 1], [-1, 1], [-2, 3]])
>>> dl.LinearProjection().fit(embedding).transform(embedding)["nurse"]
array([0., 3.], dtype=float32)
"""

from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from debiaslab.embedding import Embedding
from debiaslab.errors import InputError
from debiaslab.io.keyed_vectors import from_gensim, to_gensim
from debiaslab.io.lists import read_words
from debiaslab.io.vectors import read_vectors as load
from debiaslab.measures.analogy import analogies
from debiaslab.measures.categories import categorization
from debiaslab.measures.clustering import biased_words, clustering
from debiaslab.measures.ect import ect
from debiaslab.measures.leaning import lean
from debiaslab.measures.left_and_kept import left_and_kept
from debiaslab.measures.mac import mac
from debiaslab.measures.recoverability import recoverability
from debiaslab.measures.ripa import ripa
from debiaslab.measures.rnd import rnd
from debiaslab.measures.rnsb import rnsb
from debiaslab.measures.score import Score
from debiaslab.measures.seat import seat
from debiaslab.measures.sembias import sembias
from debiaslab.measures.similarity import word_similarity
from debiaslab.measures.weat import random_control, weat
from debiaslab.methods.base import Method
from debiaslab.methods.double_hard import DoubleHard
from debiaslab.methods.drop_coordinate import DropLastCoordinate
from debiaslab.methods.gp import GPDebias
from debiaslab.methods.half_sibling import HalfSiblingRegression
from debiaslab.methods.hard import HardDebias
from debiaslab.methods.inlp import INLP
from debiaslab.methods.isr import ISR
from debiaslab.methods.leace import LEACE
from debiaslab.methods.linear_projection import LinearProjection
from debiaslab.methods.mean_projection import MeanProjection
from debiaslab.methods.oscar import OSCaR
from debiaslab.methods.oscar_released import OSCaRReleased
from debiaslab.methods.random_projection import RandomProjection
from debiaslab.methods.saving import load_method, save_method
from debiaslab.methods.selective import SelectiveProjection
from debiaslab.methods.splince import SPLINCE
from debiaslab.version import __version__ as __version__
from debiaslab.wordlists import printed

if TYPE_CHECKING:
    import pandas as pd

    from debiaslab.evaluate.auditing import audit
    from debiaslab.evaluate.probing import probe
    from debiaslab.evaluate.ranking import rank
    from debiaslab.io.vectors.writing import write_vectors as save
    from debiaslab.pretrained.encoder import from_encoder
    from debiaslab.pretrained.inputs import from_transformers

__all__ = [
    "INLP", "ISR", "LEACE", "SPLINCE", "DoubleHard", "DropLastCoordinate", "Embedding", "GPDebias",
    "HalfSiblingRegression", "HardDebias", "InputError", "LinearProjection", "MeanProjection", "Method", "OSCaR",
    "OSCaRReleased", "RandomProjection", "Score", "SelectiveProjection", "analogies", "audit", "biased_words",
    "categorization", "clustering", "ect", "from_encoder", "from_gensim", "from_transformers", "lean", "left_and_kept",
    "load", "load_method", "mac", "printed", "probe", "random_control", "rank", "read_cells", "read_words",
    "recoverability", "ripa", "rnd", "rnsb", "save", "save_method", "seat", "sembias", "to_gensim", "weat",
    "word_similarity",
]  # fmt: skip

# These modules load pandas, pyarrow or torch, so each is imported when its function is first asked for.
_SLOW_TO_IMPORT = {
    "audit": "evaluate.auditing:audit",
    "probe": "evaluate.probing:probe",
    "rank": "evaluate.ranking:rank",
    "save": "io.vectors.writing:write_vectors",
    "from_encoder": "pretrained.encoder:from_encoder",
    "from_transformers": "pretrained.inputs:from_transformers",
}


def __getattr__(name: str) -> Any:
    if name not in _SLOW_TO_IMPORT:
        raise AttributeError(f"module 'debiaslab' has no attribute {name!r}")
    return resolve_name(f"debiaslab.{_SLOW_TO_IMPORT[name]}")


def __dir__() -> list[str]:
    return __all__


def read_cells(path: str | Path) -> "pd.DataFrame":
    """A report's cells, one to a row, with the columns of its CSV files. Give its cells.json or its folder."""
    import pandas as pd

    from debiaslab.report.results import read_results
    from debiaslab.report.tables.table_files import CSV_FIELDS, tidy_cells

    return pd.DataFrame([cell for table in read_results(path).tables for cell in tidy_cells(table)], columns=CSV_FIELDS)
