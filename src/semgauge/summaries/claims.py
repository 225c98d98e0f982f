"""The main points of a source, which stand as its claims for a user who gives none."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from semgauge.reference.checksum import centrality
from semgauge.reference.vectors import Array, first_best
from semgauge.summaries.statements import Statement, own_labels, under
from semgauge.summaries.verifying.assertions import is_framing, without_citations
from semgauge.summaries.verifying.evidence import is_withheld
from semgauge.text.english.clauses import clauses
from semgauge.text.english.numbers import numbers_in
from semgauge.text.english.tokens import (
    capitalised,
    content,
    count_words,
    has_grammar,
    has_stop,
    introduces,
    is_question,
)

MIN_POINTS = 5
MIN_SOUND = 3  # pieces, for the slight ones to be left out
MIN_CONTENT, FULL_CONTENT = 3, 8  # words that say what a piece is about
DEFAULT_SHARE = 0.35  # of the source's words
MAX_DEFAULT_WORDS = 200  # A summary of a book is not many times as long as that of an article.
# What adds to a piece's centrality, or takes from it.
FOR_CONTENT, FOR_A_NUMBER, FOR_THE_LEAD, FOR_REPETITION = 0.15, 0.08, 0.3, -0.1


class Point(NamedTuple):
    claim: Statement
    place: int  # of its sentence, among the assertions
    piece: str  # the claim without its context


def in_context(s: Statement, text: str) -> str:
    """With the words that it needs to be understood alone."""
    block = s.block
    is_fragment = block.kind == "row" or not has_stop(s.text)
    headings = [h for h in block.headings[-1:] if is_fragment or is_question(h) or is_withheld(h)]
    return under([*headings, *block.lead_ins, *own_labels(block)], text)


def assertions(source: Sequence[Statement]) -> list[Statement]:
    """The sentences that could be claims or extracts: no heading, question, lead-in or code."""
    prose = (s for s in source if s.block.kind in ("paragraph", "item", "row", "turn"))
    return [s for s in prose if not (is_question(s.text) or introduces(s.text))]


def _is_sound(point: Point, sentence: Statement) -> bool:
    """A row is a detail, and a line such as "Status: final" or "Present: Ann, Bo." is a field."""
    kind = sentence.block.kind
    is_whole = kind == "turn" or (kind == "paragraph" and has_stop(sentence.text))
    is_prose = kind == "item" or (is_whole and has_grammar(point.piece))
    return is_prose and len(content(point.piece)) >= MIN_CONTENT


def candidates(sentences: Sequence[Statement]) -> list[Point]:
    """Each clause that says something new. Slight ones count only where there is little else."""
    found: dict[str, Point] = {}
    for place, s in enumerate(sentences):
        parts = [s.text] if s.block.cells else clauses(without_citations(s.text)[0])
        for n, part in enumerate(parts, 1):
            if content(part) and not is_framing(part, part.lower()):
                text = in_context(s, capitalised(part))
                claim = replace(s, id=f"{s.id}.{n}" if parts[1:] else s.id, text=text)
                found.setdefault(text, Point(claim, place, capitalised(part)))
    sound = [point for point in found.values() if _is_sound(point, sentences[point.place])]
    return sound if len(sound) >= MIN_SOUND else list(found.values())


def share_for(source: str, salience: float | None) -> float:
    """The share of a source's words that its main points may take."""
    if salience is None:
        return min(DEFAULT_SHARE, MAX_DEFAULT_WORDS / count_words(source))
    return salience


def main_points(
    source: str, points: Sequence[Point], x: Array, salience: float | None
) -> list[Point]:
    """Those that are central, specific, early and unlike each other, up to a share of the words.

    `x` has the vectors of their pieces. Nothing here depends on a summary.
    """
    if not points:
        return []
    words = np.array([count_words(point.piece) for point in points])
    fullness = np.minimum([len(content(point.piece)) / FULL_CONTENT for point in points], 1)
    has_number = np.array([bool(numbers_in(point.piece)) for point in points])
    worth = centrality(x) + FOR_CONTENT * fullness + FOR_A_NUMBER * has_number
    worth += FOR_THE_LEAD / np.sqrt(np.arange(1, len(x) + 1))
    left = share_for(source, salience) * count_words(source)
    chosen: list[int] = []
    likeness = np.zeros(len(x))
    while len(chosen) < len(points):
        best = first_best(worth + FOR_REPETITION * likeness)
        if (left := left - words[best]) < 0 and len(chosen) >= MIN_POINTS:
            break
        chosen.append(best)
        likeness, worth[best] = np.maximum(likeness, x @ x[best]), -np.inf
    return [points[n] for n in sorted(chosen)]
