"""The profile as a function of vectors: the reference's results, in bounded memory."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from semgauge.reference import profile, quanta, sil
from semgauge.reference.baseline import Baseline
from semgauge.reference.inputs import require, threshold
from semgauge.reference.profile import Coordinates
from semgauge.reference.quanta import Spectrum
from semgauge.reference.summary_loss import Measured
from semgauge.reference.vectors import Array, Indices, length, mean_row, unit_rows
from semgauge.spec.errors import Rejected
from semgauge.text.measuring import linkage
from semgauge.text.measuring.linkage import tiles, upper_tiles
from semgauge.text.segmenting.segmenters import require_size

# Above this, the cosines between quanta are taken in float32, which is twice as fast. They decide
# no merge, and their error of 1e-7 is below the model's own.
MANY_QUANTA = 10_000

_PLAINLY_NONZERO = 1e-4


@dataclass(frozen=True)
class Geometry:
    novelty: float
    breadth: float
    integration: float
    segments: int
    quanta: int
    regime: str
    density: float
    saturated: bool
    effective_rank: float
    radial_spread: float
    integration_1nn: float
    spectrum: Spectrum | None
    displacement: float
    rank: int
    sil: float
    labels: tuple[int, ...]  # each segment's quantum

    @property
    def coordinates(self) -> Coordinates:
        return Coordinates(self.novelty, self.breadth, self.integration)

    def to_json(self) -> dict[str, Any]:
        spectrum = self.spectrum and self.spectrum._asdict()
        return {**vars(self), "spectrum": spectrum, "labels": list(self.labels)}

    @staticmethod
    def from_json(members: dict[str, Any]) -> "Geometry":
        values = {name: members[name] for name in Geometry.__dataclass_fields__}
        values["spectrum"] = values["spectrum"] and Spectrum(**values["spectrum"])
        values["labels"] = tuple(values["labels"])
        return Geometry(**values)


def directions(vectors: ArrayLike) -> Array:
    """VEC-1. (k, d) -> checked float64 rows of unit length."""
    try:
        given = np.asarray(vectors)
    except ValueError:
        raise Rejected("ragged") from None
    require(given.size, "empty")
    require(given.ndim == 2 and given.dtype.kind in "fiu", "malformed")
    require_size(len(given), "the vectors")
    require(np.isfinite(given).all(), "non_finite")
    require(given.any(axis=1).all(), "zero_vector")
    x = given.astype(float)
    for rows in tiles(len(x)):
        x[rows] = unit_rows(x[rows])
    return x


def centroids(x: Array, labels: Indices) -> Array:
    """QUA-4, a tile of quanta at a time."""
    if (m := labels.max() + 1) == len(x):
        return x
    c = np.empty((m, x.shape[1]))
    for tile in tiles(len(c)):
        members = (labels >= tile.start) & (labels < tile.stop)
        c[tile] = quanta.centroids(x[members], labels[members] - tile.start)
    return c


def _keep_two_nearest(nearest: Array, cosines: Array) -> None:
    better = np.flatnonzero(cosines.max(axis=1) > nearest[:, 1])
    candidates = np.hstack([nearest[better], cosines[better]])
    nearest[better] = np.partition(candidates, -2, axis=1)[:, :-3:-1]


def pair_statistics(c: Array) -> tuple[Array, Spectrum | None]:
    """The reference's `neighbour_cosines` and `spectrum`, in one pass over tiles of the cosines."""
    m = len(c)
    nearest = np.full((m, 2), -np.inf)
    lowest = np.inf
    for rows, columns, tile in upper_tiles(c.astype(np.float32) if m > MANY_QUANTA else c):
        lowest = min(lowest, float(tile.min()))
        if rows == columns:
            np.fill_diagonal(tile, -np.inf)
        else:
            _keep_two_nearest(nearest[columns], tile.T)
        _keep_two_nearest(nearest[rows], tile)
    if m == 1:
        return nearest[:, :0], None
    least, most = float(1 - nearest.max()), float(1 - lowest)
    mean = 1 - (m * length(mean_row(c)) ** 2 - 1) / (m - 1)
    return nearest[:, : m - 1], Spectrum(least, mean, most, most - least)


def _rank(x: Array) -> int:
    """SIL-2. A long text goes by its d x d scatter, a tile at a time, and is never copied whole.

    Squaring drowns the smallest singular values in the rounding of the largest, so the directions
    that are not plainly above the threshold are measured again by themselves.
    """
    if len(x) <= max(linkage.TILE, x.shape[1]):
        return sil.rank(x)
    mean = mean_row(x)

    def scatter(axes: Array | None = None) -> Any:
        centred = (x[rows] - mean for rows in tiles(len(x)))
        return sum(y.T @ y for y in (centred if axes is None else (y @ axes for y in centred)))

    squares, axes = np.linalg.eigh(scatter())
    doubtful = squares < _PLAINLY_NONZERO
    again = np.linalg.eigvalsh(scatter(axes[:, doubtful]))
    return int(np.sum(~doubtful) + np.sum(again > sil.RANK_THRESHOLD**2))


def _checked(vectors: ArrayLike, baseline: Baseline, tau: float) -> Array:
    x = directions(vectors)
    require(x.shape[1] == len(baseline.mean), "dimension_mismatch")
    threshold(float(tau))
    return x


def measure(vectors: ArrayLike, baseline: Baseline, tau: float) -> Measured:
    """The three coordinates, the mean row and the count of quanta, and nothing more."""
    x = _checked(vectors, baseline, tau)
    c = centroids(x, linkage.labels(x, tau))
    integration = profile.integration(pair_statistics(c)[0])
    coordinates = Coordinates(profile.novelty(x, baseline), profile.breadth(c), integration)
    return Measured(coordinates, mean_row(x), len(c))


def geometry(vectors: ArrayLike, baseline: Baseline, tau: float) -> Geometry:
    """Everything that a profile reports of the segments' vectors (k, d)."""
    x = _checked(vectors, baseline, tau)
    k, novelty, rank = len(x), profile.novelty(x, baseline), _rank(x)
    displacement = sil.displacement(x, baseline.mean[None])
    quantum = linkage.labels(x, tau)
    c = centroids(x, quantum)
    del x  # At 50,000 segments each such array is 300 MB.
    neighbours, spectrum = pair_statistics(c)
    effective_rank, radial_spread = profile.effective_rank(c), profile.radial_spread(c)
    return Geometry(
        novelty=novelty,
        breadth=effective_rank * radial_spread,
        integration=profile.integration(neighbours),
        segments=k,
        quanta=len(c),
        regime=quanta.regime(len(c)),
        density=quanta.density(len(c), k),
        saturated=quanta.is_saturated(len(c), k),
        effective_rank=effective_rank,
        radial_spread=radial_spread,
        integration_1nn=profile.integration_1nn(neighbours),
        spectrum=spectrum,
        displacement=displacement,
        rank=rank,
        sil=displacement * rank,
        labels=tuple(quantum.tolist()),
    )
