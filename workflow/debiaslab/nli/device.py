"""Choose where a model runs."""

import os
import re
import sys
import tempfile
import time
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count, product
from pathlib import Path

import torch
from filelock import FileLock, Timeout

from debiaslab.errors import InputError, unknown

SHARERS = 4  # small models on one card
# CUDA's words for a card that works, but is full or in another program's sole use.
OCCUPIED = re.compile("out of memory|busy")


def chosen_device(wanted: str = "auto") -> str:
    """The device of a whole run. `auto` is `cuda` if a card works, even a busy one. Any other is given or refused."""
    if wanted == "auto":
        return "cpu" if gpu_problem() else "cuda"
    if wanted == "mps":
        problem = None if torch.backends.mps.is_available() else "it finds no Apple GPU"
    elif re.fullmatch(r"cuda(:\d+)?", wanted):
        problem = gpu_problem(wanted)
    elif wanted == "cpu":
        problem = None
    else:
        raise InputError(unknown("device", wanted, ["auto", "cpu", "cuda", "cuda:1", "mps"]))
    if problem:
        raise InputError(f"device is {wanted}, but torch cannot use it: {problem}")
    return wanted


def gpu_problem(wanted: str = "cuda") -> str | None:
    """Why torch can compute on none of these cards, even once they are free. A listed card may lack its kernels."""
    if not torch.backends.cuda.is_built():
        return f"torch {torch.__version__} is built without CUDA or ROCm"
    problem = None
    for card in _cards(wanted):
        problem = _trouble(card)
        if problem is None or OCCUPIED.search(problem):
            return None
    return problem


def device_name(device: torch.device) -> str:
    return f"cuda ({torch.cuda.get_device_name(device)})" if device.type == "cuda" else device.type


@contextmanager
def claimed_device(wanted: str = "auto", *, shared: bool = False, waits: bool = True) -> Iterator[torch.device]:
    """The chosen device. For a GPU, this waits until one has room, and sets it up.

    A job has its card to itself, unless it is `shared` with a few others that are. Snakemake's `gpu` resource limits
    how many jobs run, but does not tell each which card is its own.
    """
    chosen = chosen_device(wanted)
    if not chosen.startswith("cuda"):
        yield torch.device(chosen)
        return
    wanted_seats = [[seat] for seat in range(SHARERS)] if shared else [list(range(SHARERS))]
    for attempt in count():
        for seats, card in product(wanted_seats, _cards(chosen)):  # every card gets one job before any gets a second
            with ExitStack() as held:
                try:
                    for seat in seats:
                        held.enter_context(_seat(card, seat))
                except Timeout:
                    continue
                if not _trouble(card):
                    _set_up(card)
                    yield torch.device("cuda", card)
                    return
        if not waits:
            raise InputError(f"other jobs are using {chosen}")
        if attempt == 0:
            print(f"Waiting for {chosen}, which other jobs are using. The device `cpu` needs no wait.", file=sys.stderr)
        time.sleep(5)


def _set_up(card: int) -> None:
    torch.cuda.set_device(card)
    # cuDNN's attention plans anew for each shape, and unpadded batches come in hundreds. PyTorch's own kernels do not.
    torch.backends.cuda.enable_cudnn_sdp(False)
    torch.backends.cudnn.allow_tf32 = False  # else its LSTM multiplies with 10 bits, and not in fp32
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")  # buffers of one size, or results vary between runs


def _cards(name: str) -> list[int]:
    """If torch lists none, trying card 0 gives the reason."""
    number = name.partition(":")[2]
    return [int(number)] if number else list(range(max(torch.cuda.device_count(), 1)))


def _trouble(card: int) -> str | None:
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            (torch.ones(1, device=f"cuda:{card}") + 1).item()
        except RuntimeError as error:
            cause = caught[0].message if caught and not OCCUPIED.search(str(error)) else error
            return str(cause).strip().splitlines()[0]
    return None


def _seat(card: int, number: int) -> FileLock:
    name = f"debiaslab-{os.getuid()}-{torch.cuda.get_device_properties(card).uuid}-{number}.lock"
    return FileLock(Path(tempfile.gettempdir(), name), timeout=0)
