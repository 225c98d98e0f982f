"""Records for many pairs: into a file that survives a kill, or by the batch for a scheduler."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, groupby
from pathlib import Path
from typing import Any

from semgauge.spec import strict_json
from semgauge.spec.errors import InputError
from semgauge.spec.overwriting import refuse_to_overwrite
from semgauge.spec.storage import replacing
from semgauge.summaries.pairs import Columns, Pair, PairReader
from semgauge.summaries.records.journal import Journal, as_line, journal_path, open_journal
from semgauge.summaries.records.record import checksum_many, input_hash
from semgauge.summaries.records.settings import Document, Settings
from semgauge.summaries.records.verdicts import VERDICTS
from semgauge.text.batching import require_columns
from semgauge.text.models.embedding import Progress
from semgauge.text.reading.rows import Row

BATCH_COLUMNS = (*VERDICTS, "record", "error")


def _resumed(
    journal: Journal, pairs: Iterable[Pair], settings: Settings, progress: Progress | None
) -> Iterator[Document]:
    """Each pair's record from the journal or, failing that, made now and added to it."""

    def is_done(pair: Pair) -> bool:
        return bool(journal.places) and input_hash(pair, settings) in journal.places

    for done, run in groupby(pairs, is_done):
        if done:
            yield from (journal.recall(input_hash(pair, settings)) for pair in run)
        else:
            yield from map(journal.add, checksum_many(run, settings, progress=progress))


def checksum_to_file(
    pairs: Iterable[Pair],
    path: str | Path,
    settings: Settings | None = None,
    *,
    progress: Progress | None = None,
) -> Iterator[Document]:
    """`checksum_many`, with each record also written as a line of `path`. Iterate it to the end.

    Records gather in `PATH.partial`, and `path` is replaced once all are done. A later run takes
    from there those of the same pairs and settings. If `pairs` comes from `read_pairs` and passed
    over bad input, an earlier file that would lose by it is kept, and `InputError` is raised.
    """
    if Path(path).exists() and not Path(path).is_file():
        raise InputError(f"{path}: not a plain file, so a stopped run could not be resumed")
    reader = pairs if isinstance(pairs, PairReader) else None
    refuse_to_overwrite([reader.path] if reader else [], path, journal_path(path))

    def whole() -> bool:
        return not (reader and reader.faults)

    with open_journal(path) as journal:
        records = _resumed(journal, pairs, settings or Settings.new(), progress)
        if first := next(records, None):  # An earlier output is worth more than an empty one.
            with replacing(path, whole) as new, new.open("wb") as file:
                for record in chain([first], records):
                    file.write(as_line(record))
                    yield record
            journal.spent = whole() or journal.recalled == journal.places.keys()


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
