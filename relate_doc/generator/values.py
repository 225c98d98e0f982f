"""Numbers and dates: how they are drawn, and the styles in which they are spelt."""

from datetime import date

from semgauge.relate_doc.generator.dice import Dice
from semgauge.relate_doc.generator.domain import Template
from semgauge.relate_doc.spelling import MONTHS, in_words, ordinal

STYLES = 4
CURRENCIES = (("$", "dollars"), ("€", "euros"), ("£", "pounds"))


def draw_number(template: Template, dice: Dice) -> int:
    """A value within the template's bounds. A decimal is held as a count of tenths."""
    low, high = template.bounds
    if template.type == "decimal":
        return 10 * dice.between(low, high - 1) + dice.between(1, 9)
    # Real quantities crowd towards the bottom of their range; shares do not.
    fraction = dice.fraction()
    value = low + int((high - low) * fraction * (1 if template.type == "percent" else fraction))
    step: int = 1 if value < 1000 else 10 ** (len(str(value)) - 2)
    return value - value % step


def draw_date(template: Template, year: int, dice: Dice) -> date:
    """A day that is the template's number of years before `year`, as coarse as its type."""
    return date(
        year - dice.between(*template.bounds),
        1 if template.type == "year" else dice.between(1, 12),
        dice.between(1, 28) if template.type == "day" else 1,
    )


def _count(value: int, style: int) -> str:
    if style == 3 or (style == 2 and value < 100):
        return in_words(value)
    return str(value) if style == 1 and value < 10_000 else f"{value:,}"


def _money(value: int, style: int, currency: tuple[str, str]) -> str:
    symbol, word = currency
    if style == 3:
        return f"{in_words(value)} {word}"
    amount = f"{value / 10**6:g} million" if value >= 10**6 and style != 1 else f"{value:,}"
    return f"{amount} {word}" if style == 2 else symbol + amount


def spell_number(type_: str, value: int, style: int, currency: tuple[str, str]) -> str:
    if type_ == "count":
        return _count(value, style)
    if type_ == "money":
        return _money(value, style, currency)
    if type_ == "percent":
        return (f"{value}%", f"{value} percent", f"{value} per cent", f"{in_words(value)} percent")[
            style
        ]
    whole, tenths = divmod(value, 10)
    return f"{in_words(whole)} point {in_words(tenths)}" if style == 3 else f"{whole}.{tenths}"


def spell_date(type_: str, day: date, style: int) -> str:
    """The date with its preposition."""
    month = MONTHS[day.month - 1]
    if type_ == "year":
        return f"in the year {day.year}" if style == 3 else f"in {day.year}"
    if type_ == "month":
        return f"in {month} of {day.year}" if style % 2 else f"in {month} {day.year}"
    return (
        f"on {day.day} {month} {day.year}",
        f"on {day.isoformat()}",
        f"on {month} {day.day}, {day.year}",
        f"on the {ordinal(day.day)} of {month} {day.year}",
    )[style]
