"""A text, or a file of one, as a document."""

import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from semgauge.reference.text.normal_form import is_blank, visible
from semgauge.spec.errors import InputError
from semgauge.spec.storage import source_name
from semgauge.text.document import Block, Document
from semgauge.text.reading.files import check_text, read_decoded, suffix, tidy
from semgauge.text.reading.outline import outlined
from semgauge.text.segmenting.segmenters import MAX_SEGMENTS, require_size

_MARKDOWN = {"md", "markdown"}
_HTML = {"html", "htm", "xhtml"}
_PAGE = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype\s+html|html[\s>])", re.IGNORECASE)
# Markdown, too, can open with a tag, but it seldom also ends with one.
_FRAGMENT = re.compile(r"\s*<(?:article|body|div|h[1-6]|main|ol|p|section|table|ul)[\s>]")
_BLOCK_START = re.compile(
    r"\n[ \t\r]*\n(?=[ \t]*\w)|\n[ \t]*(?:[-*+] |\d{1,9}[.)] |\|)|<(?:p|li|tr)>"
)


def _is_html(text: str, kind: str | None) -> bool:
    if kind in _MARKDOWN or kind == "text":
        return False
    return kind in _HTML or bool(_PAGE.match(text))


def _blocks(text: str, kind: str | None, where: str) -> Iterable[Block]:
    from semgauge.text.reading import html, markdown

    if _is_html(text, kind) or (_FRAGMENT.match(text) and text.rstrip().endswith(">") and not kind):
        return html.blocks(text, where)
    return markdown.blocks(text, where, is_markdown=kind in _MARKDOWN)


def parse(text: str, kind: str | None = None, where: str = "the text") -> Document:
    """Plain text, Markdown or HTML as a document. `kind` is "markdown" or "html" if that is known.

    A document is returned as it is. `where` names the text in errors.
    """
    if isinstance(text, Document):
        return text
    # The parsers hold all of a text's blocks at once, so too many are refused before they start.
    require_size(sum(1 for _ in islice(_BLOCK_START.finditer(text), MAX_SEGMENTS + 1)), where)
    return Document.of(outlined(_blocks(visible(tidy(text)), kind, where)), text)


def _read(path: str | Path, kind: str | None) -> tuple[str, str | None]:
    """A file's text, and its kind if it has markup for certain."""
    text = tidy(check_text(read_decoded(path), source_name(path)))
    kind = kind or suffix(path).lstrip(".")
    return text, "html" if _is_html(text, kind) else kind if kind in _MARKDOWN else None


def read_document(path: str | Path, kind: str | None = None) -> Document:
    """`parse` for a UTF-8 file, whose ending tells its kind unless `kind` does."""
    return parse(*_read(path, kind), source_name(path))


def read_text(path: str | Path, kind: str | None = None) -> str:
    """The text of a UTF-8 file. Markdown and HTML, known by the ending or by `kind`, give their
    prose, as a `Document`. So does a file that begins as a web page, unless `kind` is "text"."""
    text, kind = _read(path, kind)
    if kind and is_blank(text := parse(text, kind, source_name(path))):
        raise InputError(f"{source_name(path)}: no text: it holds only code or markup")
    return text
