"""Small words that change a fact, and that an NLI model reads past.

It takes "rose by 5%" for "rose to 5%", "daily" for "twice daily" and "causes" for "is linked to".
"""

import re
from collections import defaultdict

from semgauge.summaries.figures import HEDGE, NUMBER
from semgauge.summaries.words import COMMON, TOKEN, stems, stems_of

_NO_YEAR = r"(?!(?:19|20)\d\d\b)"
_NO_MOVE = r"(?:leads?|led|trail\w*|ahead|behind) by |(?:by|of) up to "
_FIGURE = re.compile(
    rf"\b(?:{_NO_MOVE}|(?P<move>to|by) {_NO_YEAR})?"
    rf"(?:(?:{HEDGE}) )?(?P<number>{NUMBER})(?: (?P<unit>percentage point|percent))?"
)
_CHANGE = re.compile(
    r"\b(?:(?:climb|declin|decreas|drop|fall|grow|increas|jump|lower|rais|reduc|ris|shrink)\w*"
    r"|cuts?|down|fell|grew|rose|shrank|up)\b"
)

_AFTER_A_WORD = re.compile(rf"(?:\b(\w+) )??(\b(?:up to|at most) {_NO_YEAR})?({NUMBER})")
# After these "up to" is a ceiling. After most words it may be part of a verb, as in "went up to".
_BEFORE_A_CEILING = frozenset(("", "by", "for", "in", "of", "said", "that", "with", "worth"))
_BOUNDED = re.compile(
    rf"\b(?:{HEDGE}|as many as|as much as|up to|within) {NUMBER}"
    r"|\b(?:can|could|may|might|cap(?:s|ped|acity)?|limit\w*|maximum|or (?:fewer|less|younger))\b"
)

_PERIODS = {"daily": "day", "weekly": "week", "monthly": "month", "yearly": "year"}
_RATE = re.compile(
    rf"\b(twice |thrice |\w+ times )?(?:({'|'.join(_PERIODS)})"
    rf"|(?:a|per|each|every) ({'|'.join(_PERIODS.values())}))\b"
)
_DOSE = re.compile(
    rf"(?:{NUMBER}|\bone) ?(?:m?c?g|ml|(?:capsule|drop|hour|minute|pill|puff|tablet|unit)s?)\b"
)

_ASSOCIATION = re.compile(r"\b(?:(?:associated|correlate[sd]?) with|linked (?:to|with))\b")
_CAUTIOUS = re.compile(r"\b(?:associat|correlat|link|(?:may|might|could|tied)\b)")
_CAUSE = re.compile(
    r"\b(?:caus(?:e[sd]?|ing)|(?:leads?|led|due) to|result(?:s|ed)? in|because of"
    r"|(?:boost|prevent|protect|trigger|worsen)(?:s|ed)?"
    r"|(?:(?:decreas|improv|increas|rais|reduc)e[sd]?|cuts?|lower(?:s|ed))"
    r" (?!(?:among|as|by|for|from|in|to|when|with)\b)[a-z]+)\b"  # These need an object.
)
# In "a much reduced risk" nothing does the reducing.
_NO_VERB = re.compile(
    r"\b(?:(?:an?|the|with|linked to|had|experienced|reported|saw|showed) )+"
    r"(?:\w+ly |much )?\w+"
)
_PHRASE_END = re.compile(r"[.,;:] ")

_BEFORE_A_NAME = re.compile(r"\b(?:[Tt]he|[Aa]n?) ([a-z-]+) (?=[A-Z])|^(\w+ [a-z-]+) (?=[A-Z])")


def _marks(text: str, part: str) -> dict[str, set[str | None]]:
    """For each number, what its mentions have for that part of `_FIGURE`."""
    found = defaultdict(set)
    for figure in _FIGURE.finditer(text):
        found[figure["number"]].add(figure[part])
    return found


def _exchanges(statement: str, passage: str, part: str) -> bool:
    """Whether both always mark one of their numbers, but never alike."""
    given = _marks(passage, part)
    return any(
        None not in (marks | given[number]) and marks.isdisjoint(given[number])
        for number, marks in _marks(statement, part).items()
        if number in given
    )


def _drops_a_ceiling(statement: str, passage: str) -> bool:
    if _BOUNDED.search(statement):
        return False
    given = _AFTER_A_WORD.findall(passage)
    exact = {number for _, ceiling, number in given if not ceiling}
    return any(
        number == own and number not in exact and before in {word, *_BEFORE_A_CEILING}
        for word, _, own in _AFTER_A_WORD.findall(statement)
        for before, _, number in given
    )


def _periods(text: str, *, repeated: bool) -> set[str]:
    rates = _RATE.findall(text)
    return {noun or _PERIODS[adverb] for times, adverb, noun in rates if bool(times) == repeated}


def _drops_a_frequency(statement: str, passage: str) -> bool:
    """What is done twice a day is done daily, but not in the same dose."""
    several = _periods(passage, repeated=True) - _periods(passage, repeated=False)
    doses = set(_DOSE.findall(statement)).intersection(_DOSE.findall(passage))
    return bool(doses and several & _periods(statement, repeated=False))


def _has_cause(text: str) -> bool:
    return bool(_CAUSE.search(_NO_VERB.sub("it", text)))


def _makes_a_cause(statement: str, passage: str) -> bool:
    """Whether it has one thing act on another, to which the passage only links it."""
    asserted = _has_cause(statement) and not _CAUTIOUS.search(statement)
    if not asserted or "caus" in passage or _has_cause(passage):
        return False
    stated = stems_of(statement)
    return any(
        all(stated & stems_of(side) for side in sides[:2])
        for sides in map(_ASSOCIATION.split, _PHRASE_END.split(passage))
        if sides[1:]
    )


def overstates(statement: str, passage: str) -> bool:
    """Whether the statement has lost or changed a qualifier of the passage. Both are respelt."""
    both = statement.lower(), passage.lower()
    return (
        (all(map(_CHANGE.search, both)) and _exchanges(*both, "move"))
        or _exchanges(*both, "unit")
        or _drops_a_ceiling(*both)
        or _drops_a_frequency(*both)
        or _makes_a_cause(*both)
    )


def adds_a_description(statement: str, passage: str) -> bool:
    """Whether it has "the disused Alby mill" or "Veteran runner Ann Lee" for the bare name."""
    given = stems_of(passage)
    found = (TOKEN.findall((a or b).lower()) for a, b in _BEFORE_A_NAME.findall(statement))
    return any(COMMON.isdisjoint(words) and set(stems(words)).difference(given) for words in found)
