"""The dates of a text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

MONTHS = tuple(
    "January February March April May June July August September October November December".split()  # noqa: SIM905
)

_NAME = "|".join(MONTHS)
_SHORT = "|".join(month[:3] for month in MONTHS)
# A short name's full stop belongs to it only where the date goes on.
_MONTH = rf"(?P<month>{_NAME}|Sept|{_SHORT})\b(?:(?<!May)(?<!\w{{5}})(?<!June|July)\.(?= \d))?"
_DAY = r"(?P<day>[0-3]?\d)(?P<th>st|nd|rd|th)?"
_YEAR = r"(?P<year>[12]\d{3})"
_POINT = "(?:in|since|until|from|during|before|after|last|next|early|late|mid)"
# The fullest forms come first, and a later one takes only what they left.
_FORMS = [
    re.compile(rf"\b(?<!\d[.,:/]){form}(?![.,:/]\d)(?:\b|(?=T\d))", re.ASCII | re.IGNORECASE)
    for form in (
        rf"(?P<date>{_YEAR}(?P<mark>[-/])(?P<month>\d\d)(?P=mark)(?P<day>\d\d))",
        r"(?P<date>(?P<month>\d\d?)(?P<either>[-/.])(?P<day>\d\d?)(?P=either)"
        r"(?P<year>[12]\d{3}|(?<=/)\d\d))",
        rf"(?P<date>(?:the )?{_DAY}[ -](?:of )?{_MONTH}(?:(?: ?, |[ -]){_YEAR})?)",
        rf"(?P<date>{_MONTH} (?:the )?{_DAY}(?:(?: ?,)? {_YEAR})?)",
        rf"(?P<date>{_MONTH},? (?:of )?{_YEAR})",
        rf"(?:{_POINT}|by|of|this)[ -](?P<date>(?P<month>{_NAME}))(?! (?-i:[A-Z][a-z]))",
        rf"{_POINT}[ -](?P<date>(?P<year>(?:1[5-9]|20)\d\d))(?! (?!was|has|as|its|his)[a-z]+s\b)",
    )
]
_NUMBERS = {month[:3].lower(): number for number, month in enumerate(MONTHS, 1)}
_LENGTHS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


@dataclass(frozen=True)
class Date:
    """A part that is not written is None. `spans` has the place of each one that is.

    Where `is_ambiguous`, as in 03/12/2024, `month` and `day` may be the other way round.
    """

    start: int
    end: int
    year: int | None
    month: int | None
    day: int | None
    is_ambiguous: bool
    spans: Mapping[str, tuple[int, int]]

    @property
    def readings(self) -> set[tuple[int | None, int | None, int | None]]:
        """Each year, month and day that it could mean."""
        swapped = {(self.year, self.day, self.month)} if self.is_ambiguous else set()
        return {(self.year, self.month, self.day), *swapped}


def _is_verb(match: re.Match[str]) -> bool:
    """As in "all 12 may go" and "they march 20 miles"."""
    parts = match.groupdict()
    if parts.get("month") not in ("may", "march", "mar") or parts.get("year") or parts.get("th"):
        return False
    if "day" not in parts:
        return match[0].lower().startswith("this")
    return not match.string.endswith(("on ", "by ", "until ", "from ", "since "), 0, match.start())


def _date(match: re.Match[str]) -> Date | None:
    found = match.groupdict()
    spans = {part: match.span(part) for part in ("year", "month", "day") if found.get(part)}
    value = {part: _NUMBERS.get(found[part][:3].lower()) or int(found[part]) for part in spans}
    year, month, day = map(value.get, ("year", "month", "day"))
    is_ambiguous = False
    if "either" in found and year is not None and month and day:
        year += 0 if year > 99 else 2000 if year < 69 else 1900  # As POSIX reads a short year.
        is_ambiguous = month != day and max(month, day) <= 12
        if month > 12:
            month, day, spans["month"], spans["day"] = day, month, spans["day"], spans["month"]
    if month is not None and not (1 <= month <= 12 and day != 0):
        return None
    if (month and day and day > _LENGTHS[month - 1]) or _is_verb(match):
        return None
    return Date(*match.span("date"), year, month, day, is_ambiguous, spans)


def dates_in(text: str) -> list[Date]:
    """In order. A month or a year alone counts after a word such as "in" or "since"."""
    dates = []
    taken: set[int] = set()
    for form in _FORMS:
        for date in filter(None, map(_date, form.finditer(text))):
            if taken.isdisjoint(place := range(date.start, date.end)):
                taken.update(place)
                dates.append(date)
    return sorted(dates, key=lambda date: date.start)
