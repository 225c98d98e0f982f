"""The blocks of an HTML page, or of HTML within Markdown."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from lxml import etree

from semgauge.reference.text.normal_form import normalise
from semgauge.spec.errors import InputError
from semgauge.text.document import Block, Kind
from semgauge.text.reading.grids import Grid

MAX_NESTING = 1024  # The parser searches the open elements at each stray end tag.
MAX_LIST_DEPTH = 32

# What a browser does not show as the page's text.
_UNSHOWN = {
    "annotation", "annotation-xml", "audio", "canvas", "datalist", "iframe", "noembed", "noframes",
    "noscript", "object", "rp", "rt", "script", "select", "style", "svg", "template", "textarea",
    "title", "video",
}  # fmt: skip
_BLOCKS = {
    "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details",
    "dialog", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2",
    "h3", "h4", "h5", "h6", "header", "hgroup", "hr", "legend", "li", "main", "menu", "nav", "ol",
    "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul",
}  # fmt: skip
_STYLED_AWAY = re.compile(r"display\s*:\s*none|line-through", re.IGNORECASE)
_STRUCK = {"del", "s", "strike"}
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_PIECE = re.compile(rb".{1,65536}\n?|\n")


@dataclass(frozen=True)
class _Cell:
    is_heading: bool
    span: int
    blocks: list[Block] = field(default_factory=list)


@dataclass
class _Row:
    line: int
    cells: list[_Cell] = field(default_factory=list)
    is_layout: bool = False


@dataclass(frozen=True)
class _Place:
    """What an open element means for the text within it."""

    blocks: list[Block]  # where its finished blocks go
    depth: int
    kind: Kind
    rank: int = 0  # of a heading
    is_unshown: bool = False
    is_withdrawn: bool = False
    is_preformatted: bool = False
    is_raised: bool = False
    is_in_head: bool = False
    grid: Grid = field(default_factory=Grid)
    row: _Row | None = None


def _withdraws(tag: str, attributes: Mapping[str, str]) -> bool:
    style = attributes.get("style", "")
    is_hidden = attributes.get("hidden", "until-found") != "until-found"
    return tag in _STRUCK or is_hidden or bool(_STYLED_AWAY.search(style))


def _span(attributes: Mapping[str, str]) -> int:
    given = attributes.get("colspan", "")
    return int(given) if re.fullmatch("[1-9][0-9]?", given) else 1


def _within(outer: _Place, tag: str, attributes: Mapping[str, str], line: int) -> _Place:
    match tag:
        case "li":
            return replace(outer, kind="item", depth=min(outer.depth + 1, MAX_LIST_DEPTH))
        case "h1" | "h2" | "h3" | "h4" | "h5" | "h6":
            return replace(outer, kind="heading", rank=int(tag[1]))
        case "pre":
            return replace(outer, is_preformatted=True)
        case "code" if outer.is_preformatted:
            return replace(outer, kind="code")
        case "sup":
            return replace(outer, is_raised=True)
        case "thead":
            return replace(outer, is_in_head=True)
        case "table":
            if outer.row:
                outer.row.is_layout = True
            return replace(outer, grid=Grid(), row=None, is_in_head=False)
        case "tr":
            return replace(outer, row=_Row(line))
        case "td" | "th" if outer.row:
            cell = _Cell(tag == "th" or outer.is_in_head, _span(attributes))
            outer.row.cells.append(cell)
            return replace(outer, blocks=cell.blocks, kind="paragraph", depth=0)
    return outer


class _Reader:
    """The parser calls it for each tag and each piece of text, with every element closed."""

    def __init__(self, where: str, depth: int, line: int) -> None:
        self._where, self.line = where, line
        self._open = [_Place([], depth, "item" if depth else "paragraph")]
        self._start = line
        self._lines: list[list[str]] = [[]]
        self._withdrawn: list[str] = []
        self._ticked: bool | None = None

    def _end_block(self) -> None:
        place = self._open[-1]
        lines = (normalise("".join(parts)) for parts in self._lines)
        level = {"heading": place.rank, "item": place.depth}.get(place.kind, 0)
        for words in filter(None, map(str.strip, "\n".join(lines).split("\n\n"))):
            place.blocks.append(Block(place.kind, words, self._start, level, ticked=self._ticked))
            self._ticked = None
        if words := normalise("".join(self._withdrawn)):
            self._open[0].blocks.append(Block("withdrawn", words, self._start))
        self._start, self._lines, self._withdrawn = self.line, [[]], []

    def _end_row(self, row: _Row, outer: _Place) -> None:
        """A row that holds tables or runs of paragraphs lays out a page, and is no row of data."""
        if row.is_layout or any(len(cell.blocks) > 1 for cell in row.cells):
            outer.blocks.extend(block for cell in row.cells for block in cell.blocks)
        elif any(cell.blocks for cell in row.cells):
            spans = (
                [c.blocks[0].text if c.blocks else "", *[""] * (c.span - 1)] for c in row.cells
            )
            headings = all(cell.is_heading for cell in row.cells if cell.blocks)
            texts = [text for span in spans for text in span]
            outer.blocks.append(outer.grid.row(texts, row.line, may_be_header=headings))

    def _is_block(self, tag: str) -> bool:
        place = self._open[-1]
        is_code = tag == "code" and place.is_preformatted
        return (tag in _BLOCKS or is_code) and not (place.is_unshown or place.is_withdrawn)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > MAX_NESTING:
            raise InputError(f"{self._where}: HTML is nested more than {MAX_NESTING:,} levels deep")
        outer = self._open[-1]
        if outer.is_unshown or tag in _UNSHOWN:
            self._open.append(replace(outer, is_unshown=True))
        elif outer.is_withdrawn or _withdraws(tag, attributes):
            self._open.append(replace(outer, is_withdrawn=True))
            self._withdrawn.append(" ")
        else:
            if self._is_block(tag):
                self._end_block()
            elif tag == "br":
                self._lines.append([])
            elif tag == "input" and attributes.get("type") == "checkbox":
                self._ticked = "checked" in attributes
            self._open.append(_within(outer, tag, attributes, self.line))

    def end(self, tag: str) -> None:
        if is_block := self._is_block(tag):
            self._end_block()
        place = self._open.pop()
        if is_block and tag == "tr" and place.row:
            self._end_row(place.row, self._open[-1])

    def data(self, text: str) -> None:
        place = self._open[-1]
        if place.is_unshown:
            return
        if place.is_withdrawn:
            self._withdrawn.append(text)
            return
        text = text.translate(_RAISED) if place.is_raised else text
        first, *more = text.split("\n") if place.is_preformatted else [text]
        self._lines[-1].append(first)
        self._lines += ([line] for line in more)

    def comment(self, text: str) -> None:
        self._withdrawn.append(f" {text} ")

    def close(self) -> list[Block]:
        self._end_block()
        return self._open[0].blocks


def blocks(source: str, where: str, depth: int = 0, line: int = 1) -> list[Block]:
    """What a browser shows. `depth` lists lie around `source`, which starts on `line`."""
    reader = _Reader(where, depth, line)
    parser = etree.HTMLParser(target=reader, encoding="utf-8", huge_tree=True)
    parser.feed(b"")
    # A line at a time, so that blocks know their places and a refusal does not wait for the end.
    for piece in _PIECE.finditer(source.encode()):
        parser.feed(piece[0])
        reader.line += piece[0].endswith(b"\n")
    return list(parser.close())
