"""Writing a corpus as a stream, so that it is either whole or absent."""

import hashlib
import os
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path

from semgauge.relate_doc import layout
from semgauge.relate_doc.card import data_card
from semgauge.relate_doc.editions import edition_of
from semgauge.relate_doc.rows import Row, json_line
from semgauge.relate_doc.tables import line_writer
from semgauge.spec import strict_json
from semgauge.spec.errors import InputError
from semgauge.spec.staging import PREFIX, staging_folder
from semgauge.spec.storage import write_text

# The split of one document, and its rows as JSON Lines, table by table.
Lines = tuple[str, bytes, bytes]


def as_lines(document: Row, summaries: list[Row]) -> Lines:
    return document["split"], json_line(document), b"".join(map(json_line, summaries))


class _Part:
    """One table of one split. Until it is finished, its files have names that no loader takes."""

    def __init__(
        self,
        stack: ExitStack,
        staging: Path,
        table: str,
        split: str,
        formats: Sequence[str],
        edition: int,
    ) -> None:
        self.table, self.split = table, split
        self.rows, self.digest = 0, hashlib.sha256()
        self.paths = {each: staging / f"{table}-{split}-{each}.part" for each in formats}
        # Edition 1 has none of the members that the schemas leave optional.
        self.writers = [
            stack.enter_context(
                line_writer(path, format_, layout.TABLES[table], optional=edition > 1)
            )
            for format_, path in self.paths.items()
        ]

    def add(self, lines: bytes) -> None:
        self.rows += lines.count(b"\n")
        self.digest.update(lines)
        for write in self.writers:
            write(lines)

    def finish(self, directory: Path) -> Row:
        (directory / self.table).mkdir(exist_ok=True)
        for format_, path in self.paths.items():
            with path.open("rb+") as file:
                os.fsync(file.fileno())
            path.rename(layout.part_path(directory, self.table, self.split, format_))
        sha256 = self.digest.hexdigest()
        return {"table": self.table, "split": self.split, "rows": self.rows, "sha256": sha256}


def _stream(
    documents: Iterable[Lines], staging: Path, formats: Sequence[str], edition: int
) -> list[Row]:
    parts: dict[tuple[str, str], _Part] = {}
    with ExitStack() as stack:
        for split, *tables in documents:
            for table, lines in zip(layout.TABLES, tables, strict=True):
                if (table, split) not in parts:
                    parts[table, split] = _Part(stack, staging, table, split, formats, edition)
                parts[table, split].add(lines)
    keys = [(table, split) for table in layout.TABLES for split in layout.SPLITS]
    return [parts[key].finish(staging) for key in keys if key in parts]


def _require_empty(directory: Path) -> None:
    if directory.exists() and not directory.is_dir():
        raise InputError(f"{directory}: is a file; name a new or empty directory")
    directory.mkdir(parents=True, exist_ok=True)
    if any(not path.name.startswith(PREFIX) for path in directory.iterdir()):
        raise InputError(f"{directory}: is not empty; name a new or empty directory")


def write_corpus(
    directory: Path, documents: Iterable[Lines], origin: Row, formats: Sequence[str]
) -> Row:
    """Store `documents` and return the manifest. `origin` is its edition, seed, start and count."""
    if not formats or set(formats) - set(layout.FORMATS):
        raise InputError(f"formats must be among {', '.join(layout.FORMATS)}, not {formats!r}")
    formats = [each for each in layout.FORMATS if each in formats]
    edition = edition_of(origin["edition"])
    _require_empty(directory)
    with staging_folder(directory) as staging:
        try:
            parts = _stream(documents, staging, formats, origin["edition"])
        except OSError as error:
            raise InputError(f"{directory}: {error.strerror or error}") from None
        manifest = {
            "format": "semgauge.relate-corpus",
            "format_version": 1,
            **origin,
            "formats": formats,
            "parts": parts,
            "corpus_hash": layout.corpus_hash(parts),
        }
        write_text(staging / "README.md", data_card(manifest, edition))
        write_text(staging / layout.MANIFEST, strict_json.dumps(manifest, indent=2) + "\n")
        # Of two runs into one directory, the later stops here, or else at the first rename.
        _require_empty(directory)
        # The manifest goes last: it is what makes the directory a corpus.
        for entry in (*layout.TABLES, "README.md", layout.MANIFEST):
            (staging / entry).rename(directory / entry)
    return manifest
