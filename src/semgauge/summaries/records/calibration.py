"""Thresholds from a user's own pairs, and how often they err."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from semgauge.reference import checksum
from semgauge.relate_doc import CORRUPTIONS, corrupt_many
from semgauge.relate_doc.scoring import wilson
from semgauge.spec.errors import InputError
from semgauge.spec.hashing import sealed
from semgauge.summaries.pairs import Columns, Pair
from semgauge.summaries.records import layers
from semgauge.summaries.records.checking import sentence_checks
from semgauge.summaries.records.record import GROUP_PAIRS
from semgauge.summaries.records.settings import Document, Settings
from semgauge.summaries.statements import text_hash
from semgauge.text.batching import groups
from semgauge.text.models.embedding import Progress
from semgauge.text.reading.rows import Source, read_rows

FORMAT = "semgauge.calibration"
CONTRADICTIONS = tuple(name for name, effect in CORRUPTIONS.items() if effect == "contradicts")
MIN_SOURCES = 10
MAX_PAIRS = 5000
FOLDS = 5

Scored = tuple[str, float]  # the source's hash, and a score


@dataclass(frozen=True)
class _Example:
    pair: Pair
    kind: str  # own, corruption or other_document
    source: str  # its hash


def held_out_gate(positives: Sequence[Scored], negatives: Sequence[Scored]) -> Document:
    """A gate fitted to all the scores, with the errors of gates that had not seen each source."""
    sources = sorted({source for source, _ in (*positives, *negatives)})
    folds = {source: n % FOLDS for n, source in enumerate(sources)}
    scores = [np.array([score for _, score in kind]) for kind in (positives, negatives)]
    places = [np.array([folds[source] for source, _ in kind]) for kind in (positives, negatives)]
    accepted = [np.zeros(len(kind), dtype=bool) for kind in scores]
    for fold in range(FOLDS):
        rest = [kind[place != fold] for kind, place in zip(scores, places, strict=True)]
        # With nothing to learn from, count the fold against the gate.
        cuts = [checksum.gate(*rest).threshold] * 2 if all(map(len, rest)) else [np.inf, -np.inf]
        for kind, place, passed, cut in zip(scores, places, accepted, cuts, strict=True):
            passed[place == fold] = kind[place == fold] >= cut
    rates = {"frr": 1 - float(accepted[0].mean()), "far": float(accepted[1].mean())}
    # The scores of one source are not independent, so an interval counts sources.
    counts = [len({source for source, _ in kind}) for kind in (positives, negatives)]
    return {
        "threshold": checksum.gate(*scores).threshold,
        "band": checksum.band(*scores),
        "positives": len(positives),
        "negatives": len(negatives),
        **rates,
        **{
            f"{name}_interval": list(wilson(rates[name], n))
            for name, n in zip(rates, counts, strict=True)
        },
    }


def _read(data: Source, columns: Columns) -> list[_Example]:
    examples: list[_Example] = []
    for row in read_rows(data):
        if len(examples) == MAX_PAIRS:
            raise InputError(f"{row.place}: more than {MAX_PAIRS:,} pairs; calibrate on a sample")
        pair = columns.pair(row)
        if not pair.summary_sentences:
            raise InputError(f"{row.place}: the summary states nothing")
        kind = "own" if row.truth("faithful", blank=True) else "corruption"
        examples.append(_Example(pair, kind, text_hash(pair.source)))
    return examples


def _with(example: _Example, summary: str, kind: str) -> _Example:
    return _Example(example.pair.with_summary(summary), kind, example.source)


def _swapped(own: Sequence[_Example]) -> Iterator[_Example]:
    """Each source with another's summary. Hash order is as good as a shuffle, and repeats."""
    summaries = dict(sorted((example.source, example.pair.summary) for example in own))
    following = dict(
        zip(summaries, [*list(summaries.values())[1:], *summaries.values()], strict=False)
    )
    for example in {example.source: example for example in own}.values():
        yield _with(example, following[example.source], "other_document")


def _corrupted(own: Sequence[_Example], seed: int) -> Iterator[_Example]:
    rows = ({"source": e.pair.source.written, "summary": e.pair.summary.written} for e in own)
    corrupted = corrupt_many(rows, seed=seed, variants=CONTRADICTIONS)
    for example, made in zip(own, corrupted, strict=True):
        yield from (_with(example, row["summary"], "corruption") for row in made.rows)


def _scores(
    examples: Sequence[_Example], settings: Settings, progress: Progress | None
) -> Iterator[tuple[int, _Example, float]]:
    """(layer, example, score), for each layer that can be run."""
    vectors = layers.Vectors([e.pair for e in examples], settings, progress)
    for example in examples:
        pair = example.pair
        yield 1, example, layers.drift(pair, vectors, settings)["cosine"]
        if layer2 := layers.neighbourhood(pair, vectors, settings):
            yield 2, example, layer2["overlap"]
        matches = layers.matches(pair, layers.claims_of(pair, vectors, settings.salience), vectors)
        yield 4, example, min((match["cosine"] for match in matches), default=1.0)
    if verifier := settings.verifier:
        # At a threshold of 1 all the evidence is read, so a score holds for any threshold.
        verifier = replace(verifier, threshold=1.0, progress=progress)
        checks = sentence_checks([example.pair for example in examples], verifier)
        for example in examples:
            yield 5, example, min(next(checks).support for _ in example.pair.summary_sentences)


def _gates(scored: Iterable[tuple[int, _Example, float]]) -> dict[tuple[int, str], Document]:
    scores: defaultdict[tuple[int, str], list[Scored]] = defaultdict(list)
    for layer, example, score in scored:
        scores[layer, example.kind].append((example.source, score))
    return {
        (layer, kind): held_out_gate(scores[layer, "own"], negatives)
        for (layer, kind), negatives in sorted(scores.items())
        if kind != "own"
    }


def calibrate(
    data: Source,
    settings: Settings | None = None,
    *,
    columns: Columns | None = None,
    corrupt: bool = True,
    seed: int = 0,
    progress: Progress | None = None,
) -> Document:
    """A calibration, from rows of `source` and a good `summary`.

    Each layer is set against other documents' summaries and against corruptions that keep the
    topic. Those are the rows whose `faithful` is false or, if there are none, made by
    `relate_doc.corrupt` unless `corrupt` is false.
    """
    settings = replace(settings or Settings.new(), faithful_only=False)
    examples = _read(data, columns or Columns())
    own = [example for example in examples if example.kind == "own"]
    if (sources := len({example.source for example in own})) < MIN_SOURCES:
        raise InputError(
            f"calibration needs good summaries of at least {MIN_SOURCES} different sources,"
            f" not {sources}"
        )
    origin = "labelled" if len(own) < len(examples) else "generated" if corrupt else None
    examples += [*_swapped(own), *(_corrupted(own, seed) if origin == "generated" else ())]
    examples.sort(key=lambda example: example.source)
    gates = _gates(
        score
        for group in groups(examples, 4 * GROUP_PAIRS)
        for score in _scores(group, settings, progress)
    )
    thresholds = settings.thresholds.to_json() | {"band": gates[1, "other_document"]["band"]}
    for name, gate in (("bar", (2, "other_document")), ("match", (4, "other_document"))):
        if gate in gates:
            thresholds[name] = gates[gate]["threshold"]
    # Too few corruptions would move the one threshold that guards `faithful` by chance.
    layer5 = gates.get((5, "corruption"))
    if layer5 and layer5["negatives"] >= MIN_SOURCES and max(layer5["far"], layer5["frr"]) < 0.5:
        thresholds["support"] = layer5["threshold"]
    return sealed(
        {
            "format": FORMAT,
            "format_version": 1,
            **settings.apparatus,
            "pairs": len(own),
            "sources": sources,
            "corruptions": origin,
            "thresholds": thresholds,
            "gates": [{"layer": n, "against": kind, **gate} for (n, kind), gate in gates.items()],
        }
    )
