"""A sentence-transformers model, on the fast path or as that library runs it."""

import gc
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np

from semgauge.reference.vectors import Array, unit_rows
from semgauge.spec.errors import InputError
from semgauge.text.models.devices import device, full_precision
from semgauge.text.models.fast.choice import PROBES, fastest
from semgauge.text.models.fast.runners import FastEncoder
from semgauge.text.models.hub import modules
from semgauge.text.models.loading import TOKENIZER_FILES, Model, downloaded, loading
from semgauge.text.models.networks import (
    LOADING_OPTIONS,
    check_inner_weights,
    check_vocabulary,
    positions,
)
from semgauge.text.models.tuning import CPU_BUDGET, GPU_BUDGET, side_by_side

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


class LibraryEncoder:
    def __init__(self, folder: Path, model: Model) -> None:
        with loading(model):
            from sentence_transformers import SentenceTransformer

            network = SentenceTransformer(
                str(folder),
                device=device(),
                local_files_only=True,
                trust_remote_code=False,
                model_kwargs=dict(LOADING_OPTIONS),
            )
            check_inner_weights(network, model.name)
            if callable(tokenizer := getattr(_reader(network), "tokenizer", None)):
                check_vocabulary(tokenizer, model.name)
        self.network, self._bfloat16 = network.float().eval(), model.precision == "bfloat16"
        own = network.prompts.get(network.default_prompt_name) or ""
        self.prompt = own if model.prompt is None else model.prompt
        self._reader = _reader(network)
        self.window = _window(self._reader)
        _never_cut(self._reader)
        self._device = network.device.type
        self.budget = CPU_BUDGET if self._device == "cpu" else GPU_BUDGET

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


Encoder = FastEncoder | LibraryEncoder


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


def folder_of(model: Model) -> Path:
    def check(folder: Path) -> None:
        if not modules(folder) and any(folder.glob("*_Pooling")):
            raise InputError(f"the model {model.name} has a pooling, but lacks its modules.json")

    return downloaded(model, _decisive, check)


def probe(encoder: Encoder) -> Array:
    counts = encoder.count(PROBES)
    fitting = [[text] for text, n in zip(PROBES, counts, strict=True) if n <= encoder.window]
    vectors = [unit_rows(rows)[0] for rows in encoder.encode_all(fitting)]
    return np.concatenate([[encoder.window], counts, *vectors])


@lru_cache(maxsize=3)
def load_encoder(model: Model) -> Encoder:
    folder = folder_of(model)
    fast: Callable[[Model], Encoder] = partial(FastEncoder, folder)
    encoder = fastest(model, fast, partial(LibraryEncoder, folder), probe)
    # A model's own prompt and template need only leave some room.
    most = encoder.window // 2 if model.prompt else encoder.window - 1
    if (taken := encoder.count([""])[0]) > most:
        raise InputError(
            f"the prompt takes {taken} of the model's {encoder.window} tokens,"
            f" and may take {most} at most"
        )
    return encoder


def unload_encoders() -> None:
    load_encoder.cache_clear()
    gc.collect()
