"""The quantum count as a function of tau."""

import numpy as np

from semgauge.reference.quanta import merges
from semgauge.reference.vectors import Array, first_best

# Repeated segments merge at 1 and orthogonal ones at 0, give or take rounding. Neither is a step.
EDGE = 1e-4


def levels(x: Array) -> Array:
    """TAU-1. (k, d) -> (k - 1,), falling. The count at tau is k less the levels above tau."""
    return np.array([merge.level for merge in merges(x)])


def knee(levels: Array) -> float | None:
    """TAU-2. The step that stands highest above the curve's chord; a flat curve has none."""
    steps = np.sort(levels[(levels > EDGE) & (levels < 1 - EDGE)])
    n = len(steps)
    if n == 0:
        return None
    return float(steps[first_best(np.arange(1, n + 1) / n - steps)])
