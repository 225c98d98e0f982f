"""A load to each core. Threads that split one product wait for each other; these never do."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

from semgauge.text.models.tuning import side_by_side

_MAX_WORKERS = 16  # More would queue for the interpreter's lock.
# The number of BLAS threads belongs to the whole process, so one job at a time may change it.
_changing = threading.Lock()

Load = TypeVar("Load")
Result = TypeVar("Result")


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


def usable_cores() -> int:
    """As many as numpy would use, which OMP_NUM_THREADS and its kin can lower."""
    return int(min(_MAX_WORKERS, max((each["num_threads"] for each in _blas().info()), default=1)))


def on_cores(
    work: Callable[[Load], Result], loads: Sequence[Load], *, on_torch: bool = False
) -> Iterator[Result]:
    """`map`. With too few loads for the cores, each product is shared out instead."""
    cores = usable_cores()
    if (2 * len(loads) <= cores and not on_torch) or not _changing.acquire(blocking=False):
        yield from map(work, loads)
        return
    try:
        with _blas().limit(limits=1), ThreadPoolExecutor(cores) as pool:
            yield from side_by_side(work, loads) if on_torch else pool.map(work, loads)
    finally:
        _changing.release()
