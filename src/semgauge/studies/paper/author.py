"""What the author's notebook computes, where that is not what the paper or the standard says."""

import random
import re
from collections.abc import Callable, Iterable

import numpy as np
from scipy.stats import entropy, rankdata

from semgauge.reference import profile
from semgauge.reference.scalars import RANK_FLOOR, WEIGHTS, geometric_mean
from semgauge.reference.vectors import Array
from semgauge.studies.kit.measure import Measurement

RIDGE = 1e-6
MINMAX_FLOOR = 1e-9
KNEE_GRID = np.arange(50, 100, 5) / 100
FLAT_KNEE = 0.75


def breadth(c: Array) -> float:
    """Quanta (m, d) -> breadth, with a ridge on all d eigenvalues of the sample covariance."""
    m, d = c.shape
    if m == 1:
        return 0.0
    eigenvalues = np.full(d, RIDGE)
    eigenvalues[: min(m, d)] += profile.scatter_eigenvalues(c) / (m - 1)
    return float(np.exp(entropy(eigenvalues))) * profile.radial_spread(c)


def halved_integration(integration: float, quanta: int) -> float:
    """The notebook's first definition, which it uses on the 16 passages and on outside data."""
    return (1 + integration) / 2 if quanta == 2 else integration


def maximal_integration(integration: float, quanta: int) -> float:
    """Its second definition, which it uses on the 23 passages and on the novels."""
    return 1.0 if quanta == 2 else integration


def coordinates(text: Measurement, two_quanta: Callable[[float, int], float]) -> Array:
    """-> (3,), with one of the two definitions above."""
    measured = text.geometry
    integration = two_quanta(measured.integration, measured.quanta)
    return np.array([measured.novelty, breadth(text.quanta), integration])


def table(texts: Iterable[Measurement], two_quanta: Callable[[float, int], float]) -> Array:
    """-> (n, 3)."""
    return np.array([coordinates(text, two_quanta) for text in texts])


def _combined(normalised: Array) -> Array:
    return np.array([geometric_mean(row, WEIGHTS) for row in normalised])


def _stretched(profiles: Array) -> Array:
    """Each column mapped onto [0, 1]. A constant one becomes 1."""
    span = np.ptp(profiles, axis=0)
    stretched: Array = np.divide(
        profiles - profiles.min(axis=0), span, out=np.ones_like(profiles), where=span > 0
    )
    return stretched


def s_minmax(profiles: Array) -> Array:
    """Profiles (n, 3) -> (n,). Like the next two, it normalises them against each other."""
    return _combined(_stretched(profiles).clip(MINMAX_FLOOR))


def s_rank(profiles: Array) -> Array:
    """On the 23 passages: mean rank over n, where only equal floats are tied."""
    return _combined(RANK_FLOOR + (1 - RANK_FLOOR) * rankdata(profiles, axis=0) / len(profiles))


def s_stretched_rank(profiles: Array) -> Array:
    """On the 16 passages: the lowest rank maps to the floor and the highest to 1."""
    return _combined(RANK_FLOOR + (1 - RANK_FLOOR) * _stretched(rankdata(profiles, axis=0) * 1.0))


def grid_knee(counts: Array) -> float:
    """Quantum counts on KNEE_GRID -> the tau where the curve is farthest from its chord."""
    if np.ptp(counts) == 0:
        return FLAT_KNEE
    chord = np.linspace(counts[0], counts[-1], len(counts))
    return float(KNEE_GRID[np.abs(counts - chord).argmax()])


def sampled_rows(rows: int, size: int) -> list[int]:
    """Which rows of a data set the notebook draws."""
    return random.Random(0).sample(range(rows), min(size, rows))


def prose_sentences(text: str) -> list[str]:
    """For novels: a curly quote can open a sentence too, and those under 30 characters go."""
    marked = re.sub(r"([.!?]) ([A-Z\"'“])", r"\1\n\2", " ".join(text.split()))
    return [sentence for sentence in marked.split("\n") if len(sentence) >= 30]


def loose_sentences(text: str) -> list[str]:
    """For lower-case corpora: any stop before a space ends one, and those under 3 words go."""
    marked = re.sub(r"([.!?]) ", r"\1\n", " ".join(text.split()))
    return [sentence for sentence in marked.split("\n") if sentence.count(" ") >= 2]
