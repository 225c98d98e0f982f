"""Layer 5 on some pairs at once, and its entries in their records."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from semgauge.summaries.claims import Point
from semgauge.summaries.pairs import Pair
from semgauge.summaries.records.settings import Document, Settings
from semgauge.summaries.statements import Statement
from semgauge.summaries.verifying.assertions import Assertion, as_read, assertions
from semgauge.summaries.verifying.coverage import Kept, kept_points
from semgauge.summaries.verifying.evidence import Evidence, context_of
from semgauge.summaries.verifying.verification import Check, Verifier
from semgauge.text.models.embedding import Progress


def sentence_checks(pairs: Sequence[Pair], verifier: Verifier) -> Iterator[Check]:
    """One for each sentence of each summary."""
    indexed: dict[str, Evidence] = {}  # Rows often share a source.
    jobs = []
    for pair in pairs:
        if (source := indexed.get(pair.source.written)) is None:
            source = indexed[pair.source.written] = Evidence(pair.source_sentences)
        jobs += [(each, source) for each in assertions(pair.summary_sentences, source)]
    return iter(verifier.verify(jobs))


def checked_claims(
    pairs: Sequence[Pair], claims: Sequence[Sequence[Point]], verifier: Verifier, tau: float
) -> list[list[Kept]]:
    """For each pair's claims. One that the user gave is kept only if the summary supports it."""
    parts = list(zip(pairs, claims, strict=True))
    texts = [(own, Evidence(pair.summary_sentences)) for pair, own in parts if own and pair.claims]
    jobs = [(Assertion(as_read(p.piece, text)), text) for own, text in texts for p in own]
    given = (Kept(check, verifier.status(check) == "supported") for check in verifier.verify(jobs))
    points = [(own, pair.summary_sentences) for pair, own in parts if not pair.claims]
    taken = iter(kept_points(points, verifier, tau))
    return [list(islice(given if pair.claims else taken, len(own))) for pair, own in parts]


def _quoted(s: Statement) -> Document:
    return {"id": s.id, "text": s.text, "context": list(filter(None, context_of(s)))}


def _entry(s: Statement, verifier: Verifier, check: Check, **more: bool) -> Document:
    verification = {
        "status": verifier.status(check),
        **check.found._asdict(),
        "rule": check.rule,
        "clause": check.clause,
        "evidence": list(map(_quoted, check.evidence)),
    }
    return {"id": s.id, "text": s.text, "verification": verification, **more}


def checked(
    pairs: Sequence[Pair],
    claims: Sequence[Sequence[Point]],
    settings: Settings,
    progress: Progress | None,
) -> Iterator[list[list[Document]]]:
    """For each pair, the entries of its summary's sentences and those of its claims."""
    parts = list(zip(pairs, claims, strict=True))
    if settings.verifier is None:
        for pair, own in parts:
            both = pair.summary_sentences, [point.claim for point in own]
            yield [[{"id": s.id, "text": s.text, "verification": None} for s in p] for p in both]
        return
    verifier = replace(settings.verifier, progress=progress)
    checks = sentence_checks(pairs, verifier)
    found = checked_claims(pairs, claims, verifier, settings.frame.tau)
    for (pair, own), each in zip(parts, found, strict=True):
        points = zip(own, each, strict=True)
        yield [
            [_entry(s, verifier, next(checks)) for s in pair.summary_sentences],
            [_entry(p.claim, verifier, check, kept=kept) for p, (check, kept) in points],
        ]
