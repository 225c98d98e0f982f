"""A detector's predictions, measured against the labels of a corpus or of corrupted texts."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from statistics import NormalDist

from semgauge.relate_doc.corpus import read_manifest, table_rows
from semgauge.relate_doc.rows import CORRUPTIONS, Row
from semgauge.spec.errors import InputError
from semgauge.spec.schema import require_schema
from semgauge.text.reading import rows as reading

TARGETS = ("corrupted", "unfaithful")
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class _Label:
    document: str
    variant: str
    difficulty: str
    claim_id: str | None
    # None for a row that the target says nothing about.
    should_flag: bool | None


@dataclass(frozen=True, slots=True)
class _Prediction:
    flagged: bool
    score: float | None
    claim_id: str | None


def _labelled_rows(data: reading.Source, split: str | None) -> Iterator[Row]:
    if _is_corpus(data):
        yield from chain.from_iterable(table_rows(str(data), "summaries", split))
        return
    if split is not None:
        raise InputError("only a corpus directory has splits")
    for row in reading.read_rows(data):
        if row.get("format") not in ("semgauge.relate-summary", "semgauge.relate-edit"):
            raise InputError(f"{row.place}: has no labels; name a corpus or the output of corrupt")
        require_schema(row.fields, row.get("format").removeprefix("semgauge."), row.place)
        yield dict(row.fields)


def _is_corpus(data: reading.Source) -> bool:
    return isinstance(data, str | Path) and Path(data).is_dir()


def _labels(data: reading.Source, split: str | None, target: str) -> dict[str, _Label]:
    labels: dict[str, _Label] = {}
    for row in _labelled_rows(data, split):
        if row["id"] in labels:
            raise InputError(f"the labelled rows have the id {row['id']!r} twice")
        # A compression is true but leaves things out, so only one target can judge it.
        corrupted = None if row["kind"] == "compression" else row["kind"] == "corruption"
        should_flag = corrupted if target == "corrupted" else not row["faithful"]
        record = row["corruption"] or {}
        labels[row["id"]] = _Label(
            row["document_id"],
            row["variant"],
            record.get("difficulty", ""),
            record.get("claim_id"),
            should_flag,
        )
    return labels


def _prediction(row: reading.Row, threshold: float) -> _Prediction:
    if not row.has("flagged") and not row.has("score"):
        raise InputError(f"{row.place}: a prediction needs a column 'flagged' or 'score'")
    score = row.real("score") if row.has("score") else None
    flagged = row.truth("flagged") if score is None or row.has("flagged") else score >= threshold
    claim_id = row.get("claim_id")
    return _Prediction(flagged, score, str(claim_id).strip() if claim_id else None)


def wilson(rate: float, size: float) -> tuple[float, float]:
    """The 95% Wilson interval."""
    centre = rate + _Z**2 / (2 * size)
    reach = _Z * math.sqrt(rate * (1 - rate) / size + _Z**2 / (4 * size**2))
    scale = 1 + _Z**2 / size
    low, high = (centre - reach) / scale, (centre + reach) / scale
    return 0.0 if rate == 0 else low, 1.0 if rate == 1 else high


def _rate(outcomes: list[tuple[str, bool]]) -> Row:
    """Rows of one document are not independent, so the interval counts only what they are worth.

    That is the size of an independent sample with the variance seen between documents, kept between
    the number of documents and the number of rows.
    """
    sizes = Counter(document for document, _ in outcomes)
    hits = Counter(document for document, flagged in outcomes if flagged)
    rate = hits.total() / len(outcomes)
    variance = sum((hits[each] - rate * size) ** 2 for each, size in sizes.items())
    worth = rate * (1 - rate) * len(outcomes) ** 2 / variance if variance > 1e-12 else 0
    low, high = wilson(rate, min(max(worth, len(sizes)), len(outcomes)))
    return {"rows": len(outcomes), "flagged": hits.total(), "rate": rate, "low": low, "high": high}


def _auc(positives: list[float], negatives: list[float]) -> float:
    from scipy.stats import mannwhitneyu

    wins = mannwhitneyu(positives, negatives, method="asymptotic").statistic
    return float(wins) / (len(positives) * len(negatives))


def _match(
    labels: dict[str, _Label], predictions: reading.Source, threshold: float, strays_allowed: bool
) -> tuple[dict[str, _Prediction], bool]:
    """The prediction for each label, and whether any came from comparing a score."""
    matched: dict[str, _Prediction] = {}
    thresholded = False
    for row in reading.read_rows(predictions):
        if row.required("id") in (None, ""):
            raise InputError(f"{row.place}: the id is empty")
        id_ = str(row.id).strip()
        if id_ in matched:
            raise InputError(f"{row.place}: a second prediction for {id_!r:.80}")
        if id_ in labels:
            matched[id_] = _prediction(row, threshold)
            thresholded |= not row.has("flagged")
        elif not strays_allowed:
            raise InputError(f"{row.place}: no labelled row has the id {id_!r:.80}")
    missing = [
        i for i, label in labels.items() if label.should_flag is not None and i not in matched
    ]
    if missing:
        raise InputError(
            f"{len(missing)} rows have no prediction, the first being {missing[0]!r:.80};"
            " predict every row, or name the split that you predicted"
        )
    return matched, thresholded


def score(
    data: reading.Source,
    predictions: reading.Source,
    *,
    split: str | None = None,
    target: str = "corrupted",
    threshold: float = 0.5,
) -> Row:
    """Detection by corruption, false alarms and 95% intervals.

    `data` is a corpus directory or the rows of `corrupt`. A prediction has `id`, and `flagged` or a
    `score` that rises with suspicion; it may name a `claim_id`. With the target "unfaithful",
    omissions and compressions are rows that should pass.
    """
    if target not in TARGETS:
        raise InputError(f"unknown target {target!r}; choose from {', '.join(TARGETS)}")
    if not math.isfinite(threshold):
        raise InputError(f"the threshold must be a finite number, not {threshold}")
    labels = _labels(data, split, target)
    matched, thresholded = _match(labels, predictions, threshold, split is not None)
    judged = [(label, matched[i]) for i, label in labels.items() if label.should_flag is not None]
    names_claims = any(prediction.claim_id for _, prediction in judged)

    sections = ("detection", "by_difficulty", "false_alarms", "located")
    tallies: dict[str, dict[str, list[tuple[str, bool]]]] = {s: defaultdict(list) for s in sections}
    scores: dict[str, list[float]] = defaultdict(list)
    for label, prediction in judged:
        outcome = (label.document, prediction.flagged)
        for name in (label.variant, "all"):
            tallies["detection" if label.should_flag else "false_alarms"][name].append(outcome)
            if label.should_flag and label.claim_id and names_claims:
                right = prediction.flagged and prediction.claim_id == label.claim_id
                tallies["located"][name].append((label.document, right))
        if label.should_flag:
            tallies["by_difficulty"][label.difficulty].append(outcome)
        if prediction.score is not None:
            scores[label.variant if label.should_flag else ""].append(prediction.score)

    all_scored = sum(map(len, scores.values())) == len(judged) and "" in scores
    order = ["close", "reworded", *CORRUPTIONS, "easy", "medium", "hard"]

    def rank(name: str) -> tuple[bool, int]:
        return name == "all", order.index(name) if name in order else len(order)

    return {
        "format": "semgauge.relate-score",
        "format_version": 1,
        "corpus_hash": read_manifest(str(data))["corpus_hash"] if _is_corpus(data) else None,
        "split": split,
        "target": target,
        "threshold": threshold if thresholded else None,
        **{
            section: {name: _rate(tally[name]) for name in sorted(tally, key=rank)}
            for section, tally in tallies.items()
        },
        "auc": {n: _auc(scores[n], scores[""]) for n in CORRUPTIONS if all_scored and n in scores},
    }
