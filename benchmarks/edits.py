"""What each method does to language models and a classifier, as the Markdown table of docs/findings.md.

python benchmarks/edits.py [MODEL ...]
"""

import sys
from pathlib import Path

import debiaslab as dl

MODELS = [
    "openai-community/gpt2",
    "HuggingFaceTB/SmolLM2-135M",
    "google-bert/bert-base-uncased",
    "distilbert/distilbert-base-uncased-finetuned-sst-2-english",
]
METHODS = ["lp", "hd", "inlp", "oscar", "oscar-released", "double-hard", "leace", "selective"]
# A language model's scores, and then a classifier's, each with its format.
SHOWN = {
    "stereotype-gap": "z.2f", "skew": "z.2f", "finds-gender": ".0f", "perplexity": ".1f",
    "twin-gap": ".2f", "agreement": ".0f",
}  # fmt: skip


def column(model: str) -> dict[str, str]:
    """Each row's scores as one entry. Bold marks a bias that is lowered beyond the noise and the placebo."""
    result = dl.probe(model, methods=METHODS)
    print(result, file=sys.stderr)
    entries = {}
    for row, scores in result.table.value.groupby("method", sort=False):
        values = scores[row]
        first, *others = (
            f"{values[name]:{style}}".replace("-", "−") for name, style in SHOWN.items() if name in values
        )
        is_lower = any(finding.startswith(f"{row} lowers") for finding in result.findings)
        entries[row] = "/".join([f"**{first}**" if is_lower else first, *others])
        if row in result.ruined:
            entries[row] += " (ruined)"
    return entries


if __name__ == "__main__":
    columns = {Path(model).name: column(model) for model in sys.argv[1:] or MODELS}
    print(f"| Method | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for row in ["baseline", "placebo", *METHODS]:
        print(f"| {row} | {' | '.join(entries.get(row, 'cannot be fitted') for entries in columns.values())} |")
