"""A document's words without their markup, and the way back from them to the text as written."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from semgauge.relate_doc.rows import Edit
from semgauge.text.document import Block, Document
from semgauge.text.reading.parsing import parse

GAP = "\n\n"
_REACH = 500  # How much markup may stand between two words.

# Written text in which a block's words are not to be sought.
_UNSEEN = re.compile(
    r"~~[^~]{1,2000}~~|!\[[^\[\]]{0,500}\]|(?<=\])\([^()\n]{0,2000}\)|<!--[^<>]{0,5000}-->"
    r"|<(del|s|strike|script|style|title)\b[^<]{0,50000}</\1>|</?[a-z][a-z0-9]*(?:\s[^<>]*)?/?>"
    r"|^[ \t>]{0,40}\d{1,3}[.)](?= )",
    re.IGNORECASE | re.MULTILINE,
)
# What a reader sees, but is no prose.
_LITERAL = re.compile(
    r"(?<!`)`[^`\s][^`\n]{0,500}`(?!`)|<(code|kbd|samp)\b[^<]{0,2000}</\1>|(?:https?://|www\.)\S+"
    r"|(?<![\w.+-])[\w.+-]{1,64}@[\w.-]+"
)
_TOKEN = re.compile(r"[^\W_]+|\S")
_LINE_MARK = re.compile(r"\n[ \t>]*(?:[-*+•] )?")


class Change(NamedTuple):
    """Like an `Edit`, but in a page's text. `after` may be the span of words that move here."""

    start: int
    end: int
    after: str | tuple[int, int]


@dataclass(frozen=True)
class Piece:
    """A block's text, or its speaker, or one of its cells."""

    start: int
    end: int
    block: Block
    is_speaker: bool


def _parts(block: Block) -> Iterator[tuple[str, bool]]:
    if block.speaker:
        yield f"{block.speaker}:", True
    if block.prose:
        yield from ((cell.text, False) for cell in block.cells or (block,))


def merged(text: str, changes: Sequence[Change]) -> Edit:
    ordered = sorted(changes, key=lambda change: change[:2])
    pieces, place = [], ordered[0].start
    for start, end, after in ordered:
        pieces += [text[place:start], after if isinstance(after, str) else text[slice(*after)]]
        place = end
    return Edit(ordered[0].start, place, "".join(pieces))


def _ink(text: str) -> str:
    return "".join(_LINE_MARK.sub("", text).split())


class Page:
    """`text` has each piece as a paragraph. Code and withdrawn text are not in it."""

    def __init__(self, written: str, kind: str | None, where: str = "the text") -> None:
        self.written, self._kind = written, kind
        self.document: Document = parse(written, kind, where)
        parts = [(block, *part) for block in self.document.blocks for part in _parts(block)]
        starts = accumulate((len(text) + len(GAP) for _, text, _ in parts), initial=0)
        self.text = GAP.join(text for _, text, _ in parts)
        self.pieces = [
            Piece(start, start + len(text), block, is_speaker)
            for start, (block, text, is_speaker) in zip(starts, parts, strict=False)
        ]

    @cached_property
    def _places(self) -> dict[int, int]:
        """Where each character of `text` is written. White space and literals have no place."""
        unseen = {n for found in _UNSEEN.finditer(self.written) for n in range(*found.span())}
        literal = {n for found in _LITERAL.finditer(self.written) for n in range(*found.span())}
        shown = [n for n in range(len(self.written)) if n not in unseen]
        seen = "".join(self.written[n] for n in shown)
        line_starts, count = [0], 0
        for n, character in enumerate(self.written):
            count += n not in unseen
            line_starts += [count] if character == "\n" else []
        places: dict[int, int] = {}
        at = 0
        for piece in self.pieces:
            if piece.block.kind == "header":  # Its commas are not written.
                continue
            at = max(at, line_starts[min(piece.block.line, len(line_starts)) - 1])
            for token in _TOKEN.finditer(self.text, piece.start, piece.end):
                if (found := seen.find(token[0], at, at + _REACH + len(token[0]))) >= 0:
                    at = found + len(token[0])
                    places.update(zip(range(*token.span()), shown[found:at], strict=True))
        return {n: place for n, place in places.items() if place not in literal}

    def _span(self, start: int, end: int) -> tuple[int, int] | None:
        """An end that lies in white space holds on to the word beside it."""
        places = self._places
        after_word = places[start - 1] + 1 if start - 1 in places else None
        if start == end:
            first = last = places.get(start) if after_word is None else after_word
        else:
            first = after_word if self.text[start].isspace() else places.get(start)
            last = places[end - 1] + 1 if end - 1 in places else None
            last = places.get(end) if self.text[end - 1].isspace() else last
        return None if first is None or last is None else (first, last)

    def _written(self, change: Change) -> Change | None:
        start, end, after = change
        if not (span := self._span(start, end)):
            return None
        if not isinstance(after, str):
            moved = self._span(*after)
            return moved and Change(*span, moved)
        is_prose = all(n in self._places or self.text[n].isspace() for n in range(start, end))
        is_plain = _ink(self.written[slice(*span)]) == _ink(self.text[start:end])
        return Change(*span, after) if is_prose and is_plain else None

    def allows(self, change: Change) -> bool:
        return self._written(change) is not None

    def edit(self, changes: Sequence[Change]) -> Edit | None:
        """The changes as one edit of the written text; None if they would harm its markup."""
        written = [each for each in map(self._written, changes) if each]
        if len(written) < len(changes):
            return None
        edit = merged(self.written, written)
        if self.written.split() == self.text.split():
            return edit
        # Reading the result again shows whether a reader sees just the change that was meant.
        meant = merged(self.text, changes).apply(self.text)
        read = Page(edit.apply(self.written), self._kind).text
        return edit if _ink(read) == _ink(meant) else None

    def bullet(self, piece: Piece) -> str | None:
        """What starts the line of an item that has a plain bullet."""
        if (place := self._places.get(piece.start)) is None:
            return None
        mark = self.written[self.written.rfind("\n", 0, place) + 1 : place]
        return mark if re.fullmatch(r"[ \t]*[-*+•] ", mark) else None
