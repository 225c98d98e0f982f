"""The five layers of the semantic checksum, the claims that they check, and the verdicts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from semgauge.reference.vectors import TIE, Array, Indices, first_best

# The band leaves out one score in this many at each end, so that an outlier does not set it.
BAND_TAIL = 20
MIN_OPENERS = 3


class Gate(NamedTuple):
    """Accepts a score that is at least `threshold`."""

    threshold: float
    far: float
    frr: float


class Probabilities(NamedTuple):
    """For one statement, the highest that an NLI model gave; 0 where it was not asked."""

    direct: float  # entailment by one sentence
    joined: float  # entailment by several together
    contradiction: float


def ranking(scores: Array, count: int) -> list[int]:
    """SUM-2. (n,) -> the indices of the `count` highest, best first; a tie goes to the lowest."""
    left = scores.copy()
    order = []
    for _ in range(count):
        order.append(first_best(left))
        left[order[-1]] = -np.inf
    return order


def depth(k: int, others: int) -> int:
    """SUM-2. Neighbours to compare. Any two lists overlap once each holds over half the corpus."""
    return min(k, others // 2)


def overlap(source_scores: Array, summary_scores: Array, k: int) -> float | None:
    """SUM-2. Cosines with the other documents (n,), twice -> the share of neighbours in common."""
    count = depth(k, len(source_scores))
    if count == 0:
        return None
    return len(set(ranking(source_scores, count)) & set(ranking(summary_scores, count))) / count


def ranks(own: Array, others: Array) -> Indices:
    """SUM-3. Queries' cosines with a text (q,) and with the other documents (q, n) -> (q,)."""
    rank: Indices = 1 + (others > own[:, None] + TIE).sum(axis=1)
    return rank


def nearest(claims: Array, segments: Array) -> tuple[list[int], Array]:
    """SUM-4. (m, d), (k, d) -> each claim's closest segment, and its cosine (m,)."""
    cosines = claims @ segments.T
    return [first_best(row) for row in cosines], cosines.max(axis=1)


def reaches(cosine: float, bar: float) -> bool:
    """SUM-1. Rounding must not put a cosine below a bar that it equals."""
    return cosine >= bar - TIE


def error_rates(positives: Array, negatives: Array, threshold: float) -> tuple[float, float]:
    """SUM-5. The shares of negatives accepted (FAR) and of positives refused (FRR)."""
    return float((negatives >= threshold).mean()), float((positives < threshold).mean())


def gate(positives: Array, negatives: Array) -> Gate:
    """SUM-5. Of the midpoints between scores, the lowest whose worse error rate is least."""
    scores = np.unique(np.concatenate([positives, negatives]))
    cuts = (scores[1:] + scores[:-1]) / 2 if len(scores) > 1 else scores
    worse = np.array([max(error_rates(positives, negatives, cut)) for cut in cuts])
    threshold = float(cuts[first_best(-worse)])
    return Gate(threshold, *error_rates(positives, negatives, threshold))


def band(positives: Array, negatives: Array) -> list[float]:
    """SUM-6. [low, high]: where the two kinds of score meet, or the gap between them."""
    poor_positive = np.sort(positives)[len(positives) // BAND_TAIL]
    good_negative = np.sort(negatives)[::-1][len(negatives) // BAND_TAIL]
    return sorted([float(poor_positive), float(good_negative)])


def drift_status(cosine: float, low: float, high: float) -> str:
    """SUM-1."""
    if reaches(cosine, high):
        return "held"
    return "ambiguous" if reaches(cosine, low) else "drifted"


def centrality(x: Array) -> Array:
    """SUM-7. (k, d) -> (k,), each row's mean cosine with all the rows."""
    mean_cosine: Array = x @ x.mean(axis=0)
    return mean_cosine


def salient(x: Array, words: Array, openers: Sequence[int], share: float) -> list[int]:
    """SUM-7. Sentences (k, d), their lengths (k,) and those that open a paragraph -> the claims.

    A paragraph's point is most often in its first sentence. A text with too few paragraphs to
    show its points in that way offers its other sentences too.
    """
    scores, first = centrality(x), list(openers)
    rest = sorted(set(range(len(x))) - set(first)) if len(first) < MIN_OPENERS else []
    order = [group[i] for group in (first, rest) for i in ranking(scores[group], len(group))]
    fitting = int((np.cumsum(words[order]) <= share * words.sum() + TIE).sum())
    return sorted(order[: max(1, fitting)])


def status(found: Probabilities, threshold: float, veto: float) -> str:
    """SUM-8. A model that reads several sentences at once can take a name from one and a fact
    from another, so their support gives way to one sentence that says otherwise."""
    if found.direct >= threshold:
        return "supported"
    if found.contradiction > veto:
        return "contradicted"
    return "supported" if found.joined >= threshold else "unverified"


def all_supported(statuses: Sequence[str] | None) -> bool | None:
    """SUM-9. `faithful` from the summary's sentences, and `complete` from the claims.

    None stands for statements that were not checked. A text that states nothing does not pass.
    """
    return None if statuses is None else set(statuses) == {"supported"}


def share(flags: Sequence[bool]) -> float | None:
    """DOC-23. `faithfulness` from the sentences that are supported, `coverage` from claims kept."""
    return sum(flags) / len(flags) if flags else None


def covers(kept: Sequence[bool], least: float) -> bool | None:
    """DOC-23. `complete`, where the claims are the source's main points. There may be none."""
    coverage = share(kept)
    return None if coverage is None else coverage >= least


def usable(
    faithful: bool | None, complete: bool | None, neighbourhood: float | None, bar: float
) -> bool | None:
    """SUM-10. False if any part is false, or else None if any part is unknown."""
    parts = [faithful, complete, None if neighbourhood is None else neighbourhood >= bar]
    if False in parts:
        return False
    return None if None in parts else True
