"""The lines of a table in text."""

import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from semgauge.spec.errors import InputError
from semgauge.spec.storage import source_name
from semgauge.text.reading.files import MAX_TEXT_BYTES, open_bytes, refuse_other_formats

T = TypeVar("T")

PREVIEW_ROWS, PREVIEW_CHARACTERS = 10_000, 2**22
_UNDECODED = re.compile(r"[\udc80-\udcff]")


class Line(NamedTuple):
    number: int
    text: str


class Cells(NamedTuple):
    line: int  # where the row starts
    texts: list[str]


class Preview(Generic[T]):
    """The `first` rows, to tell from them how a file was written, and then `all` of them.

    A fault among the first is put off until the rows before it have been given.
    """

    def __init__(self, rows: Iterator[T], characters: Callable[[T], int]) -> None:
        self.first: list[T] = []
        self.has_more = False
        self._rest, size = rows, 0
        self._fault: InputError | None = None
        try:
            for row in rows:
                self.first.append(row)
                size += characters(row)
                if len(self.first) >= PREVIEW_ROWS or size >= PREVIEW_CHARACTERS:
                    self.has_more = True
                    break
        except InputError as error:
            if not self.first:
                raise
            self._fault = error

    def all(self) -> Iterator[T]:
        yield from self.first
        if self._fault:
            raise self._fault
        yield from self._rest


def read_lines(path: str | Path) -> Iterator[str]:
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


def encoding_fault(text: str, place: str) -> InputError | None:
    if _UNDECODED.search(text) or "\0" in text:
        return InputError(f"{place}: not UTF-8; save the file as UTF-8")
    return None
