"""What refuses a statement whatever a judge would say. A record names the rule that fired."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import permutations
from typing import NamedTuple

from semgauge.summaries.verifying.evidence import Evidence
from semgauge.text.english.numbers import PERCENT, Number, numbers_in
from semgauge.text.english.tokens import TOKEN, stems

MAX_COUNTED = 12  # A reader gets a number this small by counting.
MAX_OPERANDS = 20  # From more than these, almost any number can be worked out.
NEAR = Decimal("1.25")
# Between units of time and of measure.
_FACTORS = tuple(map(Decimal, (7, 12, 24, 52, 60, 100, 365, 1000, "1.609", "2.205", "3.281")))
MAX_NAME_WORDS = 1
_WITHIN_A_SENTENCE = re.compile(r"(?<=[\w,] )[^\W\d_]{3,}")
MAX_NEW_SHARE = 0.25  # of a statement's words, for it to repeat a sentence
_WITHHELD = re.compile(
    r"\b(?:false(?! alarm| positive| negative)|untrue|not true|incorrect|myths?|misconceptions?"
    r"|debunked|disproved|retracted|rumou?rs?|unconfirmed|unproven|alleg\w+|hypothetical"
    r"|rejected|abandoned|discarded|dropped|withdrawn|superseded|obsolete|outdated"
    r"|out of scope|non-goals|not (?:adopted|approved|done|pursued|supported)|none of"
    r"|proposals|proposed|ideas|wish ?list|(?:alternatives|options) considered)\b|^if\b",
    re.IGNORECASE,
)
_OPEN = re.compile(r"(?i:not|never|yet|still|needs?|must|should|will|would|to|action|next|open)")


class Rule(NamedTuple):
    message: str
    fires: Callable[[str, Evidence], bool]


def _stands_for(stated: Number, true: Decimal) -> bool:
    """It is `true` rounded to the digits before its last zeros, or is hedged and near."""
    value = abs(stated.value).normalize()
    is_rounded = 2 * abs(value - true) <= Decimal(1).scaleb(int(value.as_tuple().exponent))
    return is_rounded or (stated.hedged and value / NEAR < true < value * NEAR)


def _worked_out(stated: Number, given: Sequence[Decimal]) -> Iterator[Decimal]:
    """A total, a change of unit, and of any two their sum, difference, product or percentage."""
    yield Decimal(sum(given))
    yield from (each for a in given for f in _FACTORS for each in (a * f, a / f))
    for a, b in permutations([*given, Decimal(1)], 2):  # "a year later"
        yield from (a + b, abs(a - b), a * b)
        if stated.unit in PERCENT and b:
            yield from (100 * a / b, 100 * abs(a - b) / b)


def _new_number(statement: str, text: Evidence) -> bool:
    """A judge may take 1,240 for 1,204, agree that 14 and 9 make 25, or not see a number at all."""
    large = (n for n in numbers_in(statement) if abs(n.value) > MAX_COUNTED or n.value % 1)
    if not (new := [n for n in large if not any(_stands_for(n, true) for true in text.values)]):
        return False
    given = [abs(n.value) for n in numbers_in(text.premise(text.near(statement)))][:MAX_OPERANDS]
    return not all(any(_stands_for(n, found) for found in _worked_out(n, given)) for n in new)


def _new_name(statement: str, text: Evidence) -> bool:
    """A judge fills in a name from what it remembers, or takes one name for a like one."""
    words = _WITHIN_A_SENTENCE.findall(statement)
    names = [word for word in words if word.istitle()]
    if 2 * len(names) > len(words) > MAX_NAME_WORDS:  # Every Word Has A Capital.
        return False
    return any(stem not in text.places for stem in stems(" ".join(names)))


def is_withheld(words: str) -> bool:
    """Whether they say that something is false, turned down, or no more than proposed."""
    return bool(_WITHHELD.search(words))


def _out_of_context(statement: str, text: Evidence) -> bool:
    """A judge that finds a statement word for word pays little heed to what it stands under."""
    stated = set(stems(statement))
    for n in text.cover(statement, 1):
        block = text.sentences[n].block
        withheld = any(map(is_withheld, (*block.headings[-1:], *block.lead_ins)))
        new = stated.difference(stems(text.texts[n]))
        if (withheld or block.ticked is False) and len(new) <= MAX_NEW_SHARE * len(stated):
            added = (word for word in TOKEN.findall(statement) if word not in text.texts[n])
            return not any(is_withheld(word) or _OPEN.fullmatch(word) for word in added)
    return False


RULES = {
    "new_number": Rule("it has a number that the text does not give or imply", _new_number),
    "new_name": Rule("it has a name that the text does not have", _new_name),
    "out_of_context": Rule("the text has it only as false, proposed or not done", _out_of_context),
}
