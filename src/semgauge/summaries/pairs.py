"""A source and its summary, with any claims and queries, from Python values or from files."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from semgauge.reference.text.normal_form import normalise
from semgauge.spec import strict_json
from semgauge.spec.errors import InputError
from semgauge.summaries.chunks import Chunks, joined, source_of
from semgauge.summaries.claims import Point, assertions, candidates
from semgauge.summaries.statements import Statement, run_together, sentences
from semgauge.summaries.verifying.assertions import passed_over, without_citations
from semgauge.text.document import Block, Document, as_written
from semgauge.text.english.tokens import has_stop
from semgauge.text.reading.files import check_text, suffix
from semgauge.text.reading.parsing import parse, read_text
from semgauge.text.reading.rows import OnError, Row, Source, read_rows
from semgauge.text.reading.tables import READERS

MAX_GIVEN_CHARACTERS = 2000
MAX_ID = 2**53  # JSON readers round larger whole numbers.

Given = Iterable[str | Mapping[str, Any] | Statement] | Mapping[str, str] | str | None


def _entries(value: Given, prefix: str, where: str) -> Iterable[Any]:
    if isinstance(value, str):  # A table's cell holds a JSON list, or plain text.
        if not value.lstrip().startswith(("[", "{")):
            return sentences(parse("\n\n".join(value.splitlines()), where=where), prefix, where)
        value = strict_json.loads(value, where)
    if isinstance(value, Mapping):
        return [{"id": name, "text": text} for name, text in value.items()]
    if not isinstance(value, Iterable):
        raise InputError(f"{where}: expected a list of texts, found {type(value).__name__}")
    return value


def _name(value: Any, where: str) -> str:
    return normalise(check_text(str(value), f"{where}, its id"))


def given(value: Given, prefix: str, where: str) -> tuple[Statement, ...]:
    """Claims or queries: texts, or objects with `text` and perhaps `id` and `salient`."""
    found = []
    for n, entry in enumerate(() if value is None else _entries(value, prefix, where), 1):
        place = f"{where}, item {n}"
        fields = vars(entry) if isinstance(entry, Statement) else entry
        row = Row(place, n, fields if isinstance(fields, Mapping) else {"text": fields})
        text = normalise(row.text())
        if len(text) > MAX_GIVEN_CHARACTERS:
            raise InputError(
                f"{place}: longer than the limit of {MAX_GIVEN_CHARACTERS:,} characters"
            )
        if row.truth("salient", blank=True):
            named = row.get("id") not in (None, "")
            found.append(Statement(_name(row.id, place) if named else f"{prefix}{n}", text))
    for name, count in Counter(s.id for s in found).most_common(1):
        if count > 1:
            raise InputError(f"{where}: the id {name[:80]!r} appears {count} times")
    return tuple(found)


def read_given(path: str | Path, prefix: str) -> tuple[Statement, ...]:
    """A table with a `text` column, a JSON list, or plain text that is read as sentences."""
    if suffix(path) == ".json":
        found = given(read_text(path, "text"), prefix, str(path))
    elif suffix(path).lstrip(".") in READERS:
        found = given([row.fields for row in read_rows(path, ["text"])], prefix, str(path))
    else:
        text = read_text(path).strip()
        # Each line is a claim, unless there are signs that the lines are wrapped prose.
        if not (has_stop(text) and re.search(r"\n[ \t]*[a-z]|[.!?] +\w", text)):
            text = text.replace("\n", "\n\n")
        found = given(sentences(parse(text, where=str(path)), prefix, str(path)), prefix, str(path))
    if not found:
        raise InputError(f"{path}: it has nothing to check")
    return found


def _unfenced(block: Block, where: str) -> Iterable[Block]:
    """Code is left out of a text, but nothing in a summary may go unchecked."""
    inner = parse(block.text, where=where).blocks if block.kind == "code" else [block]
    return (replace(each, kind="paragraph") if each.kind == "code" else each for each in inner)


def _read_summary(text: str, source: str, where: str) -> dict[str, Any]:
    """The fields of a pair that come from its summary."""
    blocks = (each for block in parse(text, where=where).blocks for each in _unfenced(block, where))
    summary = Document.of(blocks, as_written(text))
    read = [each for s in sentences(summary, "s", where) for each in run_together(s)]
    source = source.lower()
    why = [passed_over(s, source) for s in read]
    stated = tuple(s for s, reason in zip(read, why, strict=True) if not reason)
    unchecked = tuple(
        {"id": s.id, "text": part, "why": reason or "citation"}
        for s, reason in zip(read, why, strict=True)
        for part in ([s.text] if reason else without_citations(s.text)[1])
    )
    return {"summary": summary, "summary_sentences": stated, "passed_over": unchecked}


def row_id(value: str | int, where: str) -> str | int:
    return value if type(value) is int and abs(value) < MAX_ID else _name(value, where)


@dataclass(frozen=True)
class Pair:
    """A source and its summary. Make one with `Pair.new`, which checks it."""

    id: str | int
    source: Document
    summary: Document
    claims: tuple[Statement, ...]  # none: they come from the source
    queries: tuple[Statement, ...]
    method: str
    source_sentences: tuple[Statement, ...] = field(repr=False)
    summary_sentences: tuple[Statement, ...] = field(repr=False)  # those that assert something
    passed_over: tuple[dict[str, str], ...] = field(default=(), repr=False)

    @staticmethod
    def new(
        source: Chunks,
        summary: str,
        *,
        id: str | int = 1,
        claims: Given = None,
        queries: Given = None,
        method: str = "unknown",
        where: str = "the pair",
    ) -> "Pair":
        """An empty summary is no error: a summariser can give one, and it is not faithful.

        A source may be a list of chunks, each of which is parsed by itself.
        """
        at = f"{where}, source"
        document = parse(joined(source, at), where=at)
        read = tuple(sentences(document, "c", at))
        if not (read and document):
            raise InputError(f"{at}: no text: it holds no words outside code")
        if not isinstance(summary, str) or normalise(summary):
            check_text(summary, f"{where}, summary")
        return Pair(
            id=row_id(id, where),
            source=document,
            claims=given(claims, "c", f"{where}, claims"),
            queries=given(queries, "q", f"{where}, queries"),
            method=normalise(check_text(method, f"{where}, method")),
            source_sentences=read,
            **_read_summary(summary, document, f"{where}, summary"),
        )

    @cached_property
    def assertions(self) -> Sequence[Statement]:
        """The source's sentences that could be claims or extracts."""
        return assertions(self.source_sentences)

    @cached_property
    def points(self) -> Sequence[Point]:
        """The pieces of those from which the claims are chosen, if none are given."""
        return [] if self.claims else candidates(self.assertions)

    def with_summary(self, summary: str) -> "Pair":
        """The same pair with another summary."""
        return replace(self, **_read_summary(summary, self.source, "the summary"))


@dataclass(frozen=True)
class Columns:
    """The names of the columns that hold a table's sources and summaries."""

    source: str = "source"
    summary: str = "summary"
    method: str = "unknown"  # for rows that have no column `method`

    def pair(self, row: Row) -> Pair:
        summary = row.get(self.summary)
        return Pair.new(
            source_of(row, self.source),
            summary if isinstance(summary, str) else row.text(self.summary),
            id=row.id,
            claims=row.get("claims"),
            queries=row.get("queries"),
            method=row.get("method") or self.method,
            where=row.place,
        )


class PairReader(Iterator[Pair]):
    """Pairs that know where they come from, and how much bad input they have passed over."""

    def __init__(self, source: Source, columns: Columns, on_error: OnError | None) -> None:
        self.path = source if isinstance(source, str | Path) else None
        self.faults = 0
        self._columns, self._on_error = columns, on_error
        self._rows = read_rows(
            source, [columns.source], on_error=on_error and self._pass_over, read=source_of
        )

    def _pass_over(self, error: InputError) -> None:
        if self._on_error is None:
            raise error
        self.faults += 1
        self._on_error(error)

    def __next__(self) -> Pair:
        for row in self._rows:
            try:
                return self._columns.pair(row)
            except InputError as error:
                self._pass_over(error)
        raise StopIteration


def read_pairs(
    source: Source, columns: Columns | None = None, *, on_error: OnError | None = None
) -> Iterator[Pair]:
    """Streams the rows of a table, folder or dataset. Given `on_error`, a bad row goes there."""
    return PairReader(source, columns or Columns(), on_error)
