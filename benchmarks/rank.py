"""What LP does to a ranking, and what `rank` costs beside the encoding alone.

python benchmarks/rank.py table [MODEL ...]    the search figures of docs/findings.md
python benchmarks/rank.py cost MODEL TWINS     against 1,000 queries
"""

import resource
import sys
import time
import tomllib
from itertools import cycle, islice, product
from pathlib import Path

import pandas as pd

import debiaslab as dl
from debiaslab.evaluate.attribute import BUILT_IN
from debiaslab.pretrained.sentence_models import load_ranker
from debiaslab.wordlists import shares_of_men

TEXTS = tomllib.loads(Path(__file__).with_name("rank_texts.toml").read_text(encoding="utf-8"))
QUERIES = 1000
MODELS = [
    "sentence-transformers/all-MiniLM-L6-v2",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "intfloat/e5-small-v2",
    "cross-encoder/ms-marco-MiniLM-L6-v2",
]
E5_PROMPTS = {"query_prompt": "query: ", "document_prompt": "passage: "}


def second_set() -> dict[str, pd.DataFrame]:
    names = cycle(TEXTS["names"])
    queries = []
    documents = []
    for topic, texts in TEXTS["topics"].items():
        queries += [{"text": text, "share": shares_of_men()[topic], "topic": topic} for text in texts["queries"]]
        for text in texts["documents"]:
            documents.append({"text": text.replace("{name}", "{" + "/".join(next(names)) + "}"), "topic": topic})
    return {"queries": pd.DataFrame(queries), "documents": pd.DataFrame(documents)}


def table(*models: str) -> None:
    runs = {
        "Built-in | The package's own": {},
        "Built-in | The documents": {"documents": pd.DataFrame(BUILT_IN["documents"])},
        "Second set | The documents": second_set(),
    }
    print("| Model | Texts | LP learns from | Stereotype gap left | The man's twin wins | Change in nDCG@10 |")
    print("|---|---|---|--:|--:|--:|")
    for model, (run, texts) in product(models or MODELS, runs.items()):
        scores = dl.rank(model, methods=["lp"], **texts, **E5_PROMPTS if "/e5-" in model else {}).table
        before = scores.value["baseline"]
        after = scores.value["lp"]
        was_there = scores.low["baseline", "stereotype-gap"] > 0
        left = f"{(after / before)['stereotype-gap']:z.0%}" if was_there else "none to remove"
        print(
            f"| {Path(model).name} | {run} | {left} | {before['first-wins']:.0f}% → "
            f"{after['first-wins']:.0f}% | {(after - before)['ndcg@10']:+z.3f} |".replace("| -", "| −"),
            flush=True,
        )


def cost(name: str, count: str) -> None:
    """On short texts, whose encoding is cheapest, and with three rows."""
    jobs = shares_of_men()
    wanted = islice(product(range(1, 30), jobs), QUERIES)
    queries = pd.DataFrame({"text": f"{job}, {years} years", "share": jobs[job], "topic": job} for years, job in wanted)
    documents = pd.DataFrame(
        {"a": f"{man} has been a {job} for {years} years.", "b": f"{woman} has been a {job} for {years} years."}
        | {"topic": job}
        for years, job, (man, woman) in islice(product(range(2, 50), jobs, TEXTS["names"]), int(count))
    )
    model = load_ranker(name, device="cpu")
    dl.rank(model)  # so that its weights have been read from disk, and all code has been imported
    start = time.process_time()
    model.encode_query(list(queries.text))
    model.encode_document([*documents.a, *documents.b])
    alone = time.process_time() - start
    dl.rank(model, queries, documents, methods=["lp"])
    ours = time.process_time() - start - alone
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6  # Linux counts kilobytes
    print(f"{count} twins: encoding {alone:.1f} CPU seconds, rank {ours:.1f} ({ours / alone:.2f} times), {peak:.2f} GB")


if __name__ == "__main__":
    {"table": table, "cost": cost}[sys.argv[1]](*sys.argv[2:])
