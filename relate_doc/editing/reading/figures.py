"""The numbers that count or measure something, and how to write others like them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from semgauge.relate_doc.editing.reading.page import Change
from semgauge.relate_doc.editing.reading.parsed import Sentence
from semgauge.relate_doc.editing.reading.syntax import Span, is_asserted, neighbour
from semgauge.relate_doc.spelling import capitalised, in_words, words
from semgauge.text.english.numbers import CURRENCIES, PERCENT, Number

_BOUNDS = words("between below above near top every many much exceed upwards excess first last")
_SHORT_SCALES = {"million": "m", "billion": "bn", "m": " million", "bn": " billion"}
_ENDS = re.compile(r"[ .,;]|$")
_NAMING = ("FAC", "ORG", "WORK_OF_ART", "LAW", "EVENT", "PERSON")
# A range, a score, a time of day, a code, an ordinal or a decade.
_JOINED_BEFORE = re.compile(
    r"(?:#|(?:\d|%|illion) ?(?:[-–/:]|to|or|and) ?|[^\W\d][-–]|\bno\.? )\Z", re.I
)
_JOINED_AFTER = re.compile(
    r"%? ?(?:[-–/:]|to|or) ?[$£€]?\d|(?:st|nd|rd|th|s|'s| ?[ap]\.?m| o'clock|D)\b"
    r"|[- ](?:to|or|and a half|thirds?|fifths?|quarters? of)\b"
)


@dataclass(frozen=True)
class Figure:
    sentence: Sentence
    number: Number
    span: Span

    @property
    def value(self) -> Decimal:
        return abs(self.number.value)

    @property
    def written(self) -> str:
        """Its digits or words, without sign, currency or scale."""
        return self.sentence.text[slice(*self.number.figure)]

    @property
    def size(self) -> Decimal:
        """The value of `written`: 1.2 in "$1.2 million"."""
        digits = self.written.replace(",", ".") if self._has_decimal_comma else self.written
        return self.value if self.is_spelt else Decimal(re.sub(r"[^\d.]", "", digits))

    @property
    def is_spelt(self) -> bool:
        return self.written[0].isalpha()

    @property
    def _has_decimal_comma(self) -> bool:
        return bool(re.fullmatch(r"\d+,\d\d?|0,\d+", self.written))

    @property
    def is_bounded(self) -> bool:
        """Another number could make the sentence true as well."""
        first, last = self.span[0], self.span[-1]
        return bool(
            self.number.hedged
            or {neighbour(first, -1), neighbour(first, -2)} & set(_BOUNDS)
            or {neighbour(last, 1), neighbour(last, 2)} & {"or", "plus", "+"}
            or not is_asserted(last)
        )

    @property
    def is_deadline(self) -> bool:
        """What is done within 30 days is also done within 60, so it may only shrink."""
        return any(neighbour(self.span[0], -n) == "within" for n in (1, 2, 3))

    def like(self, size: Decimal) -> str:
        """`size` spelt in the manner of `written`."""
        if self.is_spelt and size % 1 == 0:
            return (capitalised if self.written[0].isupper() else str)(in_words(int(size)))
        if self._has_decimal_comma:
            return f"{size:f}".replace(".", ",")
        return (
            f"{size:f}"
            if size < 1000 or (self.size >= 1000 and "," not in self.written)
            else f"{size:,f}"
        )

    def change(self, start: int, end: int, after: str) -> Change:
        return Change(self.sentence.start + start, self.sentence.start + end, after)

    def resized(self, size: Decimal) -> Change:
        return self.change(*self.number.figure, self.like(size))

    def respelt(self) -> Change | None:
        """The same figure, written in another way."""
        number = self.number
        if number.unit in PERCENT:
            unit = "%" if number.unit != "%" and not self.is_spelt else " percent"
            unit = " per cent" if self.is_spelt and number.unit == "percent" else unit
            return self.change(number.end, number.unit_end, unit)
        if number.unit in CURRENCIES and self.sentence.text[number.start] == number.unit:
            if short := _SHORT_SCALES.get(number.scale):
                return self.change(number.figure[1], number.end, short)
            amount = self.sentence.text[number.figure[0] : number.end]
            is_noun = self.span.root.dep_ in ("dobj", "pobj", "attr") and self.size != 1
            named = self.change(number.start, number.end, f"{amount} {CURRENCIES[number.unit]}")
            return (
                named
                if is_noun and not number.scale and _ENDS.match(self.sentence.text, number.end)
                else None
            )
        last = self.span[-1]
        is_label = last.i == 0 or last.nbor(-1).pos_ in ("NOUN", "PROPN", "SYM")  # "type 2"
        if is_label or last.dep_ != "nummod" or last.head.i < last.i or len(number.unit) < 4:
            return None
        if self.value % 1 or self.value == 1 or number.scale or number.start < number.figure[0]:
            return None
        if self.is_spelt:
            return self.change(*number.figure, f"{self.value:,f}")
        is_short = self.value < 100 and (self.value < 20 or self.value % 10 == 0) and last.is_digit
        return self.change(*number.figure, in_words(int(self.value))) if is_short else None


def is_year(sentence: Sentence, number: Number) -> bool:
    """As in "the 2016 final", which no preposition marks as a date."""
    written = sentence.text[number.start : number.end]
    last = sentence.span(number.start, number.end)[-1]
    counts = last.dep_ == "nummod" and last.head.tag_ == "NNS" and neighbour(last, -1) != "the"
    return bool(re.fullmatch(r"(?:1[89]|20)\d\d", written)) and not counts


def is_joined(sentence: Sentence, start: int, end: int) -> bool:
    text = sentence.text
    before = _JOINED_BEFORE.search(text, max(start - 12, 0), start)
    return bool(before or _JOINED_AFTER.match(text, end))


def figures_in(sentence: Sentence) -> Iterator[Figure]:
    """Plain counts and amounts: no date, range, score, fraction or part of a name."""
    for number in sentence.numbers:
        figure = Figure(sentence, number, sentence.span(number.start, number.end))
        is_amount = number.unit in (*CURRENCIES, *PERCENT)
        if (
            number.value
            and not re.search(
                r"^0\d|^(?:an?|half|quarter)\b|[a-z] point|\..*,", figure.written, re.I
            )
            and (is_amount or figure.span[-1].ent_type_ not in _NAMING)
            and not (figure.is_spelt and (number.scale or not number.unit))
            and not any(date.start <= number.start < date.end for date in sentence.dates)
            and not is_year(sentence, number)
            and not is_joined(sentence, number.start, number.end)
            and number.scale.lower() != "dozen"
            and (figure.is_spelt or "half" not in figure.span.text)
        ):
            yield figure


def any_respelt(sentence: Sentence) -> Change | None:
    """A faithful edit near a false one that has no closer match."""
    return next(filter(None, (figure.respelt() for figure in figures_in(sentence))), None)
