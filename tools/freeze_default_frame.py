"""Remake text/measuring/data/measured.npz: the default frame's baseline rows and reference sets."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from semgauge.reference.baseline import ledoit_wolf
from semgauge.reference.ops import measure
from semgauge.reference.vectors import Array, unit_rows
from semgauge.text import Frame, embed
from semgauge.text.measuring.excerpts import excerpts, ranked_lengths
from semgauge.text.measuring.shipped import FILE


def measured(frame: Frame) -> dict[str, Any]:
    """By the plain reference, and with nothing from the file that it replaces."""
    whole = [frame.segmenter.split(text) for text in frame.reference or ()]
    cut = [excerpt for n in ranked_lengths(frame) for excerpt in excerpts(frame, n)]
    every = sorted({segment for text in (*whole, *cut) for segment in text})
    row_of = dict(zip(every, unit_rows(embed(every, frame.model).astype(float)), strict=True))
    rows = embed(frame.baseline, frame.model)
    baseline = ledoit_wolf(unit_rows(rows.astype(float)))

    def profiles(texts: Sequence[Sequence[str]]) -> Array:
        matrices = (np.array([row_of[segment] for segment in text]) for text in texts)
        return np.array([measure(x, baseline, frame.tau).coordinates for x in matrices])

    return {
        "baseline": rows,
        "reference": profiles(whole),
        "excerpts": profiles(cut),
        "lengths": np.array([len(excerpt) for excerpt in cut]),
    }


if __name__ == "__main__":
    np.savez_compressed(FILE, allow_pickle=False, **measured(Frame.default()))
