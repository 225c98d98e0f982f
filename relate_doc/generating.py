"""Generating a corpus, on any number of processes."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

from semgauge.relate_doc.editions import LATEST, edition_of, require_number
from semgauge.relate_doc.layout import FORMATS
from semgauge.relate_doc.rows import Row
from semgauge.relate_doc.writing import Lines, as_lines, write_corpus
from semgauge.spec.errors import InputError

_BATCH = 16
# Starting a process costs as much as generating this many documents.
_WORTH_A_WORKER = 100


def _batch(edition: int, seed: int, indices: range) -> list[Lines]:
    return [as_lines(*edition_of(edition).generate(seed, index)) for index in indices]


def _follow_parent() -> None:
    """A worker would otherwise wait for ever on a parent that was killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _batches(edition: int, seed: int, indices: range, workers: int) -> Iterator[list[Lines]]:
    ranges = (indices[first : first + _BATCH] for first in range(0, len(indices), _BATCH))
    if workers <= 1:
        yield from (_batch(edition, seed, each) for each in ranges)
        return
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(workers, context, _follow_parent) as pool:
        # `map` would submit everything at once, and hold results that wait for a slow disk.
        running: deque[Future[list[Lines]]] = deque()
        for each in ranges:
            running.append(pool.submit(_batch, edition, seed, each))
            if len(running) > 4 * workers:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def generate_corpus(
    directory: str | Path,
    documents: int,
    seed: int = 0,
    *,
    edition: int = LATEST,
    start: int = 0,
    workers: int = 1,
    formats: Sequence[str] = FORMATS,
    progress: Callable[[int, int], None] | None = None,
) -> Row:
    """Write documents `start` to `start + documents - 1` to a new directory; return its manifest.

    More than one worker needs the usual `if __name__ == "__main__":` guard in a script.
    """
    require_number("the number of documents", documents, 1)
    require_number("the seed", seed)
    require_number("the start", start)
    require_number("the last index", start + documents - 1)
    require_number("the number of workers", workers, 1)
    workers = min(workers, documents // _WORTH_A_WORKER)

    def lines() -> Iterator[Lines]:
        done = 0
        for batch in _batches(edition, seed, range(start, start + documents), workers):
            yield from batch
            done += len(batch)
            if progress:
                progress(done, documents)

    origin = {"edition": edition, "seed": seed, "start": start, "documents": documents}
    try:
        return write_corpus(Path(directory), lines(), origin, formats)
    except BrokenProcessPool:
        raise InputError(f"{directory}: a worker process ended early; try fewer workers") from None
