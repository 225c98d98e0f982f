"""Extraction that keeps as many claims as a budget of words allows."""

import heapq
from collections.abc import Iterator, Sequence

import numpy as np

from semgauge.reference.vectors import Array

_BLOCK = 512


def cheapest_claims(
    needs: Sequence[Sequence[int]], words: Array, taken: set[int]
) -> Iterator[list[int]]:
    """The sentences to add for each claim, the claim that costs the fewest more words first.

    `needs` has the sentences that each claim rests on. The caller adds to `taken` as it goes.
    """
    waiting = [set(need) for need in needs]
    while waiting := [need - taken for need in waiting if need - taken]:
        costs = [sum(words[n] for n in need) for need in waiting]
        yield sorted(waiting.pop(int(np.argmin(costs))))


def widest_cover(x: Array, words: Array, match: float, taken: set[int]) -> Iterator[list[int]]:
    """Sentences by how many others, not yet matched, each would match for a word of its own.

    A sentence's gain only falls as others are taken, so few are ever counted twice.
    """
    blocks = range(0, len(x), _BLOCK)
    near = np.vstack([np.packbits(x[at : at + _BLOCK] @ x.T >= match, axis=1) for at in blocks])
    covered = np.bitwise_or.reduce(near[sorted(taken)], axis=0)

    def loss(n: int) -> float:
        return -float(np.bitwise_count(near[n] & ~covered).sum() / words[n])

    heap = [(loss(n), n) for n in range(len(x)) if n not in taken]
    heapq.heapify(heap)
    while heap:
        stale, n = heapq.heappop(heap)
        if (fresh := loss(n)) > stale:
            heapq.heappush(heap, (fresh, n))
        elif fresh < 0:
            yield [n]
            if n in taken:
                covered |= near[n]
