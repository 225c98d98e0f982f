"""Rows of a corpus, from whatever holds them, in flat memory."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any

from semgauge.spec import strict_json
from semgauge.spec.errors import InputError
from semgauge.spec.storage import files_in, source_name
from semgauge.text.reading.files import check_text, suffix
from semgauge.text.reading.parsing import read_text
from semgauge.text.reading.tables import READERS
from semgauge.text.reading.tables.arrow import dataset_records, undecoded
from semgauge.text.reading.tables.records import Records, Unreadable

Source = str | Path | Iterable[Mapping[str, Any]]
OnError = Callable[[InputError], None]

KINDS = ("text", "markdown", "html", *READERS)
# What Spark, its kin and Windows leave in a folder.
_BOOKKEEPING = re.compile(
    r"_SUCCESS|_(?:common_)?metadata|_(?:started|committed)_\w+|Thumbs\.db|desktop\.ini"
)
# Not 1,234, which may as well be a thousand and more.
_DECIMAL_COMMA = re.compile(r"[-+]?(?![1-9]\d{0,2},\d{3}\Z)\d+,\d+(?:[eE][-+]?\d+)?")
_TRUTH = dict.fromkeys(("true", "yes", "1", "1.0"), True)
_TRUTH |= dict.fromkeys(("false", "no", "0", "0.0"), False)


def _folded(name: str) -> list[str]:
    return name.casefold().replace("_", " ").split()


def as_id(value: object) -> str | int:
    """One null makes floats of a column of whole numbers, which are the same ids as before."""
    if isinstance(value, float) and value.is_integer() and abs(value) <= 2**53:
        return int(value)
    return value if type(value) is int else str(value)


@dataclass(frozen=True)
class Row:
    """One record of a corpus: its `fields`, its `id`, and its `place` for messages."""

    place: str  # for messages: "corpus.csv, line 3"
    number: int  # from 1, within its file
    fields: Mapping[str, Any]

    def _key(self, column: str) -> str | None:
        if column in self.fields:
            return column
        wanted = _folded(column)
        alike = [key for key in self.fields if _folded(str(key)) == wanted]
        return alike[0] if len(alike) == 1 else None

    def has(self, column: str) -> bool:
        return self._key(column) is not None

    def get(self, column: str) -> Any:
        """A column's value, or None. `Doc ID` serves for `doc_id` when there is no doubt."""
        key = self._key(column)
        value = None if key is None else self.fields[key]
        if isinstance(value, Unreadable):
            raise InputError(f"{self.place}, column {column!r}: {value.cause}")
        return None if isinstance(value, float) and math.isnan(value) else value  # pandas' null

    def required(self, column: str) -> Any:
        """The value of a column that must be there."""
        if not self.has(column):
            found = ", ".join(repr(str(key)[:40]) for key in list(self.fields)[:12]) or "none"
            raise InputError(f"{self.place}: no column {column!r}; its columns are {found}")
        return self.get(column)

    def listed(self, column: str) -> Any:
        """A column that may hold a list, which a table's cell has as JSON."""
        value = self.get(column)
        if isinstance(value, str) and value.lstrip().startswith("["):
            return strict_json.loads(value, f"{self.place}, column {column!r}")
        return value.tolist() if hasattr(value, "tolist") else value

    def others(self, columns: Iterable[str]) -> list[str]:
        """Its columns that are none of these."""
        known = set(map(self._key, columns))
        return [name for name in self.fields if name not in known]

    def text(self, column: str = "text") -> str:
        """A column that must hold text; anything else is an `InputError` that names the row."""
        return check_text(self.required(column), f"{self.place}, column {column!r}")

    def real(self, column: str) -> float:
        """A column that must hold a finite number. A decimal comma is read where it is certain."""
        value = self.required(column)
        word = str(value).strip()
        with suppress(ValueError):
            number = float(word.replace(",", ".") if _DECIMAL_COMMA.fullmatch(word) else word)
            if math.isfinite(number):
                return number
        raise InputError(
            f"{self.place}, column {column!r}: expected a number such as 1234.5,"
            f" found {value!r:.60}"
        )

    def truth(self, column: str, blank: bool | None = None) -> bool:
        """A column that must hold true or false, as a program or a spreadsheet would write them.

        `blank`, if given, stands for a value that is missing.
        """
        value = self.get(column)
        word = str(value).strip().lower()
        truth = blank if word in ("", "none") else _TRUTH.get(word)
        if truth is None:
            raise InputError(
                f"{self.place}, column {column!r}: expected true or false, found {value!r:.60}"
            )
        return truth

    @property
    def id(self) -> str | int:
        value = self.get("id")
        return self.number if value is None or value == "" else as_id(value)


def _is_dataset(path: str | Path) -> bool:
    saved = (Path(path) / name for name in ("state.json", "dataset_info.json"))
    return (
        str(path).startswith("hf:")
        or all(map(Path.is_file, saved))
        or (Path(path) / "dataset_dict.json").is_file()
    )


def _records(path: str | Path, kind: str | None, piped: str) -> Records:
    """One file's records. The fault that ends a file comes as its last record."""
    where = source_name(path)
    kind = kind or (piped if str(path) == "-" else suffix(path).lstrip("."))
    try:
        if _is_dataset(path):
            yield from dataset_records(str(path))
        elif kind in READERS:
            yield from READERS[kind](path)
        else:
            yield where, {"id": str(path), "text": read_text(path, kind)}
    except InputError as error:
        yield where, error
    except OSError as error:
        yield where, InputError(f"{where}: {error.strerror or error}")


def _tables(source: Source, kind: str | None, piped: str) -> Iterator[tuple[str, Records]]:
    if not isinstance(source, str | Path):
        yield "the data", ((f"row {n}", record) for n, record in enumerate(undecoded(source), 1))
    elif str(source) != "-" and Path(source).is_dir() and not _is_dataset(source):
        nothing = True
        for path in files_in(Path(source), _is_dataset):
            if _BOOKKEEPING.fullmatch(path.name):
                continue
            records = _records(path, kind, piped)
            first = list(islice(records, 1))
            # A job that ended well leaves a part for each task, even for one that had no rows.
            if first or not (path.parent / "_SUCCESS").exists():
                nothing = False
                yield str(path), chain(first, records)
        if nothing:
            yield str(source), iter(())
    else:
        yield source_name(source), _records(source, kind, piped)


def _row(place: str, number: int, record: object) -> Row:
    if isinstance(record, InputError):
        raise record
    if not isinstance(record, Mapping):
        kind = "null" if record is None else type(record).__name__
        raise InputError(f"{place}: expected an object with named fields, found {kind}")
    return Row(place, number, record)


def _lacks_a_column(record: object, columns: Sequence[str]) -> bool:
    return isinstance(record, Mapping) and not all(map(Row("", 0, record).has, columns))


def _checked(
    records: Records, columns: Sequence[str], read: Callable[[Row, str], str], go_on: bool
) -> Iterator[Row | InputError]:
    """A wrong column name spoils every row, and is reported once for each run of such rows."""
    numbered = enumerate(records, 1)
    for lacking, run in groupby(numbered, lambda item: _lacks_a_column(item[1][1], columns)):
        for number, (place, record) in run:
            try:
                row = _row(place, number, record)
                for column in columns:
                    read(row, column)
                yield row
            except InputError as error:
                more = sum(1 for _ in run) if lacking and go_on else 0  # noqa: B031
                yield InputError(f"{error} (likewise the next {more:,})") if more else error


def read_rows(
    source: Source,
    columns: Sequence[str] = (),
    *,
    kind: str | None = None,
    piped: str = "jsonl",
    on_error: OnError | None = None,
    read: Callable[[Row, str], str] = Row.text,
) -> Iterator[Row]:
    """The rows of a table, a folder, a dataset or any iterable of mappings.

    A file's ending tells its format unless `kind` does, and standard input has the ending `piped`.
    A file that is no table is one row, with `id` and `text`. Each of `columns` must hold text, as
    `read` finds it. A bad row raises `InputError`; given `on_error`, it goes there and the reading
    goes on.
    """
    if kind is not None and kind not in KINDS:
        raise InputError(f"unknown format {kind!r}; choose from {', '.join(KINDS)}")
    for name, records in _tables(source, kind, piped):
        items = _checked(records, columns, read, on_error is not None)
        for item in chain([next(items, InputError(f"{name}: no rows"))], items):
            if isinstance(item, Row):
                yield item
            elif on_error:
                on_error(item)
            else:
                raise item
