"""Tables that come as Arrow data: Parquet files and datasets."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from semgauge.spec.errors import InputError
from semgauge.spec.storage import source_name
from semgauge.text.reading.files import open_bytes
from semgauge.text.reading.tables.records import Records, Unreadable, first_line

_BATCH = 64


def _values(column: Any) -> list[Any]:
    try:
        return list(column.to_pylist())
    except Exception as error:  # Python has no value for it, and each type says so in its own way.
        if len(column) == 1:
            return [Unreadable(f"not readable as {column.type}: {first_line(error)}")]
        return [_values(column.slice(n, 1))[0] for n in range(len(column))]


def _rows(batches: Iterable[Any]) -> Iterator[dict[str, Any]]:
    for batch in batches:
        names = batch.schema.names
        for cells in zip(*map(_values, batch.columns), strict=True):
            yield dict(zip(names, cells, strict=True))


def parquet_records(path: str | Path) -> Records:
    import pyarrow
    import pyarrow.parquet

    where = source_name(path)
    with open_bytes(path) as file:
        try:
            table = pyarrow.parquet.ParquetFile(file, buffer_size=2**20, pre_buffer=False)
            batches = table.iter_batches(batch_size=_BATCH, use_threads=False)
            for number, record in enumerate(_rows(batches), 1):
                yield f"{where}, row {number}", record
        except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
            raise InputError(f"{where}: not readable as Parquet: {first_line(error)}") from None


def undecoded(rows: Any) -> Iterator[Any]:
    """The rows of a dataset with its audio and images left as bytes, or of any other iterable."""
    datasets = sys.modules.get("datasets")
    is_dataset = datasets and isinstance(rows, datasets.Dataset | datasets.IterableDataset)
    # A transform of the user's own makes the rows, and another format would take it off.
    if is_dataset and getattr(rows, "format", {}).get("type") != "custom":
        return _rows(rows.with_format("arrow").iter(_BATCH))
    return (row for row in rows)


def _one_split(splits: Any) -> Any:
    if "train" not in splits and len(splits) != 1:
        raise ValueError(f"name one of its splits: {', '.join(splits)}")
    return splits["train"] if "train" in splits else next(iter(splits.values()))


def _from_hub(repository: str, *parts: str) -> Any:
    import datasets

    if len(parts) > 2:
        raise ValueError("expected hf:NAME[:CONFIG][:SPLIT]")
    try:
        split = parts[-1] if parts else None
        found = datasets.load_dataset(repository, *parts[:-1], split=split, streaming=True)
        return found if parts else _one_split(found)
    except ValueError as error:
        configs = datasets.get_dataset_config_names(repository)
        if len(parts) == 1 and parts[0] in configs:
            return _one_split(datasets.load_dataset(repository, parts[0], streaming=True))
        raise ValueError(f"{first_line(error)} (configs: {', '.join(configs[:20])})") from None


def dataset_records(name: str) -> Records:
    """`hf:NAME[:CONFIG][:SPLIT]` from the hub, or a folder written by `save_to_disk`."""
    try:
        import datasets
    except ImportError:
        raise InputError(f"{name}: reading it needs the extra semgauge[datasets]") from None
    try:
        if name.startswith("hf:"):
            rows = _from_hub(*name.removeprefix("hf:").split(":"))
        elif isinstance(rows := datasets.load_from_disk(name), dict):
            raise ValueError(f"name the folder of one split: {', '.join(rows)}")
        for number, record in enumerate(undecoded(rows), 1):
            yield f"{name}, row {number}", record
    except Exception as error:  # The library and its file systems share no base error.
        raise InputError(f"{name}: not readable as a dataset: {first_line(error)}") from None
