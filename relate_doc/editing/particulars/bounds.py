"""Taking a bound off a number, and putting one on."""

from collections.abc import Iterator
from decimal import Decimal

from semgauge.relate_doc.editing.case import Case, Outcome
from semgauge.relate_doc.editing.reading.figures import Figure
from semgauge.relate_doc.editing.reading.page import Change
from semgauge.relate_doc.editing.reading.syntax import (
    SUBJECTS,
    TIME_WORDS,
    Span,
    is_first,
    is_negative,
    neighbour,
)
from semgauge.relate_doc.spelling import capitalised, words

UNLIMITED = "the source does not set the limit, or also does without it"

# Each bound, with other words for it.
_BOUNDS = {
    "at least": "no less than",
    "at most": "no more than",
    "up to": "a maximum of",
    "less than": "under",
    "fewer than": "under",
    "under": "less than",
    "more than": "over",
    "over": "more than",
    "nearly": "almost",
    "almost": "nearly",
}
_ABOVE, _BELOW = ("more than", "over"), ("nearly", "almost")
_NO_MORE = ("just", "only", "nearly")
_MODIFYING = words("no not just well little a an")
_SHARE_ADDED = 0.35  # about as many as are dropped


def _bound_of(figure: Figure) -> Span | None:
    doc, start = figure.span.doc, figure.span.start
    for span in (doc[start - size : start] for size in (2, 1) if start >= size):
        if span.text.lower() in _BOUNDS and span[-1].dep_ in ("quantmod", "advmod"):
            is_time = figure.number.unit.removesuffix("s") in TIME_WORDS
            is_during = is_time and span.text.lower() == "over"
            return None if is_during or neighbour(span[0], -1) in _MODIFYING else span
    return None


def bound_dropped(case: Case, figure: Figure) -> Iterator[Outcome]:
    if (span := _bound_of(figure)) is None or is_negative(span.doc):
        return
    bound, stated = span.text.lower(), case.source.numbers.get(figure.value, [])
    if not stated or not all(number.hedged for _, number in stated):
        yield UNLIMITED
        return
    if bound in _BELOW:  # "Nearly 200" and "200" are too close to call.
        false = case.change(span, case.dice.pick(_ABOVE))
    elif bound in _ABOVE and case.dice.chance(0.4):
        false = case.change(span, case.dice.pick(_NO_MORE))
    else:
        false = case.cut(span)
    yield case.propose(figure.sentence, [false], "hard", [case.change(span, _BOUNDS[bound])])


def _bounded(case: Case, figure: Figure, bounds: tuple[str, ...], size: Decimal) -> Change:
    start, bound = figure.number.start, case.dice.pick(bounds)
    bound = capitalised(bound) if is_first(figure.span[0]) and not case.own.is_lower else bound
    currency = figure.sentence.text[start : figure.number.figure[0]]
    return figure.change(start, figure.number.figure[1], f"{bound} {currency}{figure.like(size)}")


def bound_added(case: Case, figure: Figure) -> Iterator[Outcome]:
    """457 becomes "over 460", and in the control "over 450"."""
    span, size, number = figure.span, figure.size, figure.number
    noun = span.root.head if span.root.dep_ == "nummod" else span.root
    stated = case.source.numbers.get(figure.value, [])
    if figure.is_bounded or not stated or any(each.hedged for _, each in stated):
        return
    if noun.left_edge.idx != number.start or noun.dep_ not in (*SUBJECTS, "dobj", "pobj", "attr"):
        return
    if size < 11 or number.value < 0 or figure.is_spelt or figure.is_deadline or not number.unit:
        return
    step = 5 if size < 100 else 10 ** (size.adjusted() - 1)
    false = _bounded(case, figure, _ABOVE, (size // step + 1) * step)
    if size >= 50 and case.dice.chance(0.7):
        same = _bounded(case, figure, _ABOVE, (size - 1) // step * step)
    else:
        same = figure.respelt() or _bounded(case, figure, ("about", "some"), size)
    yield case.propose(figure.sentence, [false], "hard", [same], _SHARE_ADDED)
