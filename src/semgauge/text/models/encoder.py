"""A sentence-transformers model, loaded and tuned. Importing that library takes seconds."""

import gc
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Any

from semgauge.reference.vectors import Array
from semgauge.spec.errors import InputError
from semgauge.text.models.devices import device, full_precision
from semgauge.text.models.hub import modules
from semgauge.text.models.loading import TOKENIZER_FILES, Model, loading
from semgauge.text.models.networks import check_vocabulary, positions
from semgauge.text.models.tuning import CPU_BUDGET, GPU_BUDGET, side_by_side, use_onednn

_TEXT_OPTIONS = "common", "text", "chat_template"  # of a module's processing_kwargs


def _reader(network: Any) -> Any:
    """The module that turns text into tokens. A router has one for each kind of input."""
    first = network[0]
    if routes := getattr(first, "sub_modules", None):
        return routes["text" if "text" in routes else first.default_route][0]
    return first


def _window(reader: Any) -> int:
    """The least of the limits that a model states, and of what its network can take."""
    options = getattr(reader, "processing_kwargs", {})
    stated = [options.get(kind, {}).get("max_length") for kind in _TEXT_OPTIONS]
    stated.append(getattr(reader, "max_seq_length", None))
    return int(min([positions(reader), *filter(None, stated)]))


def _never_cut(reader: Any) -> None:
    if hasattr(getattr(reader, "tokenizer", None), "no_truncation"):
        # Static embeddings have no window, but keep the limit of the model that they came from.
        reader.tokenizer.no_truncation()
    elif hasattr(reader, "processing_kwargs"):
        for kind in _TEXT_OPTIONS:
            reader.processing_kwargs.setdefault(kind, {})["truncation"] = False
        reader.processing_kwargs["text"]["verbose"] = False


class Encoder:
    def __init__(self, network: Any, prompt: str | None = None, bfloat16: bool = False) -> None:
        self.network, self._bfloat16 = network, bfloat16
        own = network.prompts.get(network.default_prompt_name) or ""
        self.prompt = own if prompt is None else prompt
        self._reader = _reader(network)
        self.window = _window(self._reader)
        _never_cut(self._reader)
        self._device = network.device.type
        self.budget = CPU_BUDGET if self._device == "cpu" else GPU_BUDGET
        # A model's own prompt and template need only leave some room.
        most = self.window // 2 if prompt else self.window - 1
        if (taken := self.count([""])[0]) > most:
            raise InputError(
                f"the prompt takes {taken} of the model's {self.window} tokens,"
                f" and may take {most} at most"
            )

    def count(self, texts: Sequence[str]) -> list[int]:
        """The tokens that each text takes of the window, with all that is put around it."""
        tokenizer = getattr(self._reader, "tokenizer", None)
        if not callable(tokenizer):  # A table of word vectors has another kind.
            return [len(text.split()) for text in texts]
        if "message" in self._reader.modalities:  # The text goes into a chat template.
            read = (self._reader.preprocess([text], prompt=self.prompt) for text in texts)
            return [features["input_ids"].shape[-1] for features in read]
        prompted = [self.prompt + text for text in texts]
        encoded = tokenizer(prompted, truncation=False, padding=False, verbose=False)
        return [len(tokens) for tokens in encoded["input_ids"]]

    def encode(self, texts: Sequence[str]) -> Array:
        """One batch of texts that each fit the window."""
        with full_precision(self._device, bfloat16=self._bfloat16):
            vectors: Array = self.network.encode(
                list(texts), prompt=self.prompt, batch_size=len(texts), show_progress_bar=False
            )
        return vectors

    def encode_all(self, batches: Sequence[Sequence[str]]) -> Iterator[Array]:
        # The first batch goes alone: it changes the tokenizer's settings, which is not thread-safe.
        yield from map(self.encode, batches[:1])
        yield from (side_by_side if self._device == "cpu" else map)(self.encode, batches[1:])


def _decisive(folder: Path) -> list[str]:
    """Without any of these, the library would put in a pooling, window or prompt of its own."""
    if not (steps := modules(folder)):
        return ["modules.json", "chat_template.jinja", *TOKENIZER_FILES]
    return ["config_sentence_transformers.json"] + [
        PurePosixPath(step["path"], name).as_posix()
        for step in steps
        if step["type"].endswith(".Transformer")
        for name in ("sentence_bert_config.json", *TOKENIZER_FILES)
    ]


@lru_cache(maxsize=3)
def load_encoder(model: Model) -> Encoder:
    def check(folder: Path) -> None:
        if not modules(folder) and any(folder.glob("*_Pooling")):
            raise InputError(f"the model {model.name} has a pooling, but lacks its modules.json")

    with loading(model, _decisive, check) as folder:
        from sentence_transformers import SentenceTransformer

        network = SentenceTransformer(
            folder, device=device(), local_files_only=True, trust_remote_code=False
        )
        if callable(tokenizer := getattr(_reader(network), "tokenizer", None)):
            check_vocabulary(tokenizer, model.name)
    network.float().eval()
    if model.precision == "float32":
        use_onednn(network)
    return Encoder(network, model.prompt, model.precision == "bfloat16")


def unload_encoders() -> None:
    load_encoder.cache_clear()
    gc.collect()
