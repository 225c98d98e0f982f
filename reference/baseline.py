"""The neutral baseline: its mean, its Ledoit-Wolf covariance, and distance from it."""

from dataclasses import dataclass

import numpy as np

from semgauge.reference.vectors import Array, centred, mean_row
from semgauge.spec.errors import Rejected

MAX_CONDITION = 1e10
MIN_VARIANCE = 1e-12


@dataclass(frozen=True)
class Baseline:
    """The covariance is kept as its r = min(n, d) leading eigenpairs, never as a d x d matrix.

    In every direction that they leave out, the variance is the smallest of `variances`.
    """

    mean: Array  # (d,)
    shrinkage: float
    axes: Array  # (r, d)
    variances: Array  # (r,)


def shrinkage(y: Array, eigenvalues: Array) -> float:
    """BASE-2. Centred rows (n, d) and the eigenvalues of S = y'y / n -> the weight of mu I."""
    n, d = y.shape
    squared_norm = np.sum(eigenvalues**2)  # |S|^2
    dispersion = squared_norm - np.sum(eigenvalues) ** 2 / d  # |S - mu I|^2
    noise = max(0, np.mean(np.sum(y**2, axis=1) ** 2) - squared_norm) / n
    return float(noise / dispersion) if noise < dispersion else 1.0


def is_singular(variances: Array) -> bool:
    """BASE-4."""
    return bool(
        variances.max() <= MIN_VARIANCE or variances.max() > MAX_CONDITION * variances.min()
    )


def ledoit_wolf(b: Array) -> Baseline:
    """BASE-1 to BASE-4. (n, d) -> the mean, and the covariance (1 - s) S + s mu I."""
    n, d = b.shape
    y = centred(b)
    _, singular_values, axes = np.linalg.svd(y, full_matrices=False)
    eigenvalues = singular_values**2 / n
    s = shrinkage(y, eigenvalues)
    variances = (1 - s) * eigenvalues + s * eigenvalues.sum() / d
    if is_singular(variances):
        raise Rejected("singular_baseline")
    return Baseline(mean_row(b), s, axes, variances)


def mahalanobis(v: Array, baseline: Baseline) -> Array:
    """BASE-3. (..., d) -> (...), the lengths sqrt(v' inverse(covariance) v)."""
    along = v @ baseline.axes.T
    across = v - along @ baseline.axes
    squared = np.sum(along**2 / baseline.variances, axis=-1)
    lengths: Array = np.sqrt(squared + np.sum(across**2, axis=-1) / baseline.variances.min())
    return lengths


def distances(x: Array, baseline: Baseline) -> Array:
    """BASE-3. (k, d) -> (k,), how far each row lies from the baseline's mean."""
    return mahalanobis(x - baseline.mean, baseline)
