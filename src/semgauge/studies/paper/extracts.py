"""The five extractive methods of E.1, and their scores."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from semgauge.reference import dpp
from semgauge.reference.vectors import Array
from semgauge.spec.errors import InputError
from semgauge.studies.kit.measure import Measurement
from semgauge.summaries.compressing.selection import centroid_order, dpp_order, mmr_order

METHODS = ("DPP", "MMR", "centroid", "random", "Lead-3")
ROUGE = ("ROUGE-1", "ROUGE-2", "ROUGE-L")


def extracts(text: Measurement, size: int | None, rng: np.random.Generator) -> list[list[int]]:
    """For each of METHODS, its sentences in the text's order. With no size, DPP chooses it."""
    x, q = text.x, dpp.qualities(text.distances)
    size = size or len(dpp.greedy_map(dpp.similarity(x), q))
    orders = dpp_order(x, q), mmr_order(x), centroid_order(x)
    drawn = rng.choice(len(x), size, replace=False).tolist()
    return [*(sorted(islice(order, size)) for order in orders), sorted(drawn), [0, 1, 2]]


def rouge(reference: str, summaries: Sequence[str]) -> Array:
    """-> (summaries, ROUGE)."""
    try:
        from rouge_score.rouge_scorer import RougeScorer
    except ImportError:
        raise InputError("ROUGE needs rouge-score; install the extra [studies]") from None
    metrics = ["rouge1", "rouge2", "rougeL"]
    scorer = RougeScorer(metrics, use_stemmer=True)
    scores = (scorer.score(reference, summary) for summary in summaries)
    return np.array([[score[metric].fmeasure for metric in metrics] for score in scores])
