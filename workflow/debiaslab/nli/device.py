"""Choose where a model runs."""

import fcntl
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import torch


@contextmanager
def claimed_device() -> Iterator[torch.device]:
    """A GPU that no other job of this user is using, waiting for one if need be; the CPU if there is none.

    Snakemake's `gpu` resource limits how many jobs run, but does not tell each which card is its own.
    """
    if not torch.cuda.is_available():
        yield torch.device("cpu")
        return
    # cuDNN's attention plans anew for each shape, and unpadded batches come in hundreds. PyTorch's own kernels do not.
    torch.backends.cuda.enable_cudnn_sdp(False)
    while True:
        for index in range(torch.cuda.device_count()):
            name = f"debiaslab-{os.getuid()}-{torch.cuda.get_device_properties(index).uuid}.lock"
            with Path(tempfile.gettempdir(), name).open("w") as lock:
                try:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    continue
                torch.cuda.set_device(index)
                yield torch.device("cuda", index)
                return
        time.sleep(5)
