"""Shifting a year, a month, a day of the month or a weekday."""

import re
from collections.abc import Iterator

from semgauge.relate_doc.editing.case import Case, Outcome, alone
from semgauge.relate_doc.editing.syntax import Token, is_asserted, is_hyphenated, neighbour
from semgauge.relate_doc.spelling import MONTHS, words

_WEEKDAYS = words("Monday Tuesday Wednesday Thursday Friday Saturday Sunday")
_POINTS = words("in on of since until last next this from early late")
_BOUNDS = words("before after by around about between than")
_NAMED_DAYS = words("good easter palm ash shrove black super any every")


def is_year(token: Token) -> bool:
    return (
        bool(re.fullmatch(r"(1[5-9]|20)\d\d", token.text))
        and (token.ent_type_ == "DATE" or neighbour(token, -1) in _POINTS)
        and not (token.dep_ == "nummod" and token.head.tag_ == "NNS" and token.ent_type_ != "DATE")
    )


def _day_beside(token: Token) -> int:
    days = (re.fullmatch(r"(\d\d?)(st|nd|rd|th)?", neighbour(token, step)) for step in (1, -1, -2))
    return next((int(day[1]) for day in days if day), 0)


def _is_month(token: Token) -> bool:
    """May, March and April are also a verb, a noun and a name."""
    if token.text.capitalize() not in MONTHS or token.ent_type_ not in ("DATE", ""):
        return False
    if token.lower_ in ("may", "march") and token.pos_ in ("AUX", "VERB"):
        return False
    return neighbour(token, -1) in _POINTS or _day_beside(token) > 0


def _is_weekday(token: Token) -> bool:
    return (
        token.text.capitalize() in _WEEKDAYS
        and token.ent_type_ in ("DATE", "TIME", "")
        and neighbour(token, -1) not in _NAMED_DAYS
        and neighbour(token, 1) not in ("times", "school", "league", "people", "mirror", "roast")
    )


def _options(token: Token) -> tuple[list[str], str]:
    """Other values of the same kind, and how hard the change is to notice."""
    if is_year(token):
        # Away from the present, so that the tense of the sentence still fits.
        ahead = any(each.lower_ in ("will", "until", "set", "due") for each in token.doc)
        return [str(int(token.text) + (n if ahead else -n)) for n in range(1, 9)], "easy"
    if _is_month(token):
        day = _day_beside(token)
        long_enough = MONTHS if day <= 28 else [MONTHS[i] for i in (0, 2, 4, 6, 7, 9, 11)]
        return list(long_enough), "medium"
    if _is_weekday(token):
        return list(_WEEKDAYS), "hard"
    beside = [token.doc[i] for i in (token.i - 1, token.i + 1) if 0 <= i < len(token.doc)]
    if re.fullmatch(r"[1-3]?\d", token.text) and any(map(_is_month, beside)):
        return [str(day) for day in range(1, 29)], "hard"
    return [], ""


def _is_bounded(token: Token) -> bool:
    before = {neighbour(token, -step) for step in (1, 2, 3)}
    return bool(before & set(_BOUNDS)) or not is_asserted(token)


def temporal_value_shifted(case: Case) -> Iterator[Outcome]:
    for sentence, token in case.tokens():
        options, difficulty = _options(token)
        if not options or is_hyphenated(alone(token)) or neighbour(token, -1) in ("a", "an"):
            continue
        options = [each for each in options if not case.mentions(each)]
        if _is_bounded(token):
            yield "the date is a bound or a supposition, which another could satisfy"
        elif token.lower_ not in case.source.counts:
            yield "the source does not state the date, so it cannot contradict another"
        elif not options:
            yield "the source also mentions every date that could replace it"
        else:
            new = case.dice.pick(options)
            new = new.lower() if token.is_lower else new
            yield case.replace(sentence, alone(token), new, difficulty)
