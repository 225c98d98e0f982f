"""The header of a table in text: its separator, its names, and whether it is only a title."""

import re
from collections.abc import Sequence
from itertools import pairwise

from semgauge.spec.errors import InputError
from semgauge.text.reading.tables.lines import Line

DELIMITERS = ",;\t|"
TITLE_LINES = 8  # How far down a header is looked for.

_USUAL_NAMES = {"id", "text", "source", "summary", "query", "relevant", "flagged", "score"}
_NAME = re.compile(r"[^\W\d][\w ()#%/.-]{0,39}(?<!\.)")


def delimiter_of(header: str, usual: str) -> str:
    """Whichever of comma, semicolon, tab and bar the header uses most. In TSV a tab settles it."""
    unquoted = re.sub(r'"[^"]*"', "", header)
    if usual == "\t" and "\t" in unquoted:
        return usual
    return max(usual + DELIMITERS, key=unquoted.count)


def _filled(line: str, usual: str) -> list[str]:
    cells = re.sub(r'"[^"]*"', lambda quoted: re.sub(f'[{DELIMITERS}"]', "", quoted[0]), line)
    return [cell for cell in cells.rstrip().split(delimiter_of(line, usual)) if cell.strip()]


def _usual_names(cells: Sequence[str]) -> int:
    return len({cell.strip().casefold() for cell in cells} & _USUAL_NAMES)


def _is_header(cells: list[str], above: list[list[str]], below: list[str]) -> bool:
    """It holds only names: the usual ones, or more than any line above and as many as the next."""
    widest = max(map(len, above))
    if len(cells) < widest or not all(_NAME.fullmatch(cell.strip()) for cell in cells):
        return False
    # A lone word can head a list of words, and prose has a space after each comma.
    if _usual_names(cells) >= (1 if " " in above[0][0].strip() else 2):
        return True
    return widest == 1 < len(cells) == len(below) and cells == [*map(str.lstrip, cells)]


def refuse_a_title(lines: Sequence[Line], usual: str, where: str) -> None:
    """`lines` are the first that are not blank."""
    rows = [_filled(line.text, usual) for line in lines]
    # pandas leaves the first column without a name.
    if not rows[0] or _usual_names(rows[0]) or lines[0].text[0] in DELIMITERS:
        return
    for n, (cells, below) in enumerate(pairwise(rows[1:]), 1):
        if _is_header(cells, rows[:n], below):
            raise InputError(
                f"{where}, line {lines[0].number}: this looks like a title above the header, which"
                f" is on line {lines[n].number}; delete what is above the header"
            )
