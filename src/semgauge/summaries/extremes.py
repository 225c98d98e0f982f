"""Whether a table's row could be the greatest or the least.

An NLI model agrees that a row is the highest if its neighbours are lower, even beside a higher one.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from semgauge.summaries.figures import NUMBER
from semgauge.summaries.statements import Statement
from semgauge.summaries.words import stems_of
from semgauge.text.english.spelling import SCALES

_SUPERLATIVE = re.compile(
    r"\b(?:(?:bigg|cheap|fast|few|great|high|larg|long|low|new|old|short|slow|small|strong|weak)est"
    r"|best|worst|top|bottom|(?<!at )(?:most|least))\b",
    re.IGNORECASE,
)
_CELL = re.compile(rf"; ([^;:]+): [^\w;]*?([-−]?)({NUMBER})(?: ({'|'.join(SCALES)}))?")
_TOTAL = re.compile(r"\b(?:all|(?:sub)?totals?|overall)\b[^;:]*; ", re.IGNORECASE)


def _values(row: str) -> dict[str, float]:
    return {
        name: float(digits.replace(",", "")) * 10 ** SCALES.get(scale, 0) * (-1 if minus else 1)
        for name, minus, digits, scale in _CELL.findall(row)
    }


class Extremes:
    """`texts` are the sentences, respelt."""

    def __init__(self, sentences: Sequence[Statement], texts: Sequence[str]) -> None:
        self._sentences, self._texts = sentences, texts
        self._tables = list(accumulate(not s.tabular for s in sentences))

    @cached_property
    def _ends(self) -> dict[tuple[int, str], tuple[float, float]]:
        """For each table and column. A total is no rival to its parts."""
        found = defaultdict(list)
        for s, text, table in zip(self._sentences, self._texts, self._tables, strict=True):
            if s.tabular and not _TOTAL.search(s.text, 0, s.text.find("; ") + 2):
                for name, value in _values(text).items():
                    found[table, name].append(value)
        return {column: (min(values), max(values)) for column, values in found.items()}

    def is_overrated(self, statement: str, row: int) -> bool:
        """Whether it has a superlative, but the row is middling in the columns that it names."""
        if not (self._sentences[row].tabular and _SUPERLATIVE.search(statement)):
            return False
        stated, values = stems_of(statement), _values(self._texts[row])
        shared = {name: len(stated & stems_of(name)) for name in values}
        most = max(shared.values(), default=0)
        named = [name for name in values if shared[name] == most]
        ends = (self._ends.get((self._tables[row], name), ()) for name in named)
        return bool(named) and not any(values[n] in e for n, e in zip(named, ends, strict=True))
