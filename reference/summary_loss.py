"""What a summary lost, in the profile's terms. Every difference is source less summary."""

from typing import NamedTuple

import numpy as np

from semgauge.reference.baseline import Baseline, mahalanobis
from semgauge.reference.profile import Coordinates
from semgauge.reference.scalars import s_minmax
from semgauge.reference.vectors import Array, length

MIN_LENGTH = 1e-6
UNCLASSIFIED = "unclassified"


class Measured(NamedTuple):
    """All that the loss needs to know of one text."""

    coordinates: Coordinates
    mean: Array  # (d,), of all segments
    quanta: int


class SummaryLoss(NamedTuple):
    delta_novelty: float
    delta_breadth: float
    delta_integration: float
    delta_quanta: int
    delta_scalar: float | None
    relative_delta_scalar: float | None
    direction: float
    drift: float
    signature: str


def direction(u: Array, v: Array) -> float:
    """LOSS-3. The cosine of two means (d,); 0 if either is too short to have a direction."""
    if min(length(u), length(v)) <= MIN_LENGTH:
        return 0.0
    return float(u @ v) / (length(u) * length(v))


def drift(u: Array, v: Array, baseline: Baseline) -> float:
    """LOSS-4. The Mahalanobis distance between two means (d,)."""
    return float(mahalanobis(u - v, baseline))


def scalar_loss(
    source: Array, summary: Array, reference: Array | None
) -> tuple[float | None, float | None]:
    """LOSS-2. Two profiles (3,) -> the fall in S_minmax, and its share of the source's."""
    if reference is None:
        return None, None
    whole = s_minmax(source, reference)
    fall = whole - s_minmax(summary, reference)
    return fall, fall / whole if whole > 0 else None


def signature(lost: float | None, cosine: float) -> str:
    """LOSS-5. From the relative fall in S_minmax and the direction."""
    if lost is None or lost < -0.25:
        return UNCLASSIFIED
    if lost <= 0.25:
        return "faithful" if cosine > 0.9 else UNCLASSIFIED
    if lost <= 0.75:
        return "partial" if cosine > 0.8 else UNCLASSIFIED
    if cosine < 0:
        return "off_topic"
    return "lossy" if cosine > 0.4 else UNCLASSIFIED


def summary_loss(
    source: Measured, summary: Measured, baseline: Baseline, reference: Array | None
) -> SummaryLoss:
    """LOSS-1 to LOSS-5."""
    p, q = np.array(source.coordinates), np.array(summary.coordinates)
    novelty, breadth, integration = (p - q).tolist()
    fall, lost = scalar_loss(p, q, reference)
    cosine = direction(source.mean, summary.mean)
    return SummaryLoss(
        delta_novelty=novelty,
        delta_breadth=breadth,
        delta_integration=integration,
        delta_quanta=source.quanta - summary.quanta,
        delta_scalar=fall,
        relative_delta_scalar=lost,
        direction=cosine,
        drift=drift(source.mean, summary.mean, baseline),
        signature=signature(lost, cosine),
    )
