"""A tau that suits the model. `semgauge reproduce calibration` tests the rule."""

import numpy as np

from semgauge.reference.vectors import Array, cosines
from semgauge.text.geometry import directions
from semgauge.text.measuring.frame import DEFAULT_TAU, Frame
from semgauge.text.models.embedding import embed
from semgauge.text.models.loading import Model

DEFAULT_ANISOTROPY = 0.1164  # of the default model, on the default baseline


def anisotropy(x: Array) -> float:
    """Unit rows (n, d) -> the mean cosine of two different ones."""
    return float(cosines(x)[np.triu_indices(len(x), 1)].mean())


def model_anisotropy(model: Model) -> float:
    """Always on the default baseline: a baseline on one subject would pass for a narrow model."""
    return anisotropy(directions(embed(Frame.default().baseline, model)))


def calibrated_tau(model: Model) -> float:
    """The tau that does for this model what 0.70 does for the default one.

    Some models give even unrelated sentences a cosine above 0.70. So tau is put at the same
    share of the way from the model's own mean cosine to 1. It is rounded to two decimals, so
    that a frame's hash does not depend on a machine's rounding.
    """
    room = (1 - model_anisotropy(model)) / (1 - DEFAULT_ANISOTROPY)
    return min(0.99, round(1 - (1 - DEFAULT_TAU) * room, 2))
