"""A source that comes as a list of chunks, as from a retriever."""

from collections.abc import Sequence

from semgauge.text.reading.files import check_text
from semgauge.text.reading.rows import Row

Chunks = str | Sequence[str]


def joined(source: object, where: str) -> str:
    """One text, with a blank line between chunks, so that no sentence runs from one to the next."""
    source = source.tolist() if hasattr(source, "tolist") else source
    if isinstance(source, list | tuple):
        source = "\n\n".join(
            check_text(chunk, f"{where}, chunk {n}")
            for n, chunk in enumerate(source, 1)
            if not isinstance(chunk, str) or chunk.strip()
        )
    return check_text(source, where)


def source_of(row: Row, column: str) -> str:
    return joined(row.required(column), f"{row.place}, column {column!r}")
