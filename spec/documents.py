"""Stored documents: each names its format, fits that schema, and matches its own hash."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from semgauge.spec import strict_json
from semgauge.spec.errors import InputError, Rejected
from semgauge.spec.hashing import sealed
from semgauge.spec.schema import schema_fault, schemas
from semgauge.spec.storage import MAX_BYTES, decode, open_binary, read_utf8, source_name


class Invalid(InputError):
    """The file is JSON, but is not a document of the standard."""


class Fault(NamedTuple):
    """One way in which a document breaks a requirement."""

    requirement: str
    path: str  # a JSON path; empty if the message gives the place, or if it is the whole document
    message: str

    def __str__(self) -> str:
        place = f"at {self.path}: " if self.path else ""
        return f"{place}{self.message} ({self.requirement})"


def _hash_matches(document: dict[str, Any]) -> bool:
    try:
        return bool(document["hash"] == sealed(document)["hash"])
    except Rejected:
        return False


def kind_of(document: Any) -> str | Fault:
    """The name of the document's format, such as "frame"; or why this release cannot tell."""
    name = document.get("format") if isinstance(document, dict) else None
    if not isinstance(name, str) or not name.startswith("semgauge."):
        return Fault("DOC-1", "", 'not a semgauge document: it has no "format": "semgauge.NAME"')
    kind = name.removeprefix("semgauge.")
    if "format" not in schemas().get(kind, {}).get("properties", {}):
        return Fault("DOC-1", "$.format", f"this release knows no format {name[:80]!r}")
    known = schemas()[kind]["properties"]["format_version"]
    newest = known.get("const", known.get("maximum"))
    version = document.get("format_version")
    if type(version) is int and newest is not None and version > newest:
        return Fault("DOC-1", "", f"format version {version} needs a newer release of semgauge")
    return kind


def form_fault(document: dict[str, Any], kind: str) -> Fault | None:
    """How a document breaks its schema, or else its own hash."""
    if fault := schema_fault(document, kind):
        return Fault("DOC-1", "", fault)
    if "hash" in document and not _hash_matches(document):
        return Fault("DOC-2", "$.hash", "the content has changed since the hash was made")
    return None


def validate_document(document: Any, where: str) -> str:
    """The name of the document's format; or else `Invalid`.

    Only its form is checked, which is all that loading asks. `semgauge.validation` checks meaning.
    """
    kind = kind_of(document)
    if isinstance(kind, Fault):
        raise Invalid(f"{where}: {kind}")
    if fault := form_fault(document, kind):
        raise Invalid(f"{where}: {fault}")
    return kind


def load_document(path: str | Path, kind: str) -> dict[str, Any]:
    where = source_name(path)
    document: dict[str, Any] = strict_json.loads(read_utf8(path), where)
    if (found := validate_document(document, where)) != kind:
        raise Invalid(f"{where}: this is a {found}, where a {kind} is needed")
    return document


def _is_whole(line: str) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


def read_values(path: str | Path) -> Iterator[tuple[Any, str]]:
    """One JSON value a line, streamed; or, if the first line is not a whole value, just one."""
    name = source_name(path)
    skipped, started = b"", False
    with open_binary(path) as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_BYTES + 1), b""), 1):
            where = f"{name}, line {number}"
            text = decode(line, where)
            if not text.strip():
                skipped += b"" if started else line
                continue
            if not started and not _is_whole(text):
                line, where = skipped + line + file.read(MAX_BYTES), name
                text = decode(line, where)
            if len(line) > MAX_BYTES:
                raise InputError(f"{where}: larger than the limit of {MAX_BYTES >> 20} MiB")
            started = True
            yield strict_json.loads(text, where), where
    if not started:
        raise InputError(f"{name}: the file is empty")
