"""The scalars of §6.1, and the three properties of Theorem 2 measured on each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from semgauge.reference import scalars
from semgauge.reference.vectors import Array
from semgauge.studies.kit.measure import Measurement
from semgauge.studies.kit.stats import discoveries, drift, spearman
from semgauge.studies.paper.passages import DRAWS, Passages, Scalar
from semgauge.studies.paper.significance import binomial_p

# The theorem leaves its tolerances open. MAX_DRIFT lies between the 6% that §6.1 passes and the
# 21% that it fails, MIN_PASSED is the score that it passes, and the other two are the notebook's.
MAX_DRIFT = 0.10
MIN_PASSED = 25
MAX_COMPOSITION_ERROR = 0.10
MIN_AGREEMENT = 0.85


def interpolated_coordinates(p: Array, reference: Array) -> Array:
    """Rank normalisation with straight lines between the reference's values, so it is Lipschitz."""
    knots = np.sort(reference, axis=0).T
    # The added axis ranks every knot against its own coordinate's values in one call.
    ranks = scalars.rank_coordinates(knots, reference[:, :, None])
    return np.array([np.interp(*column) for column in zip(p, knots, ranks, strict=True)])


def _composite(normalise: Callable[[Array, Array], Array]) -> Scalar:
    return lambda p, ref: scalars.geometric_mean(normalise(p[:3], ref[:, :3]), scalars.WEIGHTS)


def _single(normalise: Callable[[Array, Array], Array], column: int) -> Scalar:
    return lambda p, ref: float(normalise(p, ref)[column])


# Each takes rows of `features`.
SCALARS = {
    "S_minmax": _composite(scalars.minmax_coordinates),
    "S_rank": _composite(scalars.rank_coordinates),
    "S_interpolated": _composite(interpolated_coordinates),
    **{
        f"{name} ({label})": _single(normalise, column)
        for label, normalise in (
            ("min-max", scalars.minmax_coordinates),
            ("rank", scalars.rank_coordinates),
        )
        for column, name in enumerate(("novelty", "breadth", "integration", "SIL"))
    },
}


def features(texts: Sequence[Measurement]) -> Array:
    """-> (n, 4): the three coordinates and SIL."""
    return np.array([[*text.geometry.coordinates, text.geometry.sil] for text in texts])


def composition_error(first: Array, second: Array, joined: Array) -> float:
    """The worst error of predicting the score of two texts joined from their own scores.

    Some continuous function fits any finite data, so each pair is predicted by a symmetric
    quadratic that is fitted to the other pairs.
    """
    total, product = first + second, first * second
    design = np.column_stack([np.ones_like(total), total, product, total**2])
    errors = []
    for i in range(len(joined)):
        others = np.arange(len(joined)) != i
        errors.append(design[i] @ np.linalg.lstsq(design[others], joined[others])[0] - joined[i])
    return float(np.abs(errors).max())


def _named(*reached: bool) -> str:
    return "".join(name for name, holds in zip("AOR", reached, strict=True) if holds)


def tabled_corners(drift: float, passed: int, agreement: float) -> str:
    """The corners reached, judged as the table in §6.1 judges them."""
    return _named(drift <= MAX_DRIFT, passed >= MIN_PASSED, agreement >= MIN_AGREEMENT)


@dataclass(frozen=True)
class Corners:
    drift: float  # on the set's own paraphrase
    worst_drift: float  # over that and the written ones
    composition: float
    passed: int
    pass_rate: float
    survivors: int
    checks: int
    refitted: float  # the least Spearman between two models, each with its own reference values
    shared: float  # the same, with the first model's reference values

    @property
    def as_tabled(self) -> str:
        return tabled_corners(self.drift, self.passed, self.shared)

    @property
    def as_defined(self) -> str:
        """By the definitions in §6. O needs one delta with both of its conditions met."""
        return _named(
            self.worst_drift <= MAX_DRIFT and self.composition <= MAX_COMPOSITION_ERROR,
            self.pass_rate - 0.5 > 1 - self.survivors / self.checks,
            self.shared >= MIN_AGREEMENT,
        )


def agreements(columns: Sequence[Array]) -> Array:
    """Spearman for each pair of models."""
    return np.array([spearman(a, b) for a, b in combinations(columns, 2)])


def corners(
    by_model: Sequence[Passages], paraphrases: Sequence[tuple[Measurement, Measurement]]
) -> dict[str, Corners]:
    """A and O are measured with the first model, and R across all of them."""
    passages = by_model[0]
    tables = [features(p.pick(p.texts)) for p in by_model]
    core = passages.pick(passages.core)
    reworded = [
        features(pair) for pair in (passages.pick(passages.variant("paraphrase")), *paraphrases)
    ]
    triples = [features([a, b, a.followed_by(b)]) for a, b in combinations(core, 2)]
    draws = [features(texts) for texts in passages.resampled(passages.core, DRAWS)]

    def measured(scalar: Scalar) -> Corners:
        def scores(table: Array, reference: Array = tables[0]) -> Array:
            return np.array([scalar(p, reference) for p in table])

        drifts = [drift(*scores(pair)) for pair in reworded]
        outcomes = np.array([passages.outcomes_of(passages.core, scores(d)) for d in draws])
        return Corners(
            drift=drifts[0],
            worst_drift=max(drifts),
            composition=composition_error(*np.array([scores(t) for t in triples]).T),
            passed=int(passages.outcomes_of(passages.texts, scores(tables[0])).sum()),
            pass_rate=float(outcomes.mean()),
            survivors=discoveries(binomial_p(outcomes)),
            checks=len(passages.checks),
            refitted=float(agreements([scores(table, table) for table in tables]).min()),
            shared=float(agreements([scores(table) for table in tables]).min()),
        )

    return {name: measured(scalar) for name, scalar in SCALARS.items()}
