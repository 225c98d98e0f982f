"""Which heading a sentence stands under.

Shown "France" beside "Sales rose", an NLI model takes one to head the other, wherever each stood.
"""

from bisect import bisect_right
from collections.abc import Collection, Sequence

from semgauge.reference.vectors import Array
from semgauge.summaries.statements import Statement, headings


class Sections:
    def __init__(self, sentences: Sequence[Statement]) -> None:
        self._headings, self._count = headings(sentences), len(sentences)

    def _heading(self, n: int) -> int | None:
        at = bisect_right(self._headings, n)
        return self._headings[at - 1] if at else None

    def around(self, chosen: Collection[int], scores: Array) -> set[int]:
        """If a heading was chosen for its words, each sentence gets its own heading, and that one
        gets its own first sentence."""
        matched = [n for n in chosen if scores[n] > 0 and self._heading(n) == n]
        if not matched:
            return set(chosen)
        own = (h for h in map(self._heading, chosen) if h is not None)
        return {*chosen, *own, *(n + 1 for n in matched if n + 1 < self._count)}
