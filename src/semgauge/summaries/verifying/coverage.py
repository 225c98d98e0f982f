"""Which of a source's main points a summary keeps.

Each point meets each sentence of the summary alone, so a sentence that is added can only help.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from semgauge.reference.checksum import Probabilities
from semgauge.summaries.claims import in_context
from semgauge.summaries.statements import Statement, stopped
from semgauge.summaries.verifying.assertions import without_citations
from semgauge.summaries.verifying.verification import Check, Verifier
from semgauge.text.english.clauses import clauses
from semgauge.text.english.spelling import respelt

# Shares of the frame's tau: the cosines at which a sentence is worth asking about, and at which it
# makes the same point in other words.
RELATED, RESTATED = 0.55, 0.8


class Kept(NamedTuple):
    check: Check
    kept: bool


def _leads(
    claims: Sequence[Statement], summary: Sequence[Statement], verifier: Verifier, tau: float
) -> list[list[tuple[Statement, float]]]:
    """For each claim the related sentences, best first, with the cosine of the nearest clause."""
    if not summary:
        return [[] for _ in claims]
    texts = [without_citations(s.text)[0] for s in summary]
    parts = [dict.fromkeys([text, *clauses(text)]) for text in texts]
    read = [in_context(s, part) for s, each in zip(summary, parts, strict=True) for part in each]
    x = verifier.embed([*(claim.text for claim in claims), *read])
    starts = np.cumsum([0, *map(len, parts[:-1])])
    cosines = np.maximum.reduceat(x[: len(claims)] @ x[len(claims) :].T, starts, axis=1) / tau
    return [
        [(summary[n], row[n]) for n in np.argsort(-row, kind="stable") if row[n] >= RELATED]
        for row in cosines
    ]


def kept_points(
    jobs: Sequence[tuple[Sequence[Statement], Sequence[Statement]]], verifier: Verifier, tau: float
) -> list[Kept]:
    """Each job is a source's points and a summary's sentences. A point is kept by a sentence that
    supports it, or that is close to it in meaning and does not contradict it."""
    claims = [claim for points, _ in jobs for claim in points]
    leads = [each for job in jobs if job[0] for each in _leads(*job, verifier, tau)]
    found = [Kept(Check(Probabilities(0.0, 0.0, 0.0), ()), False)] * len(claims)
    while waiting := [n for n, each in enumerate(leads) if each and not found[n].kept]:
        asked = [(n, *leads[n].pop(0)) for n in waiting]
        texts = ((in_context(s, s.text), claims[n].text) for n, s, _ in asked)
        pairs = [(stopped(respelt(a)), stopped(respelt(b))) for a, b in texts]
        answers = verifier.judge.ask(pairs, verifier.progress).tolist()
        for (n, s, cosine), (support, against) in zip(asked, answers, strict=True):
            restates = cosine >= RESTATED and against <= verifier.veto
            kept = support >= verifier.threshold or restates
            if kept or not found[n].check.evidence:
                found[n] = Kept(Check(Probabilities(support, 0.0, against), (s,)), bool(kept))
    return found
