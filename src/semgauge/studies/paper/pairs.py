"""Pairs of sentences that people have rated for similarity."""

from collections.abc import Sequence

import numpy as np

from semgauge.reference.vectors import Array
from semgauge.studies.kit.data import Row
from semgauge.text.models.embedding import Progress, embed
from semgauge.text.models.loading import Model


def pair_cosines(pairs: Sequence[Row], model: Model, progress: Progress | None) -> Array:
    sentences = [pair[side] for pair in pairs for side in ("sentence1", "sentence2")]
    x = embed(sentences, model, progress=progress).astype(float)
    cosines: Array = np.sum(x[0::2] * x[1::2], axis=1)
    return cosines


def ratings(pairs: Sequence[Row]) -> Array:
    return np.array([pair["score"] for pair in pairs], dtype=float)
