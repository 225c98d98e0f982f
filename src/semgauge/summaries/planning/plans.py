"""Which summaries can replace their documents in an index, given their vectors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from semgauge.reference.checksum import depth
from semgauge.reference.vectors import TIE, Array, Indices
from semgauge.spec.errors import InputError
from semgauge.spec.hashing import sealed
from semgauge.summaries.records.settings import Document
from semgauge.text.geometry import directions
from semgauge.text.measuring.linkage import upper_tiles

FORMAT = "semgauge.index-plan"
# Standard errors kept in hand. A plan that just meets its loss on the queries that chose it
# would miss it on half of all new sets of queries.
MARGIN = 2.0

_BLOCK_SCORES = 2**22
# Above this, neighbours are found in float32. They set only the order, which the queries then test.
_MANY_DOCUMENTS = 10_000


@dataclass(frozen=True)
class Index:
    """Unit rows: each document, its summary, and queries with the documents that answer them."""

    sources: Array
    summaries: Array
    queries: Array
    relevant: Sequence[Sequence[int]]

    def _blocks(self, rows: Array) -> Iterator[tuple[int, Array]]:
        step = max(1, _BLOCK_SCORES // len(self.sources))
        return ((at, rows[at : at + step]) for at in range(0, len(rows), step))

    def answered(self) -> "Index":
        """A query that names no document is taken to want the best of the full index."""
        if all(self.relevant):
            return self
        blocks = self._blocks(self.queries)
        best = (n for _, rows in blocks for n in (rows @ self.sources.T).argmax(axis=1).tolist())
        filled = [one or [n] for one, n in zip(self.relevant, best, strict=True)]
        return replace(self, relevant=filled)

    def risk(self, k: int) -> Array:
        """How far each summary moved, against how far off its source's k-th neighbour lies.

        It reads no query, so every query is left to test the order that it gives.
        """
        crowd = _kth_cosines(self.sources, 1 + max(1, depth(k, len(self.sources) - 1)))
        moved = 1 - np.einsum("ij,ij->i", self.sources, self.summaries)
        ratio: Array = np.maximum(moved, 0) / np.maximum(1 - crowd, 1e-6)
        return ratio

    def recalls(self, order: Indices, k: int) -> Iterator[Array]:
        """For each query, its Recall@k with the first 0, 1, 2, ... of `order` replaced."""
        steps = np.arange(len(order) + 1)
        turn = np.full(len(self.sources), len(order))
        turn[order] = steps[:-1]
        for at, rows in self._blocks(self.queries):
            scores = zip(rows @ self.sources.T, rows @ self.summaries.T, strict=True)
            for (before, after), wanted in zip(scores, self.relevant[at:], strict=False):
                found = np.zeros(len(steps))
                for n in wanted:
                    ahead = [_ahead(before, after, own[n], n, order) for own in (before, after)]
                    found += np.where(steps > turn[n], ahead[1], ahead[0]) < k
                yield found / len(wanted)


def _kth_cosines(x: Array, k: int) -> Array:
    """Each row's k-th highest cosine with any row, itself included, a tile at a time."""
    rough = x.astype(np.float32) if len(x) > _MANY_DOCUMENTS else x
    best = np.full((len(x), k), -np.inf, rough.dtype)  # The lowest of each row comes first.

    def keep(held: Array, cosines: Array) -> None:
        better = np.flatnonzero(cosines.max(axis=1) > held[:, 0])
        held[better] = np.partition(np.hstack([held[better], cosines[better]]), -k)[:, -k:]

    for rows, columns, tile in upper_tiles(rough):
        keep(best[rows], tile)
        if rows != columns:
            keep(best[columns], tile.T)
    return best[:, 0].astype(float)


def _ahead(before: Array, after: Array, score: float, own: int, order: Indices) -> Array:
    """How many other entries beat `score` at each step.

    Ties count against it, or a thousand equal summaries would all rank first.
    """
    old, new = ((scores >= score - TIE).astype(float) for scores in (before, after))
    old[own] = new[own] = 0
    counts: Array = old.sum() + np.concatenate([[0], np.cumsum((new - old)[order])])
    return counts


def loss_curve(index: Index, order: Indices, k: int) -> tuple[Array, Array]:
    """At each step of `order`: Recall@k, and a bound on its fall for new queries like these."""
    total, squares = np.zeros((2, len(order) + 1))
    for recall in index.recalls(order, k):
        total += recall
        squares += (recall[0] - recall) ** 2
    count = len(index.queries)
    loss = (total[0] - total) / count
    # One lost query is imagined, since having seen none does not mean that there are none.
    error = np.sqrt(np.maximum(squares - count * loss**2, 0) + 1) / count
    bound = loss + MARGIN * error
    bound[0] = 0
    return total / count, bound


def _index(
    sources: ArrayLike,
    summaries: ArrayLike,
    queries: ArrayLike,
    relevant: Sequence[Sequence[int]] | None,
) -> Index:
    rows = []
    for name, vectors in (("source", sources), ("summary", summaries), ("query", queries)):
        try:
            rows.append(directions(vectors))
        except InputError as error:
            raise InputError(f"the {name} vectors: {error}") from None
    if rows[0].shape != rows[1].shape or rows[0].shape[1] != rows[2].shape[1]:
        shapes = ", ".join("{} x {}".format(*x.shape) for x in rows)
        raise InputError(f"the source, summary and query vectors do not fit together: {shapes}")
    wanted = [[]] * len(rows[2]) if relevant is None else [sorted(set(r)) for r in relevant]
    places = range(len(rows[0]))
    if len(wanted) != len(rows[2]) or any(n not in places for one in wanted for n in one):
        raise InputError("`relevant` must list, for each query, places among the sources")
    return Index(rows[0], rows[1], rows[2], wanted)


def plan_vectors(
    sources: ArrayLike,
    summaries: ArrayLike,
    queries: ArrayLike,
    max_recall_loss: float,
    *,
    relevant: Sequence[Sequence[int]] | None = None,
    sizes: ArrayLike | None = None,
    ids: Sequence[str | int] | None = None,
    allowed: Sequence[bool] | None = None,
    k: int = 10,
) -> Document:
    """An index plan. Documents are replaced, the least risk for each byte saved first, for as long
    as the bound on the fall in Recall@k stays within `max_recall_loss`.

    `relevant` has each query's documents by place; one with none wants the best of the full index.
    `sizes` (n, 2) has the bytes of each source and summary; without it documents are counted.
    """
    index = _index(sources, summaries, queries, relevant)
    return plan_index(index, max_recall_loss, sizes, ids, allowed, k)


def plan_index(
    index: Index,
    max_recall_loss: float,
    sizes: ArrayLike | None,
    ids: Sequence[str | int] | None,
    allowed: Sequence[bool] | None,
    k: int,
) -> Document:
    """`plan_vectors`, for vectors that are already checked, and are not copied."""
    if not 0 <= max_recall_loss <= 1:
        raise InputError(f"the recall loss must be from 0 to 1, not {max_recall_loss}")
    n = len(index.sources)
    if not 1 <= k < n:
        raise InputError(
            f"Recall@{k} needs k of at least 1 and more than k documents; there are {n}"
        )
    names = list(range(n) if ids is None else ids)
    size = np.tile([1.0, 0.0], (n, 1)) if sizes is None else np.asarray(sizes, dtype=float)
    eligible = np.ones(n, dtype=bool) if allowed is None else np.array(allowed, dtype=bool)
    if size.shape != (n, 2) or len(names) != n or len(eligible) != n:
        raise InputError("`sizes`, `ids` and `allowed` must each have an entry for every document")
    if not (np.isfinite(size.sum()) and size.min() >= 0 and size[:, 0].min() > 0):
        raise InputError("sizes must be finite, a source's above 0 and a summary's at least 0")
    saving = size[:, 0] - size[:, 1]
    candidates = np.flatnonzero(eligible & (saving > 0))
    cost = index.risk(k)[candidates] ** 3 / saving[candidates]
    order = candidates[np.argsort(cost, kind="stable")]
    recall, bound = loss_curve(index.answered(), order, k)
    given = sum(map(bool, index.relevant))
    # Stopping at the first breach, not the last, keeps luck further on from choosing the plan.
    count = int(np.argmax(np.append(bound, np.inf) > max_recall_loss)) - 1
    saved = np.concatenate([[0], np.cumsum(saving[order])])
    whole = float(size[:, 0].sum())
    shown = np.unique(np.append(np.linspace(0, len(order), 11).round().astype(int), count))
    replaced = set(order[:count].tolist())
    return sealed(
        {
            "format": FORMAT,
            "format_version": 1,
            **dict.fromkeys(("frame", "space_hash", "full_corpus_hash", "compressed_corpus_hash")),
            "k": k,
            "max_recall_loss": max_recall_loss,
            "queries": len(index.queries),
            "answers": {"given": given, "assumed": len(index.queries) - given, "columns": []},
            "recall": {
                "full": float(recall[0]),
                "mixed": float(recall[count]),
                "loss": float(recall[0] - recall[count]),
                "loss_bound": float(bound[count]),
            },
            "space": {
                "unit": "documents" if sizes is None else "bytes",
                "full": whole,
                "saved": float(saved[count]),
                "share": float(saved[count] / whole),
            },
            "curve": [
                {
                    "replaced": t,
                    "share": float(saved[t] / whole),
                    "recall": float(recall[t]),
                    "loss_bound": float(bound[t]),
                }
                for t in shown.tolist()
            ],
            "required": None,
            "replace": [name for place, name in enumerate(names) if place in replaced],
            "keep": [name for place, name in enumerate(names) if place not in replaced],
        }
    )
