"""A source that comes as a list of chunks, as from a retriever."""

from collections.abc import Sequence

from semgauge.text.document import Document
from semgauge.text.reading.files import check_text
from semgauge.text.reading.parsing import parse
from semgauge.text.reading.rows import Row

Chunks = str | Sequence[str]


def joined(source: object, where: str) -> str:
    """One text. Chunks are parsed apart, so that no sentence or heading runs on into the next."""
    source = source.tolist() if hasattr(source, "tolist") else source
    if isinstance(source, list | tuple):
        places = ((chunk, f"{where}, chunk {n}") for n, chunk in enumerate(source, 1))
        filled = ((c, at) for c, at in places if not isinstance(c, str) or c.strip())
        chunks = [(check_text(chunk, at), at) for chunk, at in filled]
        written = check_text("\n\n".join(chunk for chunk, _ in chunks), where)
        blocks = (block for chunk, at in chunks for block in parse(chunk, where=at).blocks)
        source = Document.of(blocks, written)
    return check_text(source, where)


def source_of(row: Row, column: str) -> str:
    return joined(row.required(column), f"{row.place}, column {column!r}")
