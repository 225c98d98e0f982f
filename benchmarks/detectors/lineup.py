"""The detectors, and the folder in which the stages meet."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from rated import SETS

Row = dict[str, Any]

EDITIONS = {"edition-2": 2, "edition-1": 1}
TESTS = (*EDITIONS, *SETS)
# Each name has a method of infer.py, and a model.
MODELS = {
    "cosine-minilm": ("cosine", "sentence-transformers/all-MiniLM-L6-v2"),
    "cosine-mpnet": ("cosine", "sentence-transformers/all-mpnet-base-v2"),
    "nli-xsmall": ("nli", "cross-encoder/nli-deberta-v3-xsmall"),
    "nli-base": ("nli", "cross-encoder/nli-deberta-v3-base"),
    "nli-base-anli": ("nli", "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"),
    "nli-large-anli": ("nli", "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"),
    "nli-large-zeroshot": ("nli", "MoritzLaurer/deberta-v3-large-zeroshot-v2.0"),
    "flan-t5-base": ("prompt", "google/flan-t5-base"),
}
# These may be run on edition 2 only once its generator is fixed.
HELD_BACK = ("nli-base-anli", "nli-large-anli", "nli-large-zeroshot", "flan-t5-base", "checksum")
UNTUNED = "nli-xsmall"


def for_tuning(name: str) -> str:
    """The name of a set's other split, on which a setting is chosen."""
    return f"{name}-tune"


def read(path: Path) -> list[Row]:
    with path.open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def write(path: Path, rows: Iterable[Row]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
