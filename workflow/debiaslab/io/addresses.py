"""What can be known of a download without fetching it."""

import requests
from huggingface_hub import get_hf_file_metadata, hf_hub_url, try_to_load_from_cache

from debiaslab.io.download import HUB_ADDRESS

SECONDS = 5
ALIVE = (405, 429, 501, 503)  # from a server that is busy, or that answers only a real request


def is_in_hub_cache(url: str) -> bool:
    on_hub = HUB_ADDRESS.fullmatch(url)
    return on_hub is not None and isinstance(try_to_load_from_cache(**on_hub.groupdict()), str)


def size_at(url: str) -> int | None:
    """The file's size, 0 if the server gives none, and None if it does not answer."""
    try:
        if on_hub := HUB_ADDRESS.fullmatch(url):
            return get_hf_file_metadata(hf_hub_url(**on_hub.groupdict()), timeout=SECONDS).size or 0
        headers = {"Accept-Encoding": "identity", "User-Agent": "debiaslab"}
        answer = requests.head(url, headers=headers, allow_redirects=True, timeout=SECONDS)
        if answer.ok:
            return int(answer.headers.get("Content-Length", 0))
    except Exception:  # the hub's client also lets through those of the libraries beneath it
        return None
    return 0 if answer.status_code in ALIVE else None
