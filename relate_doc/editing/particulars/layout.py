"""Putting a fact in the wrong row of a table, or under the wrong heading."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

from semgauge.relate_doc.editing.case import Case, Outcome, Proposal, exchange
from semgauge.relate_doc.editing.reading.figures import any_respelt, figures_in
from semgauge.relate_doc.editing.reading.page import Change, Piece
from semgauge.relate_doc.editing.reading.parsed import Parsed, Sentence, squeezed
from semgauge.relate_doc.editing.reading.syntax import is_asserted
from semgauge.relate_doc.spelling import words

_NOT_A_LABEL = re.compile(r"\W*(?:$|\d{1,3}\W*$|(?:sub)?total|all\b|overall|average|mean\b)", re.I)
# No item belongs under two headings of one group.
_EXCLUSIVE = (
    words("added removed fixed deprecated"),
    words("pros cons"),
    words("strengths weaknesses"),
    words("advantages disadvantages"),
    words("benefits risks"),
    words("approved rejected deferred"),
    words("done blocked planned"),
    words("present absent"),
    words("included excluded"),
)


@dataclass(frozen=True)
class _Entry:
    """A row or a section: the piece that names it, and what stands under that name."""

    label: Piece
    name: str
    body: list[Sentence]

    @cached_property
    def words(self) -> str:
        return squeezed(self.name)

    @cached_property
    def facts(self) -> set[str]:
        """Its numbers' digits, and the words of its cells."""
        cells = {squeezed(each.text) for each in self.body if each.piece.block.cells}
        return cells | {squeezed(n.written) for each in self.body for n in figures_in(each)}

    @property
    def span(self) -> tuple[int, int]:
        return self.label.start, self.body[-1].piece.end


def _entry(text: Parsed, label: Piece, body: list[Sentence]) -> _Entry:
    return _Entry(label, text.text[label.start : label.end], body)


def _tables(text: Parsed) -> Iterator[list[_Entry]]:
    for is_table, sentences in groupby(text.sentences, lambda each: each.piece.block.kind == "row"):
        rows = [list(row) for _, row in groupby(sentences, lambda each: id(each.piece.block))]
        entries = [
            _entry(text, row[0].piece, [each for each in row if each.piece is not row[0].piece])
            for row in (rows if is_table else ())
        ]
        yield [each for each in entries if each.body and not _NOT_A_LABEL.match(each.name)]


def _sections(text: Parsed) -> Iterator[list[_Entry]]:
    """Each group of sections that have one parent and no sections within them."""
    siblings: dict[tuple[str, ...], list[_Entry]] = defaultdict(list)
    body: list[Sentence] = []
    for sentence in text.sentences:
        block = sentence.piece.block
        if block.kind == "heading":
            body = []
            siblings[block.headings].append(_entry(text, sentence.piece, body))
        else:
            body.append(sentence)
    return ([each for each in group if each.body] for group in siblings.values())


def _are_parallel(first: _Entry, second: _Entry) -> bool:
    """The two give the same kind of fact of different things, unlike "Summary" and "Details"."""
    names = {first.name.lower().rstrip(":"), second.name.lower().rstrip(":")}
    if len(names) < 2 or first.label.block.cells or any(names <= {*each} for each in _EXCLUSIVE):
        return len(names) == 2
    units, content = (
        [{each for s in entry.body for each in read(s)} for entry in (first, second)]
        for read in (lambda s: (f.number.unit for f in figures_in(s)), lambda s: s.content)
    )
    shared = content[0] & content[1]
    return bool(units[0] & units[1]) and 3 * len(shared) >= min(map(len, content))


def _exchanged(case: Case, groups: Iterator[list[_Entry]]) -> Iterator[Outcome]:
    """Two names change places. In the control, what stands under them goes with them."""
    for first, second in case.dice.shuffled([pair for each in groups for pair in pairwise(each)]):
        said = [" ".join(each.text for each in entry.body) for entry in (first, second)]
        is_named = any(each.words in squeezed(" ".join(said)) for each in (first, second))
        if said[0] != said[1] and not is_named and _are_parallel(first, second):
            labels = [(each.label.start, each.label.end) for each in (first, second)]
            control = exchange(first.span, second.span)
            yield Proposal(first.body[0].piece.block.text, exchange(*labels), "hard", control)


def _misfiled(case: Case, groups: Sequence[list[_Entry]]) -> Iterator[Outcome]:
    """A sentence gives a fact from the source's row or section, and gets the name of another."""
    for sentence in case.sentences() if groups else ():
        said = squeezed(sentence.text)
        for group in groups:
            named = [entry for entry in group if entry.words in said]
            if len(named) != 1:
                continue
            [entry], pattern = named, rf"(?<!\w){re.escape(named[0].name)}(?!\w)"
            facts = {fact for fact in entry.facts if fact in said}
            others = [e for e in group if facts.isdisjoint(e.facts) and _are_parallel(entry, e)]
            found = re.search(pattern, sentence.text, re.IGNORECASE)
            if facts and others and found and is_asserted(sentence.span(*found.span()).root):
                new = case.dice.pick(others).name
                new = new.lower() if found[0].islower() and new.istitle() else new
                false = Change(sentence.start + found.start(), sentence.start + found.end(), new)
                yield case.propose(sentence, [false], "hard", [any_respelt(sentence)])


def wrong_row(case: Case) -> Iterator[Outcome]:
    yield from _exchanged(case, _tables(case.own))
    yield from _misfiled(case, [each for each in _tables(case.source) if each])


def wrong_heading(case: Case) -> Iterator[Outcome]:
    yield from _exchanged(case, _sections(case.own))
    yield from _misfiled(case, [each for each in _sections(case.source) if each])
