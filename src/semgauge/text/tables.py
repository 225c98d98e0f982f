"""The records of each table format, streamed.

A reader yields (place, record). An error in place of a record spoils that record alone; an error
that is raised ends the file.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

from semgauge.spec import strict_json
from semgauge.spec.errors import InputError
from semgauge.spec.storage import source_name
from semgauge.text.files import MAX_TEXT_BYTES, open_bytes, read_decoded, refuse_other_formats

Records = Iterator[tuple[str, object]]

_UNDECODED = re.compile(r"[\udc80-\udcff]")
_DELIMITERS = ",;\t|"


def _lines(path: str | Path) -> Iterator[str]:
    """Bytes that are not UTF-8 come through as surrogates, so that they spoil only their row."""
    where = source_name(path)
    with open_bytes(path) as file:
        text = io.TextIOWrapper(file, encoding="utf-8-sig", errors="surrogateescape")
        try:
            for number, line in enumerate(iter(lambda: text.readline(MAX_TEXT_BYTES + 1), ""), 1):
                if number == 1:
                    refuse_other_formats(line[:8].encode(errors="surrogateescape"), where)
                if len(line) > MAX_TEXT_BYTES:
                    raise InputError(
                        f"{where}, line {number}: longer than the limit of {MAX_TEXT_BYTES:,} bytes"
                    )
                yield line
        finally:
            if not text.closed:
                text.detach()  # Otherwise it would close standard input.


def _encoding_fault(text: str, place: str) -> InputError | None:
    if _UNDECODED.search(text) or "\0" in text:
        return InputError(f"{place}: not UTF-8; save the file as UTF-8")
    return None


def jsonl_records(path: str | Path) -> Records:
    for number, line in enumerate(_lines(path), 1):
        if line.strip():
            place = f"{source_name(path)}, line {number}"
            if number == 1 and line.strip() == "[":
                raise InputError(f"{place}: this is one JSON array; give it a name ending in .json")
            try:
                # Files joined with `cat` keep their byte-order marks.
                record = _encoding_fault(line, place) or strict_json.loads(
                    line.lstrip("\ufeff"), place
                )
            except InputError as error:
                record = error
            yield place, record


def json_records(path: str | Path) -> Records:
    where = source_name(path)
    value = strict_json.loads(read_decoded(path), where)
    for number, record in enumerate(value if isinstance(value, list) else [value], 1):
        yield f"{where}, item {number}", record


def _header(cells: list[str], place: str) -> list[str]:
    if fault := _encoding_fault("".join(cells), place):
        raise fault
    names = [cell.strip() for cell in cells]
    for name, count in Counter(filter(None, names)).items():
        if count > 1:
            raise InputError(f"{place}: two columns are named {name[:40]!r}")
    return names


def _named(names: list[str], cells: list[str], place: str) -> object:
    if len(cells) < len(names) and any(names[len(cells) :]):
        return InputError(f"{place}: {len(cells)} cells, but the header has {len(names)}")
    if any(map(str.strip, cells[len(names) :])):
        return InputError(
            f"{place}: {len(cells)} cells, but the header has {len(names)}; the header must be the"
            " first line, and text that holds the separator needs quotation marks"
        )
    record = {name: cell for name, cell in zip(names, cells, strict=False) if name}
    return _encoding_fault("".join(cells), place) or record


def csv_records(path: str | Path) -> Records:
    """The separator is whichever of comma, semicolon, tab and bar the header uses most."""
    where = source_name(path)
    lines = enumerate(_lines(path))
    for skipped, first in lines:  # noqa: B007
        if first.strip(_DELIMITERS + ' "\n') and not re.fullmatch(r"sep=.\s*", first):
            break
    else:
        return
    unquoted = re.sub(r'"[^"]*"', "", first)
    only = "\t" if ".tsv" in str(path).lower() else ","
    delimiter = max(only + _DELIMITERS, key=unquoted.count)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT_BYTES))
    rest = (line for _, line in lines)
    reader = csv.reader(
        chain([first], rest), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    names: list[str] = []
    while True:
        place = f"{where}, line {skipped + reader.line_num + 1}"
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            # After a stray quotation mark there is no telling where the next row starts.
            raise InputError(f"{place}: not CSV: {error}; check its quotation marks") from None
        if not names:
            names = _header(cells, place)
        elif any(map(str.strip, cells)) and cells != names:
            yield place, _named(names, cells, place)


def parquet_records(path: str | Path) -> Records:
    import pyarrow
    import pyarrow.parquet

    where = source_name(path)
    with open_bytes(path) as file:
        try:
            table = pyarrow.parquet.ParquetFile(file, buffer_size=2**20, pre_buffer=False)
            batches = table.iter_batches(batch_size=64, use_threads=False)
            for number, record in enumerate(chain.from_iterable(b.to_pylist() for b in batches), 1):
                yield f"{where}, row {number}", record
        except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise InputError(f"{where}: not readable as Parquet: {cause}") from None


def dataset_records(name: str) -> Records:
    """`hf:NAME[:CONFIG][:SPLIT]` from the hub, or a folder written by `save_to_disk`."""
    try:
        import datasets
    except ImportError:
        raise InputError(f"{name}: reading it needs the extra semgauge[datasets]") from None
    try:
        if name.startswith("hf:"):
            repository, *parts = name.removeprefix("hf:").split(":")
            split = parts.pop() if parts else "train"
            rows = datasets.load_dataset(repository, *parts[:1], split=split, streaming=True)
        else:
            rows = datasets.load_from_disk(name)
        if isinstance(rows, dict):
            raise ValueError(f"name the folder of one split: {', '.join(rows)}")
        for number, record in enumerate(rows, 1):
            yield f"{name}, row {number}", record
    except Exception as error:  # The library and its file systems share no base error.
        cause = str(error).strip().partition("\n")[0]
        raise InputError(f"{name}: not readable as a dataset: {cause}") from None


READERS: dict[str, Callable[[str | Path], Records]] = {
    "jsonl": jsonl_records,
    "ndjson": jsonl_records,
    "json": json_records,
    "csv": csv_records,
    "tsv": csv_records,
    "parquet": parquet_records,
}
