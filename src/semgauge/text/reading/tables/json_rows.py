"""Tables in JSON and JSON Lines."""

import re
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from semgauge.spec import strict_json
from semgauge.spec.errors import InputError
from semgauge.spec.storage import identity, source_name
from semgauge.text.reading.files import read_decoded
from semgauge.text.reading.tables.lines import encoding_fault, read_lines
from semgauge.text.reading.tables.records import Records

_STRING_OR_NON_NUMBER = re.compile(r'("[^"\\]*(?:\\.[^"\\]*)*"?)|NaN|-?Infinity')


def _value(text: str, where: str) -> Any:
    """Python writes NaN and Infinity, which JSON lacks. Such a cell is read as having no value."""
    if "NaN" in text or "Infinity" in text:
        text = _STRING_OR_NON_NUMBER.sub(lambda found: found[1] or "null", text)
    return strict_json.loads(text, where)


def jsonl_records(path: str | Path) -> Records:
    for number, line in enumerate(read_lines(path), 1):
        if line.strip():
            place = f"{source_name(path)}, line {number}"
            if number == 1 and line.strip() == "[":
                raise InputError(f"{place}: this is one JSON array; give it a name ending in .json")
            try:
                # Files joined with `cat` keep their byte-order marks.
                record = encoding_fault(line, place) or _value(line.lstrip("\ufeff"), place)
            except InputError as error:
                record = error
            yield place, record


def _holds_lines(path: str | Path) -> bool:
    """Spark and `datasets` write JSON Lines under names that end in .json."""
    if str(path) != "-" and identity(path):  # Anything but a plain file can be read only once.
        with suppress(InputError):
            first = list(islice(filter(str.strip, read_lines(path)), 2))
            return not first or (len(first) == 2 and isinstance(_value(first[0], ""), dict))
    return False


def json_records(path: str | Path) -> Records:
    if _holds_lines(path):
        yield from jsonl_records(path)
        return
    where = source_name(path)
    value = _value(read_decoded(path), where)
    for number, record in enumerate(value if isinstance(value, list) else [value], 1):
        yield f"{where}, item {number}", record
