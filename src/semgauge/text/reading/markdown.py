"""The blocks of a Markdown document, or of plain text, which is Markdown with few marks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from semgauge.spec.errors import InputError
from semgauge.text.document import UNMARKED_LEVEL, Block
from semgauge.text.reading import html
from semgauge.text.reading.grids import Grid, tabbed

MAX_NESTING = 64

# The first key tells front matter from prose between two horizontal rules.
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n([\w-]+:.*\n(?:.*\n){0,200}?)(?:---|\.\.\.)[ \t]*\n")
_SURELY_MARKDOWN = re.compile(r"^(?:#{1,6} |```|~~~)", re.MULTILINE)
_BULLET = re.compile(r"^([ \t]*)[•‣◦▪](?=\s)", re.MULTILINE)
# Wrapping can put a dash first on a line: after a long line that goes on, and before no other item.
_WRAPPED_DASH = re.compile(r"^([^\W\d].{38,}[a-z,]\n)(?=- [a-z\d](?!.*\n\s*- ))", re.MULTILINE)
_CHECKBOX = re.compile(r"\[([ xX])\] ")
_BOLD_LINE = re.compile(r"(\*\*|__)(?:(?!\1).)*[^.!\s]\1:?")
_MARKUP = re.compile(r"[*_`~<&\[\\]")
_TAG = re.compile(r"<(/?)([\w-]+)")
_PIPE = re.compile(r"(?<!\\)\|")
_AS_HTML = {"softbreak": "<br>", "hardbreak": "<br>", "s_open": "<s>", "s_close": "</s>"}


def _as_html(tokens: Sequence[Token]) -> Iterator[str]:
    """Only the markup that bears on what a reader sees."""
    tags = [_TAG.match(t.content.lower()) if t.type == "html_inline" else None for t in tokens]
    closed = {"br", "hr", "img", "input", "wbr", *(tag[2] for tag in tags if tag and tag[1])}
    for n, (token, tag) in enumerate(zip(tokens, tags, strict=True)):
        if token.type == "html_inline":  # "The <title> element" and "a<b, c>d" hide nothing.
            yield escape(token.content) if tag and tag[2] not in closed else token.content
        elif token.type in ("text", "code_inline"):
            yield escape(token.content)
        elif token.tag == "em" and 0 < n < len(tokens) - 1:  # "2*3*4" is not 234.
            around = tokens[n - 1].content[-1:], tokens[n + 1].content[:1]
            yield token.markup if all(map(str.isalnum, around)) else ""
        else:
            yield _AS_HTML.get(token.type, "")


class _Reader:
    def __init__(self, source: str, where: str, has_indented_code: bool) -> None:
        self._where, self._lines = where, source.split("\n")
        self._numbered = 0
        self._links: dict[str, Any] = {}
        self._parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING})
        self._parser.enable(["table", "strikethrough"]).disable([] if has_indented_code else "code")
        self._tokens: list[Token] = []
        self._parser.block.parse(source, self._parser, self._links, self._tokens)
        # The parser drops, without a word, whatever lies deeper than its limit.
        if any(token.level >= MAX_NESTING - 1 for token in self._tokens):
            raise InputError(f"{where}: lists or quotations are nested too deeply")

    def _words(self, content: str, line: int) -> tuple[str, list[Block]]:
        """What a reader sees of some text, and what is withdrawn from it."""
        if not _MARKUP.search(content):
            return "\n".join(map(str.strip, content.strip().split("\n"))), []
        [inline] = self._parser.parseInline(content, self._links)
        found = html.blocks("".join(_as_html(inline.children or ())), self._where)
        withdrawn = [replace(block, line=line) for block in found if block.kind == "withdrawn"]
        return "\n".join(block.text for block in found if block.kind != "withdrawn"), withdrawn

    def _block(self, marked: Block) -> Iterator[Block]:
        text, withdrawn = self._words(marked.text, marked.line)
        yield replace(marked, text=text)
        yield from withdrawn

    def _lines_of(self, lines: Sequence[str], start: int) -> Iterator[Block]:
        """A paragraph, but for any line in bold, which heads what follows it."""
        bold = [n for n, line in enumerate(lines) if _BOLD_LINE.fullmatch(line.strip())]
        for a, b in pairwise(sorted({0, *bold, *(n + 1 for n in bold), len(lines)})):
            block = Block("paragraph", "\n".join(lines[a:b]), start + a + 1)
            if b == a + 1 and _BOLD_LINE.fullmatch(lines[a].strip()):
                block = replace(block, kind="heading", level=UNMARKED_LEVEL)
            yield from self._block(block)

    def _paragraph(self, inline: Token, start: int) -> Iterator[Block]:
        lines = inline.content.split("\n")
        for part in tabbed(self._lines[start : start + len(lines)], start):
            if isinstance(part, Block):
                yield part
            else:
                yield from self._lines_of(lines[part.start - start : part.stop - start], part.start)

    def _item(self, content: str, number: str, line: int, depth: int) -> Iterator[Block]:
        box = _CHECKBOX.match(content)
        self._numbered += bool(number)
        # A number that does not count the items so far, such as a year, is a value and no mark.
        mark = f"{number}. " if int(number or 0) > self._numbered else ""
        text = mark + content[box.end() if box else 0 :]
        return self._block(Block("item", text, line, depth, ticked=box and box[1] != " "))

    def _row(self, cells: list[str], grid: Grid, line: int) -> Iterator[Block]:
        """The parser drops cells beyond the header's, and takes a line of prose for a row."""
        typed = _PIPE.split(self._lines[line - 1].strip().lstrip("> ").removeprefix("|"))
        if len(typed) == 1 and len(cells) > 1:
            yield from self._block(Block("paragraph", typed[0], line))
            return
        read = [self._words(cell, line) for cell in (*cells, *typed[len(cells) :])]
        yield grid.row([text for text, _ in read], line, may_be_header=True)
        yield from (block for _, withdrawn in read for block in withdrawn)

    def blocks(self) -> Iterator[Block]:
        cells: list[str] = []
        grid, depth, line, number = Grid(), 0, 0, ""
        for before, token in zip([Token("", "", 0), *self._tokens], self._tokens, strict=False):
            line = token.map[0] + 1 if token.map else line
            if token.tag == "li":
                depth, number = depth + token.nesting, token.info
            elif token.type == "table_open":
                grid = Grid()
            elif token.type == "tr_close":
                yield from self._row(cells, grid, line)
                cells = []
            elif token.type in ("fence", "code_block"):
                label = token.info if len(token.info.split()) > 1 else ""  # not a language's name
                yield Block("code", f"{label}\n{token.content}", line)
            elif token.type == "html_block":
                yield from html.blocks(token.content, self._where, depth, line)
            elif before.type in ("th_open", "td_open"):
                cells.append(token.content)
            elif before.type == "heading_open":
                yield from self._block(Block("heading", token.content, line, int(before.tag[1])))
            elif token.type == "inline" and depth:
                yield from self._item(token.content, number, line, depth)
                number = ""
            elif token.type == "inline":
                yield from self._paragraph(token, line - 1)


def blocks(source: str, where: str, *, is_markdown: bool) -> Iterator[Block]:
    """Indented lines are code only in what is known to be Markdown: plain text indents prose."""
    if front := _FRONT_MATTER.match(source):
        yield Block("code", front[1].replace("\n", "\n\n"), 1)
        source = "\n" * front[0].count("\n") + source[front.end() :]
    has_indented_code = is_markdown or bool(_SURELY_MARKDOWN.search(source))
    source = _WRAPPED_DASH.sub(r"\1\\", _BULLET.sub(r"\1-", source.replace("\xa0", " ")))
    yield from _Reader(source, where, has_indented_code).blocks()
