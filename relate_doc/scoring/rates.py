"""How often a detector flags each kind of row."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from statistics import NormalDist

from semgauge.relate_doc.rows import EFFECTS, Row
from semgauge.relate_doc.scoring.labels import DIFFICULTIES
from semgauge.relate_doc.scoring.predictions import Judged

SECTIONS = ("detection", "by_difficulty", "false_alarms", "located")
_Z = NormalDist().inv_cdf(0.975)


def in_order(names: Iterable[str]) -> list[str]:
    """Variants, then difficulties, then "all"."""
    first, last = ["close", "reworded", "prose", "bullets", *EFFECTS], [*DIFFICULTIES, "all"]
    given = dict.fromkeys(names)
    others = [name for name in given if name not in first + last]
    return [name for name in first + others + last if name in given]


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


def rates(judged: Judged) -> Row:
    """Each of SECTIONS."""
    names_claims = any(prediction.claim_id for _, prediction in judged)
    tallies: dict[str, dict[str, list[tuple[str, bool]]]] = {s: defaultdict(list) for s in SECTIONS}
    for label, prediction in judged:
        outcome = (label.document, prediction.flagged)
        for name in (label.variant, "all"):
            tallies["detection" if label.should_flag else "false_alarms"][name].append(outcome)
            if label.should_flag and label.claim_id and names_claims:
                right = prediction.flagged and prediction.claim_id == label.claim_id
                tallies["located"][name].append((label.document, right))
        if label.should_flag and label.difficulty:
            tallies["by_difficulty"][label.difficulty].append(outcome)
    return {
        section: {name: _rate(tally[name]) for name in in_order(tally)}
        for section, tally in tallies.items()
    }
