"""Cells parted by tabs.

TSV has no quoting, so a quotation mark is part of its text. But spreadsheets and pandas save it
with CSV's quoting. Most rows make sense in one way only, and those tell how to read the others.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from semgauge.spec.errors import InputError
from semgauge.text.reading.files import MAX_CHARACTERS
from semgauge.text.reading.tables.lines import Cells, Line, Preview

_QUOTED_CELL = re.compile(r'(?: *"([^"]*(?:""[^"]*)*)"|([^"\t\n]*))(\t|\Z)')


class _Style(Enum):
    PLAIN = auto()
    QUOTED = auto()


class _Reading(NamedTuple):
    cells: list[str]
    lines: int
    shows: _Style | None = None  # the style that alone explains it
    doubtful: bool = False  # Each of its lines could as well be a row.


def _plain(text: str) -> list[str]:
    return [cell.lstrip(" ") for cell in text.removesuffix("\n").split("\t")]


def _unquoted(text: str) -> list[str] | None:
    """The cells, if a spreadsheet could have written this row."""
    text, cells, at = text.removesuffix("\n"), [], 0
    while found := _QUOTED_CELL.match(text, at):
        cells.append(found[2].lstrip(" ") if found[1] is None else found[1].replace('""', '"'))
        if not found[3]:
            return cells
        at = found.end()
    return None


class _Lines(Iterator[Line]):
    def __init__(self, lines: Iterable[Line]) -> None:
        self._rest = iter(lines)
        self.put_back: deque[Line] = deque()

    def __next__(self) -> Line:
        return self.put_back.popleft() if self.put_back else next(self._rest)


def _until_closed(first: Line, lines: Iterator[Line]) -> list[Line]:
    """`first` and, if it leaves a quoted cell open, the lines up to where the marks pair off."""
    taken, size = [first], 0
    if first.text.count('"') % 2 and _unquoted(first.text + '"'):
        for line in lines:
            taken.append(line)
            size += len(line.text)
            if line.text.count('"') % 2 or size > MAX_CHARACTERS:
                break
    return taken


def _reading(taken: list[Line], width: int, style: _Style | None) -> _Reading:
    """Of all these lines as one quoted row, or else of the first as a plain one."""
    rows = [line.text for line in taken if line.text.strip()]
    fits_plain = all(row.count("\t") == width - 1 for row in rows)
    plain = _Reading(_plain(taken[0].text), 1)
    cells = _unquoted(text := "".join(line.text for line in taken))
    if cells is None and _unquoted(text + '"'):
        return plain  # It shows nothing, since a preview can end within a quoted cell.
    if cells is None or (len(cells) != width and len(plain.cells) == width and len(taken) > 1):
        return plain._replace(shows=_Style.PLAIN)
    if not fits_plain or '"' in "".join(cells):  # Doubled marks are a spreadsheet's.
        return _Reading(cells, len(taken), _Style.QUOTED)
    if style is _Style.PLAIN or (style is None and len(taken) > 1 and width > 1):
        return plain
    return _Reading(cells, len(taken), doubtful=style is None and len(taken) > 1)


def _readings(
    lines: Iterable[Line], width: int, style: _Style | None
) -> Iterator[tuple[int, _Reading]]:
    queue = _Lines(lines)
    for first in queue:
        if '"' in first.text:
            taken = _until_closed(first, queue)
            reading = _reading(taken, width, style)
            queue.put_back.extendleft(reversed(taken[reading.lines :]))
        else:
            reading = _Reading(_plain(first.text), 1)
        yield first.number, reading


def tab_cells(lines: Preview[Line], where: str) -> Iterator[Cells]:
    """The header and the rows."""
    width = lines.first[0].text.count("\t") + 1
    shown = {reading.shows for _, reading in _readings(lines.first, width, _Style.QUOTED)}
    style = next((each for each in _Style if each in shown), None)
    for number, reading in _readings(lines.all(), width, style):
        if reading.doubtful:
            raise InputError(
                f"{where}, line {number}: this may be one quoted text or {reading.lines} rows;"
                " add a column of ids, or use JSON Lines"
            )
        yield Cells(number, reading.cells)
