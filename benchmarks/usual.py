"""The work as one would first write it, with scikit-learn, d x d matrices and every pair."""

from itertools import product
from typing import Any

import numpy as np
from sklearn.cluster import AgglomerativeClustering
from sklearn.covariance import LedoitWolf
from sklearn.metrics import roc_curve
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import normalize

from semgauge.reference.vectors import Array

WINDOW_WORDS = 300  # These fit T5's 512 tokens.

Baseline = tuple[Array, Array]  # the mean, and the inverse of the covariance


def fit_baseline(rows: Array) -> Baseline:
    """Done once, outside the timings."""
    fitted = LedoitWolf().fit(normalize(rows.astype(float)))
    return fitted.location_, fitted.precision_


def coordinates(vectors: Array, baseline: Baseline, tau: float) -> tuple[float, float, float]:
    """Novelty, breadth and integration, for texts of three quanta or more."""
    x = normalize(vectors.astype(float))
    mean, precision = baseline
    shift = x.mean(axis=0) - mean
    labels = AgglomerativeClustering(
        n_clusters=None, metric="cosine", linkage="average", distance_threshold=1 - tau
    ).fit_predict(x)
    c = normalize([x[labels == label].mean(axis=0) for label in np.unique(labels)])
    spectrum = np.linalg.eigvalsh(np.cov(c.T))
    p = spectrum[spectrum > 0] / spectrum[spectrum > 0].sum()
    spread = np.mean(1 - c @ normalize([c.mean(axis=0)])[0])
    return (
        np.log1p(np.sqrt(shift @ precision @ shift)),
        np.exp(-np.sum(p * np.log(p))) * spread,
        np.sort(c @ c.T)[:, -3].mean(),
    )


def greedy_map(kernel: Array) -> list[int]:
    """One determinant for each candidate at each step."""
    picks: list[int] = []
    best = -np.inf
    while rest := [i for i in range(len(kernel)) if i not in picks]:
        tries = [np.linalg.slogdet(kernel[np.ix_([*picks, i], [*picks, i])]) for i in rest]
        scores = [value if sign > 0 else -np.inf for sign, value in tries]
        if max(scores) <= best + 1e-9:
            break
        best = max(scores)
        picks.append(rest[int(np.argmax(scores))])
    return picks


def extract(vectors: Array, baseline: Baseline) -> list[int]:
    """Sentences by a DPP, whose qualities come from their distances to the baseline."""
    x = normalize(vectors.astype(float))
    mean, precision = baseline
    d = np.sqrt([shift @ precision @ shift for shift in x - mean])
    q = np.exp((d - d.mean()) / d.std())
    return greedy_map(np.outer(q, q) * np.maximum(0, x @ x.T))


def checksum(source: list[str], summary: list[str], encoder: Any, nli: Any) -> tuple[Array, Array]:
    """The cosines, and each summary sentence against each source sentence. Checks no claim."""
    vectors = [encoder.encode([" ".join(text), *text]) for text in (source, summary)]
    return vectors[0] @ vectors[1].T, nli.predict(list(product(source, summary)))


def central(vectors: Array) -> list[int]:
    """A tenth of the sentences, by their mean cosine."""
    return list(np.argsort(-cosine_similarity(vectors).mean(axis=1))[: len(vectors) // 10])


def abstract(text: str, tokenizer: Any, writer: Any) -> list[str]:
    """A tenth as many tokens, greedily, from one window after another."""
    words, written = text.split(), []
    for at in range(0, len(words), WINDOW_WORDS):
        inputs = tokenizer(
            " ".join(["summarize:", *words[at : at + WINDOW_WORDS]]), return_tensors="pt"
        )
        length = inputs["input_ids"].shape[1] // 10
        tokens = writer.generate(**inputs, min_length=length * 3 // 4, max_length=length + 2)
        written += tokenizer.batch_decode(tokens)
    return written


def gate(groups: list[list[str]], encoder: Any) -> Any:
    """Each group is a source, its summary, and corruptions of that."""
    cosines = [cosine_similarity(encoder.encode(group))[0, 1:] for group in groups]
    return roc_curve([n == 0 for row in cosines for n in range(len(row))], np.concatenate(cosines))


def recalls(sources: Array, summaries: Array, queries: Array) -> list[float]:
    """Recall@10, with another tenth of the index replaced each time. Query n asks for row n."""
    order = np.argsort(-np.sum(normalize(sources) * normalize(summaries), axis=1))
    index, found = sources.copy(), []
    for replaced in (order[:0], *np.array_split(order, 10)):
        index[replaced] = summaries[replaced]
        best = np.argsort(-cosine_similarity(queries, index))[:, :10]
        found.append(float(np.mean([n in row for n, row in enumerate(best)])))
    return found
