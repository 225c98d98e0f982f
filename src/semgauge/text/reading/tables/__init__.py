"""The records of each table format, streamed.

A reader yields (place, record). An error in place of a record spoils that record alone; an error
that is raised ends the file.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from semgauge.text.reading.tables.arrow import parquet_records
from semgauge.text.reading.tables.delimited import delimited_records
from semgauge.text.reading.tables.json_rows import json_records, jsonl_records
from semgauge.text.reading.tables.records import Records

READERS: dict[str, Callable[[str | Path], Records]] = {
    "jsonl": jsonl_records,
    "ndjson": jsonl_records,
    "json": json_records,
    "csv": partial(delimited_records, usual=","),
    "tsv": partial(delimited_records, usual="\t"),
    "parquet": parquet_records,
}
