"""Dropping and changing a number, and going back to one that the source corrects."""

import re
from collections.abc import Iterator
from decimal import Decimal

from semgauge.relate_doc.editing.case import Case, Outcome
from semgauge.relate_doc.editing.reading.figures import Figure, figures_in
from semgauge.relate_doc.editing.reading.syntax import TIME_WORDS, Span, children, neighbour
from semgauge.relate_doc.rows import size_of_change
from semgauge.text.english.numbers import CURRENCIES, PERCENT, SCALES

UNSTATED = "the source does not state the number, so it cannot contradict another"
BOUNDED = "the number is a bound, an estimate or a supposition, which another could satisfy"

_FACTORS = tuple(
    map(Decimal, ("0.35", "0.5", "0.65", "0.8", "0.9", "1.1", "1.25", "1.5", "2", "3"))
)
_CORRECTION = re.compile(
    r"\b(?:correct(?:ed|ion)|revised|restated|amended|recount\w*|initially"
    r"|(?:first|earlier|previously|wrongly|mistakenly) (?:reported|said|stated|put|given|thought)"
    r"|sorry,|I meant?|misspoke|make that|should (?:be|read|have been))(?!\w)",
    re.IGNORECASE,
)


def _alternatives(figure: Figure) -> list[Decimal]:
    """As round as the old size, and from a third of it to three times as much."""
    size, last = figure.size, figure.span[-1]
    places = size.as_tuple().exponent or (size.normalize().as_tuple().exponent if size > 10 else 0)
    step = Decimal(1).scaleb(int(places))
    is_age = "old" in (neighbour(last, 2), neighbour(last, 3), neighbour(last, 4))
    is_age |= neighbour(last, -1) in ("aged", "age", ",") and not figure.number.unit
    is_capped = figure.is_spelt or is_age or figure.number.unit in PERCENT
    ceiling = size if figure.is_deadline else 99 if is_capped and size <= 100 else 4 * size
    factors = _FACTORS[3:7] if is_age or figure.span[-1].dep_ != "nummod" else _FACTORS
    near = {(size * factor).quantize(step) for factor in factors} | {size - step, size + step}
    # One of a thing would need the singular.
    return sorted(each + 0 for each in near if 0 < each <= ceiling and each not in (1, size))


def number_changed(case: Case) -> Iterator[Outcome]:
    for figure in case.figures():
        if figure.size == 1 and not figure.number.scale:
            continue
        scale = figure.value / figure.size
        known = (case.own.numbers, case.source.numbers)
        options = [n for n in _alternatives(figure) if all(n * scale not in k for k in known)]
        if figure.is_bounded:
            yield BOUNDED
        elif figure.value not in case.source.numbers:
            yield UNSTATED
        elif not options:
            yield "the source also states every number that could replace it"
        else:
            new = case.dice.pick(options)
            difficulty = size_of_change(float(figure.size), float(new))
            yield case.propose(figure.sentence, [figure.resized(new)], difficulty)


def _first_given(case: Case, figure: Figure) -> Iterator[Figure]:
    """Other figures of the same unit, where the source has this one beside words of correction."""
    source = case.source
    for sentence, _ in source.numbers.get(figure.value, []):
        place = source.number_of(sentence)
        nearby = source.sentences[max(place - 3, 0) : place + 1]
        if not any(_CORRECTION.search(each.text) for each in nearby[-2:]):
            continue
        for other in (each for near in reversed(nearby) for each in figures_in(near)):
            is_alike = other.number.unit == figure.number.unit or (
                not other.number.unit and other.sentence is sentence
            )
            if is_alike and figure.value / 2 <= other.value <= figure.value * 2:
                yield other


def correction_ignored(case: Case) -> Iterator[Outcome]:
    for figure in case.figures():
        if figure.is_bounded or not figure.number.unit or _CORRECTION.search(figure.sentence.text):
            continue
        for other in _first_given(case, figure):
            if other.value not in case.own.numbers and other.value != 1:
                false = figure.resized((other.value * figure.size / figure.value).normalize() + 0)
                yield case.propose(figure.sentence, [false], "hard", [figure.respelt()])


def _vague_amount(figure: Figure) -> tuple[Span, str] | None:
    """`$12 million` as `millions of dollars`."""
    span, currency = figure.span, CURRENCIES.get(figure.number.unit)
    if not currency or span.start == 0 or neighbour(span[0], -1) in ("a", "an", "the", "that"):
        return None
    if span.root.dep_ not in ("dobj", "pobj") or span.root.right_edge.i > span.end + 5:
        return None
    sizes = [name for name, power in SCALES.items() if 2 * 10**power <= figure.value]
    is_whole = span.text[0] in CURRENCIES and span.end_char == figure.number.end
    return (span, f"{sizes[-1]}s of {currency}") if sizes and is_whole else None


def _vague_count(figure: Figure) -> tuple[Span, str] | None:
    """`13 goals` as `a number of goals`, and `her two sons` as `her sons`."""
    span, token = figure.span, figure.span.root
    noun, doc = token.head, token.doc
    if token.dep_ != "nummod" or noun.tag_ != "NNS" or noun.i < span.end or figure.value % 1:
        return None
    if children(token, "quantmod", "advmod", "conj") or neighbour(noun, 1) in ("old", "worth"):
        return None
    beside = {neighbour(span[-1], 1), neighbour(span[0], -1)}
    if beside & {"more", "other", "fewer", "all", "aged", "another", "-", "degrees"}:
        return None
    if figure.number.unit in (*CURRENCIES, *CURRENCIES.values(), *PERCENT) or len(noun) < 4:
        return None
    if noun.left_edge.i == span.start:
        is_free = neighbour(span[0], -1) not in ("to", "of", "in", "through", "within", "by")
        return (
            (span, "a number of")
            if is_free and 2 < figure.value < 1000 and noun.left_edge.ent_type_ != "QUANTITY"
            else None
        )
    owner = doc[span.start - 1]
    if (owner.tag_ in ("PRP$", "POS") or owner.lower_ == "the") and noun.lemma_ not in TIME_WORDS:
        return doc[span.start : span.end + 1], doc[span.end].text
    return None


def number_dropped(case: Case) -> Iterator[Outcome]:
    for figure in case.figures():
        if figure.is_bounded or not (vague := _vague_amount(figure) or _vague_count(figure)):
            continue
        # "2.6 million" and "2,630,000" are one amount.
        reach = figure.value / 20 if figure.value >= 1000 else 0
        alike = (at for n, at in case.own.numbers.items() if abs(n - figure.value) <= reach)
        if sum(map(len, alike)) > 1:
            yield "the number appears again in the text"
        elif figure.value not in case.source.numbers:
            yield "the source does not state the number, so nothing of the source would be lost"
        elif neighbour(figure.span[0], -1) not in ("only", "just", "exactly"):
            yield case.replace(*vague, "hard")
