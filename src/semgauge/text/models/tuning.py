"""Running a transformer quickly without changing what it computes."""

import gc
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from typing import TypeVar

# On a CPU, larger batches are no faster a token, and they need more padding.
CPU_BUDGET = 512
GPU_BUDGET = 16384
# What starting another batch costs, in tokens: every weight is read from memory once more.
_BATCH_COST = 12
# More would queue for the interpreter's lock; further cores go to work within each batch.
_MAX_WORKERS = 4

Batch = TypeVar("Batch")
Result = TypeVar("Result")


def token_batches(lengths: Sequence[int], budget: int = CPU_BUDGET) -> list[list[int]]:
    """Indices in batches of like length, longest first.

    A batch ends when its padded size would pass `budget`, or when padding it further would cost
    more than starting another.
    """
    patience = _BATCH_COST * max(1, budget // CPU_BUDGET) ** 2
    batches: list[list[int]] = []
    width = padding = 0
    for index in sorted(range(len(lengths)), key=lambda n: -lengths[n]):
        padding += width - lengths[index]
        if not batches or width * (len(batches[-1]) + 1) > budget or padding > patience:
            batches.append([])
            width, padding = lengths[index], 0
        batches[-1].append(index)
    return batches


def side_by_side(work: Callable[[Batch], Result], batches: Sequence[Batch]) -> Iterator[Result]:
    """`map` for a torch model on a CPU, with torch's threads shared out among several batches.

    Threads that split one batch wait for each other after every layer; these never do.
    """
    import torch

    threads = torch.get_num_threads()
    workers = max(n for n in range(1, _MAX_WORKERS + 1) if threads % n == 0)
    if workers == 1 or len(batches) < 2 * workers:
        yield from map(work, batches)
        return
    pool = ThreadPoolExecutor(
        workers, initializer=torch.set_num_threads, initargs=(threads // workers,)
    )
    try:
        yield from pool.map(work, batches)
    finally:
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(threads)


@contextmanager
def collector_paused() -> Iterator[None]:
    """A third of the time of importing torch and its kin goes on searching them for garbage."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@cache
def survive_forks() -> None:
    """A forked worker, as under `datasets.map`, would wait for ever for its parent's threads."""
    import torch

    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=partial(torch.set_num_threads, 1))
