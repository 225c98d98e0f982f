"""What a study is given: data and models, and a record of which it used."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from semgauge.spec.hashing import canonical_hash
from semgauge.studies.kit.data import Dataset, MissingData, Row, download_rows, file_rows, find
from semgauge.text.measuring.frame import Frame
from semgauge.text.models.embedding import Progress
from semgauge.text.models.loading import DEFAULT_MODEL, resolve_model

T = TypeVar("T")

PAPER_MODEL = DEFAULT_MODEL.name


def short_name(model: str) -> str:
    """Without its owner, or the path to its folder: results get published."""
    return Path(model).name


@dataclass
class Lab:
    """Where a study finds its data, and which model it uses.

    `data` is the data folder, and `download` fetches what it lacks from the Hugging Face Hub.
    `limit` is the most documents of each set to use.
    """

    data: Path | None = None
    download: bool = False
    model: str = PAPER_MODEL
    limit: int | None = None
    progress: Progress | None = None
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
            rows = file_rows(path, dataset.fields)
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

    def frame(self, label: str, *, model: str | None = None, **parts: Any) -> Frame:
        """`Frame.new` with the lab's model unless given another, recorded under `label`.

        The sources' scalars are against whole texts, so it ranks by length only if that is asked.
        """
        parts = {"like_length": False} | parts
        frame = Frame.new(model=resolve_model(model or self.model), **parts)
        name = short_name(frame.model.name)
        self.record(
            "models", name if frame.model.is_folder else frame.model.name, frame.model.revision
        )
        self.record("frames", f"{label}, {name}", frame.hash)
        return frame
