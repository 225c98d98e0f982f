"""Which documents answer each query of an index plan."""

from collections.abc import Mapping, Sequence
from typing import Literal

from semgauge.spec.errors import InputError
from semgauge.text.reading.rows import Row, as_id

_USUAL = ("relevant", "doc_ids", "doc_id", "document_id", "source_doc_id")
_NOT_ANSWERS = ("id", "text", "query", "vector")


class Answers:
    """Reads them from `column`, from a column with a usual name if None, or not at all if False.

    A plan made for the wrong answers breaks its bound, so a column that may hold them is never
    passed over unless the user says so.
    """

    def __init__(self, column: str | Literal[False] | None) -> None:
        self.used: set[str] = set()
        self._told = column
        self._names = _USUAL if column is None else (column,) if column else ()
        self._beside: set[str] = set()  # columns seen beside one of answers, and so not such
        self._seen = False

    def _column(self, row: Row) -> str | None:
        return next((name for name in self._names if row.has(name)), None)

    def survey(self, rows: Sequence[Row]) -> None:
        """Refuses rows whose answers may be in a column that would not be read."""
        for row in filter(self._column, rows):
            self._beside.update(row.fields)
            self._seen = True
        if self._told and not self._seen:
            rows[0].required(self._told)
        for row in rows if self._told is None else ():
            if unknown := [name for name in row.others(_NOT_ANSWERS) if name not in self._beside]:
                found = ", ".join(repr(str(name)[:40]) for name in unknown[:12])
                raise InputError(
                    f"{row.place}: no column 'relevant', but it has {found}. Name the one that"
                    " holds the answers with --relevant-column, or give --no-relevant if none does"
                )

    def places(self, row: Row, documents: Mapping[str, int]) -> list[int]:
        """`documents` has the place of each id."""
        column = self._column(row)
        if column is None or (value := row.listed(column)) in (None, "", []):
            return []
        self.used.add(column)
        names = [str(as_id(name)) for name in (value if isinstance(value, list) else [value])]
        for name in names:
            if name not in documents:
                raise InputError(f"{row.place}: no pair has the id {name[:80]!r}")
        return sorted({documents[name] for name in names})
