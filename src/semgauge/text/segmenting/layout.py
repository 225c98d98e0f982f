"""Where blocks and segments lie in a text as it was typed, and how deep its lists go."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from semgauge.reference.text.blocks import ITEM, Span, blocks
from semgauge.reference.text.normal_form import INVISIBLE

# What is left of a Markdown file's structure. It is in tabs and spaces, on which no vector or hash
# depends. Gaps part the cells of a table's header and of its other rows. A list item ends in a mark
# for each list that it is in.
HEADER_GAP, CELL_GAP, ITEM_MARK = "\t \t  \t", "\t  \t \t", "\t   \t \t"


def outline(text: str) -> Iterator[tuple[str, int]]:
    """Each block and its depth: 0 unless it is a list item, and more for an item within an item."""
    for (_, before), (start, end) in pairwise(chain([(0, 0)], blocks(text))):
        block, mark = text[start:end], f"{text[before:start]}x".splitlines()[-1].expandtabs(4)
        typed = ITEM.match(mark) and 1 + len(mark) - len(mark.lstrip())
        yield block, block.count(ITEM_MARK) or typed or 0


def _ink(character: str) -> int:
    """How much a character counts, in a unit that `normalise` leaves unchanged."""
    if character.isspace() or character in INVISIBLE:
        return 0
    return len(unicodedata.normalize("NFD", character))


def locate(pieces: Sequence[str], text: str, start: int) -> Iterator[Span]:
    """Where each piece lies in `text`, given that they divide its normal form from `start` on."""
    end = start
    for piece in pieces:
        while not _ink(text[end]):
            end += 1
        start = end
        if text.startswith(piece, start):
            end += len(piece)
        else:
            left = sum(map(_ink, piece))
            while left > 0:
                left -= _ink(text[end])
                end += 1
        yield start, end
