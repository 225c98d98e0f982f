"""Records for many pairs: into a file that survives a kill, or by the batch for a scheduler."""

import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import filelock

from semgauge.spec import strict_json
from semgauge.spec.errors import InputError
from semgauge.spec.hashing import sealed
from semgauge.spec.storage import decode
from semgauge.summaries.pairs import Columns, Pair
from semgauge.summaries.record import checksum_many, input_hash
from semgauge.summaries.settings import Document, Settings
from semgauge.summaries.verdicts import VERDICTS
from semgauge.text.batching import require_columns
from semgauge.text.embedding import Progress
from semgauge.text.rows import Row

BATCH_COLUMNS = (*VERDICTS, "record", "error")


def _intact(line: bytes) -> Document | None:
    try:
        record = strict_json.loads(decode(line, ""), "")
        whole = line.endswith(b"\n") and isinstance(record, dict) and sealed(record) == record
    except InputError:
        return None
    return record if whole else None


def _resumed(
    file: BinaryIO, pairs: Iterator[Pair], settings: Settings, progress: Progress | None
) -> Iterator[Document]:
    """The file's records for as long as they are these pairs' own, and then new ones."""
    end = file.seek(0)
    for pair in pairs:
        record = _intact(file.readline())
        if record is None or record.get("input_hash") != input_hash(pair, settings):
            pairs = chain([pair], pairs)
            break
        end = file.tell()
        yield record
    file.truncate(file.seek(end))
    for record in checksum_many(pairs, settings, progress=progress):
        file.write(strict_json.dumps(record).encode() + b"\n")
        file.flush()
        yield record


def checksum_to_file(
    pairs: Iterable[Pair],
    path: str | Path,
    settings: Settings | None = None,
    *,
    progress: Progress | None = None,
) -> Iterator[Document]:
    """`checksum_many`, with each record also written as a line of `path`. Iterate it to the end.

    Lines gather in `PATH.partial`, which replaces `path` once all are done. A run that finds one
    keeps its lines for as long as they were made from the same pairs and settings.
    """
    target = Path(path).resolve()
    if target.exists() and not target.is_file():
        raise InputError(f"{path}: not a plain file, so a stopped run could not be resumed")
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(target.name + ".partial")
    lock = filelock.FileLock(target.with_name(f".{target.name}.lock"))
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise InputError(f"{path}: another run is writing it") from None
    try:
        with partial.open("a+b") as file:
            yield from _resumed(file, iter(pairs), settings or Settings.new(), progress)
            os.fsync(file.fileno())
        if partial.stat().st_size:
            partial.replace(target)
        else:  # An earlier output is worth more than an empty one.
            partial.unlink()
    except OSError as error:
        error.filename = error.filename or str(partial)
        raise
    finally:
        lock.release()


def checksum_batch(
    batch: Mapping[str, Any],
    settings: Settings | None = None,
    columns: Columns | None = None,
    prefix: str = "",
) -> dict[str, Any]:
    """A batch of columns with those of `BATCH_COLUMNS` added, each named with `prefix`.

    For `datasets.Dataset.map(checksum_batch, batched=True)` and Ray Data's `map_batches`. All five
    are strings, so that their types do not depend on the rows that a batch happens to hold: a
    verdict is "true", "false" or "null", `record` is JSON, and `error` is "" unless the row is bad.
    """
    columns = columns or Columns()
    require_columns(batch, (columns.source, columns.summary), BATCH_COLUMNS, prefix)
    values = [c.tolist() if hasattr(c, "tolist") else c for c in map(batch.__getitem__, batch)]
    read: list[Pair | InputError] = []
    for cells in zip(*values, strict=True):
        try:  # A row's place in its batch is no id, since it changes with the size of the batch.
            read.append(columns.pair(Row("the row", 0, dict(zip(batch, cells, strict=True)))))
        except InputError as error:
            read.append(error)
    records = checksum_many((pair for pair in read if isinstance(pair, Pair)), settings)
    added: dict[str, list[str]] = {name: [] for name in BATCH_COLUMNS}
    for pair in read:
        record = next(records) if isinstance(pair, Pair) else {}
        for name in VERDICTS:
            added[name].append(strict_json.dumps(record.get(name)))
        added["record"].append(strict_json.dumps(record) if record else "")
        added["error"].append("" if record else str(pair))
    return {**batch, **{prefix + name: column for name, column in added.items()}}
