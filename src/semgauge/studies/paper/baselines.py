"""The simple measures that §8.5 sets against S_rank."""

import re
from collections import Counter
from collections.abc import Callable

import numpy as np
from scipy.stats import entropy

from semgauge.reference.vectors import length, mean_row
from semgauge.studies.kit.measure import Measurement


def _word_counts(text: Measurement) -> Counter[str]:
    return Counter(re.findall("[a-z']+", " ".join(text.sentences).lower()))


def unigram_entropy(text: Measurement) -> float:
    return float(entropy(list(_word_counts(text).values())))


def type_token_ratio(text: Measurement) -> float:
    counts = _word_counts(text)
    return len(counts) / max(1, counts.total())


def sentence_length(text: Measurement) -> float:
    return float(np.mean([len(sentence.split()) for sentence in text.sentences]))


# Normalising one coordinate keeps its order, so the raw value passes the same checks.
MEASURES: dict[str, Callable[[Measurement], float]] = {
    "breadth alone": lambda text: text.geometry.breadth,
    "novelty alone": lambda text: text.geometry.novelty,
    "integration alone": lambda text: text.geometry.integration,
    "SIL": lambda text: text.geometry.sil,
    "unigram entropy": unigram_entropy,
    "type-token ratio": type_token_ratio,
    "mean sentence length": sentence_length,
    "Euclidean novelty": lambda text: text.geometry.displacement,
    "norm of the mean embedding": lambda text: length(mean_row(text.x)),
}
