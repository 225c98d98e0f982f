"""The studies' statistics. One that is undefined is NaN here, and null when stored."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

from semgauge.reference.vectors import Array, centred

ALPHA = 0.05


def _ranks(values: ArrayLike) -> Array:
    """Values that differ by rounding alone are tied."""
    return np.asarray(stats.rankdata(np.round(np.asarray(values, dtype=float), 9)))


def _pearson(x: Array, y: Array) -> float:
    if len(x) < 3 or min(np.ptp(x), np.ptp(y)) < 1e-9:
        return math.nan
    return float(np.corrcoef(x, y)[0, 1])


def spearman(x: ArrayLike, y: ArrayLike) -> float:
    return _pearson(_ranks(x), _ranks(y))


def partial_spearman(x: ArrayLike, y: ArrayLike, held: ArrayLike) -> float:
    """The correlation of the ranks of x and y, once the ranks of `held` are regressed out."""
    ranks = np.column_stack([_ranks(x), _ranks(y)])
    design = np.column_stack([np.ones(len(ranks)), _ranks(held)])
    residuals = ranks - design @ np.linalg.lstsq(design, ranks)[0]
    return _pearson(*residuals.T)


def defined_mean(values: Iterable[float]) -> float:
    defined = [value for value in values if not math.isnan(value)]
    return float(np.mean(defined)) if defined else math.nan


def mean_and_interval(draws: ArrayLike) -> tuple[float, float, float]:
    """The mean of the draws, and the ends of their central 95%."""
    values = np.asarray(draws, dtype=float)
    low, high = np.quantile(values, [ALPHA / 2, 1 - ALPHA / 2])
    return float(values.mean()), float(low), float(high)


def interval_of_mean(values: ArrayLike) -> tuple[float, float, float]:
    """The mean of the defined values, with a 95% interval from resampling them."""
    sample = np.asarray(values, dtype=float)
    sample = sample[~np.isnan(sample)]
    if not sample.size:
        return math.nan, math.nan, math.nan
    means = np.random.default_rng(0).choice(sample, (2000, len(sample))).mean(axis=1)
    return float(sample.mean()), *mean_and_interval(means)[1:]


def survivors(p_values: ArrayLike) -> NDArray[np.bool_]:
    """Which survive the Benjamini-Hochberg correction."""
    return np.asarray(stats.false_discovery_control(p_values) < ALPHA)


def discoveries(p_values: ArrayLike) -> int:
    return int(survivors(p_values).sum())


def wilcoxon(x: Array, y: Array) -> float:
    """The two-sided p-value for paired scores. Scores that never differ give 1."""
    differences = np.round(x - y, 9)  # so that rounding does not break their ties
    return float(stats.wilcoxon(differences).pvalue) if differences.any() else 1.0


def linear_cka(x: Array, y: Array) -> float:
    """Centred kernel alignment of two embeddings, (n, d) and (n, e), of the same n sentences."""
    k, m = (centred(z) @ centred(z).T for z in (x, y))
    return float(np.sum(k * m) / (np.linalg.norm(k) * np.linalg.norm(m)))


def drift(before: float, after: float) -> float:
    """The change as a share of the first value."""
    if before == after:
        return 0.0
    return abs(after - before) / abs(before) if before else math.inf
