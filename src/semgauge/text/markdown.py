"""The prose of a Markdown document."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser

from markdown_it import MarkdownIt
from markdown_it.token import Token

from semgauge.spec.errors import InputError
from semgauge.text.layout import CELL_GAP, HEADER_GAP, ITEM_MARK

MAX_NESTING = 64

# The first key tells front matter from prose between two horizontal rules.
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n[\w-]+:.*\n(?:.*\n){0,200}?(?:---|\.\.\.)[ \t]*\n")
_CHECKBOX = re.compile(r"\A\[[ xX]\] ")


class _VisibleText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_data(self, data: str) -> None:
        if self.cdata_elem is None:  # not inside <script> or <style>
            self.parts.append(data)


def _html(source: str) -> str:
    parser = _VisibleText()
    parser.feed(source.replace("<![", "&lt;!["))  # The parser asserts that these are well formed.
    parser.close()
    return " ".join(parser.parts)


def _words(inline: Token) -> Iterator[str]:
    for token in inline.children or ():
        if token.type in ("text", "code_inline"):
            yield token.content
        elif token.type in ("softbreak", "hardbreak") or token.content.startswith("<br"):
            yield "\n"


def _row(cells: list[str], gap: str) -> str:
    """Commas part the cells that are not blank, and the gaps keep each in its column."""
    last = max((n for n, cell in enumerate(cells) if cell), default=0)
    marked = (cell + "," if cell and n < last else cell for n, cell in enumerate(cells))
    return gap.join(marked)


def _blocks(tokens: list[Token]) -> Iterator[str]:
    cells: list[str] = []
    gap, depth = HEADER_GAP, 0
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "inline":
            words = _CHECKBOX.sub("", "".join(_words(token)))
            if before and before.type in ("th_open", "td_open"):
                cells.append(words)
            else:
                yield words.strip() + ITEM_MARK * depth
        elif token.tag == "li":
            depth += token.nesting
        elif token.type == "table_open":
            gap = HEADER_GAP
        elif token.type == "tr_close":
            yield _row(cells, gap)
            if gap == HEADER_GAP:
                gap = CELL_GAP if "".join(cells).strip() else " "
            cells = []
        elif token.type == "html_block":
            yield _html(token.content).strip()


def prose(source: str, where: str) -> str:
    """Each heading, paragraph, list item and table row as a paragraph, without markup or code."""
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING})
    tokens = parser.enable(["table", "strikethrough"]).parse(_FRONT_MATTER.sub("", source))
    # The parser drops, without a word, whatever lies deeper than its limit.
    if any(token.level >= MAX_NESTING - 1 for token in tokens):
        raise InputError(f"{where}: lists or quotations are nested too deeply")
    text = "\n\n".join(filter(str.strip, _blocks(tokens)))
    if not text:
        raise InputError(f"{where}: no text: it holds only code or markup")
    return text
