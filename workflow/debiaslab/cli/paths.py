"""Where things are. The patterns are relative to the working folder, and serve the rules and the planner alike."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# An installed wheel carries the workflow inside the package; a checkout has it two levels up.
WORKFLOW = PACKAGE / "pipeline" if (PACKAGE / "pipeline").is_dir() else PACKAGE.parents[1]
CONFIG = WORKFLOW / "config"

DOWNLOAD = "resources/downloads/{name}"
STORE = "resources/vectors/{name}.store"
TOY = "resources/toy"

FINGERPRINT = "results/{study}/checks/{embedding}-fingerprint.json"
CHECK = "results/{study}/checks/{embedding}-words.json"
FITTED = "results/{study}/methods/{embedding}/{method}.safetensors"
FIT_SUMMARY = "results/{study}/methods/{embedding}/{method}.json"
EXPORT = "results/{study}/exports/{embedding}/{method}.{suffix}"
TOKENS = "results/{study}/tokens/{embedding}/{corpus}.safetensors"
MODEL = "results/{study}/models/{embedding}/{method}/{corpus}-{seed}.safetensors"
CHECKPOINT = "results/{study}/checkpoints/{embedding}/{method}/{corpus}-{seed}.safetensors"
PREDICTIONS = "results/{study}/predictions/{embedding}/{method}/{corpus}-{seed}.safetensors"
SUBJECT_PAIRS = "results/{study}/predictions/{embedding}/{method}/{corpus}-{seed}.csv"
ALLENNLP_PREDICTIONS = "results/{study}/allennlp/{method}/{corpus}-{seed}.safetensors"
ALLENNLP_SUBJECT_PAIRS = "results/{study}/allennlp/{method}/{corpus}-{seed}.csv"
PROFESSIONS = "results/{study}/professions/{method}.safetensors"
COREF = "results/{study}/coref/{method}.json"
CELL = "results/{study}/cells/{table}/{row}/{column}.json"

REPORTS = "reports/{study}"
TABLE, TEX_TABLE, CSV_TABLE = (REPORTS + "/tables/{table}." + suffix for suffix in ("md", "tex", "csv"))
FIGURE, PDF_FIGURE = (REPORTS + "/figures/{table}." + suffix for suffix in ("png", "pdf"))
REPORT = REPORTS + "/report.md"

TOY_DATA = [
    f"{TOY}/{name}"
    for name in (
        *("vectors.txt", "gn-vectors.txt", "people.txt", "bios-train.parquet", "bios-test.parquet"),
        *("snli-train.jsonl", "snli-dev.jsonl", "snli-test.jsonl", "mnli-train.jsonl", "mnli-dev.jsonl"),
        *("questions-words.txt", "msr.questions", "msr.answers", "similarity.tab", "ap.csv", "battig.csv", "bless.csv"),
        *(f"esslli-{number}.txt" for number in range(1, 7)),
    )
]
MODEL_FILES = ("config.json", "tokenizer.json", "model.safetensors")
TOY_MODEL = [f"{TOY}/roberta/{name}" for name in MODEL_FILES]


def log_of(pattern: str) -> str:
    return f"logs/{pattern}.log"


def usage_of(pattern: str) -> str:
    """Where Snakemake records a heavy job's time, memory and disk traffic."""
    return f"logs/{pattern}.usage.tsv"
