"""Which of several like things a sentence is about.

A report on "the Alby school" and "the Corley school" says the same kinds of thing of each, often as
just "the school". An NLI model that is shown both will credit one with the facts of the other.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from semgauge.summaries.clauses import clauses
from semgauge.summaries.words import COMMON, stems, stems_of

# A text with no paragraphs would otherwise stay on one thing for ever.
MAX_CARRY = 8

_THING = re.compile(r"\b[Tt]he ([^\W\d_]+) (?=([^\W\d_]+))")
_WORD = re.compile(r"\w+")


def _things(sentence: str) -> Iterator[tuple[str, str]]:
    """The name and the kind of each "the Alby school"."""
    for name, kind in _THING.findall(sentence):
        if name[0].isupper() and kind.lower() not in COMMON:
            yield name, kind.lower()


class Subjects:
    """`opens` tells which sentences start a paragraph. The subject may change with each clause."""

    def __init__(self, sentences: Sequence[str], opens: Sequence[bool]) -> None:
        divided = [clauses(sentence) or [sentence] for sentence in sentences]
        parts = [(n, clause) for n, each in enumerate(divided) for clause in each]
        owners = np.array([n for n, _ in parts], dtype=int)
        self._numbers = np.arange(len(parts))
        self._starts = np.searchsorted(owners, np.arange(len(sentences)))
        self._reach = np.maximum(
            self._latest(self._starts[np.flatnonzero(opens)]),
            self._starts[np.maximum(owners - MAX_CARRY, 0)],
        )
        self._kinds: defaultdict[str, set[str]] = defaultdict(set)
        self._names: defaultdict[str, set[str]] = defaultdict(set)
        self._places: defaultdict[str, list[int]] = defaultdict(list)
        self._in_compounds: defaultdict[str, list[int]] = defaultdict(list)
        for n, (owner, clause) in enumerate(parts):
            for name, kind in _things(clause):
                self._kinds[name].add(kind)
                self._names[kind].add(name)
            for word in filter(lambda word: word[0].isupper(), _WORD.findall(clause)):
                self._places[word].append(n)
            for stem in stems_of(clause) if divided[owner][1:] else ():
                self._in_compounds[stem].append(n)

    def _latest(self, places: Sequence[int] | NDArray[np.intp]) -> NDArray[np.intp]:
        """For each clause, the last of `places` that is not after it, or -1."""
        marks = np.full(len(self._numbers), -1)
        marks[places] = places
        return np.maximum.accumulate(marks)

    def elsewhere(self, statement: str) -> NDArray[np.bool_]:
        """Whether each sentence is about a thing like the statement's, but with another name."""
        words = set(_WORD.findall(statement))
        own = {(name, kind) for name in words for kind in self._kinds.get(name, ())}
        own.update(_things(statement))
        alike = {name for _, kind in own for name in self._names.get(kind, ())} - words
        ours, other = (
            self._latest([n for name in names for n in self._places.get(name, ())])
            for names in ({name for name, _ in own}, alike)
        )
        astray = (other > ours) & (other >= self._reach)
        # The clause with most of the statement's other words decides; of equals, one not astray.
        merit = np.where(astray, 0, 1)
        for stem in stems_of(statement) - set(stems(chain.from_iterable(own))):
            merit[self._in_compounds.get(stem, [])] += 2
        return np.asarray(np.maximum.reduceat(merit, self._starts) % 2 == 0)
