"""The three coordinates: novelty, breadth and integration."""

from typing import NamedTuple

import numpy as np

from semgauge.reference.baseline import Baseline, mahalanobis
from semgauge.reference.vectors import Array, centred, cosines, length, mean_row


class Coordinates(NamedTuple):
    novelty: float
    breadth: float
    integration: float


def novelty(x: Array, baseline: Baseline) -> float:
    """PRO-1. All segments (k, d) -> log(1 + the distance of their mean from the baseline's)."""
    return float(np.log1p(mahalanobis(mean_row(x) - baseline.mean, baseline)))


def scatter_eigenvalues(c: Array) -> Array:
    """(m, d) -> (min(m, d),). Both Gram matrices have the covariance's spectrum, up to scale."""
    y = centred(c)
    return np.linalg.eigvalsh(y @ y.T if len(y) < len(y.T) else y.T @ y)


def effective_rank(c: Array) -> float:
    """QUA-9. Quanta (m, d) -> exp of the entropy of their covariance's spectrum."""
    eigenvalues = scatter_eigenvalues(c)
    p = eigenvalues[eigenvalues > 0]
    p = p / p.sum()
    return float(np.exp(-np.sum(p * np.log(p))))


def radial_spread(c: Array) -> float:
    """QUA-10. Quanta (m, d) -> their mean cosine distance from their mean, 1 - |mean|."""
    return 0.0 if len(c) == 1 else 1 - length(mean_row(c))


def breadth(c: Array) -> float:
    """PRO-2."""
    return effective_rank(c) * radial_spread(c)


def neighbour_cosines(c: Array) -> Array:
    """(m, d) -> (m, min(2, m - 1)), each quantum's cosine with its nearest and second nearest."""
    others = cosines(c)
    np.fill_diagonal(others, -np.inf)
    return -np.sort(-others)[:, : min(2, len(c) - 1)]


def integration_1nn(neighbours: Array) -> float:
    """QUA-11. From `neighbour_cosines`: the mean cosine with the nearest other quantum."""
    return float(neighbours[:, 0].mean()) if neighbours.size else 1.0


def integration(neighbours: Array) -> float:
    """PRO-3, PRO-4. The mean cosine with the second nearest, or with the only other quantum."""
    return float(neighbours[:, -1].mean()) if neighbours.size else 1.0


def coordinates(x: Array, c: Array, baseline: Baseline) -> Coordinates:
    """Segments (k, d) and their quanta (m, d) -> the profile."""
    return Coordinates(novelty(x, baseline), breadth(c), integration(neighbour_cosines(c)))
