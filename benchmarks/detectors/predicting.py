"""Predictions of whole summaries, from words alone or from the support that a model found."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import pairwise
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_curve

from detectors.jobs import key_of
from detectors.lineup import Row, read

# From a row of WORK/checks to a score and perhaps spans, or None if the work is not done.
Detector = Callable[[Row], Row | None]
_WORD = re.compile(r"\w+")


def _words(text: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(text)]


@cache
def _known(source: str) -> set[object]:
    """Its words, and its pairs of neighbouring words."""
    return {*_words(source), *pairwise(_words(source))}


def new_words(check: Row) -> Row:
    """The share of the summary's words that the source lacks."""
    words = list(_WORD.finditer(check["summary"]))
    spans = [word.span() for word in words if word[0].lower() not in _known(check["source"])]
    return {"score": len(spans) / max(1, len(words)), "spans": spans}


def _blaming(sentence: str, support: float, check: Row) -> Row:
    # The sentence may have lost its markup, or a line end.
    place = re.search(r"\W*".join(_WORD.findall(sentence)), check["summary"])
    return {"score": -support, "spans": [place.span()] if place and place[0] else []}


def _weakest(support: dict[str, float], check: Row) -> Row | None:
    """A summary is as suspect as its least supported sentence, which is the one marked."""
    if not check["sentences"].keys() <= support.keys():
        return None
    key = min(check["sentences"], key=support.__getitem__)
    return _blaming(check["sentences"][key], support[key], check)


def new_bigrams(check: Row) -> Row | None:
    """A sentence's support is the share of its pairs of neighbouring words that the source has."""
    support = {}
    for key, sentence in check["sentences"].items():
        found = [pair in _known(check["source"]) for pair in pairwise(_words(sentence))]
        support[key] = sum(found) / len(found) if found else 1
    return _weakest(support, check)


def _checksum(weakest: dict[str, Row], check: Row) -> Row | None:
    found = weakest.get(key_of(check["source"], check["summary"]))
    return _blaming(found["sentence"], found["support"], check) if found else None


def detectors(work: Path) -> dict[str, Detector]:
    support: dict[str, dict[str, float]] = defaultdict(dict)
    for path in sorted(work.glob("results/*.jsonl")):
        for line in read(path):
            support[line["id"]] |= line["support"]
    ours = {row["key"]: row for path in work.glob("checksum/*.jsonl") for row in read(path)}
    runs = read(work / "jobs/runs.jsonl")
    return {
        "new-words": new_words,
        "new-bigrams": new_bigrams,
        **{run["name"]: partial(_weakest, support[run["id"]]) for run in runs},
        "checksum": partial(_checksum, ours),
    }


def _flags(checks: Sequence[Row], scores: Sequence[float]) -> list[bool]:
    """Each half of the sources is flagged by the threshold that is best on the other half."""
    places = {source: n for n, source in enumerate(dict.fromkeys(c["source"] for c in checks))}
    odd = np.array([places[check["source"]] % 2 == 1 for check in checks])
    false, values = np.array([not check["faithful"] for check in checks]), np.array(scores)
    flags = np.zeros(len(checks), dtype=bool)
    for half in (odd, ~odd):
        if len({*false[~half]}) == 2:
            alarms, hits, thresholds = roc_curve(false[~half], values[~half])
            flags[half] = values[half] >= thresholds[np.argmax(hits - alarms)]
    return list(map(bool, flags))


def predictions(detector: Detector, checks: Sequence[Row]) -> list[Row] | None:
    found = [said for check in checks if (said := detector(check))]
    if len(found) < len(checks):
        return None
    flags = _flags(checks, [said["score"] for said in found])
    return [
        {"id": check["id"], "flagged": flag, **said}
        for check, flag, said in zip(checks, flags, found, strict=True)
    ]
