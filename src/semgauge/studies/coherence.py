"""Integration against experts' ratings of coherence (§11)."""

import numpy as np

from semgauge.reference.vectors import Array
from semgauge.studies.kit.claims import Claim, Finding
from semgauge.studies.kit.lab import Lab
from semgauge.studies.kit.measure import Measurement
from semgauge.studies.kit.result import Result, Table
from semgauge.studies.kit.stats import interval_of_mean, partial_spearman, spearman
from semgauge.studies.paper.corpora import SUMMEVAL
from semgauge.studies.paper.rated import CREDIT, rated


def adjacent_cosine(text: Measurement) -> float:
    """The mean cosine of each sentence with the next. Unlike integration, it depends on order."""
    return float(np.sum(text.x[:-1] * text.x[1:], axis=1).mean()) if len(text.x) > 1 else 1.0


def run(lab: Lab) -> Result:
    articles = lab.sample(lab.rows(SUMMEVAL))
    data = rated(lab, articles, lab.frame("default"))
    coherence, measured = data.ratings["coherence"], [text.geometry for text in data.summaries]
    sentences = np.array([g.segments for g in measured], dtype=float)
    general = np.array([g.quanta >= 3 for g in measured])
    measures: dict[str, Array] = {
        "integration": np.array([g.integration for g in measured]),
        "integration, 1-NN": np.array([g.integration_1nn for g in measured]),
        "breadth": np.array([g.breadth for g in measured]),
        "cosine of adjacent sentences": np.array([*map(adjacent_cosine, data.summaries)]),
        "sentences": sentences,
    }
    within = {
        k: interval_of_mean(data.within_articles(v, "coherence")) for k, v in measures.items()
    }
    mean, low, high = within["integration"]
    return Result(
        [
            Claim(
                "§8.1, §11",
                "A more coherent text has greater integration: within an article, Spearman with "
                "the rating is above 0",
                "left open",
                Finding(low > 0, f"{mean:.2f} [{low:.2f}, {high:.2f}]", (mean, low, high)),
                cause="Integration is the same in any order of the sentences.",
            )
        ],
        [
            Table(
                "Spearman with the rating of coherence",
                [
                    "measure",
                    "all",
                    "length held",
                    "3 quanta or more",
                    "within an article",
                    "2.5%",
                    "97.5%",
                    "systems",
                ],
                [
                    [
                        name,
                        spearman(values, coherence),
                        partial_spearman(values, coherence, sentences),
                        spearman(values[general], coherence[general]),
                        *within[name],
                        data.across_systems(values, "coherence"),
                    ]
                    for name, values in measures.items()
                ],
                "The interval comes from resampling the articles.",
                digits=2,
            )
        ],
        [
            f"{len(measured):,} summaries of {len(articles)} articles in the default frame; "
            f"{general.sum():,} have three quanta or more. {CREDIT}"
        ],
    )
