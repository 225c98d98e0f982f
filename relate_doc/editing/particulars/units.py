"""Keeping a number and changing its unit, scale or currency."""

import re
from collections.abc import Iterator
from decimal import Decimal

from semgauge.relate_doc.editing.case import Case, Outcome
from semgauge.relate_doc.editing.particulars.numbers import BOUNDED, UNSTATED
from semgauge.relate_doc.editing.reading.figures import Figure
from semgauge.relate_doc.editing.reading.page import Change
from semgauge.text.english.numbers import CURRENCIES

# Units from small to large. Between two is how many of the one make the other, where that is exact.
_LADDERS = (
    "seconds 60 minutes 60 hours 24 days 7 weeks - months 12 years",
    "second 60 minute 60 hour 24 day 7 week - month 12 year",
    "ms 1000 seconds",
    "mm 10 cm - inches 12 feet 3 yards",
    "feet - metres 1000 kilometres - miles",
    "feet - meters 1000 kilometers",
    "km - miles",
    "km/h - mph",
    "ng 1000 mcg 1000 mg 1000 g 1000 kg - lb",
    "ounces - grams 1000 kilograms 1000 tonnes",
    "mL 1000 L",
    "ml 1000 litres - gallons",
    "acres - hectares",
    "KB - MB - GB - TB",
    "kW 1000 MW 1000 GW",
    "kWh 1000 MWh 1000 GWh",
    "kHz 1000 MHz 1000 GHz",
    "°C - °F",
    "dollars - euros - pounds",
)
_SCALES = ("million 1000 billion", "m 1000 bn", "K 1000 M 1000 B")
_MAX_CONVERTED = 60
# Texts have more of the one unit than of the other.
_SHARES = {
    "million": 0.5,
    "billion": 0.4,
    "bn": 0.4,
    "€": 0.1,
    "£": 0.3,
    "$": 0.5,
    "months": 0.35,
    "second": 0.3,
    "month": 0.5,
    "seconds": 0.3,
}
_AGE = re.compile(r"[- ]+olds?\b| of age")


def _neighbours(unit: str, ladders: tuple[str, ...]) -> dict[str, Decimal | None]:
    """The units next to this one, each with how many of it this one makes."""
    found: dict[str, Decimal | None] = {}
    for steps in map(str.split, ladders):
        for small, factor, large in zip(steps[::2], steps[1::2], steps[2::2], strict=False):
            if unit == large:
                found[small] = None if factor == "-" else Decimal(factor)
            elif unit == small:
                found[large] = None if factor == "-" else 1 / Decimal(factor)
    return found


def _sites(figure: Figure) -> Iterator[tuple[int, str, dict[str, Decimal | None]]]:
    """Where a unit starts, the unit, and those that could be mistaken for it."""
    number, text = figure.number, figure.sentence.text
    if number.scale:
        yield number.end - len(number.scale), number.scale, _neighbours(number.scale, _SCALES)
    if number.unit in CURRENCIES and not text[number.start - 1 : number.start].isalpha():
        others = dict.fromkeys(each for each in CURRENCIES if each != number.unit)
        yield text.index(number.unit, number.start), number.unit, others
    elif number.unit != "pounds" and not _AGE.match(text, number.unit_end):  # Weight, or money?
        unit = number.unit if number.unit == "km/h" else number.unit.partition("/")[0]
        yield number.unit_end - len(number.unit), unit, _neighbours(unit, _LADDERS)


def _converted(
    figure: Figure, start: int, unit: str, others: dict[str, Decimal | None]
) -> list[Change | None]:
    """The same amount in another unit, or else in another spelling."""
    for other, factor in others.items():
        size = round(figure.size * (factor or 0), 9).normalize() + 0
        is_plain = size % 1 == 0 and 1 < size <= _MAX_CONVERTED and figure.size != 1
        is_scaled = unit == figure.number.scale and size * 100 % 1 == 0 and 0.1 <= size < 10_000
        if is_plain or is_scaled:
            return [figure.resized(size), figure.change(start, start + len(unit), other)]
    return [figure.respelt()]


def _is_false(case: Case, figure: Figure, unit: str, other: str, factor: Decimal | None) -> bool:
    """The source does not have the amount in the other unit, and no deadline grows longer."""
    stated = case.source.numbers
    if figure.is_deadline and (factor or 0) < 1:
        return False
    if unit == figure.number.scale:
        return figure.value / (factor or 1) not in stated
    return all(
        other.rstrip("s") != each.unit.rstrip("s") for _, each in stated.get(figure.value, [])
    )


def unit_changed(case: Case) -> Iterator[Outcome]:
    for figure in case.figures():
        for start, unit, others in case.dice.shuffled(list(_sites(figure))):
            options = [each for each in others if _is_false(case, figure, unit, each, others[each])]
            if not options:
                continue
            if figure.is_bounded:
                yield BOUNDED
            elif figure.value not in case.source.numbers:
                yield UNSTATED
            else:
                new = case.dice.pick(options)
                false = [figure.change(start, start + len(unit), new)]
                control = _converted(figure, start, unit, others)
                # Or else a number that is spelt anew would mark the control.
                if (
                    (same := figure.respelt())
                    and same.end < false[0].start
                    and case.dice.chance(0.5)
                ):
                    false.append(same)
                yield case.propose(figure.sentence, false, "medium", control, _SHARES.get(new, 1))
