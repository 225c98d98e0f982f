"""One file, one text."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from semgauge.reference.text.normal_form import composed, is_blank
from semgauge.spec.errors import InputError
from semgauge.spec.storage import decode, open_binary, source_name

MAX_CHARACTERS = 20_000_000
MAX_TEXT_BYTES = 4 * MAX_CHARACTERS

_WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers"}
# A PDF or RTF file can be valid UTF-8, and would then be measured as if its markup were prose.
_NOT_TEXT = {
    b"%PDF-": "a PDF file",
    b"PK\x03\x04": "a Word file, a workbook or another zip archive",
    b"\xd0\xcf\x11\xe0": "a Word file, a workbook or another Office file",
    b"{\\rtf": "a Rich Text (RTF) file",
    b"\xff\xfe": "UTF-16 or UTF-32",
    b"\xfe\xff": "UTF-16",
    b"\x1f\x8b": "gzip data without a name that ends in .gz",
}


def suffix(path: str | Path) -> str:
    """The ending that tells a file's format, under any `.gz`."""
    return Path(str(path).lower().removesuffix(".gz")).suffix


@contextmanager
def open_bytes(path: str | Path) -> Iterator[BinaryIO]:
    """The content of a file, of a `.gz` file, or of standard input for `-`."""
    with open_binary(path) as file:
        if not str(path).lower().endswith(".gz"):
            yield file
            return
        try:
            with gzip.open(file) as unpacked:
                yield cast(BinaryIO, unpacked)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(f"{path}: damaged gzip data: {error}") from None


def refuse_other_formats(start: bytes, where: str) -> None:
    for signature, kind in _NOT_TEXT.items():
        if start.startswith(signature):
            if "workbook" in kind and suffix(where) in _WORKBOOKS:
                raise InputError(f"{where}: this is a workbook; save its sheet as CSV UTF-8")
            raise InputError(f"{where}: this is {kind}; save it as UTF-8 plain text or CSV")


def _too_long(where: str) -> InputError:
    return InputError(f"{where}: longer than the limit of {MAX_CHARACTERS:,} characters")


def check_text(text: object, where: str) -> str:
    """`text` itself, if there is something in it that a model can read."""
    if not isinstance(text, str):
        kind = "null" if text is None else type(text).__name__
        raise InputError(f"{where}: expected text, found {kind}")
    if len(text) > MAX_CHARACTERS:
        raise _too_long(where)
    if is_blank(text):
        raise InputError(f"{where}: no text: it is empty or white space only")
    if "\0" in text:
        raise InputError(f"{where}: has NUL bytes, as binary or UTF-16 data does; use UTF-8 text")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"{where}: character {error.start + 1} is not valid Unicode") from None
    return text


def tidy(text: str) -> str:
    """The same text whatever saved it: composed accents and plain newlines."""
    return composed(text).replace("\r\n", "\n").replace("\r", "\n")


def read_decoded(path: str | Path) -> str:
    where = source_name(path)
    with open_bytes(path) as file:
        data = file.read(MAX_TEXT_BYTES + 1)
    refuse_other_formats(data, where)
    if len(data) > MAX_TEXT_BYTES:
        raise _too_long(where)
    return decode(data, where)
