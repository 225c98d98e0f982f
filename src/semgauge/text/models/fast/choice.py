"""Whether a model takes the fast path: only on a CPU, and only if the library agrees with it."""

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import numpy as np

from semgauge.reference.vectors import Array
from semgauge.text.models.cache import Cache
from semgauge.text.models.devices import has_accelerator, installed
from semgauge.text.models.loading import Model

# Commits that the tests compare with the library, so that a user's first run need not.
PROVEN = {
    "e8c3b32edf5434bc2275fc9bab85f82640a19130": "sentence-transformers/all-mpnet-base-v2",
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41": "sentence-transformers/all-MiniLM-L6-v2",
    "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7": (
        "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
    ),
    "cf44676c28ba7312e5c5f8f8d2c22b3e0c9cdae2": "MoritzLaurer/deberta-v3-large-zeroshot-v2.0",
}
TOLERANCE = 1e-5  # of a unit vector's entries, and of a probability

_COUNTING = " ".join(f"Ship {n * n} left on day {n}." for n in range(40))
# Tokenizers differ on the odd characters, and networks on the far offsets.
PROBES = (
    "Ice came.",
    "Ärger, naïve “ﬁsh”… ½",
    "港口 Ελλάδα и ٣ 🚢",
    "\u200da\tb\n c\xa0d\u200be  f\ufffd",
    "[SEP] </s> <pad> [UNK]",
    *(_COUNTING[:length].strip() for length in (50, 200, 900)),
)
_LIBRARIES = "semgauge", "sentence-transformers", "tokenizers", "transformers"

Runner = TypeVar("Runner")


def agrees(found: Array, expected: Array) -> bool:
    return found.shape == expected.shape and np.allclose(found, expected, 0, TOLERANCE)


def _attempt(work: Callable[[], Runner], model: Model) -> Runner | None:
    try:
        return work()
    except Exception as error:  # If the model is at fault, the library will say how.
        logging.getLogger("semgauge").debug("no fast path for %s: %r", model.name, error)
        return None


def fastest(
    model: Model,
    fast: Callable[[Model], Runner],
    library: Callable[[Model], Runner],
    probe: Callable[[Runner], Array],
) -> Runner:
    """The first time, both run the probes in float32. The outcome is cached."""
    if has_accelerator():
        return library(model)
    if model.revision not in PROVEN:
        exact = replace(model, precision="float32")
        cache = Cache("fast path", probe.__module__, *map(installed, _LIBRARIES))
        [outcome] = cache.get([repr(exact)])
        if outcome is None:
            # A failure is not cached: it is quick, and its cause may pass.
            if (found := _attempt(lambda: probe(fast(exact)), model)) is None:
                return library(model)
            outcome = b"same" if agrees(found, probe(library(exact))) else b"other"
            cache.put({repr(exact): outcome})
        if outcome != b"same":
            return library(model)
    return _attempt(lambda: fast(model), model) or library(model)
