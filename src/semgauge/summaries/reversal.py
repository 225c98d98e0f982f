"""A statement with two of its names exchanged.

NLI models are weakest on who did what to whom: "A leases to B" gets fair support from "A rents from
B". The right reading, "B leases to A", gets far more, and that gives the error away.
"""

import re
from itertools import combinations

from semgauge.summaries.words import is_name

# A symmetric relation, such as "met", gets more than this either way round.
DOUBTFUL = (0.5, 0.98)
MAX_NAMES = 4
# The other reading wins if it leaves this many times less doubt.
MARGIN = 20

_WORD = re.compile(r"\w+")
_LISTED = re.compile(r",? (?:and |or )?")


def _names(statement: str, premise: str) -> list[tuple[int, int]]:
    """The spans of the names that both have."""
    spans: list[tuple[int, int]] = []
    for word in _WORD.finditer(statement):
        if is_name(word[0]):
            continues = spans and statement[spans[-1][1] : word.start()] == " "
            spans.append((spans.pop()[0] if continues else word.start(), word.end()))
    return [(start, end) for start, end in spans if statement[start:end] in premise]


def reversals(statement: str, premise: str) -> list[str]:
    """Names in a list are not exchanged, since their order says nothing."""
    pairs = combinations(_names(statement, premise)[:MAX_NAMES], 2)
    return [
        statement[:a] + statement[c:d] + statement[b:c] + statement[a:b] + statement[d:]
        for (a, b), (c, d) in pairs
        if statement[a:b] != statement[c:d] and not _LISTED.fullmatch(statement[b:c])
    ]


def is_doubtful(entailment: float) -> bool:
    return DOUBTFUL[0] <= entailment < DOUBTFUL[1]


def is_outdone(entailment: float, reversed_entailment: float) -> bool:
    return 1 - entailment > MARGIN * (1 - reversed_entailment)
