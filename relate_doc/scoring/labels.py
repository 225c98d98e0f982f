"""The right answers: those of a corpus, of `corrupt`, or of summaries that people have rated."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from semgauge.relate_doc.corpus import table_rows
from semgauge.relate_doc.rows import Row
from semgauge.relate_doc.scoring.spans import Spans, covered, read_spans
from semgauge.spec.errors import InputError
from semgauge.spec.schema import require_schema
from semgauge.text.reading import rows as reading

TARGETS = ("corrupted", "unfaithful")
DIFFICULTIES = ("easy", "medium", "hard")
# The variant of a rated summary that is not faithful. It has no difficulty.
UNFAITHFUL = "unfaithful"


@dataclass(frozen=True, slots=True)
class Label:
    id: str
    blind_id: str
    document: str
    variant: str
    difficulty: str | None
    claim_id: str | None
    length: int
    wrong: Spans  # where the summary says something false
    # None for a row that the target says nothing about.
    should_flag: bool | None

    @property
    def slices(self) -> list[str]:
        """Where it counts. A control that is the twin of a corruption counts with that one."""
        return [*filter(None, (self.variant.removesuffix("_control"), self.difficulty, "all"))]


def _digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="surrogatepass")).hexdigest()[:20]


def blind_id(row: Row, seen: Counter[str]) -> str:
    """An id made from the document and the summary's words, so that no label can show in it.

    `seen` tells apart the rows of one document that have the same words.
    """
    words = _digest(row["document_id"], row["summary"])
    seen[words] += 1
    # With a letter first, no spreadsheet takes it for a number.
    return "p" + _digest(words, str(seen[words]))


def is_corpus(data: reading.Source) -> bool:
    return isinstance(data, str | Path) and Path(data).is_dir()


def _rated(row: reading.Row) -> Row:
    faithful, source, summary = row.truth("faithful"), row.text("source"), row.text("summary")
    return {
        "id": str(row.id).strip(),
        "document_id": _digest(source),
        "kind": "control" if faithful else "corruption",
        "variant": "faithful" if faithful else UNFAITHFUL,
        "source": source,
        "summary": summary,
        "faithful": faithful,
        "corruption": None,
        "spans": read_spans(row, len(summary)),
    }


def labelled_rows(data: reading.Source, split: str | None) -> Iterator[Row]:
    if is_corpus(data):
        yield from chain.from_iterable(table_rows(str(data), "summaries", split))
        return
    if split is not None:
        raise InputError("only a corpus directory has splits")
    for row in reading.read_rows(data):
        format_ = str(row.get("format"))
        if format_ in ("semgauge.relate-summary", "semgauge.relate-edit"):
            require_schema(row.fields, format_.removeprefix("semgauge."), row.place)
            yield dict(row.fields)
        elif row.has("faithful") and not format_.startswith("semgauge."):
            yield _rated(row)
        else:
            raise InputError(
                f"{row.place}: has no labels; name a corpus, the output of corrupt,"
                " or rows of source, summary and faithful"
            )


def read_labels(data: reading.Source, split: str | None, target: str) -> list[Label]:
    if target not in TARGETS:
        raise InputError(f"unknown target {target!r}; choose from {', '.join(TARGETS)}")
    labels: dict[str, Label] = {}
    seen: Counter[str] = Counter()
    for row in labelled_rows(data, split):
        if row["id"] in labels:
            raise InputError(f"the labelled rows have the id {row['id']!r} twice")
        # A compression is true but leaves things out, so only one target can judge it.
        corrupted = None if row["kind"] == "compression" else row["kind"] == "corruption"
        should_flag = corrupted if target == "corrupted" else not row["faithful"]
        record, length = row["corruption"] or {}, len(row["summary"])
        spans = [record["span"]] if record else row.get("spans") or []
        labels[row["id"]] = Label(
            id=row["id"],
            blind_id=blind_id(row, seen),
            document=row["document_id"],
            variant=row["variant"],
            # Of the rows that should pass, only a twin belongs to a difficulty.
            difficulty=(record if should_flag else row).get("difficulty"),
            claim_id=record.get("claim_id"),
            length=length,
            wrong=() if row["faithful"] else covered(spans, length),
            should_flag=should_flag,
        )
    return list(labels.values())
