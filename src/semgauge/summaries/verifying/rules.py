"""What refuses a statement whatever a judge would say. A record names the rule that fired."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import permutations
from typing import NamedTuple

from semgauge.summaries.verifying.evidence import Evidence, is_withheld
from semgauge.text.english.numbers import PERCENT, Number, numbers_in
from semgauge.text.english.tokens import TOKEN, content, names, stems

MAX_COUNTED = 12  # A reader gets a number this small by counting.
MAX_OPERANDS = 20  # From more than these, almost any number can be worked out.
NEAR = Decimal("1.25")
# Between units of time and of measure.
_FACTORS = tuple(map(Decimal, (7, 12, 24, 52, 60, 100, 365, 1000, 1.609, 2.205, 3.281)))
MAX_NEW_SHARE = 0.34  # of a statement's content, for it to repeat a sentence
REPLIES = 4  # sentences within which a proposal may be accepted

_PREFIXED = re.compile(r"[mM](?:[A-KM-Z\u03a9\u2126][a-z]?|Ah)|[kKMGT][bB](?:ps|/s)?")
_LABEL = re.compile(r"(?:^|(?<=[:;] ))[^:;]{1,80}: ")
_DERIVED = re.compile(r"(?:an|ish|ese|nch|tch)s?$")  # "French" may stand for "of France".
_WISH = re.compile(
    r"\b(?:(?:wants?|wanted|hopes?|hoped|like) to|propos(?:es|ed|ing)|suggest(?:s|ed)|considering"
    r"|might|(?:could|should|shall|can) (?:we|I)\b)(?P<object>(?: [\w'-]+){1,6})",
    re.IGNORECASE,
)
_ASSENT = re.compile(
    r"(?i:\b(?:yes|sure|fine|ok|okay|agreed|approved|accepted|decided|go ahead|do it|will do"
    r"|sounds good|absolutely|of course)\b)"
)
_CAUTION = re.compile(
    r"(?i:\b(?:want|hop[ei]|propos|suggest|consider|intend|possib|potential|seek|need|planning"
    r"|(?:would|might|may|could|can|must|should|aims?|plans|whether|if|ask(?:s|ed)?|idea|not|never"
    r"|against|yet|still)\b))"
)


class Rule(NamedTuple):
    message: str
    fires: Callable[[str, Evidence], bool]


def _stands_for(stated: Number, true: Decimal) -> bool:
    """It is `true` rounded to the digits before its last zeros, or is hedged and near."""
    value = abs(stated.value).normalize()
    is_rounded = 2 * abs(value - true) <= Decimal(1).scaleb(int(value.as_tuple().exponent))
    return is_rounded or (stated.hedged and value / NEAR < true < value * NEAR)


def _worked_out(stated: Number, near: Sequence[Number]) -> Iterator[Decimal]:
    """A total, a change of unit, and of any two their sum, difference, product or percentage."""
    given = [abs(n.value) for n in near]
    yield Decimal(sum(given))
    for a in (abs(n.value) for n in near if n.unit != stated.unit):
        yield from (each for factor in _FACTORS for each in (a * factor, a / factor))
    for a, b in permutations([*given, Decimal(1)], 2):  # "a year later"
        yield from (a + b, abs(a - b), a * b)
        if stated.unit in PERCENT and b:
            yield from (100 * a / b, 100 * abs(a - b) / b)


def _new_number(statement: str, text: Evidence) -> bool:
    """A judge may take 1,240 for 1,204, agree that 14 and 9 make 25, or not see a number at all."""
    large = (n for n in numbers_in(statement) if abs(n.value) > MAX_COUNTED or n.value % 1)
    if not (new := [n for n in large if not any(_stands_for(n, true) for true in text.values)]):
        return False
    places = {m for n in text.near(statement) for m in range(max(n - 1, 0), n + 3)}
    around = tuple(sorted(m for m in places if m < len(text.texts)))
    near = numbers_in(text.premise(around))[:MAX_OPERANDS]
    return not all(any(_stands_for(n, found) for found in _worked_out(n, near)) for n in new)


def _new_name(statement: str, text: Evidence) -> bool:
    """A judge fills in a name from what it remembers, or takes one name for a like one."""
    said = _LABEL.sub("", statement)
    if all(word.istitle() for word in TOKEN.findall(said) if word.isalpha() and len(word) > 4):
        return False  # In a title, capitals mark no names.
    unknown = (name for name in names(said) if not _DERIVED.search(name))
    return any(stem not in text.places for stem in stems(" ".join(unknown)))


def _changed_unit(statement: str, text: Evidence) -> bool:
    """A judge may read "Mb" and "MB" as one word."""
    stated = {(n.value, n.unit) for n in numbers_in(statement) if _PREFIXED.fullmatch(n.unit)}
    if not stated:
        return False
    given = {(n.value, n.unit) for n in numbers_in(text.premise(text.near(statement)))}
    alike = {(value, unit.lower()) for value, unit in given if _PREFIXED.fullmatch(unit)}
    return any((value, unit.lower()) in alike for value, unit in stated - given)


def _repeated(statement: str, text: Evidence) -> Iterator[int]:
    """The sentence that it repeats, if there is one."""
    stated = content(statement)
    for n in text.cover(statement)[:1]:
        if len(stated - content(text.texts[n])) <= MAX_NEW_SHARE * len(stated):
            yield n


def _out_of_context(statement: str, text: Evidence) -> bool:
    """A judge that finds a sentence word for word pays little heed to what it stands under."""
    cover = text.cover(statement)
    within = [n for n in cover if (own := content(text.texts[n])) and own <= content(statement)]
    said = " ".join(text.texts[n] for n in cover)
    added = " ".join(word for word in statement.split() if word not in said)
    says_so = is_withheld(added) or _CAUTION.search(added) or "will" in added.split()
    return not says_so and any(map(text.is_disowned, (*_repeated(statement, text), *within)))


def _only_proposed(statement: str, text: Evidence) -> bool:
    """A judge takes "wants to" and "could we" for "will"."""
    for n in _repeated(statement, text):
        wish = _WISH.search(text.texts[n])
        if wish and len(content(wish["object"]) & content(statement)) >= 2:
            is_accepted = any(map(_ASSENT.search, text.texts[n : n + 1 + REPLIES]))
            return not (is_accepted or _CAUTION.search(statement))
    return False


RULES = {
    "new_number": Rule("it has a number that the text does not give or imply", _new_number),
    "new_name": Rule("it has a name that the text does not have", _new_name),
    "changed_unit": Rule("the letter case of a unit differs, and so does its size", _changed_unit),
    "out_of_context": Rule("the text has it only as false, rejected or not done", _out_of_context),
    "only_proposed": Rule("the text has it only as a wish or a proposal", _only_proposed),
}
