"""Compression records: the five layers run on pairs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict

from semgauge.reference.checksum import reaches
from semgauge.spec.hashing import canonical_hash, sealed
from semgauge.summaries.chunks import Chunks
from semgauge.summaries.claims import Point, share_for
from semgauge.summaries.pairs import Given, Pair
from semgauge.summaries.records import layers
from semgauge.summaries.records.checking import checked
from semgauge.summaries.records.corpus import corpus_hash, replaced_hash
from semgauge.summaries.records.layers import Vectors
from semgauge.summaries.records.settings import Document, Settings
from semgauge.summaries.records.verdicts import grades, verdicts
from semgauge.summaries.statements import text_hash
from semgauge.text.batching import groups
from semgauge.text.english.tokens import count_words
from semgauge.text.models.embedding import Progress

FORMAT = "semgauge.compression-record"
# Pairs share batches until there are this many, or this much text. A kill loses no more.
GROUP_PAIRS = 32
GROUP_CHARACTERS = 200_000


def input_hash(pair: Pair, settings: Settings) -> str:
    """Equal for two jobs only if they would give the same record."""
    given = [[(s.id, s.text) for s in part] for part in (pair.claims, pair.queries)]
    texts = [[text.written, str(text)] for text in (pair.source, pair.summary)]
    options = [settings.salience, settings.probes, settings.faithful_only, settings.calibration]
    apparatus = [settings.apparatus, asdict(settings.thresholds), options]
    return canonical_hash([pair.id, *texts, pair.method, given, apparatus])


def _embedding_layers(
    pair: Pair, claims: Sequence[Point], vectors: Vectors, settings: Settings
) -> tuple[Document, list[Document]]:
    """The record's members, and each claim's match."""
    queries = layers.queries(pair, vectors, settings)
    matches = layers.matches(pair, claims, vectors)
    members = {
        "layer1_drift": layers.drift(pair, vectors, settings),
        "layer2_neighborhood": layers.neighbourhood(pair, vectors, settings),
        "layer3_query_preservation": {
            q["id"]: q["summary_rank"] and q["summary_rank"] - q["source_rank"] for q in queries
        },
        "layer4_claim_preservation": {
            point.claim.id: reaches(match["cosine"], settings.thresholds.match)
            for point, match in zip(claims, matches, strict=True)
        },
        "queries": queries,
        "residual": layers.residual(pair, vectors, settings),
        "summary_loss": layers.loss(pair, vectors, settings),
    }
    return members, matches


def _record(
    pair: Pair,
    claims: Sequence[Point],
    entries: Sequence[list[Document]],
    vectors: Vectors | None,
    settings: Settings,
) -> Document:
    """`entries` are those of the summary's sentences, and those of the claims."""
    stated, claimed = entries
    statuses = {c["id"]: c["verification"]["status"] for c in claimed if c["verification"]}
    measured: Document = {}
    matches: Sequence[Document | None] = [None] * len(claims)
    if vectors and stated:
        measured, matches = _embedding_layers(pair, claims, vectors, settings)
    hashes = text_hash(pair.source.written), text_hash(pair.summary.written)
    full = settings.corpus.hash if settings.corpus else corpus_hash(hashes[:1])
    record: Document = {
        "format": FORMAT,
        "format_version": 1,
        "source_doc_id": pair.id,
        **dict.fromkeys(("faithful", "complete", "usable_as_standin", "reasons")),
        **dict.fromkeys(("faithfulness", "coverage")),
        "method": pair.method,
        "ratio": count_words(pair.summary) / count_words(pair.source),
        **settings.apparatus,
        "full_corpus_hash": full,
        "compressed_corpus_hash": replaced_hash(full, [hashes]),
        "source_hash": hashes[0],
        "summary_hash": hashes[1],
        "input_hash": input_hash(pair, settings),
        "thresholds": settings.thresholds.to_json(),
        "calibration": settings.calibration,
        "layer1_drift": None,
        "layer2_neighborhood": None,
        "layer3_query_preservation": None,
        "layer4_claim_preservation": None,
        "layer5_verification": statuses or None,
        "salience": None if pair.claims else share_for(pair.source, settings.salience),
        "sentences": stated,
        "passed_over": list(map(dict, pair.passed_over)),
        "claims": [{**c, "match": match} for c, match in zip(claimed, matches, strict=True)],
        "queries": [],
        "residual": None,
        "summary_loss": None,
        **measured,
    }
    return sealed(record | grades(record) | verdicts(record, faithful_only=settings.faithful_only))


def _records(
    pairs: Sequence[Pair], settings: Settings, progress: Progress | None
) -> list[Document]:
    vectors = None if settings.faithful_only else Vectors(pairs, settings, progress)
    claims = [layers.claims_of(p, vectors, settings.salience) if vectors else () for p in pairs]
    entries = checked(pairs, claims, settings, progress)
    return [_record(*each, vectors, settings) for each in zip(pairs, claims, entries, strict=True)]


def _weight(pair: Pair) -> float:
    return max(len(pair.source) + len(pair.summary), GROUP_CHARACTERS / GROUP_PAIRS)


def checksum_many(
    pairs: Iterable[Pair], settings: Settings | None = None, *, progress: Progress | None = None
) -> Iterator[Document]:
    """One compression record a pair, in order and in flat memory."""
    settings = settings or Settings.new()
    for group in groups(pairs, GROUP_CHARACTERS, _weight):
        yield from _records(group, settings, progress)


def checksum(
    source: Chunks,
    summary: str,
    settings: Settings | None = None,
    *,
    claims: Given = None,
    queries: Given = None,
    id: str | int = 1,
    method: str = "unknown",
    progress: Progress | None = None,
) -> Document:
    """The compression record of one pair. Without `claims`, they are taken from the source."""
    pair = Pair.new(source, summary, id=id, claims=claims, queries=queries, method=method)
    return next(checksum_many([pair], settings, progress=progress))
