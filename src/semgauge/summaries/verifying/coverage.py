"""Which of a source's main points a summary keeps.

Each point meets each sentence of the summary alone, so a sentence that is added can only help.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from semgauge.reference.checksum import Probabilities
from semgauge.summaries.claims import Point, in_context
from semgauge.summaries.statements import Statement, stopped
from semgauge.summaries.verifying.verification import Check, Verifier
from semgauge.text.english.spelling import respelt
from semgauge.text.english.tokens import content

# A sentence's likeness to a point is the share of the point's content that it has, plus this much
# for a cosine of the frame's tau.
MEANING = 0.25
RELATED = 0.25  # With less likeness the judge is not asked.
RESTATED = 0.43


class Kept(NamedTuple):
    check: Check
    kept: bool


def _leads(
    points: Sequence[Point], summary: Sequence[Statement], verifier: Verifier, tau: float
) -> list[list[tuple[Statement, float]]]:
    """For each point the related sentences, best first, each with its likeness."""
    if not summary:
        return [[] for _ in points]
    x = verifier.embed([*(point.piece for point in points), *(s.text for s in summary)])
    likeness = MEANING / tau * (x[: len(points)] @ x[len(points) :].T)
    said = [content(respelt(in_context(s, s.text))) for s in summary]
    for row, point in zip(likeness, points, strict=True):
        own = content(respelt(point.piece))
        row += [len(own & each) / (len(own) or 1) for each in said]
    return [
        [(summary[n], row[n]) for n in np.argsort(-row, kind="stable") if row[n] >= RELATED]
        for row in likeness
    ]


def kept_points(
    jobs: Sequence[tuple[Sequence[Point], Sequence[Statement]]], verifier: Verifier, tau: float
) -> list[Kept]:
    """Each job is a source's points and a summary's sentences. A point is kept by a sentence that
    supports it, or that is much like it and does not contradict it."""
    claims = [point.claim for points, _ in jobs for point in points]
    leads = [each for job in jobs if job[0] for each in _leads(*job, verifier, tau)]
    found = [Kept(Check(Probabilities(0.0, 0.0, 0.0), ()), False)] * len(claims)
    while waiting := [n for n, each in enumerate(leads) if each and not found[n].kept]:
        asked = [(n, *leads[n].pop(0)) for n in waiting]
        texts = ((in_context(s, s.text), claims[n].text) for n, s, _ in asked)
        pairs = [(stopped(respelt(a)), stopped(respelt(b))) for a, b in texts]
        answers = verifier.judge.ask(pairs, verifier.progress).tolist()
        for (n, s, likeness), (support, against) in zip(asked, answers, strict=True):
            restates = likeness >= RESTATED and against <= verifier.veto
            kept = support >= verifier.threshold or restates
            if kept or not found[n].check.evidence:
                found[n] = Kept(Check(Probabilities(support, 0.0, against), (s,)), bool(kept))
    return found
