"""Summaries that people labelled, split by source, and the simplest way to check one with NLI.

The splits are fixed by hash. SummEdits has its own, and FRANK keeps two thirds for tuning.
"""

import hashlib
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from semgauge.reference.vectors import Array
from semgauge.text import Segmenter, read_rows

SETS = ("FRANK", "BUMP", "SummEdits", "FaithBench")
DATA = Path("../shared/data")
BASELINE_WORDS = 220


@dataclass(frozen=True)
class Rated:
    source: str
    summary: str
    faithful: bool
    split: str  # tune or test
    peers: Mapping[str, float] = field(default_factory=dict)


def digest(text: str) -> int:
    return int(hashlib.sha256(text.encode()).hexdigest(), 16)


def split_of(key: str, thirds: int = 1) -> str:
    return "tune" if digest(key) % 3 < thirds else "test"


def read(name: str, data: Path = DATA) -> Iterator[Rated]:
    file = "validation" if name == "FRANK" else "rated"
    for r in (row.fields for row in read_rows(data / name.lower() / f"{file}.jsonl.gz")):
        if name == "FRANK":
            yield Rated(r["article"], r["summary"], r["factuality"] == 1, split_of(r["id"], 2))
        else:
            split = {"evaluation": "tune", "test": "test"}.get(r.get("split", ""))
            split = split or split_of(r["source"])
            yield Rated(r["source"], r["summary"], r["faithful"], split, r.get("peers", {}))


def sample(name: str, split: str, limit: int | None = None, data: Path = DATA) -> list[Rated]:
    """As many faithful summaries as not, from each source in turn. A larger sample extends a
    smaller one. Without a limit it is the whole split."""
    rows = [r for r in read(name, data) if r.split == split]
    rows.sort(key=lambda r: (digest(r.source), digest(r.summary)))
    if limit is None:
        return rows

    def in_turn(label: bool) -> list[Rated]:
        by_source = defaultdict(list)
        for r in (r for r in rows if r.faithful == label):
            by_source[r.source].append(r)
        return [r for r in chain(*zip_longest(*by_source.values())) if r][: limit // 2]

    return [r for r in chain(*zip_longest(in_turn(True), in_turn(False))) if r]


def baseline_pairs(source: str, summary: str) -> list[tuple[str, str]]:
    """Each summary sentence with the 220 words of the source that match it best, in order."""

    def words(text: str) -> set[str]:
        return set(re.findall(r"\w+", text.lower()))

    sentences = Segmenter().split(source)
    own = list(map(words, sentences))
    weight = {w: math.log1p(len(own) / n) for w, n in Counter(chain(*own)).items()}
    pairs = []
    for statement in Segmenter().split(summary):
        stated = words(statement)
        scores = [math.fsum(weight[w] for w in stated & each) for each in own]
        order = np.argsort(np.negative(scores), kind="stable")
        fitting = (np.cumsum([len(sentences[n].split()) for n in order]) <= BASELINE_WORDS).sum()
        pairs.append((" ".join(sentences[n] for n in sorted(order[: max(1, fitting)])), statement))
    return pairs


def rates(rated: Sequence[Rated], passed: ArrayLike) -> tuple[Array, Array]:
    """The shares of true summaries passed and of false ones refused, each as it is and then for
    2,000 resamplings of the sources."""
    _, source = np.unique([digest(r.source) % 2**62 for r in rated], return_inverse=True)
    count = source.max() + 1
    draws = np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), 2000)
    weights = np.vstack([np.ones(count), draws])[:, source]
    truth = np.array([r.faithful for r in rated])
    right = truth == np.asarray(passed)
    with np.errstate(invalid="ignore"):
        true, false = (weights @ (right & kind) / (weights @ kind) for kind in (truth, ~truth))
    return true, false


def shown(values: Array) -> str:
    """A figure and its 95% interval, from what `rates` gives."""
    return "{:.3f} [{:.3f}, {:.3f}]".format(values[0], *np.nanquantile(values[1:], [0.025, 0.975]))
