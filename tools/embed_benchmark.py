"""Remakes fixtures/benchmark/embeddings.npz from the sentences in benchmark.json.

The passages were written once, before any of them was scored. Do not edit them to move a score.
"""

import json
from pathlib import Path

import numpy as np

from semgauge.spec.storage import replacing
from semgauge.text import Model, embed

FOLDER = Path(__file__).parent.parent / "fixtures" / "benchmark"


def main() -> None:
    benchmark = json.loads((FOLDER / "benchmark.json").read_text(encoding="utf-8"))
    model = Model(benchmark["model"], benchmark["revision"])
    texts = {"baseline": benchmark["baseline"]}
    texts |= {passage["id"]: passage["segments"] for passage in benchmark["passages"]}
    arrays = {name: embed(sentences, model) for name, sentences in texts.items()}
    with replacing(FOLDER / "embeddings.npz") as partial:
        np.savez_compressed(partial, allow_pickle=False, **arrays)


if __name__ == "__main__":
    main()
