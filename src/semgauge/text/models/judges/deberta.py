"""DeBERTa's attention to relative positions, without the work that is the same for every batch."""

from functools import partial
from typing import Any

from semgauge.text.models.devices import full_precision


def _position_scores(
    as_keys: Any, as_queries: Any, queries: Any, keys: Any, offsets: Any, _: Any, terms: int
) -> Any:
    """(batch x heads, n, n): each query with its offset from a key, and that key with the same.

    `as_keys` and `as_queries` are (heads, offsets, width). A short text has few of the offsets.
    """
    heads, count, width = as_keys.shape
    n = queries.shape[1]
    places = (offsets.reshape(n, n) + count // 2).clamp(0, count - 1)
    low, high = int(places.min()), int(places.max()) + 1

    def scores(tokens: Any, table: Any, chosen: Any) -> Any:
        products = tokens.reshape(-1, heads, n, width) @ table[:, low:high].mT
        return products.flatten(0, 1).gather(-1, (chosen - low).expand(len(tokens), n, n))

    both = scores(queries, as_keys, places) + scores(keys, as_queries, places.T).mT
    return both / (width * terms) ** 0.5


def is_deberta(config: Any) -> bool:
    """Whether a model attends to positions as DeBERTa-v3 does."""
    return bool(
        config.model_type == "deberta-v2"
        and config.relative_attention
        and getattr(config, "share_att_key", False)
        and set(config.pos_att_type or ()) == {"c2p", "p2c"}
    )


def keep_positions(network: Any) -> None:
    """Projects the table of offsets once for each layer, for inference only."""
    config = network.config
    encoder = network.base_model.encoder
    with full_precision(network.device.type):
        table = encoder.get_rel_embedding()[None]
        for layer in encoder.layer:
            attention = layer.attention.self
            projected = (
                attention.transpose_for_scores(project(table), config.num_attention_heads)
                for project in (attention.key_proj, attention.query_proj)
            )
            attention.disentangled_attention_bias = partial(_position_scores, *projected)
