"""Stored corpora: reading, validating and joining them."""

import hashlib
import heapq
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from semgauge.relate_doc import layout
from semgauge.relate_doc.rows import Row, json_line
from semgauge.relate_doc.writing import as_lines, write_corpus
from semgauge.spec.documents import Fault, load_document
from semgauge.spec.errors import InputError
from semgauge.spec.schema import require_schema
from semgauge.text.reading.rows import read_rows

Entry = tuple[Row, list[Row]]


def manifest_faults(manifest: Row) -> Iterator[Fault]:
    """DOC-16. How a manifest disagrees with itself."""
    parts = manifest["parts"]
    if manifest["corpus_hash"] != layout.corpus_hash(parts):
        yield Fault("DOC-16", "$.corpus_hash", "it is not the hash of its parts")
    listed = [(part["table"], part["split"]) for part in parts]
    if sorted(listed) != sorted({(table, split) for _, split in listed for table in layout.TABLES}):
        yield Fault("DOC-16", "$.parts", "each split must list both of its tables, once")
    count = sum(part["rows"] for part in parts if part["table"] == "documents")
    if count != manifest["documents"]:
        message = f"its parts have {count} documents, not {manifest['documents']}"
        yield Fault("DOC-16", "$.documents", message)


def read_manifest(directory: str | Path) -> Row:
    """A corpus's seed, range, row counts and `corpus_hash`. Its rows are not read."""
    path = Path(directory) / layout.MANIFEST
    if not path.is_file():
        raise InputError(f"{directory}: not a finished corpus: it has no {layout.MANIFEST}")
    manifest = load_document(path, "relate-corpus")
    for fault in manifest_faults(manifest):
        raise InputError(f"{path}: {fault}")
    return manifest


def _part_rows(path: Path, part: Row) -> Iterator[Row]:
    """Rows are hashed as they would be written, so line ends and the format make no difference."""
    digest, count = hashlib.sha256(), 0
    for row in read_rows(path):
        fields = dict(row.fields)
        try:
            digest.update(json_line(fields))
        except (TypeError, ValueError):
            raise InputError(f"{row.place}: holds a value that JSON does not have") from None
        count += 1
        yield fields
    if count != part["rows"]:
        raise InputError(f"{path}: has {count} rows, but the manifest says {part['rows']}")
    if digest.hexdigest() != part["sha256"]:
        raise InputError(f"{path}: its rows do not have the hash in the manifest")


def _require_intact(path: Path, part: Row) -> None:
    """Checked before any row is used: a fault found at the end would come too late."""
    if path.suffix == ".jsonl" and path.is_file():
        digest = hashlib.sha256()
        with path.open("rb") as file:
            while block := file.read(2**20):
                digest.update(block)
        if digest.hexdigest() == part["sha256"]:
            return
    for _ in _part_rows(path, part):
        pass


def _path(directory: Path, part: Row, format_: str) -> Path:
    return layout.part_path(directory, part["table"], part["split"], format_)


def table_rows(directory: str | Path, table: str, split: str | None = None) -> list[Iterator[Row]]:
    """One table, split by split, after checking it against the manifest."""
    manifest = read_manifest(directory)
    parts = [p for p in manifest["parts"] if p["table"] == table and split in (None, p["split"])]
    if not parts:
        present = ", ".join(dict.fromkeys(part["split"] for part in manifest["parts"]))
        raise InputError(f"{directory}: has no split {split!r}, only {present}")
    parts.sort(key=lambda part: layout.SPLITS.index(part["split"]))
    paths = [_path(Path(directory), part, manifest["formats"][0]) for part in parts]
    for path, part in zip(paths, parts, strict=True):
        _require_intact(path, part)
    return [(dict(row.fields) for row in read_rows(path)) for path in paths]


def _entries(documents: Iterator[Row], summaries: Iterator[Row], where: str) -> Iterator[Entry]:
    summary = next(summaries, None)
    for document in documents:
        own = []
        while summary and summary.get("document_id") == document.get("id"):
            own.append(summary)
            summary = next(summaries, None)
        if not own or type(document.get("index")) is not int:
            raise InputError(f"{where}: document {document.get('id')} lacks its index or summaries")
        yield document, own
    if summary:
        raise InputError(f"{where}: summary {summary.get('id')} has no document")


def read_corpus(directory: str | Path, split: str | None = None) -> Iterator[Entry]:
    """Each document with its summaries, in order of index. A damaged corpus is refused at once."""
    tables = zip(*(table_rows(directory, table, split) for table in layout.TABLES), strict=True)
    splits = [_entries(documents, summaries, str(directory)) for documents, summaries in tables]
    return heapq.merge(*splits, key=lambda entry: entry[0]["index"])


def require_whole(directory: str | Path) -> None:
    """DOC-17. Every stored file has its hash, and every document is there with its summaries."""
    manifest = read_manifest(directory)
    for part in manifest["parts"]:
        for each in manifest["formats"][1:]:  # Reading the corpus checks the first.
            _require_intact(_path(Path(directory), part, each), part)
    for index, (document, _) in enumerate(read_corpus(directory), manifest["start"]):
        if (document.get("seed"), document["index"]) != (manifest["seed"], index):
            raise InputError(f"{directory}: document {index} of seed {manifest['seed']} is missing")


def validate_corpus(directory: str | Path) -> int:
    """Check every stored file's schemas, rows and hash. Returns the number of rows.

    `semgauge.validate_file` also checks what the rows mean.
    """
    manifest = read_manifest(directory)
    for part in manifest["parts"]:
        path = _path(Path(directory), part, manifest["formats"][0])
        for number, row in enumerate(_part_rows(path, part), 1):
            require_schema(row, layout.TABLES[part["table"]], f"{path}, row {number}")
    require_whole(directory)
    return sum(part["rows"] for part in manifest["parts"])


def join_corpora(
    shards: Sequence[str | Path], directory: str | Path, *, formats: Sequence[str] = layout.FORMATS
) -> Row:
    """Join consecutive shards, in any order, into the corpus that one run would have made."""
    if not shards:
        raise InputError("there are no shards to join")
    ordered = sorted(((each, read_manifest(each)) for each in shards), key=lambda s: s[1]["start"])
    for (name, earlier), (later_name, later) in pairwise(ordered):
        for key in ("seed", "edition"):
            if earlier[key] != later[key]:
                raise InputError(f"{later_name}: has {key} {later[key]}, {name} has {earlier[key]}")
        if later["start"] != (due := earlier["start"] + earlier["documents"]):
            raise InputError(
                f"{later_name}: starts at document {later['start']}, but {name} ends at {due - 1}"
            )
    origin = {key: ordered[0][1][key] for key in ("edition", "seed", "start")}
    origin["documents"] = sum(manifest["documents"] for _, manifest in ordered)
    lines = (as_lines(*entry) for shard, _ in ordered for entry in read_corpus(shard))
    return write_corpus(Path(directory), lines, origin, formats)
