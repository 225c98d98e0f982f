"""Dropping and changing a number."""

import re
from collections.abc import Iterator

from semgauge.relate_doc.editing.case import Case, Outcome, alone
from semgauge.relate_doc.editing.dates import is_year
from semgauge.relate_doc.editing.syntax import (
    Token,
    children,
    is_asserted,
    is_hyphenated,
    neighbour,
)
from semgauge.relate_doc.rows import size_of_change
from semgauge.relate_doc.spelling import MONTHS, SCALES, in_words, value_of, words

# "More than 100" stays true for many another number, so it is left alone.
_BOUNDS = words(
    "than least most over under about around nearly almost roughly approximately some within up"
    " upto between below above estimated close near top every"
)
_CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros"}
_MONTHS = {month.lower() for month in MONTHS}
_NAMING = ("FAC", "ORG", "PRODUCT", "WORK_OF_ART", "LAW", "EVENT", "PERSON", "TIME")


def quantity(token: Token) -> float | None:
    """The value of a plain count or amount: not a date, a score or part of a longer number."""
    value = value_of(token.text)
    before, after = neighbour(token, -1), neighbour(token, 1)
    if value is None or value <= 1 or is_year(token) or token.ent_type_ in _NAMING:
        return None
    if (
        {before, after} & {*_MONTHS, "'s", "’s"}
        or value_of(before) is not None
        or value_of(after) is not None
    ):
        return None
    if is_hyphenated(alone(token)) or ("to" in (after, before) and _in_range(token)):
        return None
    if before in (*SCALES, "#", "no", "number") or (
        before == "and" and neighbour(token, -2) in SCALES
    ):
        return None
    # "The 2016 qualifier" and "a 76 Station" count nothing.
    labels = re.fullmatch(r"(19|20)\d\d", token.text) or token.head.is_title
    if labels and token.head.tag_ not in ("NNS", "NNPS") and before not in _CURRENCIES:
        return None
    counted = token.dep_ == "nummod" and token.head.i > token.i
    return value if counted or before in _CURRENCIES or after in (*SCALES, "per") else None


def _in_range(token: Token) -> bool:
    return any(value_of(neighbour(token, offset)) is not None for offset in (-2, 2, -3, 3))


def _is_bounded(token: Token) -> bool:
    start = -2 if neighbour(token, -1) in (*_CURRENCIES, "to", "as", "the") else -1
    after = {neighbour(token, 1), neighbour(token, 2)}
    return bool(
        {neighbour(token, -1), neighbour(token, start)} & {*_BOUNDS, "many", "much"}
        or after & {"or", "plus", "+"}
        or neighbour(token, -2) in ("upwards", "excess")
        or any(each.lower_ in ("before", "after", "within", "under") for each in token.ancestors)
        or not is_asserted(token)
    )


def _like(old: str, value: float) -> str:
    """`value` spelt in the manner of `old`."""
    if old[0].isalpha():
        return in_words(int(value))
    places = len(old.partition(".")[2])
    return f"{value:{',' if ',' in old else ''}.{places}f}"


def _alternatives(token: Token, value: float) -> list[float]:
    """As round as the old value, and from a third of it to three times as much."""
    digits = token.text.replace(",", "")
    if "." in digits:
        step = 10.0 ** -len(digits.partition(".")[2])
    else:
        whole = str(int(value))
        step = 10 ** (len(whole) - len(whole.rstrip("0"))) if value > 10 else 1
    is_share = neighbour(token, 1) in ("%", "percent", "per")
    is_age = "old" in (neighbour(token, 2), neighbour(token, 3)) or neighbour(token, -1) == "aged"
    ceiling = 99 if token.is_alpha or ((is_share or is_age) and value <= 100) else 4 * value
    factors = (0.35, 0.5, 0.65, 0.8, 0.9, 1.1, 1.2, 1.4, 1.7, 2, 3)
    near = {round(round(value * factor / step) * step, 9) for factor in factors}
    # "An 8" and "a 9" differ, so the new number must begin with the same kind of sound.
    article = neighbour(token, -1) in ("a", "an")
    return sorted(
        each
        for each in near
        if 2 <= each <= ceiling and not (article and _vowel_first(each) != _vowel_first(value))
    )


def _vowel_first(value: float) -> bool:
    return bool(re.match(r"8|1[18](,|$)", f"{int(value):,}"))


def number_changed(case: Case) -> Iterator[Outcome]:
    for sentence, token in case.tokens():
        if (value := quantity(token)) is None:
            continue
        known = (case.own.numbers, case.source.numbers)
        options = [
            each for each in _alternatives(token, value) if all(each not in k for k in known)
        ]
        if _is_bounded(token):
            yield "the number is a bound, an estimate or a supposition, which another could satisfy"
        elif value not in case.source.numbers:
            yield "the source does not state the number, so it cannot contradict another"
        elif not options:
            yield "the source also states every number that could replace it"
        else:
            new = case.dice.pick(options)
            difficulty = size_of_change(value, new)
            yield case.replace(sentence, alone(token), _like(token.text, new), difficulty)


def _vague_amount(token: Token) -> tuple[int, int, str] | None:
    """`$12 million` as `millions of dollars`: the tokens to replace, and with what."""
    symbol, scale = neighbour(token, -1), neighbour(token, 1)
    if symbol not in _CURRENCIES or token.i < 2 or neighbour(token, -2) in ("a", "an", "the", "us"):
        return None
    head = token.doc[token.i + 1] if scale in SCALES else token
    if head.dep_ not in ("dobj", "pobj") or head.right_edge.i > head.i + 6:
        return None
    value = (value_of(token.text) or 0) * SCALES.get(scale, 1)
    size = max(
        (name for name in SCALES if 2 * SCALES[name] <= value), key=SCALES.__getitem__, default=""
    )
    return (token.i - 1, head.i + 1, f"{size}s of {_CURRENCIES[symbol]}") if size else None


def _vague_count(token: Token) -> tuple[int, int, str] | None:
    """`13 goals` as `a number of goals`, and `her two sons` as `her sons`."""
    noun, doc = token.head, token.doc
    if (
        token.dep_ != "nummod"
        or noun.tag_ != "NNS"
        or children(token, "quantmod", "advmod", "conj")
    ):
        return None
    if neighbour(noun, 1) in ("old", "worth") or noun.lower_ in (
        *_CURRENCIES.values(),
        "degrees",
        "pm",
    ):
        return None
    if {neighbour(token, 1), neighbour(token, -1)} & {
        "more",
        "other",
        "fewer",
        "all",
        "aged",
        "another",
    }:
        return None
    if noun.left_edge.i == token.i:
        return token.i, token.i + 1, "a number of"
    owner = doc[token.i - 1]
    if owner.tag_ in ("PRP$", "POS") or owner.lower_ == "the":
        return token.i, token.i + 2, doc[token.i + 1].text
    return None


def _is_restated(case: Case, token: Token) -> bool:
    """`2.6 million` and `2,630,000` are one amount."""
    amount = (value_of(token.text) or 0) * SCALES.get(neighbour(token, 1), 1)
    scales = [1, *(size for name, size in SCALES.items() if name in case.own.counts)]
    alike = {n for n in case.own.numbers for size in scales if abs(n * size / amount - 1) < 0.05}
    return amount >= 1000 and len(alike) > 1


def number_dropped(case: Case) -> Iterator[Outcome]:
    for sentence, token in case.tokens():
        if (value := quantity(token)) is None or _is_bounded(token):
            continue
        if not (vague := _vague_amount(token) or _vague_count(token)):
            continue
        start, end, after = vague
        if case.own.numbers[value] > 1 or _is_restated(case, token):
            yield "the number appears again in the text"
        elif value not in case.source.numbers:
            yield "the source does not state the number, so nothing of the source would be lost"
        elif neighbour(token, -1) not in ("only", "just", "exactly"):
            yield case.replace(sentence, sentence.doc[start:end], after, "hard")
