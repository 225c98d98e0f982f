"""An NLI model, loaded and tuned, with its labels read from its own configuration."""

import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from semgauge.reference.vectors import Array
from semgauge.spec.errors import InputError
from semgauge.text.models.devices import full_precision
from semgauge.text.models.judges import deberta
from semgauge.text.models.loading import Model, load_transformer
from semgauge.text.models.tuning import CPU_BUDGET, GPU_BUDGET, side_by_side, use_onednn

# Models that accept more were seldom trained on more, and many state no limit at all.
_MAX_WINDOW = 512


def label_columns(labels: Mapping[int, str], name: str) -> tuple[int, int | None]:
    """Where entailment and contradiction stand among a model's outputs. The order varies."""
    entailment, contradiction = (
        [n for n, label in labels.items() if re.match(pattern, label, re.IGNORECASE)]
        for pattern in ("entail|support", "contradict|refute")
    )
    if len(entailment) != 1 or len(labels) < 2:
        found = ", ".join(list(labels.values())[:5])
        raise InputError(
            f"the model {name} is not an NLI model: its labels ({found}) must be two or more,"
            " of which one is entailment. If it was trained for NLI, name them in id2label in its"
            " config.json, in the order that its model card gives"
        )
    return entailment[0], contradiction[0] if contradiction else None


class Classifier:
    def __init__(self, tokenizer: Any, network: Any, columns: tuple[int, int | None]) -> None:
        self._tokenizer, self._network, self._columns = tokenizer, network, columns
        # RoBERTa and its kin count two positions that no token can take.
        positions = getattr(network.config, "max_position_embeddings", _MAX_WINDOW) - 2
        self.window: int = min(tokenizer.model_max_length, positions, _MAX_WINDOW)
        self._on_cpu = network.device.type == "cpu"
        self._tokenizing = threading.Lock()
        self.budget = CPU_BUDGET if self._on_cpu else GPU_BUDGET

    def _encode(self, pairs: Sequence[tuple[str, str]], **options: Any) -> Any:
        premises, hypotheses = map(list, zip(*pairs, strict=True))
        return self._tokenizer(premises, hypotheses, truncation=False, verbose=False, **options)

    def count(self, pairs: Sequence[tuple[str, str]]) -> list[int]:
        return [len(tokens) for tokens in self._encode(pairs)["input_ids"]]

    def classify(self, pairs: Sequence[tuple[str, str]]) -> Array:
        """One batch of pairs that each fit the window -> (n, 2), entailment and contradiction."""
        with self._tokenizing:  # Padding is a setting of the tokenizer, which threads share.
            inputs = self._encode(pairs, padding=True, return_tensors="pt").to(self._network.device)
        with full_precision(self._network.device.type):
            found = self._network(**inputs).logits.float().softmax(-1).cpu().numpy()
        entailment, contradiction = self._columns
        against = np.zeros(len(pairs)) if contradiction is None else found[:, contradiction]
        return np.column_stack([found[:, entailment], against])

    def classify_all(self, batches: Sequence[Sequence[tuple[str, str]]]) -> Iterator[Array]:
        return (side_by_side if self._on_cpu else map)(self.classify, batches)


@lru_cache(maxsize=2)
def load_classifier(model: Model) -> Classifier:
    def columns(config: Any) -> tuple[int, int | None]:
        return label_columns(config.id2label, model.name)

    tokenizer, network = load_transformer(model, "AutoModelForSequenceClassification", columns)
    known = deberta.is_deberta(network.config)
    use_onednn(network, release=known)
    if known:
        deberta.keep_positions(network)
    return Classifier(tokenizer, network, columns(network.config))
