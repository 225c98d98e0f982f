"""Stored documents: each names its format, fits that schema, and matches its own hash."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from semgauge.spec import strict_json
from semgauge.spec.errors import InputError, Rejected
from semgauge.spec.hashing import sealed
from semgauge.spec.schema import schema_fault, schemas
from semgauge.spec.storage import MAX_BYTES, decode, open_binary, read_utf8, source_name


class Invalid(InputError):
    """The file is JSON, but is not a document of the standard."""


def _hash_matches(document: dict[str, Any]) -> bool:
    try:
        return bool(document["hash"] == sealed(document)["hash"])
    except Rejected:
        return False


def validate_document(document: Any, where: str) -> str:
    """The name of the document's format, such as "frame"; or else `Invalid`."""
    name = document.get("format") if isinstance(document, dict) else None
    if not isinstance(name, str) or not name.startswith("semgauge."):
        raise Invalid(f'{where}: not a semgauge document: it has no "format": "semgauge.NAME"')
    kind = name.removeprefix("semgauge.")
    if "format" not in schemas().get(kind, {}).get("properties", {}):
        raise Invalid(f"{where}: at $.format: this release knows no format {name[:80]!r}")
    newest = schemas()[kind]["properties"]["format_version"].get("const")
    version = document.get("format_version")
    if type(version) is int and newest is not None and version > newest:
        raise Invalid(f"{where}: format version {version} needs a newer release of semgauge")
    if fault := schema_fault(document, kind):
        raise Invalid(f"{where}: {fault}")
    if "hash" in document and not _hash_matches(document):
        raise Invalid(f"{where}: at $.hash: the content has changed since the hash was made")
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


def _values(path: str | Path) -> Iterator[tuple[Any, str]]:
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


def validate_file(path: str | Path) -> dict[str, int]:
    """How many documents of each format a JSON or JSON Lines file holds. All must be valid."""
    found = Counter(validate_document(value, where) for value, where in _values(path))
    if not found:
        raise InputError(f"{source_name(path)}: the file is empty")
    return dict(found)
