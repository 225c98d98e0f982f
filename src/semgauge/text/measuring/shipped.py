"""What the default model gives for the default frame's own texts.

With it a first profile embeds nothing but the user's text. `tools/freeze_default_frame.py` writes
the file.
"""

from functools import cache

import numpy as np

from semgauge.reference.vectors import Array
from semgauge.text.measuring.frame import DATA, Frame

FILE = DATA / "measured.npz"


@cache
def _arrays() -> dict[str, Array]:
    with np.load(FILE) as stored:
        return dict(stored)


def _is_default(frame: Frame, *parts: str) -> bool:
    return all(getattr(frame, part) == getattr(Frame.default(), part) for part in parts)


def baseline_rows(frame: Frame) -> Array | None:
    """(n, d), unless the frame has another model or another baseline."""
    return _arrays()["baseline"] if _is_default(frame, "model", "baseline") else None


def reference_sets(frame: Frame) -> dict[int | None, Array]:
    """(n, 3) for the excerpts of each length, and under None for the whole reference texts."""
    if frame != Frame.default():
        return {}
    lengths, profiles = _arrays()["lengths"], _arrays()["excerpts"]
    sets: dict[int | None, Array] = {int(n): profiles[lengths == n] for n in np.unique(lengths)}
    return sets | {None: _arrays()["reference"]}
