"""The prose of a Markdown document."""

import re
from collections.abc import Iterator
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token

from semgauge.spec.errors import InputError
from semgauge.text.reading import html
from semgauge.text.reading.prose import Table, joined, list_item

MAX_NESTING = 64

# The first key tells front matter from prose between two horizontal rules.
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n[\w-]+:.*\n(?:.*\n){0,200}?(?:---|\.\.\.)[ \t]*\n")
_CHECKBOX = re.compile(r"\A\[[ xX]\] ")
_TAG = re.compile(r"<(/?)([\w-]+)")


def _words(inline: Token, where: str) -> str:
    tokens = inline.children or ()
    tags = [
        _TAG.match(token.content.lower()) if token.type == "html_inline" else None
        for token in tokens
    ]
    # A tag that is never closed, as in "the <title> element", hides nothing.
    closed = {tag[2] for tag in tags if tag and tag[1]}
    parts = []
    for token, tag in zip(tokens, tags, strict=True):
        if token.type in ("text", "code_inline"):
            parts.append(escape(token.content) if closed else token.content)
        elif token.type in ("softbreak", "hardbreak") or (tag and tag[2] == "br"):
            parts.append("<br>" if closed else "\n")
        elif tag and tag[2] in closed:
            parts.append(token.content)
    return "\n".join(html.blocks("".join(parts), where)) if closed else "".join(parts)


def _blocks(tokens: list[Token], where: str) -> Iterator[str]:
    cells: list[str] = []
    table, depth = Table(), 0
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "inline":
            words = _CHECKBOX.sub("", _words(token, where))
            if before and before.type in ("th_open", "td_open"):
                cells.append(words)
            else:
                yield list_item(words, depth)
        elif token.tag == "li":
            depth += token.nesting
        elif token.type == "table_open":
            table = Table()
        elif token.type == "tr_close":
            yield table.row(cells, may_be_header=True)
            cells = []
        elif token.type == "html_block":
            yield from html.blocks(token.content, where, depth)


def prose(source: str, where: str) -> str:
    """Each heading, paragraph, list item and table row as a paragraph, without markup or code."""
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING})
    tokens = parser.enable(["table", "strikethrough"]).parse(_FRONT_MATTER.sub("", source))
    # The parser drops, without a word, whatever lies deeper than its limit.
    if any(token.level >= MAX_NESTING - 1 for token in tokens):
        raise InputError(f"{where}: lists or quotations are nested too deeply")
    return joined(_blocks(tokens, where), where)
