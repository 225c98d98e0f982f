"""Orders in which to extract sentences. Each takes unit rows (k, d) and yields indices lazily."""

from collections.abc import Iterator

import numpy as np

from semgauge.reference import dpp
from semgauge.reference.checksum import centrality
from semgauge.reference.vectors import TIE, Array, first_best

MMR_RELEVANCE = 0.5


def centroid_order(x: Array) -> Iterator[int]:
    yield from np.argsort(-centrality(x), kind="stable").tolist()


def mmr_order(x: Array, weight: float = MMR_RELEVANCE) -> Iterator[int]:
    """Maximal marginal relevance: cosine with the mean's direction, less that with any pick."""
    relevance = centrality(x) / max(TIE, float(np.linalg.norm(x.mean(axis=0))))
    redundancy = np.full(len(x), -1.0)
    left = np.ones(len(x), dtype=bool)
    for _ in range(len(x)):
        i = first_best(np.where(left, weight * relevance - (1 - weight) * redundancy, -np.inf))
        yield i
        left[i] = False
        redundancy = np.maximum(redundancy, x @ x[i])


def dpp_order(x: Array, qualities: Array) -> Iterator[int]:
    """The standard's greedy picks, continued past a gain of 0 for as long as any is feasible.

    The kernel is never formed, so memory goes with the picks that are taken.
    """
    factor = np.empty((0, len(x)))
    pivots = np.ones(len(x))
    for n in range(len(x)):
        gains = dpp.gains(pivots, qualities)
        if not np.isfinite(gains.max()):
            return
        i = first_best(gains)
        yield i
        if n == len(factor):
            factor = np.vstack([factor, np.empty((n // 2 + 16, len(x)))])
        factor[n] = (np.maximum(0, x @ x[i]) - factor[:n, i] @ factor[:n]) / np.sqrt(pivots[i])
        pivots = pivots - factor[n] ** 2
        pivots[i] = 0  # Float32 rows leave more rounding than the least feasible pivot.
