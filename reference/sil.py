"""The Semantic Information Law: displacement times rank."""

import numpy as np

from semgauge.reference.vectors import Array, centred, length, mean_row

RANK_THRESHOLD = 1e-6


def displacement(x: Array, b: Array) -> float:
    """SIL-1. Segments (k, d) and baseline rows (n, d) -> the distance between their means."""
    return length(mean_row(x) - mean_row(b))


def rank(x: Array) -> int:
    """SIL-2. (k, d) -> the rank of the covariance."""
    return int(np.sum(np.linalg.svdvals(centred(x)) > RANK_THRESHOLD))


def sil(x: Array, b: Array) -> float:
    """SIL-3."""
    return displacement(x, b) * rank(x)
