"""Detectors' predictions, measured against labels and against each other."""

import math
from collections.abc import Callable, Mapping

from semgauge.relate_doc.corpus import read_manifest
from semgauge.relate_doc.rows import Row
from semgauge.relate_doc.scoring.labels import is_corpus, read_labels
from semgauge.relate_doc.scoring.measures import Measures, resample
from semgauge.relate_doc.scoring.predictions import match
from semgauge.relate_doc.scoring.rates import rates
from semgauge.spec.errors import InputError
from semgauge.text.reading import rows as reading


def _estimates(measures: Measures) -> Row:
    return {
        measure: {name: each.estimate() for name, each in slices.items()}
        for measure, slices in measures.items()
    }


def _differences(own: Measures, other: Measures) -> Measures:
    return {
        measure: {
            name: each - other[measure][name]
            for name, each in slices.items()
            if name in other[measure]
        }
        for measure, slices in own.items()
        if measure in other
    }


def _scorer(
    data: reading.Source, split: str | None, target: str, threshold: float
) -> Callable[[reading.Source], tuple[Row, Measures]]:
    """Reads the labels once, for any number of detectors."""
    if not math.isfinite(threshold):
        raise InputError(f"the threshold must be a finite number, not {threshold}")
    labels = read_labels(data, split, target)
    corpus_hash = read_manifest(str(data))["corpus_hash"] if is_corpus(data) else None

    def scored(predictions: reading.Source) -> tuple[Row, Measures]:
        judged = match(labels, predictions, threshold, strays_allowed=split is not None)
        sections, measures = rates(judged), resample(judged)
        report = {
            "format": "semgauge.relate-score",
            "format_version": 1,
            "corpus_hash": corpus_hash,
            "split": split,
            "target": target,
            "threshold": threshold if any(said.thresholded for _, said in judged) else None,
            **sections,
            "auc": {
                name: float(each.values[0])
                for name, each in measures.get("auc", {}).items()
                if name in sections["detection"] and name != "all"
            },
            "documents": len({label.document for label, _ in judged}),
            "measures": _estimates(measures),
        }
        return report, measures

    return scored


def score(
    data: reading.Source,
    predictions: reading.Source,
    *,
    split: str | None = None,
    target: str = "corrupted",
    threshold: float = 0.5,
) -> Row:
    """Detection, false alarms, balanced accuracy, AUC and the match of spans, with 95% intervals.

    `data` is a corpus directory, the rows of `corrupt`, or rows of `source`, `summary` and
    `faithful`. A prediction has `id`, and `flagged`, a `score` that rises with suspicion, or
    `spans`; it may name a `claim_id`. With the target "unfaithful", omissions and compressions are
    rows that should pass.
    """
    return _scorer(data, split, target, threshold)(predictions)[0]


def compare(
    data: reading.Source,
    detectors: Mapping[str, reading.Source],
    *,
    against: str | None = None,
    split: str | None = None,
    target: str = "corrupted",
    threshold: float = 0.5,
) -> list[Row]:
    """The `score` of each named detector's predictions, with its paired differences from one.

    That one is named by `against`, and is otherwise the first.
    """
    if not detectors:
        raise InputError("there is no detector to score")
    against = next(iter(detectors)) if against is None else against
    if against not in detectors:
        raise InputError(f"no detector is named {against!r}; choose from {', '.join(detectors)}")
    scored = _scorer(data, split, target, threshold)
    results = {name: scored(predictions) for name, predictions in detectors.items()}
    for name, (report, measures) in results.items():
        report["detector"] = name
        if name != against:
            differences = _estimates(_differences(measures, results[against][1]))
            report["against"] = {"detector": against, "differences": differences}
    return [report for report, _ in results.values()]
