"""The reference against scikit-learn and scipy, to 1e-9, on random input."""

from itertools import combinations

import numpy as np
import pytest
from scipy import linalg, stats
from scipy.cluster.hierarchy import linkage
from sklearn.cluster import AgglomerativeClustering
from sklearn.covariance import LedoitWolf
from sklearn.preprocessing import normalize

from semgauge.reference import baseline, dpp, profile, quanta, scalars, tau_curve

SHAPES = [(5, 2), (8, 8), (40, 6), (6, 40), (150, 12)]
shapes = pytest.mark.parametrize(("n", "d"), SHAPES)
seeds = pytest.mark.parametrize("seed", range(5))


def cloud(seed, n, d):
    rng = np.random.default_rng([seed, n, d])
    topics = rng.normal(size=(3, d)) + 0.5
    return normalize(rng.choice(topics, n) + rng.normal(size=(n, d)) * rng.uniform(0.2, 1, (n, 1)))


def close(actual, expected):
    np.testing.assert_allclose(actual, expected, rtol=1e-9, atol=1e-12)


@pytest.mark.parametrize(
    ("seed", "n", "d"), [(s, *shape) for s in range(5) for shape in SHAPES] + [(0, 40, 768)]
)
def test_ledoit_wolf(seed, n, d):
    b, x = cloud(seed, n, d), cloud(seed + 100, 7, d)
    theirs, ours = LedoitWolf().fit(b), baseline.ledoit_wolf(b)
    close(ours.shrinkage, theirs.shrinkage_)
    close(baseline.distances(x, ours), np.sqrt(theirs.mahalanobis(x)))
    close(profile.novelty(x, ours), np.log1p(np.sqrt(theirs.mahalanobis([x.mean(axis=0)])))[0])


@seeds
@shapes
def test_clustering(seed, n, d):
    x = cloud(seed, n, d)
    close(tau_curve.levels(x), 1 - linkage(x, "average", "cosine")[:, 2])
    for tau in (0.3, 0.7, 0.9):
        model = AgglomerativeClustering(
            None, metric="cosine", linkage="average", distance_threshold=1 - tau
        )
        theirs, ours = model.fit_predict(x), quanta.labels(x, tau)
        assert np.array_equal(ours[:, None] == ours, theirs[:, None] == theirs)


@seeds
@shapes
def test_breadth_by_the_papers_own_formula(seed, n, d):
    c = cloud(seed, n, d)
    eigenvalues = linalg.eigvalsh(np.cov(c.T)).clip(0)
    spread = np.mean(1 - c @ normalize([c.mean(axis=0)])[0])
    close(profile.breadth(c), np.exp(stats.entropy(eigenvalues)) * spread)


@seeds
@pytest.mark.parametrize(("n", "d"), [(5, 2), (8, 8), (7, 40)])
def test_log_determinants_and_both_selections(seed, n, d):
    x, q = cloud(seed, n, d), np.random.default_rng(seed).uniform(0.7, 3, n)
    kernel, g = np.outer(q, q) * np.clip(x @ x.T, 0, None), dpp.similarity(x)

    def log_det(subset):
        minor = kernel[np.ix_(subset, subset)]
        return np.log(linalg.det(minor)) if linalg.eigvalsh(minor)[0] > 1e-8 else -np.inf

    picks = [int(q.argmax())]
    while rest := [i for i in range(n) if i not in picks]:
        best = max(rest, key=lambda i: log_det([*picks, i]))
        if log_det([*picks, best]) <= log_det(picks):
            break
        picks.append(best)
    assert dpp.greedy_map(g, q) == picks
    close(dpp.log_det(g, q, picks), log_det(picks))
    subsets = [list(s) for size in range(1, n + 1) for s in combinations(range(n), size)]
    assert dpp.exhaustive_map(g, q) == max(subsets, key=log_det)


@seeds
def test_members_of_the_reference_set_have_their_average_rank(seed):
    reference = np.random.default_rng(seed).integers(0, 6, (12, 3)) / 5
    ours = [scalars.percentile_ranks(p, reference) for p in reference]
    close(ours, stats.rankdata(reference, axis=0) / 12)
