"""The rows of a table within a document, each cell with its column's name."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from semgauge.reference.text.normal_form import normalise
from semgauge.text.document import Block, Cell

MIN_TABBED = 3  # lines, and columns

_FIGURE = re.compile(r"(?!(?:19|20)\d\d\Z)\W{0,2}\d")  # A year may name a column.


class Grid:
    """Gives the rows of one table in turn."""

    def __init__(self) -> None:
        self._header: Sequence[str] | None = None

    def row(self, texts: Sequence[str], line: int, *, may_be_header: bool) -> Block:
        """Without blank cells. One beyond the header's last is kept, with no name."""
        text = ", ".join(filter(None, texts))
        if self._header is None:
            self._header = texts if may_be_header else ()
            if may_be_header:
                return Block("header", text, line)
        named = zip_longest(self._header[: len(texts)], texts, fillvalue="")
        return Block("row", text, line, cells=tuple(Cell(*cell) for cell in named if cell[1]))


def _has_a_header(rows: Sequence[Sequence[str]]) -> bool:
    """Nothing marks the header of a pasted table, but that words stand above figures."""
    if min(len(rows), len(rows[0])) < MIN_TABBED or any(map(_FIGURE.match, rows[0])):
        return False
    columns = ([*filter(None, column)] for column in zip(*rows[1:], strict=True))
    has_figures = any(column and all(map(_FIGURE.match, column)) for column in columns)
    return has_figures and all(rows[0][1:])


def tabbed(lines: Sequence[str], first: int) -> Iterator[Block | range]:
    """The rows of tables in tabs, and the ranges of the lines between. `first` counts from 0."""
    start = at = first
    for _, group in groupby(lines, lambda line: line.count("\t")):
        rows = [[*map(normalise, line.split("\t"))] for line in group]
        if _has_a_header(rows):
            yield range(start, at)
            grid = Grid()
            yield from (grid.row(row, n, may_be_header=True) for n, row in enumerate(rows, at + 1))
            start = at + len(rows)
        at += len(rows)
    yield range(start, at)
