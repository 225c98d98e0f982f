"""Shifting a year, a month, a day of the month, a weekday or an hour."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from semgauge.relate_doc.editing.case import Case, Outcome
from semgauge.relate_doc.editing.reading.figures import is_joined, is_year
from semgauge.relate_doc.editing.reading.page import Change
from semgauge.relate_doc.editing.reading.parsed import Sentence
from semgauge.relate_doc.editing.reading.syntax import is_asserted, is_hyphenated, neighbour
from semgauge.relate_doc.spelling import ordinal, words
from semgauge.text.english.dates import MONTHS, Date

WEEKDAYS = words("Monday Tuesday Wednesday Thursday Friday Saturday Sunday")
_BOUNDS = words("before after by around about between than")
_NAMED_DAYS = words("good easter palm ash shrove black super any every the")
_HOUR = re.compile(r"(?<![\d:.-])(?:1[01]|[1-9])(?=(?:[:.]\d\d)? ?[ap]\.?m\b)", re.IGNORECASE)
_LONG_MONTHS = (1, 3, 5, 7, 8, 10, 12)


@dataclass(frozen=True)
class _Site:
    """A part of a date, with values that the source does not give it. `whole` starts the date."""

    whole: int
    span: tuple[int, int]
    options: list[str]
    is_stated: bool
    difficulty: str


def _year(case: Case, sentence: Sentence, whole: int, span: tuple[int, int]) -> _Site:
    year = sentence.text[slice(*span)]
    years = (f"{int(year) + n:02}" for n in (-2, -1, 1, 2))
    options = [each for each in years if each.isdigit() and not case.mentions(each)]
    return _Site(whole, span, options, year in case.source.counts, "easy")


def _parts(case: Case, sentence: Sentence, date: Date, known: list[Date]) -> Iterator[_Site]:
    readings = {reading[1:] for each in known for reading in each.readings}
    if "year" in date.spans:
        yield _year(case, sentence, date.start, date.spans["year"])
    if date.month:
        old = sentence.text[slice(*date.spans["month"])]
        months = [
            f"{n:0{len(old)}}" if old.isdigit() else name if old.title() in MONTHS else name[:3]
            for n, name in enumerate(MONTHS, 1)
            if not case.source.uses(name)
            and all(n != month for month, _ in readings | {(date.month, None)})
            and ((date.day or 0) <= 28 or n in _LONG_MONTHS)
        ]
        is_stated = any(date.month == month for month, _ in readings)
        yield _Site(date.start, date.spans["month"], months, is_stated, "medium")
    if date.day:
        start, end = date.spans["day"]
        has_ending = sentence.text[end : end + 2] in ("st", "nd", "rd", "th")
        width = end - start if sentence.text[slice(*date.spans["month"])].isdigit() else 1
        days = [
            ordinal(day) if has_ending else f"{day:0{width}}"
            for day in range(1, 29)
            if all(day != each for _, each in readings)
        ]
        is_stated = (date.month, date.day) in readings
        yield _Site(date.start, (start, end + 2 * has_ending), days, is_stated, "hard")


def _sites(case: Case, sentence: Sentence, known: list[Date]) -> Iterator[_Site]:
    for date in sentence.dates:
        if not is_joined(sentence, date.start, date.end):
            yield from _parts(case, sentence, date, known)
    for number in sentence.numbers:
        span = number.start, number.end
        is_dated = any(date.start <= number.start < date.end for date in sentence.dates)
        if is_year(sentence, number) and not is_dated and not is_joined(sentence, *span):
            yield _year(case, sentence, number.start, span)
    for token in sentence.doc:
        if token.text.capitalize() not in WEEKDAYS or token.ent_type_ not in ("DATE", "TIME", ""):
            continue
        is_named = neighbour(token, 1) in ("times", "school", "league", "people", "mirror", "roast")
        span = token.idx, token.idx + len(token)
        if not (
            is_named or neighbour(token, -1) in _NAMED_DAYS or is_hyphenated(sentence.span(*span))
        ):
            days = [each for each in WEEKDAYS if not case.mentions(each)]
            # News has more weekends than other days, and would be known by their loss.
            alike = [each for each in days if (each[0] == "S") == (token.lower_[0] == "s")]
            yield _Site(token.idx, span, alike or days, token.lower_ in case.source.counts, "hard")
    given = (
        {hour[0] for hour in _HOUR.finditer(case.source.text)}
        if _HOUR.search(sentence.text)
        else set()
    )
    for hour in _HOUR.finditer(sentence.text):
        hours = [str(n) for n in range(1, 12) if 1 < abs(n - int(hour[0])) < 4]
        options = [each for each in hours if each not in given]
        yield _Site(hour.start(), hour.span(), options, hour[0] in given, "hard")


def temporal_value_shifted(case: Case) -> Iterator[Outcome]:
    known = [date for sentence in case.source.sentences for date in sentence.dates]
    for sentence in case.sentences():
        for site in case.dice.shuffled(list(_sites(case, sentence, known))):
            (start, end), first = site.span, sentence.span(site.whole, site.span[1])[0]
            if {neighbour(first, -1), neighbour(first, -2)} & {*_BOUNDS} or not is_asserted(first):
                yield "the date is a bound or a supposition, which another could satisfy"
            elif not site.is_stated:
                yield "the source does not state the date, so it cannot contradict another"
            elif not site.options:
                yield "the source also mentions every date that could replace it"
            else:
                new = case.dice.pick(site.options)
                new = new.lower() if sentence.text[start].islower() else new
                change = Change(sentence.start + start, sentence.start + end, new)
                yield case.propose(sentence, [change], site.difficulty)
