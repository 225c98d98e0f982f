"""An index plan from rows of texts, or of the user's own vectors."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Literal

import numpy as np

from semgauge.reference.inputs import matrix
from semgauge.reference.vectors import Array
from semgauge.spec.documents import validate_document
from semgauge.spec.errors import InputError, Rejected
from semgauge.spec.hashing import sealed
from semgauge.summaries.chunks import source_of
from semgauge.summaries.pairs import Columns, row_id
from semgauge.summaries.planning.index_answers import Answers
from semgauge.summaries.planning.plans import Index, plan_index
from semgauge.summaries.records.corpus import corpus_hash, replaced_hash, space_hash
from semgauge.summaries.records.settings import Document
from semgauge.summaries.records.verdicts import require_verdict
from semgauge.summaries.statements import text_hash
from semgauge.text.batching import groups
from semgauge.text.geometry import directions
from semgauge.text.measuring.frame import Frame, require_same_frame
from semgauge.text.models.embedding import Progress, embed
from semgauge.text.reading.rows import Row, Source, read_rows

_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")


def _question(row: Row) -> str:
    return "query" if row.has("query") else "text"


def _size(row: Row, column: str) -> float:
    value = row.get(column)
    if isinstance(value, str) and _THOUSANDS.fullmatch(value.strip()):
        raise InputError(
            f"{row.place}, column {column!r}: the point in {value!r} may mark thousands;"
            " write sizes without it"
        )
    return row.real(column)


@dataclass
class _Embedder:
    """Gives every row's vector from one place: the rows' own, or the frame's model."""

    frame: Frame
    progress: Progress | None
    own: bool | None = None
    width: int | None = None

    def _given(self, row: Row, column: str) -> Array:
        where = f"{row.place}, column {column!r}"
        if row.get(column) is None:
            raise InputError(f"{where}: no vector; give one in every row of both files, or in none")
        try:
            vector: Array = matrix([row.listed(column)])[0]
        except Rejected:
            raise InputError(f"{where}: expected a list of finite numbers") from None
        self.width = self.width or len(vector)
        if len(vector) != self.width:
            raise InputError(
                f"{where}: it has {len(vector)} numbers, and earlier ones {self.width}"
            )
        if not vector.any():
            raise InputError(f"{where}: it is all zeros, so it has no direction")
        return vector

    def __call__(self, rows: list[Row], text: str, vector: str) -> Array:
        if self.own is None:
            self.own = rows[0].get(vector) is not None
        if self.own:
            return np.array([self._given(row, vector) for row in rows])
        for row in rows:
            if row.get(vector) is not None:
                raise InputError(f"{row.place}: it has a vector, but the first pair has none")
        read = source_of if vector == "source_vector" else Row.text
        return embed([read(row, text) for row in rows], self.frame.model, progress=self.progress)


class _Stack:
    """Unit rows, gathered without ever being held twice."""

    def __init__(self) -> None:
        self._numbers, self._width = bytearray(), 0

    def add(self, vectors: Array) -> None:
        self._numbers += directions(vectors).tobytes()
        self._width = vectors.shape[1]

    def rows(self) -> Array:
        return np.frombuffer(self._numbers).reshape(-1, self._width)


@dataclass
class _Documents:
    places: dict[str, int] = field(default_factory=dict)  # by id, as a string
    ids: list[str | int] = field(default_factory=list)
    sizes: list[list[float]] = field(default_factory=list)
    hashes: list[tuple[str, str]] = field(default_factory=list)

    def add(self, row: Row, columns: Columns) -> None:
        name = row_id(row.id, row.place)
        if self.places.setdefault(str(name), len(self.ids)) < len(self.ids):
            raise InputError(f"{row.place}: the id {str(name)[:80]!r} is already in use")
        self.ids.append(name)
        if row.get(columns.source) is not None:
            source, summary = source_of(row, columns.source), row.text(columns.summary)
            self.hashes.append((text_hash(source), text_hash(summary)))
        if row.get("source_size") is not None:
            self.sizes.append([_size(row, "source_size"), _size(row, "summary_size")])
        elif row.get(columns.source) is not None:
            self.sizes.append([len(source.encode()), len(summary.encode())])
        if len(self.sizes) not in (0, len(self.ids)):
            raise InputError(f"{row.place}: give texts or sizes in every row, or in none")


def _passed(
    records: Iterable[Row], verdict: str, frame: Frame, corpus: str
) -> set[tuple[str, str]]:
    passed = set()
    for row in records:
        record = dict(row.fields)
        if validate_document(record, row.place) != "compression-record":
            raise InputError(f"{row.place}: not a compression record")
        require_same_frame(record["frame"], frame.hash, f"{row.place} and a plan")
        if record["corpus"] and record["full_corpus_hash"] != corpus:
            raise InputError(
                f"{row.place}: made with another corpus than the sources of these pairs"
            )
        if record[verdict]:
            passed.add((record["source_hash"], record["summary_hash"]))
    return passed


def index_plan(
    pairs: Source,
    queries: Source,
    max_recall_loss: float,
    frame: Frame | None = None,
    *,
    k: int = 10,
    columns: Columns | None = None,
    records: Source | None = None,
    require: str = "faithful",
    relevant: str | Literal[False] | None = None,
    progress: Progress | None = None,
) -> Document:
    """An index plan for rows of `id`, `source` and `summary`, and rows of `text` and `relevant`.

    Rows may hold `source_vector`, `summary_vector` and `vector` instead; no model is then loaded.
    Given `records`, only summaries for which their verdict `require` is true may be used.
    `relevant` names the queries' column of answers, if it has no usual name; False says that there
    is none, and that each query wants the best document of the full index.
    """
    require_verdict(require)
    # Both files are begun first, so that a fault at the start of either is met before the work.
    questions, answers = groups(read_rows(queries)), Answers(relevant)
    first = next(questions)
    if not first[0].has("vector"):
        first[0].required(_question(first[0]))
    answers.survey(first)
    stored: Iterable[Row] = ()
    if records is not None:
        record = next(stored := read_rows(records))
        stored = chain([record], stored)
        frame = frame or Frame.built_in(record.get("frame"))
    frame, columns = frame or Frame.default(), columns or Columns()
    documents, vectors = _Documents(), _Embedder(frame, progress)
    sources, summaries, asked, wanted = _Stack(), _Stack(), _Stack(), []
    for rows in groups(read_rows(pairs)):
        for row in rows:
            documents.add(row, columns)
        sources.add(vectors(rows, columns.source, "source_vector"))
        summaries.add(vectors(rows, columns.summary, "summary_vector"))
    for rows in chain([first], questions):
        answers.survey(rows)
        wanted += [answers.places(row, documents.places) for row in rows]
        asked.add(vectors(rows, _question(rows[0]), "vector"))
    hashes = documents.hashes if len(documents.hashes) == len(documents.ids) else []
    full = corpus_hash(source for source, _ in hashes)
    allowed = None
    if records is not None:
        if not hashes:
            where = records if isinstance(records, str | Path) else "the records"
            raise InputError(f"{where}: records are matched by text, and the pairs have none")
        passed = _passed(stored, require, frame, full)
        allowed = [pair in passed for pair in hashes]
    index = Index(sources.rows(), summaries.rows(), asked.rows(), wanted)
    plan = plan_index(index, max_recall_loss, documents.sizes or None, documents.ids, allowed, k)
    plan["answers"]["columns"] = sorted(answers.used)
    if not vectors.own:
        plan |= {"frame": frame.hash, "space_hash": space_hash(frame)}
    if hashes:
        swapped = (hashes[documents.places[str(name)]] for name in plan["replace"])
        plan |= {"full_corpus_hash": full, "compressed_corpus_hash": replaced_hash(full, swapped)}
    return sealed(plan | {"required": None if allowed is None else require})
