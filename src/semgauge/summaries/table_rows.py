"""The rows of the Markdown tables in a text, each cell with its column's name.

Shown a table as it is typed, an NLI model takes a value from any column.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise, zip_longest
from typing import NamedTuple

from semgauge.text.layout import CELL_GAP, HEADER_GAP, blocks, lines, normalise

MAX_NAME_CHARACTERS = 200  # of a column or a row, since a name is repeated for each cell

_PIPE = re.compile(r"(?<!\\)\|")
_DASHES = re.compile(r":?-+:?")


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


def _typed(block: str) -> Iterator[str | Row]:
    """Tables in pipes, and any prose that stands with them in the same block."""
    found = [block[start:end] for start, end in lines(block)]
    start = n = 0
    while n < len(found):
        if _starts_a_table(*found[n : n + 3]):
            yield "".join(found[start:n])
            header = _piped(found[n])
            n += 2
            while n < len(found) and "|" in found[n]:
                yield _row(header, _piped(found[n]))
                n += 1
            start = n
        n += 1
    yield "".join(found[start:])


def _gapped(block: str, gap: str) -> list[str]:
    """The cells of a row from a Markdown file, less the commas that its reader put between them."""
    cells = list(map(normalise, block.split(gap)))
    last = max((n for n, cell in enumerate(cells) if cell), default=0)
    return [cell.removesuffix(",") for cell in cells[:last]] + cells[last:]


def paragraphs_and_rows(text: str) -> Iterator[str | Row]:
    """Each block of the text, but a table as its rows. A header with no row is a paragraph."""
    header: list[str] = []
    for block, after in pairwise(chain((text[start:end] for start, end in blocks(text)), [""])):
        if HEADER_GAP in block:
            header = names if _are_names(names := _gapped(block, HEADER_GAP)) else []
            if not (header and CELL_GAP in after):
                yield block
        elif CELL_GAP in block and block.count(CELL_GAP) == len(header) - 1:
            yield _row(header, _gapped(block, CELL_GAP))
        else:
            yield from _typed(block) if "|" in block else [block]
