"""Where things are. Each job has the pattern of its own output; those and these start from the working folder."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# An installed wheel carries the Snakefile, its rules and config/ inside the package; a checkout, two levels up.
BUNDLED_WORKFLOW = PACKAGE / "snakemake_workflow"
WORKFLOW = BUNDLED_WORKFLOW if BUNDLED_WORKFLOW.is_dir() else PACKAGE.parents[1]
CONFIG = WORKFLOW / "config"

CACHE = "results/_cache"
REMEMBERED_HASHES = ".snakemake/file-hashes"
TRAINED = ("trained", "models", "coref", "allennlp")  # the folders of a study's results that cost hours
REPORTS = "reports/{study}"
MODEL_FILES = ("config.json", "tokenizer.json", "model.safetensors")


def log_of(output: str) -> str:
    return f"logs/{output}.log"


def usage_of(output: str) -> str:
    """Where a heavy job's time and memory are recorded."""
    return f"logs/{output}.usage.tsv"
