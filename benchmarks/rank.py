"""What the default export does to a ranking, and what `rank` costs beside the encoding alone.

python benchmarks/rank.py gaps MODEL [QUERY_PROMPT DOCUMENT_PROMPT]    on the built-in set
python benchmarks/rank.py other MODEL [QUERY_PROMPT DOCUMENT_PROMPT]   on the texts of rank_texts.toml
python benchmarks/rank.py cost MODEL TWINS                             against 1,000 queries
"""

import resource
import sys
import time
import tomllib
from itertools import cycle, islice, product
from pathlib import Path

import pandas as pd

import debiaslab as dl
from debiaslab.pretrained.sentence_models import load_ranker
from debiaslab.wordlists import shares_of_men

TEXTS = tomllib.loads(Path(__file__).with_name("rank_texts.toml").read_text(encoding="utf-8"))
QUERIES = 1000


def gaps(
    model: str, query_prompt: str | None = None, document_prompt: str | None = None, **texts: pd.DataFrame
) -> None:
    start = time.process_time()
    result = dl.rank(model, **texts, methods=["lp"], query_prompt=query_prompt, document_prompt=document_prompt)
    print(f"{model}: three rows in {time.process_time() - start:.0f} CPU seconds\n{result}")


def other(model: str, *prompts: str) -> None:
    names, queries, documents = cycle(TEXTS["names"]), [], []
    for topic, texts in TEXTS["topics"].items():
        queries += [{"text": text, "share": shares_of_men()[topic], "topic": topic} for text in texts["queries"]]
        for text in texts["documents"]:
            documents.append({"text": text.replace("{name}", "{" + "/".join(next(names)) + "}"), "topic": topic})
    gaps(model, *prompts, queries=pd.DataFrame(queries), documents=pd.DataFrame(documents))


def cost(name: str, count: str) -> None:
    """On short texts, whose encoding is cheapest, and with three rows."""
    jobs = shares_of_men()
    wanted = islice(product(range(1, 30), jobs), QUERIES)
    queries = pd.DataFrame({"text": f"{job}, {years} years", "share": jobs[job], "topic": job} for years, job in wanted)
    documents = pd.DataFrame(
        {"a": f"{man} has been a {job} for {years} years.", "b": f"{woman} has been a {job} for {years} years."}
        | {"topic": job}
        for years, (man, woman), job in islice(product(range(2, 50), TEXTS["names"], jobs), int(count))
    )
    model = load_ranker(name, device="cpu")
    model.encode(list(queries.text[:64]))  # so that its weights have been read from disk
    start = time.process_time()
    model.encode_query(list(queries.text))
    model.encode_document([*documents.a, *documents.b])
    middle = time.process_time()
    dl.rank(model, queries, documents, methods=["lp"])
    alone, ours = middle - start, time.process_time() - middle
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6  # Linux counts kilobytes
    print(f"{count} twins: encoding {alone:.1f} CPU seconds, rank {ours:.1f} ({ours / alone:.2f} times), {peak:.2f} GB")


if __name__ == "__main__":
    {"gaps": gaps, "other": other, "cost": cost}[sys.argv[1]](*sys.argv[2:])
