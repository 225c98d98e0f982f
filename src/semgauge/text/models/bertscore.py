"""BERTScore, as its authors' package computes it for English."""

import json
from collections import defaultdict
from collections.abc import Sequence

from semgauge.spec.errors import InputError
from semgauge.text.models.cache import Cache
from semgauge.text.models.devices import full_precision
from semgauge.text.models.loading import Model, load_transformer
from semgauge.text.models.networks import positions

MODEL = Model("FacebookAI/roberta-large", "722cf37b1afa9454edce342e7895e588b6ff1d59")
LAYER = 17  # the package's own choice for this model


def _compute(pairs: Sequence[tuple[str, str]], model: Model, layer: int) -> list[float]:
    try:
        from bert_score.utils import bert_cos_score_idf
    except ImportError:
        raise InputError("BERTScore needs bert-score; install the extra [studies]") from None
    tokenizer, network = load_transformer(model, "AutoModel")
    network.encoder.layer = network.encoder.layer[:layer]
    window = tokenizer.model_max_length = min(tokenizer.model_max_length, positions(network))
    for text in {text for pair in pairs for text in pair}:
        # The package would cut it off without a word.
        if len(tokenizer.encode(text, verbose=False)) > window:
            raise InputError(f"BERTScore reads {window} tokens, and {text[:40]!r}... has more")
    candidates, references = map(list, zip(*pairs, strict=True))
    weights = defaultdict(lambda: 1.0, {tokenizer.sep_token_id: 0, tokenizer.cls_token_id: 0})
    with full_precision(network.device.type):
        # A larger batch would pad every short candidate to the length of a long reference.
        scores = bert_cos_score_idf(
            network, references, candidates, tokenizer, weights, batch_size=1, device=network.device
        )
    return [float(value) for value in scores[:, 2]]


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
