"""Plots of users' own texts, and in `figures` the look that every plot shares."""

from semgauge.plots.texts import KINDS, MAX_TEXTS, plot

__all__ = ["KINDS", "MAX_TEXTS", "plot"]
