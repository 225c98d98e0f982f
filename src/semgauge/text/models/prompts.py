"""The prompt of a new frame. Some models were trained with a prefix before every text."""

import re
from dataclasses import replace
from pathlib import Path

from semgauge.spec.errors import InputError
from semgauge.text.models.embedders import Embedder, Function
from semgauge.text.models.loading import Model, resolve_model


def _expected(model: Model) -> str | None:
    """The prefix for comparing sentences, if a model needs one and does not store it."""
    if isinstance(model, Embedder) and model.kind == "function":
        return None  # Its author knows what it needs.
    name = model.short_name
    if re.search("nomic-embed-text-v1|modernbert-embed-base", name):
        return "classification: "
    words = re.split("[^a-z0-9]+", name)
    if "e5" not in words:
        return None
    if "instruct" in words:
        raise InputError(
            f"the model {model.name} expects an instruction before each text; give the one that"
            " its model card names for comparing sentences as --prompt, or --prompt '' for none"
        )
    return "query: "


def prompted(model: Model | Function | str | Path, prompt: str | None = None) -> Model:
    """The model, pinned, with `prompt`, or else with the one that it was trained to expect."""
    if isinstance(model, str | Path):
        model = resolve_model(model)
    pinned = model if isinstance(model, Model) else Embedder.function(model)
    if prompt is None:
        prompt = _expected(pinned) if pinned.prompt is None else pinned.prompt
    return replace(pinned, prompt=prompt)
