"""The prose of an HTML page, or of HTML within Markdown."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from lxml import etree

from semgauge.reference.text.normal_form import normalise
from semgauge.spec.errors import InputError
from semgauge.text.reading.prose import Table, joined, list_item

MAX_NESTING = 1024  # The parser searches the open elements at each stray end tag.
MAX_LIST_DEPTH = 32

_CHUNK = 2**16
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
_STYLED_AWAY = re.compile(r"display\s*:\s*none", re.IGNORECASE)


@dataclass(frozen=True)
class _Cell:
    is_heading: bool
    blocks: list[str] = field(default_factory=list)


@dataclass
class _Row:
    cells: list[_Cell] = field(default_factory=list)
    is_layout: bool = False


@dataclass(frozen=True)
class _Place:
    """What an open element means for the text within it."""

    blocks: list[str]  # where its finished blocks go
    depth: int
    is_unshown: bool = False
    is_preformatted: bool = False
    is_in_head: bool = False
    table: Table = field(default_factory=Table)
    row: _Row | None = None


def _hides(tag: str, attributes: Mapping[str, str], outer: _Place) -> bool:
    return (
        tag in _UNSHOWN
        or (tag == "code" and outer.is_preformatted)
        or attributes.get("hidden", "until-found") != "until-found"
        or bool(_STYLED_AWAY.search(attributes.get("style", "")))
    )


def _within(outer: _Place, tag: str) -> _Place:
    match tag:
        case "li":
            return replace(outer, depth=min(outer.depth + 1, MAX_LIST_DEPTH))
        case "pre":
            return replace(outer, is_preformatted=True)
        case "thead":
            return replace(outer, is_in_head=True)
        case "table":
            if outer.row:
                outer.row.is_layout = True
            return replace(outer, table=Table(), row=None, is_in_head=False)
        case "tr":
            return replace(outer, row=_Row())
        case "td" | "th" if outer.row:
            outer.row.cells.append(cell := _Cell(tag == "th" or outer.is_in_head))
            return replace(outer, blocks=cell.blocks, depth=0)
    return outer


class _Reader:
    """The parser calls it for each tag and each piece of text, with every element closed."""

    def __init__(self, where: str, depth: int) -> None:
        self._where = where
        self._open = [_Place([], depth)]
        self._lines: list[list[str]] = [[]]

    def _end_block(self) -> None:
        place = self._open[-1]
        lines = (normalise("".join(parts)) for parts in self._lines)
        paragraphs = filter(str.strip, "\n".join(lines).split("\n\n"))
        place.blocks.extend(list_item(words, place.depth) for words in paragraphs)
        self._lines = [[]]

    def _end_row(self, row: _Row, outer: _Place) -> None:
        """A row that holds tables or runs of paragraphs lays out a page, and is no row of data."""
        if row.is_layout or any(len(cell.blocks) > 1 for cell in row.cells):
            outer.blocks.extend(block for cell in row.cells for block in cell.blocks)
        elif any(cell.blocks for cell in row.cells):
            texts = ["".join(cell.blocks).strip() for cell in row.cells]
            headings = all(cell.is_heading for cell in row.cells if cell.blocks)
            outer.blocks.append(outer.table.row(texts, may_be_header=headings))

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > MAX_NESTING:
            raise InputError(f"{self._where}: HTML is nested more than {MAX_NESTING:,} levels deep")
        outer = self._open[-1]
        if outer.is_unshown or _hides(tag, attributes, outer):
            self._open.append(replace(outer, is_unshown=True))
            return
        if tag in _BLOCKS:
            self._end_block()
        elif tag == "br":
            self._lines.append([])
        self._open.append(_within(outer, tag))

    def end(self, tag: str) -> None:
        is_block = tag in _BLOCKS and not self._open[-1].is_unshown
        if is_block:
            self._end_block()
        place = self._open.pop()
        if is_block and tag == "tr" and place.row:
            self._end_row(place.row, self._open[-1])

    def data(self, text: str) -> None:
        place = self._open[-1]
        if not place.is_unshown:
            first, *more = text.split("\n") if place.is_preformatted else [text]
            self._lines[-1].append(first)
            self._lines += ([line] for line in more)

    def close(self) -> list[str]:
        self._end_block()
        return self._open[0].blocks


def blocks(source: str, where: str, depth: int = 0) -> list[str]:
    """Each heading, paragraph, list item and table row. `depth` lists lie around `source`."""
    parser = etree.HTMLParser(target=_Reader(where, depth), encoding="utf-8", huge_tree=True)
    data = source.encode()
    for start in range(0, len(data) + 1, _CHUNK):  # so that a refusal does not wait for the end
        parser.feed(data[start : start + _CHUNK])
    return list(parser.close())


def prose(source: str, where: str) -> str:
    """What a browser shows of a page, without code blocks."""
    return joined(blocks(source, where), where)
