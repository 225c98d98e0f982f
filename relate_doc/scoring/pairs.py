"""What a detector may see."""

from collections.abc import Iterator
from pathlib import Path

from semgauge.relate_doc.corpus import read_corpus
from semgauge.relate_doc.rows import Row


def read_pairs(directory: str | Path, split: str | None = None) -> Iterator[Row]:
    """What a detector should see: an id, a source and a summary."""
    for document, summaries in read_corpus(directory, split):
        for row in summaries:
            yield {"id": row["id"], "source": document["source"], "summary": row["summary"]}
