"""Texts in, unit vectors out: cached, batched by length, and never cut off."""

from collections.abc import Callable, Sequence

import numpy as np

from semgauge.reference.text.normal_form import normalise
from semgauge.reference.text.parts import MAX_PART_CHARACTERS, Part, fitted, pooled
from semgauge.reference.vectors import Array, unit_rows
from semgauge.spec.errors import InputError
from semgauge.text.batching import groups
from semgauge.text.models.cache import Cache
from semgauge.text.models.embedders import Embedder
from semgauge.text.models.encoder import Encoder, load_encoder
from semgauge.text.models.loading import DEFAULT_MODEL, Model
from semgauge.text.models.tuning import token_batches
from semgauge.text.reading.files import check_text

Progress = Callable[[int, int], None]  # work done, and work in all

LONG_TEXT_RULE = "even_parts_token_weighted_mean"

_STORED = np.dtype("<f4")


def _parts(texts: Sequence[str], encoder: Encoder | Embedder) -> dict[str, list[Part]]:
    """Each text as the parts that the model will see."""
    counted: dict[str, int] = {}
    for group in groups((text for text in texts if len(text) <= MAX_PART_CHARACTERS), 64):
        counted |= zip(group, encoder.count(group), strict=True)

    def tokens(text: str) -> int:
        return counted.get(text) or encoder.count([text])[0]

    return {text: list(fitted(text, tokens, encoder.window)) for text in texts}


def _as_stored(vectors: Array, texts: Sequence[str], model: Model) -> dict[str, bytes]:
    usable = np.isfinite(vectors).all(axis=1) & vectors.any(axis=1)
    if not usable.all():
        text = texts[int(usable.argmin())]
        raise InputError(f"the model {model.name} gives no direction for {text[:60]!r}")
    rows = unit_rows(vectors.astype(float)).astype(_STORED)
    return {text: row.tobytes() for text, row in zip(texts, rows, strict=True)}


def vector_cache(model: Model) -> Cache:
    return Cache("embedding", repr(model), "float32", LONG_TEXT_RULE)


def _cached(cache: Cache, texts: Sequence[str]) -> dict[str, bytes]:
    return {text: row for text, row in zip(texts, cache.get(texts), strict=True) if row}


def _matrix(rows: Sequence[bytes]) -> Array:
    if len(set(map(len, rows))) > 1:
        raise InputError(
            "the model's vectors differ in length; if it has changed, give it a new name or version"
        )
    return np.frombuffer(bytearray().join(rows), _STORED).reshape(len(rows), -1)


def _compute(
    texts: Sequence[str], model: Model, cache: Cache, progress: Progress | None
) -> dict[str, bytes]:
    """Each batch is cached as soon as it is done, so that an interrupted job loses little."""
    if progress:
        progress(0, 0)  # Loading the model takes a while too.
    encoder = model if isinstance(model, Embedder) else load_encoder(model)
    parts = _parts(texts, encoder)
    tokens = {part: count for divided in parts.values() for part, count in divided}
    rows = _cached(cache, [part for part in tokens if part not in parts])
    waiting = [part for part in tokens if part not in rows]
    lengths = [tokens[part] for part in waiting]
    done, total = 0, sum(lengths)
    batches = [[waiting[n] for n in batch] for batch in token_batches(lengths, encoder.budget)]
    for vectors, batch in zip(encoder.encode_all(batches), batches, strict=True):
        fresh = _as_stored(vectors, batch, model)
        cache.put(fresh)
        rows |= fresh
        done += sum(tokens[part] for part in batch)
        if progress:
            progress(done, total)
    joined: dict[str, bytes] = {}
    for text in texts:
        if text not in rows:
            weights = np.array([count for _, count in parts[text]], dtype=float)
            vectors = _matrix([rows[part] for part, _ in parts[text]])
            joined |= _as_stored(pooled(vectors, weights), [text], model)
    cache.put(joined)
    return rows | joined


def embed(
    texts: Sequence[str], model: Model = DEFAULT_MODEL, *, progress: Progress | None = None
) -> Array:
    """(len(texts), d) float32 rows of unit length. The model is loaded only on a cache miss.

    A text longer than the model's window is divided, and the unit vectors of its parts are
    averaged, weighted by their tokens. One call with many texts is much faster than many calls.
    """
    if isinstance(texts, str):
        raise TypeError("embed takes a list of texts, not one text")
    if len(texts) == 0:
        return np.empty((0, 0), _STORED)
    keys = [normalise(check_text(text, f"text {n}")) for n, text in enumerate(texts, 1)]
    distinct = list(dict.fromkeys(keys))
    cache = vector_cache(model)
    rows = _cached(cache, distinct)
    if missing := [text for text in distinct if text not in rows]:
        rows |= _compute(missing, model, cache, progress)
    return _matrix([rows[key] for key in keys])
