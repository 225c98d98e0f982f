"""The one form in which every text is read: typed blocks, each with its place and its context."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

# A "header" names a table's columns. What is "withdrawn" is struck out, or hidden from a reader.
Kind = Literal["heading", "paragraph", "item", "header", "row", "turn", "code", "withdrawn"]

# A line that is set apart, or in bold, heads less than any heading that is marked as one.
UNMARKED_LEVEL = 7


class Cell(NamedTuple):
    column: str  # blank if the table does not name it
    text: str


@dataclass(frozen=True)
class Block:
    """A heading, paragraph, list item, table row, speaker's turn or piece of code.

    `text` has no markup, and `line` is where it starts, from 1. `level` is a heading's rank or an
    item's depth. `headings` stand above it, and `lead_ins` introduce it: the words before its list
    or table, and the items that it stands under. `ticked` is None unless it has a check box.
    """

    kind: Kind
    text: str
    line: int
    level: int = 0
    headings: tuple[str, ...] = ()
    lead_ins: tuple[str, ...] = ()
    cells: tuple[Cell, ...] = ()
    speaker: str = ""
    ticked: bool | None = None

    @property
    def prose(self) -> str:
        """What it adds to the running text of its document."""
        if self.kind in ("code", "withdrawn"):
            return ""
        return f"{self.speaker}: {self.text}" if self.speaker else self.text


class Document(str):
    """A text as a reader sees it. Get one from `parse` or `read_document`.

    As a string it is its prose, a paragraph for each block, so it goes wherever a text does.
    `blocks` has its structure, and `written` the text with its markup.
    """

    blocks: tuple[Block, ...]
    written: str

    @staticmethod
    def of(blocks: Iterable[Block], written: str) -> "Document":
        found = tuple(blocks)
        document = Document("\n\n".join(block.prose for block in found if block.prose))
        document.blocks, document.written = found, written
        return document


def as_written(text: str) -> str:
    return text.written if isinstance(text, Document) else text
