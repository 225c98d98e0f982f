"""The rows of the tables in a text, each cell with its column's name.

Shown a table as it is typed, an NLI model takes a value from any column.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise, zip_longest
from typing import NamedTuple

from semgauge.reference.text.blocks import lines
from semgauge.reference.text.normal_form import normalise
from semgauge.text.segmenting.layout import CELL_GAP, HEADER_GAP, outline

MAX_NAME_CHARACTERS = 200  # of a column or a row, since a name is repeated for each cell
MIN_TABBED = 3  # lines, and columns

_PIPE = re.compile(r"(?<!\\)\|")
_DASHES = re.compile(r":?-+:?")
_FIGURE = re.compile(r"(?!(?:19|20)\d\d\Z)\W{0,2}\d")  # A year may name a column.


class Cell(NamedTuple):
    column: str
    text: str

    def __str__(self) -> str:
        return f"{self.column.removesuffix(':')}: {self.text}" if self.column else self.text


Row = tuple[Cell, ...]


def _row(header: Sequence[str], texts: Sequence[str]) -> Row:
    """Without blank cells. One beyond the header's last is kept, with no name."""
    cells = zip_longest(header[: len(texts)], texts, fillvalue="")
    return tuple(Cell(column, text) for column, text in cells if text)


def _are_names(header: Sequence[str]) -> bool:
    return all(len(name) <= MAX_NAME_CHARACTERS for name in header)


def _piped(line: str) -> list[str]:
    cells = _PIPE.split(normalise(line).removeprefix("|"))
    return [cell.strip().replace("\\|", "|") for cell in (cells if cells[-1] else cells[:-1])]


def _starts_a_table(first: str, second: str = "", third: str = "") -> bool:
    if not all("|" in line for line in (first, second, third)):
        return False
    return all(map(_DASHES.fullmatch, _piped(second) or [""])) and _are_names(_piped(first))


def _has_a_header(rows: Sequence[Sequence[str]]) -> bool:
    """Nothing marks the header of a pasted table, but that words stand above figures."""
    if min(len(rows), len(rows[0])) < MIN_TABBED or any(map(_FIGURE.match, rows[0])):
        return False
    columns = ([*filter(None, column)] for column in zip(*rows[1:], strict=True))
    has_figures = any(column and all(map(_FIGURE.match, column)) for column in columns)
    return has_figures and all(rows[0][1:]) and _are_names(rows[0])


def _tabbed(found: Sequence[str]) -> Iterator[str | Row]:
    """Tables in tabs, and the lines between them."""
    prose: list[str] = []
    for tabs, group in groupby(found, lambda line: line.count("\t")):
        run = list(group)
        if tabs and _has_a_header(rows := [[*map(normalise, s.split("\t"))] for s in run]):
            yield "".join(prose)
            yield from (_row(rows[0], row) for row in rows[1:])
            prose = []
        else:
            prose += run
    yield "".join(prose)


def _typed(block: str) -> Iterator[str | Row]:
    """Tables in pipes or tabs, and any prose that stands with them in the same block."""
    found = [block[start:end] for start, end in lines(block)]
    start = n = 0
    while n < len(found):
        if _starts_a_table(*found[n : n + 3]):
            yield from _tabbed(found[start:n])
            header = _piped(found[n])
            n += 2
            while n < len(found) and "|" in found[n]:
                yield _row(header, _piped(found[n]))
                n += 1
            start = n
        n += 1
    yield from _tabbed(found[start:])


def _gapped(block: str, gap: str) -> list[str]:
    """The cells of a row from a Markdown file, less the commas that its reader put between them."""
    cells = list(map(normalise, block.split(gap)))
    last = max((n for n, cell in enumerate(cells) if cell), default=0)
    return [cell.removesuffix(",") for cell in cells[:last]] + cells[last:]


def paragraphs_and_rows(text: str) -> Iterator[tuple[str | Row, int]]:
    """The outline of a text, but a table as its rows. A header with no row is a paragraph."""
    header: list[str] = []
    for (block, depth), (after, _) in pairwise(chain(outline(text), [("", 0)])):
        if HEADER_GAP in block:
            header = names if _are_names(names := _gapped(block, HEADER_GAP)) else []
            if not (header and CELL_GAP in after):
                yield block, depth
        elif CELL_GAP in block and block.count(CELL_GAP) == len(header) - 1:
            yield _row(header, _gapped(block, CELL_GAP)), depth
        else:
            parts = _typed(block) if "|" in block or "\t" in block else [block]
            yield from ((part, depth) for part in parts)
