"""Choose where a model runs."""

import os
import tempfile
import time
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import torch
from filelock import FileLock, Timeout

from debiaslab.errors import InputError

SHARERS = 4  # small models on one card


def gpu_problem() -> str | None:
    """Why torch cannot compute on a GPU here, or None if it can. A card that it lists may still lack its kernels."""
    if not torch.backends.cuda.is_built():
        return f"torch {torch.__version__} is built without CUDA"
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            (torch.ones(1, device="cuda") + 1).item()
        except RuntimeError as error:
            return f"{caught[0].message if caught else error}".strip().splitlines()[0]
    return None


def device_name(device: torch.device) -> str:
    return f"cuda ({torch.cuda.get_device_name(device)})" if device.type == "cuda" else device.type


@contextmanager
def claimed_device(wanted: str = "auto", *, shared: bool = False) -> Iterator[torch.device]:
    """A GPU with room for this job, waiting for one if need be. With `auto`, the CPU if torch can use none.

    A job has its card to itself, unless it is `shared` with a few others that are. Snakemake's `gpu` resource limits
    how many jobs run, but does not tell each which card is its own.
    """
    if wanted == "cpu" or (problem := gpu_problem()):
        if wanted == "cuda":
            raise InputError(f"device is cuda, but torch cannot use a GPU: {problem}")
        yield torch.device("cpu")
        return
    # cuDNN's attention plans anew for each shape, and unpadded batches come in hundreds. PyTorch's own kernels do not.
    torch.backends.cuda.enable_cudnn_sdp(False)
    wanted_seats = [[seat] for seat in range(SHARERS)] if shared else [list(range(SHARERS))]
    while True:
        for seats in wanted_seats:  # so every card gets one job before any gets a second
            for index in range(torch.cuda.device_count()):
                with ExitStack() as held:
                    if all(held.enter_context(_seat(index, seat)) for seat in seats):
                        torch.cuda.set_device(index)
                        yield torch.device("cuda", index)
                        return
        time.sleep(5)


@contextmanager
def _seat(card: int, number: int) -> Iterator[bool]:
    """Whether this place on the card was free, and is now ours."""
    name = f"debiaslab-{os.getuid()}-{torch.cuda.get_device_properties(card).uuid}-{number}.lock"
    lock = FileLock(Path(tempfile.gettempdir(), name), timeout=0)
    with suppress(Timeout):
        lock.acquire()
    try:
        yield lock.is_locked
    finally:
        lock.release()
