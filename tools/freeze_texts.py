"""Remake fixtures/text/shipped: what two models give for the samples, and their ports' mistakes.

The rows come from sentence-transformers as it is installed, with none of our tuning and no cache.
"""

import json
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from sentence_transformers import SentenceTransformer

from semgauge.conformance.texts.answers import judged_profile, mistaken_rows
from semgauge.conformance.texts.ports import PORTS
from semgauge.fixtures.text.samples import EMBEDDED, PROFILED, embedded
from semgauge.fixtures.text.shipped import FOLDER
from semgauge.reference.text.like_length import distinct
from semgauge.reference.text.normal_form import normalise
from semgauge.reference.text.parts import fitted, pooled
from semgauge.reference.vectors import Array
from semgauge.text import Frame

MODELS = ("all-mpnet-base-v2", "all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41")


def plain_rows(network: Any, known: dict[str, Array], texts: Sequence[str]) -> Array:
    def tokens(text: str) -> int:
        return len(network.tokenizer(text, verbose=False)["input_ids"])

    divided = [list(fitted(normalise(text), tokens, network.max_seq_length)) for text in texts]
    new = distinct([part for parts in divided for part, _ in parts if part not in known])
    known |= zip(new, network.encode(new, normalize_embeddings=True).astype(float), strict=True)
    columns = (zip(*parts, strict=True) for parts in divided)
    return np.vstack([pooled(np.array([*map(known.get, p)]), np.array(n)) for p, n in columns])


def freeze(frame: Frame) -> None:
    network = SentenceTransformer(frame.model.name, revision=frame.model.revision, device="cpu")
    embed = partial(plain_rows, network, {})
    arrays: dict[str, Any] = {
        name: embed(distinct(embedded(name))).astype(np.float32) for name in EMBEDDED
    }
    for name in PORTS:  # These are matched only roughly.
        arrays[f"mistaken {name}"] = np.array(mistaken_rows(name, frame), np.float16)
    stored = {
        "model": frame.to_json()["model"],
        "frame": frame.hash,
        "profiles": {name: judged_profile(make(), frame, embed) for name, make in PROFILED.items()},
    }
    stem = frame.model.name.partition("/")[2]
    FOLDER.mkdir(exist_ok=True)
    np.savez_compressed(FOLDER / f"{stem}.npz", **arrays)
    text = json.dumps(stored, separators=(",", ":"))
    (FOLDER / f"{stem}.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    for model in MODELS:
        freeze(Frame.new(model=model))
