"""What a study is given: data and models, and a record of which it used."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import numpy as np

from semgauge.spec.hashing import canonical_hash
from semgauge.studies.kit.data import Dataset, MissingData, Row, download_rows, find, read_rows

T = TypeVar("T")

PAPER_MODEL = "sentence-transformers/all-mpnet-base-v2"


@dataclass
class Lab:
    data: Path | None = None
    download: bool = False  # fetch from the Hub what the folder lacks
    model: str = PAPER_MODEL
    limit: int | None = None  # the most documents that a study should use
    # Stored with the result, each by name: a hash of the data, a model's revision, a frame's hash.
    used: dict[str, dict[str, str]] = field(default_factory=dict, init=False)

    def record(self, kind: str, name: str, identity: str) -> None:
        """`kind` is "data", "models" or "frames"."""
        self.used.setdefault(kind, {})[name] = identity

    def missing(self, file: str, advice: str = "") -> MissingData:
        place = f"{self.data / file}: not found" if self.data else f"{file}: no data folder given"
        return MissingData(f"{place}; {advice or 'give a folder that has it with --data DIR'}")

    def rows(self, dataset: Dataset) -> list[Row]:
        if path := find(self.data, dataset.file):
            rows = read_rows(path, dataset.fields)
        elif dataset.hub and self.download:
            rows = download_rows(dataset.hub)
        else:
            advice = "add it, or let --download fetch it" if dataset.hub else ""
            raise self.missing(dataset.file, advice)
        self.record("data", dataset.file, canonical_hash(rows))
        return rows

    def sample(self, items: Sequence[T]) -> list[T]:
        """All the items, or `limit` of them at even steps."""
        if self.limit is None or self.limit >= len(items):
            return list(items)
        return [items[i] for i in np.linspace(0, len(items) - 1, self.limit).round().astype(int)]
