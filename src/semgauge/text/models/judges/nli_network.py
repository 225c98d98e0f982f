"""A local judge's model, loaded: how it reads a pair, and which of its outputs mean what."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from semgauge.reference.vectors import Array
from semgauge.spec.errors import InputError
from semgauge.text.models.fast.choice import PROBES, fastest
from semgauge.text.models.fast.runners import FastScorer
from semgauge.text.models.hub import settings
from semgauge.text.models.judges.answers import Pair
from semgauge.text.models.judges.checkers import END, Checker, filled
from semgauge.text.models.judges.library_scorer import LibraryScorer
from semgauge.text.models.loading import Model, downloaded
from semgauge.text.models.networks import Tokens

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


def _outputs(folder: Path, model: Model) -> tuple[Columns, tuple[str, ...]]:
    """Its columns, and its answers if it writes one.

    A single output, and a writer's choice, are scored as two columns: no, and then yes.
    """
    config = settings(folder, "config.json", needed=True)
    unnamed = {n: f"LABEL_{n}" for n in range(config.get("num_labels", 2))}
    labels = {int(n): label for n, label in config.get("id2label", unnamed).items()}
    if not isinstance(model, Checker):
        return label_columns(labels, model.name), ()
    if any(name.endswith("ConditionalGeneration") for name in config.get("architectures") or ()):
        if not model.template:
            raise InputError(f"the model {model.name} writes its answer, so it needs a template")
        return (1, None), (model.no, model.yes)
    if len(labels) == 1:
        return (1, None), ()
    numbers = {str(n): n for n in labels} | {label: n for n, label in labels.items()}
    if model.yes not in numbers:
        raise InputError(f"the model {model.name} has no label {model.yes!r}")
    return (numbers[model.yes], None), ()


class Classifier:
    def __init__(self, folder: Path, model: Model, scorer: FastScorer | LibraryScorer) -> None:
        self.scorer, self.budget = scorer, scorer.budget
        self._columns, _ = _outputs(folder, model)
        self._template = model.template if isinstance(model, Checker) else None
        if END in (self._template or "") and scorer.end is None:
            raise InputError(f"the model {model.name} has no end-of-text token for {END}")
        # RoBERTa and its kin count two positions that no token can take.
        positions = settings(folder, "config.json").get("max_position_embeddings", _MAX_WINDOW) - 2
        self.window: int = min(scorer.limit, positions, _MAX_WINDOW)

    def _read(self, pair: Pair) -> Tokens:
        read = self.scorer.read
        if not self._template:
            return read(*pair)
        ids, *rest = (read(text, special=False).ids for text in filled(self._template, *pair))
        for piece in rest:
            ids += [self.scorer.end or 0, *piece]
        bare, whole = read("a", special=False).ids, read("a").ids
        start = whole.index(bare[0])
        ids = whole[:start] + ids + whole[start + len(bare) :]
        return Tokens(ids, [0] * len(ids))

    def count(self, pairs: Sequence[Pair]) -> list[int]:
        return [len(self._read(pair).ids) for pair in pairs]

    def logits(self, batches: Sequence[Sequence[Pair]]) -> Iterator[Array]:
        return self.scorer.logits([[self._read(pair) for pair in batch] for batch in batches])

    def _probabilities(self, logits: Array) -> Array:
        nothing = np.zeros(len(logits))
        if logits.shape[1] == 1:
            logits = np.column_stack([nothing, logits])
        found = np.exp(logits - np.logaddexp.reduce(logits, axis=1, keepdims=True))
        entailment, contradiction = self._columns
        against = nothing if contradiction is None else found[:, contradiction]
        return np.column_stack([found[:, entailment], against])

    def classify_all(self, batches: Sequence[Sequence[Pair]]) -> Iterator[Array]:
        """Batches of pairs that each fit the window -> (n, 2), entailment and contradiction."""
        return map(self._probabilities, self.logits(batches))

    def classify(self, pairs: Sequence[Pair]) -> Array:
        [found] = self.classify_all([pairs])
        return found


def probe(classifier: Classifier) -> Array:
    """Logits show an error that a probability near 0 or 1 would hide."""
    pairs = [(text, PROBES[0]) for text in PROBES]
    counts = classifier.count(pairs)
    fitting = [[pair] for pair, n in zip(pairs, counts, strict=True) if n <= classifier.window]
    # An error of 1e-4 in a logit moves a probability by a few in 100,000 at most.
    scaled = [logits[0] / 10 for logits in classifier.logits(fitting)]
    return np.concatenate([[classifier.window], counts, *scaled])


@lru_cache(maxsize=2)
def load_classifier(model: Model) -> Classifier:
    folder = downloaded(model, check=lambda folder: _outputs(folder, model))
    _, answers = _outputs(folder, model)
    return fastest(
        model,
        lambda model: Classifier(folder, model, FastScorer(folder)),
        lambda model: Classifier(folder, model, LibraryScorer(folder, model, answers)),
        probe,
    )
