"""The reference's average linkage, with its tie rule, for any number of segments.

Two facts do the work. The mean cosine of two clusters is the dot product of their mean rows, so
no matrix of all pairs need be kept. And a merge never raises anyone's best mean cosine, so a best
found earlier stays an upper bound. A cluster whose bound is not above tau is a whole component of
the graph "cosine > tau" and is set aside. Of the rest, those with the highest bounds hold all the
next merges, in the reference's order, until the level falls to the highest bound left out.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from semgauge.reference.quanta import Merge, is_above
from semgauge.reference.vectors import TIE, Array, Indices, cosines, first_best
from semgauge.spec.errors import InputError

WORKING_SET = 3000  # clusters whose cosines are held at once: 72 MB
TILE = 1024
MAX_LEVELS = 12_000


def dense_merges(means: Array, sizes: Array, floor: float) -> Iterator[Merge]:
    """QUA-1, QUA-3. Mean rows (n, d) and sizes (n,) -> the merges above `floor`, in order."""
    pairs = cosines(means)  # Row i is searched only to the right of the diagonal.
    sizes = sizes.copy()
    n = len(pairs)
    bounds = np.full(n, -np.inf)
    for i in range(n - 1):
        bounds[i] = pairs[i, i + 1 :].max()
    while is_above(level := float(bounds[top := int(bounds.argmax())]), floor):
        bounds[top] = pairs[top, top + 1 :].max()
        if bounds[top] < level:
            continue
        i = first_best(bounds)
        bounds[i] = pairs[i, i + 1 :].max()
        if bounds[i] < level - TIE:
            continue
        j = i + 1 + int(np.argmax(pairs[i, i + 1 :] >= level - TIE))
        yield Merge(level, i, j)
        joined = (sizes[i] * pairs[i] + sizes[j] * pairs[j]) / (sizes[i] + sizes[j])
        pairs[i] = pairs[:, i] = joined
        pairs[:, j] = bounds[j] = -np.inf
        bounds[i] = pairs[i, i + 1 :].max()
        sizes[i] += sizes[j]


def levels(x: Array) -> Array:
    """TAU-1. Unit rows (k, d) -> (k - 1,). The whole curve needs every pair at once."""
    if len(x) > MAX_LEVELS:
        raise InputError(f"a tau-curve takes at most {MAX_LEVELS:,} segments, not {len(x):,}")
    merges = dense_merges(np.asarray(x, float), np.ones(len(x)), -np.inf)
    return np.array([merge.level for merge in merges])


def tiles(count: int) -> Iterator[slice]:
    return (slice(start, start + TILE) for start in range(0, count, TILE))


def upper_tiles(x: Array) -> Iterator[tuple[slice, slice, Array]]:
    """The cosines on and above the diagonal, a square at a time."""
    for rows in tiles(len(x)):
        for columns in tiles(len(x)):
            if columns.start >= rows.start:
                yield rows, columns, x[rows] @ x[columns].T


def _rounding(rows: Array) -> float:
    """The most that rounding can add to a dot product of two rows no longer than 1."""
    return float((rows.shape[1] + 2) * np.finfo(rows.dtype).eps / 2)


def _first_bounds(rough: Array) -> Array:
    best: Array = np.full(len(rough), -np.inf)
    for rows, columns, tile in upper_tiles(rough):
        if rows == columns:
            np.fill_diagonal(tile, -np.inf)
        best[rows] = np.maximum(best[rows], tile.max(axis=1))
        best[columns] = np.maximum(best[columns], tile.max(axis=0))
    best += _rounding(rough)
    return best


@dataclass
class _Clusters:
    """Each cluster lives at the index of its first segment."""

    parent: Indices
    means: Array
    rough: Array  # `means` in float32, which is twice as fast and good enough for a bound
    sizes: Array
    bounds: Array  # -inf once absorbed

    def join(self, kept: int, absorbed: int) -> None:
        pair = [kept, absorbed]
        self.rough[kept] = self.means[kept] = (
            self.sizes[pair] @ self.means[pair] / self.sizes[pair].sum()
        )
        self.sizes[kept] += self.sizes[absorbed]
        self.parent[absorbed] = kept
        self.bounds[pair] = self.bounds[pair].max(), -np.inf

    def tighten(self, some: Indices, among: Indices, rows: Array) -> None:
        queries = rows[some]
        best = np.full(len(some), -np.inf)
        for tile in tiles(len(among)):
            products = queries @ rows[among[tile]].T
            _, own_row, own_column = np.intersect1d(some, among[tile], True, return_indices=True)
            products[own_row, own_column] = -np.inf
            best = np.maximum(best, products.max(axis=1))
        self.bounds[some] = np.minimum(self.bounds[some], best + _rounding(rows))

    def merge_within(self, some: Indices, floor: float) -> int:
        merges = list(dense_merges(self.means[some], self.sizes[some], floor))
        for _, kept, absorbed in merges:
            self.join(some[kept], some[absorbed])
        return len(merges)

    def merge_ties(self, tied: Indices, level: float) -> None:
        """More clusters tie than the working set holds. The lowest takes its partners in turn."""
        means = self.means[tied]
        for start in range(0, len(tied), 256):
            for n, row in enumerate(means[start : start + 256] @ means.T, start):
                i, partners = tied[n], tied[n + 1 :][row[n + 1 :] >= level - TIE]
                if self.parent[i] != i:
                    continue
                partners = partners[self.parent[partners] == partners]
                while len(partners):
                    self.join(i, partners[0])
                    partners = partners[1:]
                    if level < 1 - TIE:  # Rows of one direction stay tied, however they merge.
                        partners = partners[self.means[partners] @ self.means[i] >= level - TIE]


def _with_repeats_joined(x: Array) -> _Clusters:
    seen: dict[bytes, int] = {}
    digests = (hashlib.sha256(row.tobytes()).digest() for row in x)
    parent = np.array([seen.setdefault(digest, n) for n, digest in enumerate(digests)])
    sizes = np.bincount(parent, minlength=len(x)).astype(float)
    rough = x.astype(np.float32)
    bounds = np.full(len(x), -np.inf)
    bounds[sizes > 0] = _first_bounds(rough if sizes.all() else rough[sizes > 0])
    return _Clusters(parent, x.copy(), rough, sizes, bounds)


def _parents_in_rounds(x: Array, tau: float) -> Indices:
    clusters = _with_repeats_joined(x)
    bounds = clusters.bounds
    exact = np.zeros(len(x), bool)  # whose bound is its true best, as things stand
    while len(alive := np.flatnonzero(bounds > tau)) > WORKING_SET:
        ranked = alive[np.argsort(-bounds[alive], kind="stable")]
        top, floor = np.sort(ranked[:WORKING_SET]), bounds[ranked[WORKING_SET]] + TIE
        highest = bounds[ranked[0]]
        if highest > floor + 4 * _rounding(clusters.rough):
            if clusters.merge_within(top, floor):
                exact[:] = False
            clusters.tighten(top[bounds[top] > tau], np.flatnonzero(bounds > tau), clusters.rough)
            continue
        # The best are too close together for float32 to tell apart.
        close = alive[bounds[alive] >= floor - 2 * TIE]
        if len(stale := close[~exact[close]][:WORKING_SET]):
            clusters.tighten(stale, alive, clusters.means)
            exact[stale] = True
            continue
        if not is_above(highest - 2 * _rounding(clusters.means), tau):
            return clusters.parent
        if not clusters.merge_within(top, floor):
            clusters.merge_ties(close, highest)
        exact[:] = False
    if len(alive):
        clusters.merge_within(alive, tau)
    return clusters.parent


def labels(x: Array, tau: float) -> Indices:
    """QUA-1. Unit rows (k, d) -> (k,), each segment's quantum, numbered as they first appear."""
    x = np.asarray(x, float)
    if len(x) > WORKING_SET:
        parent = _parents_in_rounds(x, tau)
    else:
        parent = np.arange(len(x))
        for _, kept, absorbed in dense_merges(x, np.ones(len(x)), tau):
            parent[absorbed] = kept
    while (parent != (grandparent := parent[parent])).any():
        parent = grandparent
    numbers: Indices = np.cumsum(parent == np.arange(len(x))) - 1
    return numbers[parent]
