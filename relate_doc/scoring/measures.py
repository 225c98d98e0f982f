"""Balanced accuracy, AUC and the match of spans, on the documents and on resamplings of them.

Each is a weighted mean over rows. A resampling only changes the weights: a row counts as often as
its document was drawn.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from semgauge.reference.vectors import Array
from semgauge.relate_doc.rows import Row
from semgauge.relate_doc.scoring.predictions import Judged
from semgauge.relate_doc.scoring.rates import in_order
from semgauge.relate_doc.scoring.spans import shared, size

MEASURES = {
    "balanced_accuracy": "Balanced accuracy",
    "auc": "AUC",
    "span_precision": "Span precision",
    "span_recall": "Span recall",
    "span_f1": "Span F1",
}
DRAWS = 1000
# Resampling fewer documents says little about the documents that were not drawn.
MIN_DOCUMENTS = 10
_BLOCK = 2**20  # weights held at once

_Indices = NDArray[np.intp]  # of each row's document
_Of = Callable[[Array], Array]  # the documents' weights (documents, draws) -> (draws,)


@dataclass(frozen=True)
class _Statistic:
    measure: str
    slice: str
    documents: int  # how many of them it rests on
    of: _Of


@dataclass(frozen=True)
class Resampled:
    values: Array  # on the documents as they are, and then on each draw
    documents: int

    def __sub__(self, other: "Resampled") -> "Resampled":
        return Resampled(self.values - other.values, min(self.documents, other.documents))

    def estimate(self) -> Row:
        """The value, with a 95% percentile interval that is widened as Student's t would be."""
        from scipy.special import ndtr, stdtrit

        value, n = float(self.values[0]), self.documents
        if n < MIN_DOCUMENTS:
            return {"value": value, "low": None, "high": None}
        tail = ndtr(stdtrit(n - 1, 0.025) * math.sqrt(n / (n - 1)))
        draws = self.values[1:]
        low, high = np.quantile(draws[~np.isnan(draws)], [tail, 1 - tail]).tolist()
        return {"value": value, "low": min(low, value), "high": max(high, value)}


Measures = dict[str, dict[str, Resampled]]


def _weights(documents: int, at_once: int) -> Iterator[Array]:
    """The same draws for every detector, which is what pairs their intervals."""
    yield np.ones((documents, 1))
    random = np.random.default_rng(0)
    for done in range(0, DRAWS, at_once):
        drawn = random.integers(documents, size=(min(at_once, DRAWS - done), documents))
        yield np.stack([np.bincount(each, minlength=documents) for each in drawn], 1, dtype=float)


def _mean(values: Array, documents: _Indices, weights: Array) -> Array:
    """`values` is (rows, draws), or (rows, 1) if no draw changes them."""
    counts = weights[documents]
    mean: Array = (counts * values).sum(axis=0) / counts.sum(axis=0)
    return mean


def _auc(values: Array, documents: _Indices, to_flag: list[int], to_pass: list[int]) -> _Of:
    """The share of rows to pass that a row to flag outscores, on average. A tie is half a win."""
    rising = np.array(to_pass)[np.argsort(values[to_pass])]
    below = np.searchsorted(values[rising], values[to_flag], "left")
    up_to = np.searchsorted(values[rising], values[to_flag], "right")
    flagging, passing = documents[to_flag], documents[rising]

    def auc(weights: Array) -> Array:
        running = np.zeros((len(passing) + 1, weights.shape[1]))
        np.cumsum(weights[passing], axis=0, out=running[1:])
        mean: Array = _mean(running[below] + running[up_to], flagging, weights) / (2 * running[-1])
        return mean

    return auc


def _by_slice(judged: Judged, rows: Iterable[int]) -> dict[str, list[int]]:
    members = defaultdict(list)
    for row in rows:
        for name in judged[row][0].slices:
            members[name].append(row)
    return {name: members[name] for name in in_order(members)}


def _whether(judged: Judged, documents: _Indices) -> Iterator[_Statistic]:
    """Telling a slice's rows to flag from its rows to pass or, if it has none, from all of them."""
    flagging, passing = (
        _by_slice(judged, (n for n, (label, _) in enumerate(judged) if label.should_flag == kind))
        for kind in (True, False)
    )
    said: dict[str, list[float | None]] = {
        "balanced_accuracy": [prediction.flagged for _, prediction in judged],  # the AUC of flags
        "auc": [prediction.score for _, prediction in judged],
    }
    for measure, given in said.items():
        if passing and None not in given:
            values = np.array(given, dtype=float)
            for name, to_flag in flagging.items():
                to_pass = passing.get(name, passing["all"])
                count = min(len(np.unique(documents[rows])) for rows in (to_flag, to_pass))
                yield _Statistic(measure, name, count, _auc(values, documents, to_flag, to_pass))


def _where(judged: Judged, documents: _Indices) -> Iterator[_Statistic]:
    """Marking the false words. Precision is of the rows in which something is marked."""
    if all(prediction.spans is None for _, prediction in judged):
        return
    shares: dict[str, dict[int, float]] = {"span_precision": {}, "span_recall": {}, "span_f1": {}}
    for n, (label, prediction) in enumerate(judged):
        if label.wrong:
            marked = prediction.spans or ()
            both = shared(label.wrong, marked)
            if marked:
                shares["span_precision"][n] = both / size(marked)
            shares["span_recall"][n] = both / size(label.wrong)
            shares["span_f1"][n] = 2 * both / (size(marked) + size(label.wrong))
    for measure, share in shares.items():
        for name, rows in _by_slice(judged, share).items():
            mean = partial(_mean, np.array([[share[row]] for row in rows]), documents[rows])
            yield _Statistic(measure, name, len(np.unique(documents[rows])), mean)


def resample(judged: Judged) -> Measures:
    """Each of MEASURES that the predictions allow: by variant, by difficulty, and for all."""
    if not judged:
        return {}
    names, documents = np.unique([label.document for label, _ in judged], return_inverse=True)
    statistics = [*_whether(judged, documents), *_where(judged, documents)]
    # A draw may have no row of some kind, and then has no value.
    with np.errstate(invalid="ignore"):
        blocks = [
            [each.of(weights) for each in statistics]
            for weights in _weights(len(names), max(1, _BLOCK // len(judged)))
        ]
    found: Measures = defaultdict(dict)
    for each, *values in zip(statistics, *blocks, strict=True):
        found[each.measure][each.slice] = Resampled(np.concatenate(values), each.documents)
    return dict(found)
