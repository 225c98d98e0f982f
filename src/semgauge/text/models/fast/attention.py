"""Attention within texts of one length, and the ways in which it sees how far apart tokens are.

Queries, keys and values are (texts, heads, tokens, width), and scores (texts, heads, query, key).
"""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from semgauge.reference.vectors import Array, Indices

_BLOCK = 64  # tokens. A block of them meets only the offsets that it needs.


def in_heads(rows: Array, texts: int, heads: int) -> Array:
    return rows.reshape(texts, len(rows) // texts, heads, -1).transpose(0, 2, 1, 3)


def _by_offset(values: Array, n: int) -> Array:
    """(..., m, m + n - 1) -> a view (..., m, n) in which [i, j] is values[i, j - i + m - 1]."""
    m, width = values.shape[-2:]
    flat = values.reshape(*values.shape[:-2], -1)[..., m - 1 :]
    return sliding_window_view(flat, n, axis=-1)[..., :: max(1, width - 1), :][..., :m, :]


@dataclass(frozen=True)
class OffsetBias:
    """MPNet's: a number for each head and bucket of offsets. `table` is (32, heads)."""

    table: Array

    def add(self, scores: Array, queries: Array, keys: Array) -> None:
        n = scores.shape[-1]
        by_offset = np.ascontiguousarray(self.table[_mpnet_buckets(n)].T)
        scores += sliding_window_view(by_offset, n, axis=-1)[:, ::-1]


@lru_cache(maxsize=1024)
def _mpnet_buckets(n: int) -> Indices:
    """For a key's place less its query's, from 1 - n to n - 1."""
    offsets = np.arange(1 - n, n)
    distance = np.abs(offsets)
    far = np.minimum(15, 2 + np.log2(np.maximum(distance, 1) ** 2).astype(int))
    return np.asarray(np.where(distance < 8, distance, far) + 16 * (offsets > 0))


@lru_cache(maxsize=1024)
def _deberta_buckets(n: int, span: int, reach: int) -> Indices:
    """For a query's place less its key's, from 1 - n to n - 1."""
    offsets, near = np.arange(1 - n, n), span // 2
    ratio = np.maximum(np.abs(offsets), near).astype(float) / near
    far = np.ceil(np.log(ratio) / math.log((reach - 1) / near) * (near - 1)) + near
    buckets = np.where(ratio > 1, np.sign(offsets) * far, offsets).astype(int)
    return np.asarray(np.clip(buckets + span, 0, 2 * span - 1))


@dataclass(frozen=True)
class OffsetVectors:
    """DeBERTa's: each query meets its offset from a key, and that key meets the same offset.

    `as_keys` and `as_queries` are (heads, buckets, width), and are the same for every text.
    `reach` is the offset that the last bucket stands for.
    """

    as_keys: Array
    as_queries: Array
    reach: int

    def add(self, scores: Array, queries: Array, keys: Array) -> None:
        n = scores.shape[-1]
        buckets = _deberta_buckets(n, self.as_keys.shape[1] // 2, self.reach)
        for target, tokens, table in (
            (scores, queries, self.as_keys.take(buckets[::-1], axis=1)),
            (scores.mT, keys, self.as_queries.take(buckets, axis=1)),
        ):
            for start in range(0, n, _BLOCK):
                end = min(n, start + _BLOCK)
                products = tokens[:, :, start:end] @ table[:, n - end : 2 * n - 1 - start].mT
                target[:, :, start:end] += _by_offset(products, n)


Offsets = OffsetBias | OffsetVectors | None


def attend(queries: Array, keys: Array, values: Array, offsets: Offsets, out: Array) -> None:
    """The queries come scaled."""
    scores = queries @ keys.mT
    if offsets:
        offsets.add(scores, queries, keys)
    scores -= scores.max(axis=-1, keepdims=True)
    # Less would be a subnormal number or make one, and a processor is slow with those.
    np.maximum(scores, -50, out=scores)
    np.exp(scores, out=scores)
    np.divide(scores @ values, scores.sum(axis=-1, keepdims=True), out=out)
