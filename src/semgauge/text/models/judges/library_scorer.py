"""A judge's model as transformers runs it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from semgauge.reference.vectors import Array
from semgauge.spec.errors import InputError
from semgauge.text.models.devices import full_precision
from semgauge.text.models.loading import Model, transformer_in
from semgauge.text.models.networks import Tokens
from semgauge.text.models.tuning import CPU_BUDGET, GPU_BUDGET, side_by_side


class LibraryScorer:
    """A classifier or, given its two `answers`, a model that writes one of them.

    The logits of the second kind are those of each answer's first token.
    """

    def __init__(self, folder: Path, model: Model, answers: Sequence[str] = ()) -> None:
        head = "AutoModelForSeq2SeqLM" if answers else "AutoModelForSequenceClassification"
        self._tokenizer, self._network = transformer_in(folder, model, head)
        self._answers = [self.read(word, special=False).ids[0] for word in answers]
        if len(set(self._answers)) == 1:
            raise InputError(f"the answers {list(answers)} begin with the same token")
        self.limit: int = self._tokenizer.model_max_length
        self.end: int | None = self._tokenizer.eos_token_id
        self._on_cpu = self._network.device.type == "cpu"
        self.budget = CPU_BUDGET if self._on_cpu else GPU_BUDGET

    def read(self, *texts: str, special: bool = True) -> Tokens:
        found = self._tokenizer(*texts, add_special_tokens=special, truncation=False, verbose=False)
        ids = found["input_ids"]
        return Tokens(ids, found.get("token_type_ids", [0] * len(ids)))

    def _logits(self, texts: Sequence[Tokens]) -> Array:
        network, given = self._network, {"input_ids": [text.ids for text in texts]}
        if "token_type_ids" in self._tokenizer.model_input_names:
            given["token_type_ids"] = [text.types for text in texts]
        inputs = self._tokenizer.pad(given, return_tensors="pt").to(network.device)
        if self._answers:
            start = network.generation_config.decoder_start_token_id
            inputs["decoder_input_ids"] = inputs["input_ids"].new_full((len(texts), 1), start)
        with full_precision(network.device.type):
            logits: Array = network(**inputs).logits.float().cpu().numpy()
        return logits[:, 0, self._answers] if self._answers else logits

    def logits(self, batches: Sequence[Sequence[Tokens]]) -> Iterator[Array]:
        return (side_by_side if self._on_cpu else map)(self._logits, batches)
