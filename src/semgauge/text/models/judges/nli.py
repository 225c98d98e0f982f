"""Does a passage support a statement? Probabilities from an NLI model, cached and never cut off."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from semgauge.reference.vectors import Array
from semgauge.spec.errors import InputError
from semgauge.spec.hashing import canonical_hash
from semgauge.text.models.cache import Cache
from semgauge.text.models.embedding import Progress
from semgauge.text.models.judges.answers import Answered, remembered
from semgauge.text.models.judges.answers import Pair as Pair
from semgauge.text.models.judges.checkers import Checker, recognised
from semgauge.text.models.judges.nli_network import Classifier, load_classifier
from semgauge.text.models.loading import Model, resolve_model
from semgauge.text.models.tuning import token_batches

DEFAULT_NLI = Model(
    "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
    "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
)


def resolve_nli(name: str | Path) -> Model:
    return DEFAULT_NLI if name == DEFAULT_NLI.name else resolve_model(name)


def _middle(text: str, numerator: int, denominator: int) -> int:
    """A place that far through the text, moved back to a space if one is near."""
    at = len(text) * numerator // denominator
    return max(text.rfind(" ", at - len(text) // 10, at + 1), 0) or at


def _divided(pair: Pair, classifier: Classifier) -> tuple[float, float]:
    """A pair too long for the window, by halving the longer of its texts.

    Either part of a premise may give the support, and the parts overlap so that no fact falls
    between them. Both parts of a hypothesis need support.
    """
    premise, hypothesis = pair
    if classifier.count([pair])[0] <= classifier.window:
        entailment, contradiction = classifier.classify([pair])[0]
        return entailment, contradiction
    if max(map(len, pair)) < 4:
        raise InputError(f"the NLI model's window of {classifier.window} tokens is too small")
    if len(premise) >= len(hypothesis):
        parts = premise[: _middle(premise, 2, 3)], premise[_middle(premise, 1, 3) :]
        first, second = (_divided((part, hypothesis), classifier) for part in parts)
        return max(first[0], second[0]), max(first[1], second[1])
    cut = _middle(hypothesis, 1, 2)
    first, second = (
        _divided((premise, p), classifier) for p in (hypothesis[:cut], hypothesis[cut:])
    )
    return min(first[0], second[0]), max(first[1], second[1])


def _compute(pairs: Sequence[Pair], model: Model, progress: Progress | None) -> Iterator[Answered]:
    if progress:
        progress(0, 0)
    classifier = load_classifier(model)
    lengths = classifier.count(pairs)
    done, total = 0, sum(lengths)
    batches = token_batches(lengths, classifier.budget)  # Those that are too long come first.
    texts = [[pairs[n] for n in batch] for batch in batches]
    long = sum(lengths[batch[0]] > classifier.window for batch in batches)
    answers = chain(
        (np.array([_divided(pair, classifier) for pair in chosen]) for chosen in texts[:long]),
        classifier.classify_all(texts[long:]),
    )
    for found, chosen, batch in zip(answers, texts, batches, strict=True):
        if not np.isfinite(found).all():
            raise InputError(
                f"the model {model.name} gives no probability for {chosen[0][1][:60]!r}"
            )
        yield chosen, found
        done += sum(lengths[n] for n in batch)
        if progress:
            progress(done, total)


def revision_of(model: Model) -> str:
    """A checker's covers how it is asked, since that changes its answers."""
    if isinstance(checker := recognised(model), Checker):
        return canonical_hash([checker.revision, checker.template, checker.yes, checker.no])
    return model.revision


def infer(
    pairs: Sequence[Pair], model: Model = DEFAULT_NLI, *, progress: Progress | None = None
) -> Array:
    """(len(pairs), 2): the probabilities of entailment and of contradiction.

    The second is 0 for a model with no such label. The model is loaded only on a cache miss.
    """
    cache = Cache("nli", model.name, revision_of(model), "float32")
    return remembered(pairs, cache, lambda missing: _compute(missing, recognised(model), progress))
