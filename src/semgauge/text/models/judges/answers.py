"""Each question is put to a judge once."""

import json
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from semgauge.reference.vectors import Array
from semgauge.text.models.cache import Cache

Pair = tuple[str, str]  # passage, statement
# Some pairs, and for each its probabilities of support and of contradiction.
Answered = tuple[Sequence[Pair], Array]

_STORED = np.dtype("<f4")


def remembered(
    pairs: Sequence[Pair], cache: Cache | None, answer: Callable[[list[Pair]], Iterable[Answered]]
) -> Array:
    """(len(pairs), 2). `answer` is called only with pairs that the cache lacks, if there are any.

    Each batch is cached as soon as it is done, so that an interrupted job loses little.
    """
    keys = {pair: json.dumps(pair) for pair in pairs}
    stored = cache.get(list(keys.values())) if cache else [None] * len(keys)
    rows = {key: row for key, row in zip(keys.values(), stored, strict=True) if row}
    if missing := [pair for pair, key in keys.items() if key not in rows]:
        for batch, found in answer(missing):
            fresh = {
                keys[pair]: row.astype(_STORED).tobytes()
                for pair, row in zip(batch, found, strict=True)
            }
            if cache:
                cache.put(fresh)
            rows |= fresh
    joined = b"".join(rows[keys[pair]] for pair in pairs)
    return np.frombuffer(joined, _STORED).reshape(-1, 2).astype(float)


def one_by_one(
    pairs: Sequence[Pair], supports: Iterable[float], progress: Callable[[int, int], None] | None
) -> Iterable[Answered]:
    """For a judge that takes a pair at a time, and says nothing of contradiction."""
    for done, (pair, support) in enumerate(zip(pairs, supports, strict=True), 1):
        yield [pair], np.array([[support, 0.0]])
        if progress:
            progress(done, len(pairs))
