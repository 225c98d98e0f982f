"""The plain form in which Markdown and HTML are read: a paragraph for each block."""

from collections.abc import Iterable, Sequence

from semgauge.reference.text.normal_form import is_blank
from semgauge.spec.errors import InputError
from semgauge.text.segmenting.layout import CELL_GAP, HEADER_GAP, ITEM_MARK


def list_item(words: str, depth: int) -> str:
    """A block within `depth` lists, which may be none."""
    return words.strip() + ITEM_MARK * depth


class Table:
    """Gives the rows of one table in turn."""

    def __init__(self) -> None:
        self._header: Sequence[str] | None = None

    def row(self, cells: Sequence[str], *, may_be_header: bool) -> str:
        """Commas part the cells that are not blank, and the gaps keep each in its column."""
        if self._header is None:
            self._header = cells if may_be_header else ()
            gap = HEADER_GAP if may_be_header else " "
        else:
            is_headed = len(cells) == len(self._header) and any(map(str.strip, self._header))
            gap = CELL_GAP if is_headed else " "
        last = max((n for n, cell in enumerate(cells) if cell), default=0)
        return gap.join(cell + "," if cell and n < last else cell for n, cell in enumerate(cells))


def joined(blocks: Iterable[str], where: str) -> str:
    text = "\n\n".join(filter(str.strip, blocks))
    if is_blank(text):
        raise InputError(f"{where}: no text: it holds only code or markup")
    return text
