"""An embedding model and a classifier on the fast path."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from semgauge.reference.vectors import Array
from semgauge.text.models.fast.network import Network
from semgauge.text.models.hub import modules, settings
from semgauge.text.models.loading import Model
from semgauge.text.models.networks import Tokens, split_marks
from semgauge.text.models.tuning import CPU_BUDGET


def _tokenizer(folder: Path) -> Any:
    from tokenizers import Tokenizer, normalizers

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    if settings(folder, "tokenizer_config.json").get("tokenizer_class", "").startswith("DebertaV2"):
        # As that class does. Some characters, such as U+FFFD, become a space on the way.
        last = normalizers.Strip(left=False, right=True)
        tokenizer.normalizer = normalizers.Sequence([tokenizer.normalizer, last])
    return tokenizer


def _tokens(encoding: Any) -> Tokens:
    return Tokens(encoding.ids, encoding.type_ids)


class FastEncoder:
    """A sentence-transformers model that takes the mean of its tokens, or the first."""

    budget = CPU_BUDGET

    def __init__(self, folder: Path, model: Model) -> None:
        reader, pooling, *rest = modules(folder)
        if any(not step["type"].endswith(".Normalize") for step in rest):
            raise ValueError("it has further layers")
        own, inner = settings(folder, "config_sentence_transformers.json"), folder / reader["path"]
        self._network = network = Network(inner, model.precision)
        self._tokenizer = _tokenizer(inner)
        mode = settings(folder / pooling["path"], "config.json")
        first = mode.get("pooling_mode_cls_token") or mode.get("pooling_mode") == "cls"
        self._pooled = network.first_states if first else network.mean_states
        default = own.get("prompts", {}).get(own.get("default_prompt_name")) or ""
        self.prompt: str = default if model.prompt is None else model.prompt
        stated = settings(inner, "sentence_bert_config.json").get("max_seq_length")
        stated = stated or settings(inner, "tokenizer_config.json").get("model_max_length")
        self.window = int(min(stated or sys.maxsize, network.positions))

    def _read(self, texts: Sequence[str]) -> list[Tokens]:
        return [_tokens(self._tokenizer.encode(self.prompt + text)) for text in texts]

    def count(self, texts: Sequence[str]) -> list[int]:
        return [len(tokens.ids) for tokens in self._read(texts)]

    def encode_all(self, batches: Sequence[Sequence[str]]) -> Iterator[Array]:
        return self._network.run(self._pooled, [self._read(batch) for batch in batches])


class FastScorer:
    """A classifier of texts."""

    budget = CPU_BUDGET

    def __init__(self, folder: Path) -> None:
        self._network = Network(folder)
        self._logits = self._network.classifier()
        self._tokenizer = tokenizer = _tokenizer(folder)
        marks = tokenizer.get_added_tokens_decoder().values()
        split_marks(tokenizer, [mark.content for mark in marks if mark.special])
        tokenizer.encode_special_tokens = True
        stated = settings(folder, "tokenizer_config.json")
        self.limit = int(stated.get("model_max_length", sys.maxsize))
        end = stated.get("eos_token")
        self.end: int | None = tokenizer.token_to_id(end) if isinstance(end, str) else None

    def read(self, *texts: str, special: bool = True) -> Tokens:
        return _tokens(self._tokenizer.encode(*texts, add_special_tokens=special))

    def logits(self, batches: Sequence[Sequence[Tokens]]) -> Iterator[Array]:
        return self._network.run(self._logits, batches)
