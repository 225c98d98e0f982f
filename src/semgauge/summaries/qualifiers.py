"""Small words that change a fact, and that an NLI model reads past.

It takes "rose by 5%" for "rose to 5%", "daily" for "twice daily" and "causes" for "is linked to".
"""

import re
from collections import defaultdict

from semgauge.summaries.figures import HEDGE, NUMBER
from semgauge.summaries.words import COMMON, TOKEN, stems

_FIGURE = re.compile(
    r"\b(?:(?P<ceiling>up to|as (?:many|much) as|at most) |(?P<move>to|by) (?!(?:19|20)\d\d\b))?"
    rf"(?P<hedge>(?:{HEDGE}|maximum of|within) )?(?P<number>{NUMBER})"
    r"(?: (?P<unit>percentage point|percent))?"
)
_CHANGE = re.compile(
    r"\b(?:(?:climb|declin|decreas|drop|fall|grow|increas|jump|lower|rais|reduc|ris|shrink)\w*"
    r"|cuts?|down|fell|grew|rose|shrank|up)\b"
)

_PERIODS = {"daily": "day", "weekly": "week", "monthly": "month", "yearly": "year"}
_RATE = re.compile(
    rf"\b(twice |thrice |\w+ times )?(?:({'|'.join(_PERIODS)})"
    rf"|(?:a|per|each|every) ({'|'.join(_PERIODS.values())}))\b"
)
_AMOUNT = re.compile(rf"(?:{NUMBER}|\bone)\b(?! times)")

_ASSOCIATION = re.compile(r"\b(?:(?:associated|correlate[sd]?) with|linked (?:to|with))\b")
_CAUTIOUS = re.compile(r"\b(?:associat|correlat|link|(?:may|might|could|tied)\b)")
_CAUSE = re.compile(
    r"\b(?:caus(?:e[sd]?|ing)|(?:leads?|led|due) to|result(?:s|ed)? in|because of|cuts?"
    r"|(?:boost|prevent|protect|trigger|worsen)(?:s|ed)?|lower(?:s|ed)"
    r"|(?:decreas|improv|increas|rais|reduc)e[sd]?)\b"
)
# In "a much reduced risk" nothing does the reducing.
_NO_VERB = re.compile(r"\b(?:(?:an?|the|with|linked to|had|showed) )+(?:\w+ly |much )?\w+")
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
    ceilings = {n for n, marks in _marks(passage, "ceiling").items() if None not in marks}
    bare = (f for f in _FIGURE.finditer(statement) if not (f["ceiling"] or f["hedge"]))
    return any(figure["number"] in ceilings for figure in bare)


def _periods(text: str, *, repeated: bool) -> set[str]:
    rates = _RATE.findall(text)
    return {noun or _PERIODS[adverb] for times, adverb, noun in rates if bool(times) == repeated}


def _drops_a_frequency(statement: str, passage: str) -> bool:
    """What is done twice a day is done daily, but not in the same amount."""
    several = _periods(passage, repeated=True) - _periods(passage, repeated=False)
    amounts = set(_AMOUNT.findall(statement)).intersection(_AMOUNT.findall(passage))
    return bool(amounts and several & _periods(statement, repeated=False))


def _has_cause(text: str) -> bool:
    return bool(_CAUSE.search(_NO_VERB.sub("", text)))


def _makes_a_cause(statement: str, passage: str) -> bool:
    """Whether it has one thing act on another, to which the passage only links it."""
    if not _has_cause(statement) or _CAUTIOUS.search(statement) or _has_cause(passage):
        return False
    stated = set(stems(TOKEN.findall(statement)))
    return any(
        all(stated.intersection(stems(TOKEN.findall(side))) for side in sides[:2])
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
    given = stems(TOKEN.findall(passage))
    found = (TOKEN.findall((a or b).lower()) for a, b in _BEFORE_A_NAME.findall(statement))
    return any(COMMON.isdisjoint(words) and set(stems(words)).difference(given) for words in found)
