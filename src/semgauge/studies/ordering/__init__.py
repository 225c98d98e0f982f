"""The ordering benchmark: pairs of texts of equal length, of which the first says more."""

from semgauge.studies.ordering.checks import FAMILIES, Check, checks, texts
from semgauge.studies.ordering.measures import measure
from semgauge.studies.ordering.scoring import Rate, read_scores, score

__all__ = ["FAMILIES", "Check", "Rate", "checks", "measure", "read_scores", "score", "texts"]
