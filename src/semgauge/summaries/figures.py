"""Numbers that a text does not give. An NLI model may take 1,240 for 1,204, or miss a new one."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property

NEAR = Decimal("1.25")  # Models see larger changes, and a count or a sum need not be in the text.
MAX_COUNTED = 12  # A reader gets a number this small by counting.

_NUMBER = r"(?<![\w.,])\d+(?:,\d{3})*(?:\.\d+)?"
_SPACED = re.compile(r"(?<=\d[,.]) (?=\d)")  # Some tokenisers write "10, 000".
_HEDGED = re.compile(
    r"\b(?:about|almost|approximately|around|estimated|least|most|nearly|over|roughly|some|than"
    rf"|under|up to) {_NUMBER}",
    re.IGNORECASE,
)


def _numbers(text: str) -> set[Decimal]:
    return {Decimal(found.replace(",", "")).normalize() for found in re.findall(_NUMBER, text)}


def _is_near(stated: Decimal, true: Decimal) -> bool:
    return stated / NEAR < true < stated * NEAR


def _is_rounded(stated: Decimal, true: Decimal) -> bool:
    """To as many digits as `stated` has before its last zeros."""
    return 2 * abs(stated - true) <= Decimal(1).scaleb(int(stated.as_tuple().exponent))


def misquotes(statement: str, passage: str) -> bool:
    """Whether the statement has an exact number that the passage only comes near. Both respelt."""
    given = _numbers(passage)
    others = given - _numbers(statement)
    return any(
        any(_is_near(stated, other) for other in others)
        and not any(_is_rounded(stated, other) for other in others)
        for stated in _numbers(_HEDGED.sub("", statement)) - given
    )


class Figures:
    """The numbers of a whole text, respelt."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self._sentences = sentences

    @cached_property
    def _sorted(self) -> list[Decimal]:
        text = "\n".join(self._sentences)
        return sorted(_numbers(text) | _numbers(_SPACED.sub("", text)))

    def lacks(self, statement: str) -> bool:
        """Whether the text has nothing that one of the statement's numbers could stand for."""
        exact = _numbers(_HEDGED.sub("", statement))

        def is_given(stated: Decimal) -> bool:
            at = bisect_left(self._sorted, stated)
            return any(
                _is_rounded(stated, true) or (stated not in exact and _is_near(stated, true))
                for true in self._sorted[max(at - 1, 0) : at + 1]
            )

        return not all(is_given(n) for n in _numbers(statement) if n > MAX_COUNTED)
