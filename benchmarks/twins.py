"""Edition 2's false rows beside their controls, for the benchmarks of the generator."""

import re
from collections.abc import Iterator

from semgauge.relate_doc import generate_document
from semgauge.relate_doc.rows import Row


def edited_sentence(row: Row) -> tuple[str, str, str]:
    """What stands before the edit in its sentence, the edit, and the rest of the sentence."""
    start, end = (row["corruption"] or row["control"])["span"]
    head, tail = row["summary"][:start], row["summary"][end:]
    head = re.split(r"\. |(?m:^)[-*] ", head)[-1]
    return head, row["summary"][start:end], tail.split(".")[0] + "."


def twins(seed: int, documents: int) -> Iterator[tuple[Row, Row, Row]]:
    """Each false row of edition 2, between its document and its control."""
    for index in range(documents):
        document, rows = generate_document(seed, index, edition=2)
        by_id = {row["id"]: row for row in rows}
        yield from ((document, row, by_id[row["twin_id"]]) for row in rows if row["corruption"])


def evidence(document: Row, *rows: Row) -> str:
    spans = sorted({tuple(span) for row in rows for span in row["evidence"]})
    return "\n".join(document["source"][start:end] for start, end in spans)
