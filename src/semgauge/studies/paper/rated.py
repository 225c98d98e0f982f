"""SummEval's summaries, and the ways to correlate a measure with their ratings."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from semgauge.reference.vectors import Array, Indices
from semgauge.studies.kit.data import Row
from semgauge.studies.kit.lab import Lab
from semgauge.studies.kit.measure import Measurement, measure
from semgauge.studies.kit.stats import spearman
from semgauge.studies.paper.corpora import AXES
from semgauge.text.measuring.frame import Frame

CREDIT = "The ratings are by the experts of SummEval (Fabbri and others, 2021)."


@dataclass(frozen=True)
class Rated:
    """One entry for each rated summary."""

    summaries: list[Measurement]
    articles: Indices
    systems: Indices
    ratings: dict[str, Array]

    def within_articles(self, values: Array, axis: str) -> list[float]:
        """Spearman among the summaries of each article, so that the article itself cancels."""
        groups = (self.articles == article for article in np.unique(self.articles))
        return [spearman(values[group], self.ratings[axis][group]) for group in groups]

    def across_systems(self, values: Array, axis: str) -> float:
        """Spearman of each system's mean."""
        sizes = np.bincount(self.systems)
        return spearman(
            *(np.bincount(self.systems, v) / sizes for v in (values, self.ratings[axis]))
        )


def rated(lab: Lab, articles: Sequence[Row], frame: Frame) -> Rated:
    rows = [summary for article in articles for summary in article["summaries"]]
    return Rated(
        measure((row["summary"] for row in rows), frame, lab.progress),
        np.repeat(np.arange(len(articles)), [len(article["summaries"]) for article in articles]),
        np.unique([row["system"] for row in rows], return_inverse=True)[1],
        {axis: np.array([row[axis] for row in rows], dtype=float) for axis in AXES},
    )
