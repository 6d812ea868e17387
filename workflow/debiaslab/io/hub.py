"""Files of the Hugging Face hub. They go through its own client, so that the user's cache, token and endpoint count."""

import re
from pathlib import Path

from debiaslab.io.transfer import TransferError

HUB_ADDRESS = re.compile(
    r"https://huggingface\.co/(?P<dataset>datasets/)?(?P<repository>[^/]+/[^/]+)"
    r"/resolve/(?P<revision>[^/?%]+)/(?P<file>[^?%]+)"
)


def hub_file(address: re.Match[str], *, offline: bool, afresh: bool = False) -> Path:
    """The file's place in the user's cache. Offline, it must be there already."""
    from huggingface_hub import hf_hub_download

    try:
        path = hf_hub_download(
            address["repository"],
            address["file"],
            repo_type="dataset" if address["dataset"] else "model",
            revision=address["revision"],
            local_files_only=offline,
            force_download=afresh,
        )
    except Exception as error:  # the client also lets through those of the libraries beneath it
        cause = "not in the hub's cache, and offline is set" if offline else f"{error}\n".splitlines()[0]
        raise TransferError(cause or repr(error)) from None
    return Path(path)
