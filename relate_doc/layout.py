"""How a corpus lies in its directory, and what its hash covers."""

from pathlib import Path

from semgauge.relate_doc.rows import Row
from semgauge.spec.hashing import canonical_hash

MANIFEST = "manifest.json"
TABLES = {"documents": "relate-document", "summaries": "relate-summary"}
SPLITS = ("train", "validation", "test")
FORMATS = ("jsonl", "parquet")


def part_path(directory: Path, table: str, split: str, format_: str) -> Path:
    return directory / table / f"{split}.{format_}"


def corpus_hash(parts: list[Row]) -> str:
    """Covers the rows as JSON Lines, so it is the same whichever formats are stored."""
    return canonical_hash({f"{part['table']}/{part['split']}": part["sha256"] for part in parts})
