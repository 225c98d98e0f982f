"""Texts as plots and studies need them: profiles, with the vectors that they came from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from semgauge.reference.baseline import distances
from semgauge.reference.summary_loss import Measured
from semgauge.reference.vectors import Array, mean_row
from semgauge.text.geometry import Geometry, centroids, directions, geometry
from semgauge.text.measuring.frame import Frame
from semgauge.text.measuring.profiles import fitted_baseline
from semgauge.text.models.embedding import Progress, embed


@dataclass(frozen=True, eq=False)
class Measurement:
    frame: Frame
    sentences: Sequence[str]
    x: Array  # (k, d), unit rows

    @cached_property
    def geometry(self) -> Geometry:
        return geometry(self.x, fitted_baseline(self.frame), self.frame.tau)

    @property
    def coordinates(self) -> Array:
        return np.array(self.geometry.coordinates)

    @property
    def distances(self) -> Array:
        """Of each segment from the baseline."""
        return distances(self.x, fitted_baseline(self.frame))

    @property
    def quanta(self) -> Array:
        return centroids(self.x, np.array(self.geometry.labels))

    @property
    def for_loss(self) -> Measured:
        return Measured(self.geometry.coordinates, mean_row(self.x), self.geometry.quanta)

    def take(self, indices: Iterable[int]) -> "Measurement":
        """The text made of these segments, in this order."""
        rows = list(indices)
        return Measurement(self.frame, [self.sentences[i] for i in rows], self.x[rows])

    def first(self, count: int) -> "Measurement":
        return self if count >= len(self.x) else self.take(range(count))

    def followed_by(self, other: "Measurement") -> "Measurement":
        sentences = [*self.sentences, *other.sentences]
        return Measurement(self.frame, sentences, np.vstack([self.x, other.x]))


def measure_segmented(
    texts: Sequence[Sequence[str]], frame: Frame, progress: Progress | None
) -> list[Measurement]:
    vectors = embed([s for text in texts for s in text], frame.model, progress=progress)
    bounds = pairwise(accumulate(map(len, texts), initial=0))
    return [
        Measurement(frame, text, directions(vectors[start:end]))
        for text, (start, end) in zip(texts, bounds, strict=True)
    ]


def coordinate_table(texts: Iterable[Measurement]) -> Array:
    """-> (n, 3)."""
    return np.array([text.coordinates for text in texts])
