"""Numbers that a text does not give.

An NLI model may take 1,240 for 1,204, agree that 14 and 9 make 25, or not see a number at all.
"""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import permutations

NEAR = Decimal("1.25")  # Models see larger changes.
MAX_COUNTED = 12  # A reader gets a number this small by counting.
MAX_OPERANDS = 30  # From more than these, almost any number can be worked out.

NUMBER = r"(?<![\w.,])\d+(?:,\d{3})*(?:\.\d+)?"
_SPACED = re.compile(r"(?<=\d[,.]) (?=\d)")  # Some tokenisers write "10, 000".
HEDGE = "about|almost|approximately|around|estimated|least|most|nearly|over|roughly|some|than|under"
_HEDGED = re.compile(rf"\b(?:{HEDGE}|up to) {NUMBER}", re.IGNORECASE)
_POWERS = range(-9, 10, 3)  # Words and letters such as "million" and "k" are not read.


def _numbers(text: str) -> set[Decimal]:
    return {Decimal(found.replace(",", "")).normalize() for found in re.findall(NUMBER, text)}


def _exact(text: str) -> set[Decimal]:
    return _numbers(_HEDGED.sub("", text))


def _either_way(text: str) -> set[Decimal]:
    return _numbers(text) | _numbers(_SPACED.sub("", text))


def _is_near(stated: Decimal, true: Decimal) -> bool:
    return stated / NEAR < true < stated * NEAR


def _is_rounded(stated: Decimal, true: Decimal) -> bool:
    """To as many digits as `stated` has before its last zeros."""
    return 2 * abs(stated - true) <= Decimal(1).scaleb(int(stated.as_tuple().exponent))


def _neighbours(stated: Decimal, known: Sequence[Decimal]) -> Iterator[tuple[Decimal, Decimal]]:
    """The stated number at each scale, with the nearest of `known`, which is sorted."""
    for scaled in map(stated.scaleb, _POWERS):
        at = bisect_left(known, scaled)
        yield from ((scaled, true) for true in known[max(at - 1, 0) : at + 1])


def _worked_out(given: Collection[Decimal], in_percent: bool) -> Iterator[Decimal]:
    """The total, and for each two their sum and difference; in percent, also share and change."""
    yield Decimal(sum(given))
    for a, b in permutations(given, 2):
        yield from (a + b, abs(a - b))
        if in_percent and b:
            yield from (100 * a / b, 100 * abs(a - b) / b)


def _is_miscalculated(stated: Collection[Decimal], passage: str, in_percent: bool) -> bool:
    given = sorted(_either_way(passage))
    new = [
        n
        for n in stated
        if n > MAX_COUNTED and not any(_is_rounded(*pair) for pair in _neighbours(n, given))
    ]
    if not (new and 2 <= len(given) <= MAX_OPERANDS):
        return False
    return not all(
        any(_is_rounded(n, result) for result in _worked_out(given, in_percent)) for n in new
    )


def misquotes(statement: str, passage: str) -> bool:
    """Whether the statement has an exact number that the passage only comes near, or that does not
    follow from the passage's own. Both are respelt."""
    given = _numbers(passage)
    if not (new := _exact(statement) - given):
        return False
    others = given - _numbers(statement)
    return _is_miscalculated(new, passage, " percent" in statement) or any(
        any(_is_near(stated, other) for other in others)
        and not any(_is_rounded(stated, other) for other in others)
        for stated in new
    )


class Figures:
    """The numbers of a whole text, respelt."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self._sentences = sentences

    @cached_property
    def _sorted(self) -> list[Decimal]:
        return sorted(_either_way("\n".join(self._sentences)))

    def lacks(self, statement: str) -> bool:
        """Whether the text has nothing that one of the statement's numbers could stand for."""
        exact = _exact(statement)

        def is_given(stated: Decimal) -> bool:
            return any(
                _is_rounded(*pair) or (stated not in exact and _is_near(*pair))
                for pair in _neighbours(stated, self._sorted)
            )

        return not all(is_given(n) for n in _numbers(statement) if n > MAX_COUNTED)
