"""The main points of a source, which stand as its claims for a user who gives none."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from semgauge.reference.checksum import centrality
from semgauge.reference.vectors import Array, first_best
from semgauge.summaries.statements import Statement, under
from semgauge.summaries.verifying.assertions import is_framing, without_citations
from semgauge.summaries.verifying.rules import is_withheld
from semgauge.text.english.clauses import clauses
from semgauge.text.english.tokens import count_words, has_stop, introduces, is_question, stems

MIN_STEMS = 3  # "Will do." and "It has been withdrawn." say nothing alone.
MIN_POINTS = 3
DEFAULT_SHARE = 0.25  # of the source's words
MAX_DEFAULT_WORDS = 200  # A summary of a book is not many times as long as that of an article.
LEAD = 0.3
REPETITION = 0.3


class Point(NamedTuple):
    claim: Statement
    place: int  # of its sentence, among the assertions


def in_context(s: Statement, text: str) -> str:
    """With the words that it needs to be understood alone."""
    block = s.block
    is_fragment = block.kind == "row" or not has_stop(s.text)
    headings = [h for h in block.headings[-1:] if is_fragment or is_question(h) or is_withheld(h)]
    unticked = ["Not done yet"] * (block.ticked is False)
    return under([*headings, *block.lead_ins, *unticked, block.speaker], text)


def assertions(source: Sequence[Statement]) -> list[Statement]:
    """The sentences that could be claims or extracts: no heading, question, lead-in or code."""
    prose = (s for s in source if s.block.kind in ("paragraph", "item", "row", "turn"))
    return [s for s in prose if not (is_question(s.text) or introduces(s.text))]


def candidates(sentences: Sequence[Statement]) -> list[Point]:
    """Each clause that says enough to stand alone, and has not been said before."""
    found: dict[str, Point] = {}
    for place, s in enumerate(sentences):
        parts = clauses(without_citations(s.text)[0])
        for n, part in enumerate(parts, 1):
            if len(stems(part)) >= MIN_STEMS and not is_framing(part, part.lower()):
                text = in_context(s, part[0].upper() + part[1:])
                claim = replace(s, id=f"{s.id}.{n}" if parts[1:] else s.id, text=text)
                found.setdefault(text, Point(claim, place))
    return list(found.values())


def share_for(points: Sequence[Point], salience: float | None) -> float:
    """The share of their words that the main points may take."""
    words = sum(count_words(point.claim.text) for point in points)
    return min(DEFAULT_SHARE, MAX_DEFAULT_WORDS / (words or 1)) if salience is None else salience


def main_points(points: Sequence[Point], x: Array, share: float) -> list[Point]:
    """Those that are central, early and unlike each other, until they have `share` of the words.

    `x` has their vectors. Nothing here depends on a summary.
    """
    if not points:
        return []
    words = np.array([count_words(point.claim.text) for point in points])
    worth = centrality(x) + LEAD / np.arange(1, len(x) + 1) ** 0.5
    left = share * words.sum()
    chosen: list[int] = []
    likeness = np.zeros(len(x))
    while len(chosen) < len(points):
        best = first_best(worth - REPETITION * likeness)
        if (left := left - words[best]) < 0 and len(chosen) >= MIN_POINTS:
            break
        chosen.append(best)
        likeness, worth[best] = np.maximum(likeness, x @ x[best]), -np.inf
    return [points[n] for n in sorted(chosen)]
