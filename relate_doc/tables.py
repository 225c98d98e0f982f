"""Files of rows, as JSON Lines or Parquet."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from semgauge.relate_doc.rows import Row, json_line
from semgauge.spec.errors import InputError
from semgauge.spec.schema import schemas
from semgauge.spec.storage import replacing

if TYPE_CHECKING:
    import pyarrow

_ROW_GROUP_BYTES = 4 * 2**20


def arrow_schema(name: str, *, optional: bool = True) -> "pyarrow.Schema":
    """A row's JSON Schema as Parquet columns, in the same order, with its `optional` members."""
    import pyarrow as pa

    scalars = {"string": pa.string(), "integer": pa.int64(), "number": pa.float64()}

    def column(rule: Row, home: str) -> "pyarrow.DataType":
        if "$ref" in rule:
            file, _, key = rule["$ref"].partition("#/$defs/")
            home = file.removesuffix(".schema.json") or home
            return column(schemas()[home]["$defs"][key], home)
        type_ = rule["type"] if isinstance(rule["type"], str) else rule["type"][0]
        if type_ == "object":
            keys = [key for key in rule["properties"] if optional or key in rule["required"]]
            return pa.struct([(key, column(rule["properties"][key], home)) for key in keys])
        if type_ == "array":
            return pa.list_(column(rule["items"], home))
        return pa.bool_() if type_ == "boolean" else scalars[type_]

    return pa.schema(list(column(schemas()[name], name)))


@contextmanager
def line_writer(
    path: Path, format_: str, schema: str, *, optional: bool = True
) -> Iterator[Callable[[bytes], object]]:
    """Takes whole JSON lines. Parquet rows are parsed from them, so the formats cannot differ."""
    if format_ == "jsonl":
        with path.open("wb") as file:
            yield file.write
        return
    import pyarrow.json
    import pyarrow.parquet

    pending: list[bytes] = []
    size = 0

    def write(lines: bytes, limit: int = _ROW_GROUP_BYTES) -> None:
        nonlocal size
        pending.append(lines)
        size += len(lines)
        if size >= limit:
            table = pyarrow.json.read_json(
                pyarrow.BufferReader(b"".join(pending)),
                pyarrow.json.ReadOptions(use_threads=False, block_size=size),
                pyarrow.json.ParseOptions(writer.schema, unexpected_field_behavior="error"),
            )
            writer.write_table(table)
            pending.clear()
            size = 0

    with pyarrow.parquet.ParquetWriter(path, arrow_schema(schema, optional=optional)) as writer:
        yield write
        write(b"", limit=1)


@contextmanager
def row_file(path: str | Path, schema: str) -> Iterator[Callable[[Row], object]]:
    """Takes rows for a `.jsonl` or `.parquet` file, which appears only if the block ends well."""
    format_ = Path(path).suffix.lower().lstrip(".")
    if format_ not in ("jsonl", "parquet"):
        raise InputError(f"{path}: the name must end in .jsonl or .parquet")
    with replacing(path) as partial, line_writer(partial, format_, schema) as write:
        yield lambda row: write(json_line(row))
