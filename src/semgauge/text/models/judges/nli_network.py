"""A local judge's model, loaded: how it reads a pair, and which of its outputs mean what."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from semgauge.reference.vectors import Array
from semgauge.spec.errors import InputError
from semgauge.text.models.devices import full_precision
from semgauge.text.models.judges import deberta
from semgauge.text.models.judges.answers import Pair
from semgauge.text.models.judges.checkers import END, Checker, filled
from semgauge.text.models.loading import Model, load_transformer
from semgauge.text.models.tuning import CPU_BUDGET, GPU_BUDGET, side_by_side, use_onednn

# Models that accept more were seldom trained on more, and many state no limit at all.
_MAX_WINDOW = 512

Columns = tuple[int, int | None]  # of support, and of contradiction


def label_columns(labels: Mapping[int, str], name: str) -> Columns:
    """Where entailment and contradiction stand among a model's outputs. The order varies."""
    entailment, contradiction = (
        [n for n, label in labels.items() if re.match(pattern, label, re.IGNORECASE)]
        for pattern in ("entail|support|consistent|faithful|grounded", "contradict|refute")
    )
    if len(entailment) != 1 or len(labels) < 2:
        found = ", ".join(list(labels.values())[:5])
        raise InputError(
            f"the model {name} is not an NLI model: its labels ({found}) must be two or more,"
            " of which one is entailment. If it was trained for NLI, name them in id2label in its"
            " config.json, in the order that its model card gives. Another kind of checker can be"
            " given as a semgauge.text.Checker"
        )
    return entailment[0], contradiction[0] if contradiction else None


def _writes(config: Any) -> bool:
    return any(name.endswith("ForConditionalGeneration") for name in config.architectures or ())


def _columns(model: Model, labels: Mapping[int, str], writes: bool) -> Columns:
    """A single output, and a writer's choice, are scored as two columns: no, and then yes."""
    if not isinstance(model, Checker):
        return label_columns(labels, model.name)
    if writes and not model.template:
        raise InputError(f"the model {model.name} writes its answer, so it needs a template")
    if writes or len(labels) == 1:
        return 1, None
    numbers = {str(n): n for n in labels} | {label: n for n, label in labels.items()}
    if model.yes not in numbers:
        raise InputError(f"the model {model.name} has no label {model.yes!r}")
    return numbers[model.yes], None


class Classifier:
    def __init__(self, model: Model, tokenizer: Any, network: Any) -> None:
        self._tokenizer, self._network = tokenizer, network
        self._template = model.template if isinstance(model, Checker) else None
        self._columns = _columns(model, network.config.id2label, _writes(network.config))
        self._answers = None
        if isinstance(model, Checker) and _writes(network.config):
            self._answers = [self._plain(word)[0] for word in (model.no, model.yes)]
            if len(set(self._answers)) == 1:
                raise InputError(f"{model.yes!r} and {model.no!r} begin with the same token")
        if END in (self._template or "") and tokenizer.eos_token_id is None:
            raise InputError(f"the model {model.name} has no end-of-text token for {END}")
        # RoBERTa and its kin count two positions that no token can take.
        positions = getattr(network.config, "max_position_embeddings", _MAX_WINDOW) - 2
        self.window: int = min(tokenizer.model_max_length, positions, _MAX_WINDOW)
        self._on_cpu = network.device.type == "cpu"
        self.budget = CPU_BUDGET if self._on_cpu else GPU_BUDGET

    def _plain(self, text: str) -> list[int]:
        return list(self._tokenizer(text, add_special_tokens=False, verbose=False)["input_ids"])

    def _encode(self, pair: Pair) -> dict[str, list[int]]:
        if not self._template:
            return dict(self._tokenizer(*pair, truncation=False, verbose=False))
        first, *rest = map(self._plain, filled(self._template, *pair))
        inner = first + [n for piece in rest for n in (self._tokenizer.eos_token_id, *piece)]
        around = self._tokenizer("a", return_special_tokens_mask=True)
        ids, start = around["input_ids"], around["special_tokens_mask"].index(0)
        return {"input_ids": ids[:start] + inner + ids[start + len(self._plain("a")) :]}

    def count(self, pairs: Sequence[Pair]) -> list[int]:
        return [len(self._encode(pair)["input_ids"]) for pair in pairs]

    def _logits(self, pairs: Sequence[Pair]) -> Any:
        network = self._network
        inputs = self._tokenizer.pad([*map(self._encode, pairs)], return_tensors="pt")
        inputs = inputs.to(network.device)
        with full_precision(network.device.type):
            if self._answers is None:
                return network(**inputs).logits.float().cpu().numpy()
            start = inputs["input_ids"].new_full(
                (len(pairs), 1), network.generation_config.decoder_start_token_id
            )
            logits = network(**inputs, decoder_input_ids=start).logits
            return logits[:, 0, self._answers].float().cpu().numpy()

    def classify(self, pairs: Sequence[Pair]) -> Array:
        """One batch of pairs that each fit the window -> (n, 2), entailment and contradiction."""
        logits = self._logits(pairs).astype(float)
        if logits.shape[1] == 1:
            logits = np.column_stack([np.zeros(len(pairs)), logits])
        found = np.exp(logits - np.logaddexp.reduce(logits, axis=1, keepdims=True))
        entailment, contradiction = self._columns
        against = np.zeros(len(pairs)) if contradiction is None else found[:, contradiction]
        return np.column_stack([found[:, entailment], against])

    def classify_all(self, batches: Sequence[Sequence[Pair]]) -> Iterator[Array]:
        return (side_by_side if self._on_cpu else map)(self.classify, batches)


@lru_cache(maxsize=2)
def load_classifier(model: Model) -> Classifier:
    def head(config: Any) -> str:
        _columns(model, config.id2label, _writes(config))
        return "AutoModelForSeq2SeqLM" if _writes(config) else "AutoModelForSequenceClassification"

    tokenizer, network = load_transformer(model, head)
    known = deberta.is_deberta(network.config)
    use_onednn(network, release=known)
    if known:
        deberta.keep_positions(network)
    return Classifier(model, tokenizer, network)
