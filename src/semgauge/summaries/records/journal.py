"""The records of a run that has not ended, from which another can go on."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import BinaryIO

from semgauge.spec import strict_json
from semgauge.spec.errors import InputError
from semgauge.spec.hashing import sealed
from semgauge.spec.staging import lock
from semgauge.spec.storage import PARTIAL, decode, identity, naming
from semgauge.summaries.records.settings import Document


def journal_path(output: str | Path) -> Path:
    return Path(f"{Path(output).resolve()}{PARTIAL}")


def as_line(record: Document) -> bytes:
    return strict_json.dumps(record).encode() + b"\n"


def _intact(line: bytes) -> Document | None:
    try:
        record = strict_json.loads(decode(line, ""), "")
        whole = isinstance(record, dict) and "input_hash" in record and sealed(record) == record
    except InputError:
        return None
    return record if whole else None


@dataclass
class Journal:
    """Lines are only ever added, so a run with the wrong input or settings costs none of them."""

    file: BinaryIO
    places: dict[str, int] = field(default_factory=dict)  # of the records found, by input hash
    recalled: set[str] = field(default_factory=set)
    spent: bool = False  # All that is worth keeping of it is in the output.
    _line_is_open: bool = False

    def __post_init__(self) -> None:
        place = self.file.seek(0)
        for line in self.file:
            if record := _intact(line):
                self.places[record["input_hash"]] = place
            place += len(line)
            self._line_is_open = not line.endswith(b"\n")

    def recall(self, input_hash: str) -> Document:
        self.recalled.add(input_hash)
        self.file.seek(self.places[input_hash])
        record: Document = strict_json.loads(decode(self.file.readline(), ""), "")
        return record

    def add(self, record: Document) -> Document:
        self.file.seek(0, os.SEEK_END)
        self.file.write(b"\n" * self._line_is_open + as_line(record))
        self.file.flush()
        self._line_is_open = False
        return record


@contextmanager
def open_journal(output: str | Path) -> Iterator[Journal]:
    """The journal of `output`, for one run at a time. It is removed if it ends spent or empty."""
    path = journal_path(output)
    if path.is_symlink() or (path.exists() and not path.is_file()):
        raise InputError(f"{path}: not a plain file, so records cannot gather in it")
    path.parent.mkdir(parents=True, exist_ok=True)
    private = partial(os.open, mode=0o600)  # Records quote their sources.
    with naming(path), open(path, "a+b", opener=private) as file:
        # The run that held the lock may have removed the file meanwhile.
        if lock(file) is False or identity(file) != identity(path):
            raise InputError(f"{output}: another run is writing it")
        journal = Journal(file)
        try:
            yield journal
        finally:
            if journal.spent or not path.stat().st_size:
                if sys.platform == "win32":
                    file.close()  # An open file cannot be removed there.
                path.unlink()
