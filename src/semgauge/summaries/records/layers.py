"""Layers 1 to 4, the residual and the summary loss: all that embeddings can tell of a pair."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from semgauge.reference import checksum
from semgauge.reference.summary_loss import MIN_LENGTH, summary_loss
from semgauge.reference.vectors import Array, length
from semgauge.summaries.claims import Point, main_points
from semgauge.summaries.pairs import Pair
from semgauge.summaries.records.corpus import Corpus
from semgauge.summaries.records.settings import Document, Settings
from semgauge.summaries.statements import Statement, text_hash
from semgauge.text.geometry import measure
from semgauge.text.measuring.profiles import fitted_baseline, reference_set
from semgauge.text.models.embedding import Progress, embed

RESIDUAL_SENTENCES = 3


def _segments(pair: Pair, settings: Settings) -> Iterable[list[str]]:
    return map(settings.frame.segmenter.split, (pair.source, pair.summary))


def _texts(pair: Pair, settings: Settings) -> Iterable[str]:
    statements = (*pair.summary_sentences, *pair.claims, *pair.queries)
    yield from (point.piece for point in pair.points)
    yield from (s.text for s in (*pair.assertions, *statements))
    yield from settings.probes
    if pair.summary_sentences:
        yield from (pair.source, pair.summary)
        yield from chain(*_segments(pair, settings))


class Vectors:
    """The vectors that some pairs need, embedded together so that they share batches."""

    def __init__(
        self, pairs: Sequence[Pair], settings: Settings, progress: Progress | None
    ) -> None:
        texts = list(dict.fromkeys(text for pair in pairs for text in _texts(pair, settings)))
        self._rows = embed(texts, settings.frame.model, progress=progress)
        self._places = {text: n for n, text in enumerate(texts)}

    def __call__(self, texts: Iterable[str | Statement]) -> Array:
        return self._rows[[self._places[t if isinstance(t, str) else t.text] for t in texts]]


def claims_of(pair: Pair, vectors: Vectors, salience: float | None) -> Sequence[Point]:
    """The user's own, or else the source's main points."""
    x = vectors(point.piece for point in pair.points).astype(float)
    given = [Point(claim, 0, claim.text) for claim in pair.claims]
    return given or main_points(pair.source, pair.points, x, salience)


def _others(corpus: Corpus, x: Array, pair: Pair) -> Array:
    """A corpus has a source as it was written or, if it was read from a file, as its prose."""
    written = text_hash(pair.source.written)
    return corpus.cosines(x, written if written in corpus.places else text_hash(pair.source))


def _cosine(value: float) -> float:
    """Float32 rows are of unit length only to rounding."""
    return max(-1.0, min(1.0, float(value)))


def drift(pair: Pair, vectors: Vectors, settings: Settings) -> Document:
    u, v = vectors([pair.source, pair.summary])
    cosine, band = _cosine(u @ v), settings.thresholds.band
    return {
        "cosine": cosine,
        "band": band and list(band),
        "status": band and checksum.drift_status(cosine, *band),
    }


def neighbourhood(pair: Pair, vectors: Vectors, settings: Settings) -> Document | None:
    if settings.corpus is None:
        return None
    source, summary = _others(settings.corpus, vectors([pair.source, pair.summary]), pair)
    k = checksum.depth(settings.thresholds.k, len(source))
    return {"overlap": checksum.overlap(source, summary, k), "k": k} if k else None


def queries(pair: Pair, vectors: Vectors, settings: Settings) -> list[Document]:
    """Ranks need a corpus; cosines do not."""
    q = vectors(pair.queries)
    others = _others(settings.corpus, q, pair) if settings.corpus else None
    found: list[Document] = [{"id": s.id, "text": s.text} for s in pair.queries]
    for name, text in (("source", pair.source), ("summary", pair.summary)):
        own = q @ vectors([text])[0]
        ranks = [None] * len(q) if others is None else checksum.ranks(own, others).tolist()
        for query, cosine, rank in zip(found, own.tolist(), ranks, strict=True):
            query |= {f"{name}_cosine": _cosine(cosine), f"{name}_rank": rank}
    return found


def matches(pair: Pair, claims: Sequence[Point], vectors: Vectors) -> list[Document]:
    if not claims:
        return []
    stated = pair.summary_sentences
    places, cosines = checksum.nearest(vectors(c.piece for c in claims), vectors(stated))
    return [
        {"sentence": stated[n].id, "cosine": _cosine(cosine)}
        for n, cosine in zip(places, cosines.tolist(), strict=True)
    ]


def residual(pair: Pair, vectors: Vectors, settings: Settings) -> Document:
    """What lies along source less summary: a hint at what was dropped, never a verdict."""
    u, v = vectors([pair.source, pair.summary]).astype(float)
    size = length(u - v)
    if size <= MIN_LENGTH:
        return {"length": 0.0, "sentences": [], "probes": []}
    along = (u - v) / size
    candidates = list({s.text: s for s in pair.assertions}.values())
    scores = vectors(candidates) @ along
    best = checksum.ranking(scores, min(RESIDUAL_SENTENCES, int(np.sum(scores > 0))))
    probes = zip(settings.probes, (vectors(settings.probes) @ along).tolist(), strict=True)
    return {
        "length": size,
        "sentences": [
            {"id": candidates[n].id, "text": candidates[n].text, "cosine": _cosine(scores[n])}
            for n in best
        ],
        "probes": [{"text": text, "cosine": _cosine(cosine)} for text, cosine in probes],
    }


def loss(pair: Pair, vectors: Vectors, settings: Settings) -> Document:
    frame = settings.frame
    baseline = fitted_baseline(frame)
    source, summary = (
        measure(vectors(segments), baseline, frame.tau) for segments in _segments(pair, settings)
    )
    return summary_loss(source, summary, baseline, reference_set(frame))._asdict()
