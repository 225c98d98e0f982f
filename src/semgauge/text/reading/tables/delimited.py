"""CSV and TSV."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import dropwhile, filterfalse, islice, starmap
from pathlib import Path

from semgauge.spec.errors import InputError
from semgauge.spec.storage import source_name
from semgauge.text.reading.files import MAX_TEXT_BYTES
from semgauge.text.reading.tables.header import (
    DELIMITERS,
    TITLE_LINES,
    delimiter_of,
    refuse_a_title,
)
from semgauge.text.reading.tables.lines import Cells, Line, Preview, encoding_fault, read_lines
from semgauge.text.reading.tables.records import Records, Unreadable
from semgauge.text.reading.tables.tabs import tab_cells

_WHOLE_FLOAT = re.compile(r"-?\d+\.0")


def _is_filler(line: Line) -> bool:
    return not line.text.strip(DELIMITERS + ' "\n') or bool(re.fullmatch(r"sep=.\s*", line.text))


def _quoted_cells(lines: Iterator[Line], start: int, delimiter: str, where: str) -> Iterator[Cells]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT_BYTES))
    texts = (line.text for line in lines)
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = start
    try:
        for cells in reader:
            yield Cells(number, cells)
            number = start + reader.line_num
    except csv.Error as error:
        # After a stray quotation mark there is no telling where the next row starts.
        raise InputError(
            f"{where}, line {number}: not CSV: {error}; check its quotation marks"
        ) from None


def _cells(path: str | Path, usual: str) -> Iterator[Cells]:
    """The header, and then each row."""
    where = source_name(path)
    lines = dropwhile(_is_filler, starmap(Line, enumerate(read_lines(path), 1)))
    preview = Preview(lines, lambda line: len(line.text))
    if not preview.first:
        return iter(())
    refuse_a_title(list(islice(filterfalse(_is_filler, preview.first), TITLE_LINES)), usual, where)
    header = preview.first[0]
    delimiter = delimiter_of(header.text, usual)
    if delimiter == "\t" and not header.text.startswith('"'):
        return tab_cells(preview, where)
    return _quoted_cells(preview.all(), header.number, delimiter, where)


def _floated(preview: Preview[Cells], width: int) -> list[int]:
    """The columns of whole numbers that a missing value has made pandas write as 1.0, 2.0, ..."""
    columns = zip(*(row.texts for row in preview.first if len(row.texts) == width), strict=True)
    return [
        n
        for n, column in enumerate(columns)
        if (preview.has_more or "" in column)
        and all(map(_WHOLE_FLOAT.fullmatch, filter(None, column)))
    ]


def _named(names: list[str], cells: list[str], place: str) -> dict[str, object] | InputError:
    if len(cells) < len(names) and any(names[len(cells) :]):
        return InputError(f"{place}: {len(cells)} cells, but the header has {len(names)}")
    if any(map(str.strip, cells[len(names) :])):
        return InputError(
            f"{place}: {len(cells)} cells, but the header has {len(names)}; the header must be the"
            " first line, and text that holds the separator needs quotation marks"
        )
    named: dict[str, object] = {
        name: cell for name, cell in zip(names, cells, strict=False) if name
    }
    return encoding_fault("".join(cells), place) or named


def delimited_records(path: str | Path, usual: str) -> Records:
    """`usual` is the separator of a file whose header shows none."""
    where, rows = source_name(path), _cells(path, usual)
    if (header := next(rows, None)) is None:
        return
    if fault := encoding_fault("".join(header.texts), f"{where}, line {header.line}"):
        raise fault
    names = [cell.strip() for cell in header.texts]
    twice = {
        name: Unreadable(f"two columns are named {name[:40]!r}")
        for name, count in Counter(filter(None, names)).items()
        if count > 1
    }
    rows = (row for row in rows if any(map(str.strip, row.texts)) and row.texts != names)
    preview = Preview(rows, lambda row: sum(map(len, row.texts)))
    floated = _floated(preview, len(names))
    for line, cells in preview.all():
        for n in floated:
            if n < len(cells) and _WHOLE_FLOAT.fullmatch(cells[n]):
                cells[n] = cells[n].removesuffix(".0")
        place = f"{where}, line {line}"
        record = _named(names, cells, place)
        yield place, record if isinstance(record, InputError) else record | twice
