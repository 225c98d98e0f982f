"""A model opened up to its tokens, for working out what a faulty port of it would give."""

from typing import Any

from semgauge.reference.vectors import Array
from semgauge.text.models.embedders import Embedder
from semgauge.text.models.encoder import LibraryEncoder, folder_of
from semgauge.text.models.loading import Model


class TokenLevel:
    def __init__(self, model: Model) -> None:
        encoder = model if isinstance(model, Embedder) else LibraryEncoder(folder_of(model), model)
        self._network: Any = getattr(encoder, "network", None)
        self.window = encoder.window
        self.prompt = encoder.prompt or ""

    @property
    def is_transformer(self) -> bool:
        return callable(getattr(self._network, "tokenizer", None))

    def tokens(self, text: str, special: bool = True, limit: int | None = None) -> list[int]:
        """Of the text as it stands, with no prompt."""
        options = {"add_special_tokens": special, "truncation": bool(limit), "max_length": limit}
        return list(self._network.tokenizer(text, verbose=False, **options)["input_ids"])

    def run(self, tokens: list[int], length: int = 0) -> tuple[Array, Array]:
        """Padded to `length` -> the model's own row (d,), and the hidden states, padding too."""
        import torch

        padding = max(0, length - len(tokens))
        given = {
            "input_ids": tokens + [self._network.tokenizer.pad_token_id] * padding,
            "attention_mask": [1] * len(tokens) + [0] * padding,
        }
        with torch.inference_mode():
            device = self._network.device
            found = self._network({k: torch.tensor([v], device=device) for k, v in given.items()})
        row, states = (
            found[k][0].cpu().numpy() for k in ("sentence_embedding", "token_embeddings")
        )
        return row, states
