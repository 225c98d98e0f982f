"""The encoder of BERT, RoBERTa, MPNet and DeBERTa-v3. Texts lie end to end, with no padding."""

import math
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any

import numpy as np

from semgauge.reference.vectors import Array, Indices
from semgauge.text.batching import groups
from semgauge.text.models.fast.attention import OffsetBias, Offsets, OffsetVectors, attend, in_heads
from semgauge.text.models.fast.layers import Layer, Weights, gelu, has_bfloat16
from semgauge.text.models.fast.threads import on_cores, usable_cores
from semgauge.text.models.hub import settings
from semgauge.text.models.networks import Tokens

# Tokens that go through the network at once. Each load reads every weight from memory once.
_LEAST_LOAD, _MOST_LOAD = 100, 1024


@dataclass(frozen=True)
class Family:
    """What a kind of network calls its weights, and how it differs from BERT."""

    prefix: str = "bert."
    # The query, key, value and output of attention, and the norm after it.
    attention: tuple[str, ...] = (
        "self.query", "self.key", "self.value", "output.dense", "output.LayerNorm",
    )  # fmt: skip
    head: tuple[str, str] = ("pooler.dense", "classifier")  # a classifier's two layers
    between: Layer = np.tanh  # and what stands between them
    after_padding: bool = False  # Whether positions are numbered from the padding token's.


_ROBERTA = Family("roberta.", head=("classifier.dense", "classifier.out_proj"), after_padding=True)
FAMILIES = {
    "bert": Family(),
    "roberta": _ROBERTA,
    "xlm-roberta": _ROBERTA,
    "mpnet": Family(
        "mpnet.",
        ("attn.q", "attn.k", "attn.v", "attn.o", "LayerNorm"),
        _ROBERTA.head,
        after_padding=True,
    ),
    "deberta-v2": Family(
        "deberta.",
        ("self.query_proj", "self.key_proj", "self.value_proj", *Family.attention[3:]),
        between=gelu,
    ),
}


class _Block:
    def __init__(
        self, weights: Weights, name: str, family: Family, config: Any, places: Array | None
    ) -> None:
        """`places` is DeBERTa's table of offsets."""
        *projections, norm = (f"{name}.attention.{part}" for part in family.attention)
        self._query, self._key, self._value, self._mix = map(weights.dense, projections)
        self._widen = weights.dense(f"{name}.intermediate.dense")
        self._narrow = weights.dense(f"{name}.output.dense")
        self._norms = weights.norm(norm), weights.norm(f"{name}.output.LayerNorm")
        self._heads = config["num_attention_heads"]
        terms = 1 if places is None else 3
        self._scale = 1 / math.sqrt(terms * config["hidden_size"] / self._heads)
        self._offsets: Offsets = None
        if places is not None:
            projected = self._key(places), self._query(places) * self._scale
            keys, queries = (in_heads(rows, 1, self._heads)[0].copy() for rows in projected)
            reach = config.get("max_relative_positions", -1)
            reach = reach if reach > 0 else config["max_position_embeddings"]
            self._offsets = OffsetVectors(keys, queries, reach)
        elif (bias := weights.table("encoder.relative_attention_bias")) is not None:
            self._offsets = OffsetBias(bias.astype(np.float32))

    def __call__(self, x: Array, lengths: Sequence[int], wanted: Indices | slice) -> Array:
        """Only the `wanted` rows are finished."""
        queries, keys, values = self._query(x), self._key(x), self._value(x)
        queries *= self._scale
        context, end = np.empty_like(x), 0
        for length, run in groupby(lengths):
            texts = len(list(run))
            start, end = end, end + texts * length
            q, k, v, out = (
                in_heads(rows[start:end], texts, self._heads)
                for rows in (queries, keys, values, context)
            )
            attend(q, k, v, self._offsets, out)
        y = self._mix(context[wanted])
        y += x[wanted]
        y = self._norms[0](y)
        z = self._narrow(gelu(self._widen(y)))
        z += y
        return self._norms[1](z)


class Network:
    """It reads only the settings that it knows, so its results must be checked before use."""

    def __init__(self, folder: Path, precision: str = "float32") -> None:
        config = settings(folder, "config.json")
        self._padding = int(config.get("pad_token_id") or 0)
        self._family = family = FAMILIES[config["model_type"]]
        epsilon = config["layer_norm_eps"]
        self._weights = weights = Weights(folder, family.prefix, epsilon, precision)
        self._on_torch = precision == "bfloat16" and has_bfloat16()
        self._words, self._positions, self._types = (
            weights.table(f"embeddings.{kind}_embeddings")
            for kind in ("word", "position", "token_type")
        )
        if not config.get("position_biased_input", True):
            self._positions = None
        self._norm = weights.norm("embeddings.LayerNorm")
        places = None
        if config.get("relative_attention"):
            places = weights.norm("encoder.LayerNorm")(weights.get("encoder.rel_embeddings.weight"))

        def block(n: int) -> _Block:
            return _Block(weights, f"encoder.layer.{n}", family, config, places)

        self._blocks = list(on_cores(block, range(config["num_hidden_layers"])))

    @property
    def positions(self) -> int:
        """The most tokens that it can number."""
        if self._positions is None:
            return sys.maxsize
        return len(self._positions) - self._family.after_padding * (self._padding + 1)

    def _embedded(self, text: Tokens) -> Array:
        ids = np.array(text.ids)
        places = np.arange(len(ids))
        if self._family.after_padding:
            real = ids != self._padding
            places = real.cumsum() * real + self._padding
        lookups = (self._words, ids), (self._types, text.types), (self._positions, places)
        rows = [table[index] for table, index in lookups if table is not None]
        return np.sum(rows, axis=0, dtype=np.float32)

    def _states(self, texts: Sequence[Tokens], first_only: bool) -> tuple[Array, Indices]:
        """The last hidden states, and the row at which each text's begin."""
        lengths = [len(text.ids) for text in texts]
        starts = np.cumsum([0, *lengths[:-1]])
        x = self._norm(np.concatenate([self._embedded(text) for text in texts]))
        for block in self._blocks:
            x = block(x, lengths, starts if first_only and block is self._blocks[-1] else np.s_[:])
        return x, starts

    def first_states(self, texts: Sequence[Tokens]) -> Array:
        return self._states(texts, first_only=True)[0]

    def mean_states(self, texts: Sequence[Tokens]) -> Array:
        x, starts = self._states(texts, first_only=False)
        return np.array([rows.mean(axis=0) for rows in np.split(x, starts[1:])])

    def classifier(self) -> Callable[[Sequence[Tokens]], Array]:
        """Texts -> their logits."""
        first, second = map(self._weights.dense, self._family.head)
        return lambda texts: second(self._family.between(first(self.first_states(texts))))

    def run(
        self, work: Callable[[Sequence[Tokens]], Array], batches: Sequence[Sequence[Tokens]]
    ) -> Iterator[Array]:
        """`work` of each batch. The texts are dealt anew, so that all cores have as much to do."""
        texts, cores = list(chain.from_iterable(batches)), usable_cores()
        total = sum(len(text.ids) for text in texts)
        size = max(_LEAST_LOAD, total / cores / max(1, math.ceil(total / cores / _MOST_LOAD)))
        loads = list(groups(texts, size, lambda text: len(text.ids)))
        rows = chain.from_iterable(on_cores(work, loads, on_torch=self._on_torch))
        for batch in batches:
            yield np.array(list(islice(rows, len(batch))))
