"""One spelling for each number and date.

An NLI model does not reliably see that "four thousand two hundred" is 4,200, nor that
"2019-05-04" is 4 May. Both texts of a pair are respelt before it reads them; users see neither.
"""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal

from semgauge.text.english.dates import MONTHS, dates_in
from semgauge.text.english.numbers import CURRENCIES, PERCENT, SCALES, Number, numbers_in

_TOKENISED = re.compile(r" (?=[,.;:?!%)](?: |$)|'s\b|n't\b)|(?<=[($£€]) ")
_SPACED_DOUBLE = re.compile(r"(?<![^ (])(?:``|'') (.{1,300}?) (?:``|'')(?!\w)")
_SPACED_SINGLE = re.compile(r"(?<![^ (])[`'] (.{1,300}?) '(?![\w'])")
_POWER = re.compile("(?<=[0-9])(?=[⁰¹²³⁴-⁹⁻])")  # A tokenizer reads 10⁶ as 106.
_CURRENCY_NAME = re.compile(rf"(?: (?:{'|'.join(CURRENCIES.values())})\b)?")

_Change = tuple[int, int, str]


def _changed(text: str, changes: Iterable[_Change]) -> str:
    pieces, place = [], 0
    for start, end, new in changes:
        if start >= place:
            pieces += [text[place:start], new]
            place = end
    return "".join(pieces) + text[place:]


def _dates(text: str) -> Iterator[_Change]:
    for date in dates_in(text):
        # A month in lower case stays, like the text around it.
        is_lower = text[date.spans.get("month", (date.start,))[0]].islower()
        if date.month and date.day and not (date.is_ambiguous or is_lower):
            year = f", {date.year}" if date.year else ""
            yield date.start, date.end, f"{MONTHS[date.month - 1]} {date.day}{year}"


def _written(value: Decimal) -> str:
    for name in ("trillion", "billion", "million"):
        scaled = value.scaleb(-SCALES[name])
        if abs(scaled) >= 1 and scaled * 1000 % 1 == 0:
            return f"{scaled.normalize():f} {name}"
    return f"{value.normalize():,f}" if abs(value) >= 10_000 else f"{value.normalize():f}"


def _amount(text: str, number: Number) -> str:
    figure = text[slice(*number.figure)]
    # Version 3.10 is not version 3.1, agent 007 is not agent 7, and "one" may be a pronoun.
    if not number.scale and re.fullmatch(r"[\d,]*\.\d+|0\d+|[Oo]ne", figure):
        return figure
    return _written(abs(number.value))


def _numbers(text: str) -> Iterator[_Change]:
    for number in numbers_in(text):
        start, end, new = number.figure[0], number.end, _amount(text, number)
        is_prefixed = text[number.start - 1 : number.start].isalpha()  # A$ is not the dollar.
        if number.unit in PERCENT:
            yield start, number.unit_end, f"{new} percent"
        elif text[end : end + 1].isalpha():
            continue
        elif number.unit in CURRENCIES and number.unit_end == end and not is_prefixed:
            name = _CURRENCY_NAME.match(text, end)
            signed = f"{'-' if number.value < 0 else ''}{new} {CURRENCIES[number.unit]}"
            yield number.start, name.end() if name else end, signed
        else:
            yield start, end, new


def respelt(sentence: str) -> str:
    """Takes one line with single spaces. It also closes up tokenised punctuation."""
    text = _POWER.sub("^", _TOKENISED.sub("", sentence))
    text = _SPACED_SINGLE.sub(r"'\1'", _SPACED_DOUBLE.sub(r'"\1"', text))
    text = _changed(text, _dates(text))
    return _changed(text, _numbers(text))
