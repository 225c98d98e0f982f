"""The sentences of a source that stand as its claims, for a user who gives none."""

from collections.abc import Sequence

import numpy as np

from semgauge.reference.checksum import MIN_OPENERS, salient
from semgauge.reference.vectors import Array
from semgauge.summaries.pairs import Pair
from semgauge.summaries.statements import Statement, count_words

BRIEF_SHARE = 0.1
# Of the openers' words. Rewording and the loss of one claim leave a summary more than this.
ROOM = 2 / 3


def share_for(pair: Pair, salience: float | None) -> float:
    """SUM-7's share. Unless one is given, a summary that has room for the point of every paragraph
    must keep them all. A tenth would let it drop any but the most central unnoticed."""
    if salience is not None:
        return salience
    points = [count_words(s.text) for s in pair.assertions if s.opens]
    stated = sum(count_words(s.text) for s in pair.summary_sentences)
    has_room = len(points) >= MIN_OPENERS and stated >= ROOM * sum(points)
    return 1.0 if has_room and stated > BRIEF_SHARE * count_words(pair.source) else BRIEF_SHARE


def salient_claims(
    candidates: Sequence[Statement], vectors: Array, share: float
) -> list[Statement]:
    """The standard's rule, given a source's assertions and their vectors."""
    words = np.array([count_words(s.text) for s in candidates], dtype=float)
    openers = [n for n, s in enumerate(candidates) if s.opens]
    return [candidates[n] for n in salient(vectors, words, openers, share)]
