"""Numbers that are nearly right. An NLI model may take 1,240 for 1,204."""

import re
from decimal import Decimal

NEAR = Decimal("1.25")  # Models see larger changes, and a count or a sum need not be in the text.

_NUMBER = r"(?<![\w.,])\d+(?:,\d{3})*(?:\.\d+)?"
_HEDGED = re.compile(
    r"\b(?:about|almost|approximately|around|estimated|least|most|nearly|over|roughly|some|than"
    rf"|under|up to) {_NUMBER}",
    re.IGNORECASE,
)


def _numbers(text: str) -> set[Decimal]:
    return {Decimal(found.replace(",", "")).normalize() for found in re.findall(_NUMBER, text)}


def _is_rounded(stated: Decimal, true: Decimal) -> bool:
    """To as many digits as `stated` has before its last zeros."""
    return 2 * abs(stated - true) <= Decimal(1).scaleb(int(stated.as_tuple().exponent))


def misquotes(statement: str, passage: str) -> bool:
    """Whether the statement has an exact number that the passage only comes near. Both respelt."""
    given = _numbers(passage)
    others = given - _numbers(statement)
    return any(
        any(stated / NEAR < other < stated * NEAR for other in others)
        and not any(_is_rounded(stated, other) for other in others)
        for stated in _numbers(_HEDGED.sub("", statement)) - given
    )
