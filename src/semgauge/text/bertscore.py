"""BERTScore, as its authors' package computes it for English."""

import json
from collections.abc import Sequence

from semgauge.spec.errors import InputError
from semgauge.text.cache import Cache
from semgauge.text.models import Model, loading

MODEL = Model("FacebookAI/roberta-large", "722cf37b1afa9454edce342e7895e588b6ff1d59")
LAYER = 17  # the package's own choice for this model


def _compute(pairs: Sequence[tuple[str, str]], model: Model, layer: int) -> list[float]:
    try:
        from bert_score import BERTScorer
    except ImportError:
        raise InputError("BERTScore needs bert-score; install the extra [studies]") from None
    with loading(model):
        from huggingface_hub import snapshot_download
        from transformers import AutoTokenizer

        # The package takes no revision, so it is given the pinned files.
        wanted = ["*.json", "*.txt", "model.safetensors"]
        folder = snapshot_download(model.name, revision=model.revision, allow_patterns=wanted)
        tokenizer = AutoTokenizer.from_pretrained(folder)
        scorer = BERTScorer(model_type=folder, num_layers=layer)
    window = tokenizer.model_max_length
    for text in {text for pair in pairs for text in pair}:
        # The package would cut it off without a word.
        if len(tokenizer.encode(text, verbose=False)) > window:
            raise InputError(f"BERTScore reads {window} tokens, and {text[:40]!r}... has more")
    # A larger batch would pad every short candidate to the length of a long reference.
    scores = scorer.score([pair[0] for pair in pairs], [pair[1] for pair in pairs], batch_size=1)
    return [float(value) for value in scores[2]]


def bertscore_f1(
    pairs: Sequence[tuple[str, str]], model: Model = MODEL, layer: int = LAYER
) -> list[float]:
    """F1 of each (candidate, reference), without IDF weights or rescaling. Results are cached."""
    cache = Cache("bertscore", model.name, model.revision, str(layer))
    keys = [json.dumps(pair) for pair in pairs]
    found = cache.get(keys)
    if all(found):
        return [float(entry) for entry in found if entry]
    scores = _compute(pairs, model, layer)
    cache.put({key: repr(score).encode() for key, score in zip(keys, scores, strict=True)})
    return scores
