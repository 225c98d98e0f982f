"""How a corpus lies in its directory, and what its hash covers."""

from pathlib import Path
from typing import TYPE_CHECKING

from semgauge.relate_doc.rows import Row
from semgauge.spec.hashing import canonical_hash

if TYPE_CHECKING:
    import pyarrow

MANIFEST = "manifest.json"
TABLES = {"documents": "relate-document", "summaries": "relate-summary"}
SPLITS = ("train", "validation", "test")
FORMATS = ("jsonl", "parquet")


def part_path(directory: Path, table: str, split: str, format_: str) -> Path:
    return directory / table / f"{split}.{format_}"


def corpus_hash(parts: list[Row]) -> str:
    """Covers the rows as JSON Lines, so it is the same whichever formats are stored."""
    return canonical_hash({f"{part['table']}/{part['split']}": part["sha256"] for part in parts})


def arrow_schema(table: str) -> "pyarrow.Schema":
    """The table's JSON Schema as Parquet columns, in the same order."""
    import pyarrow as pa

    from semgauge.spec.schema import schemas

    schema = schemas()[TABLES[table]]
    scalars = {"string": pa.string(), "integer": pa.int64(), "number": pa.float64()}

    def column(rule: Row) -> "pyarrow.DataType":
        if "$ref" in rule:
            return column(schema["$defs"][rule["$ref"].rpartition("/")[2]])
        type_ = rule["type"] if isinstance(rule["type"], str) else rule["type"][0]
        if type_ == "object":
            return pa.struct([(name, column(each)) for name, each in rule["properties"].items()])
        return (
            pa.list_(column(rule["items"])) if type_ == "array" else scalars.get(type_, pa.bool_())
        )

    return pa.schema(list(column(schema)))
