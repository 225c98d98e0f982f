"""Is a new summary worse than the one in a stored record?"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from semgauge.spec.errors import InputError
from semgauge.spec.hashing import sealed
from semgauge.summaries.pairs import Pair
from semgauge.summaries.records.record import checksum_many
from semgauge.summaries.records.settings import Document, Settings, Thresholds, stored_document
from semgauge.summaries.records.verdicts import VERDICTS
from semgauge.summaries.reports.report import refused
from semgauge.summaries.statements import Statement, text_hash
from semgauge.summaries.verifying.verification import METHOD, WORST_FIRST
from semgauge.text.measuring.frame import Frame
from semgauge.text.models.embedding import Progress

_DRIFT = ("drifted", "ambiguous", "held")
_LAYER5 = ("sentences", "layer5_verification", *VERDICTS)


def _changes(old: Document, new: Document) -> Iterator[tuple[str, str, list[str]]]:
    """Each kind of change for the worse: its code, its message, and the ids that show it."""
    fallen = [name for name in VERDICTS if old[name] and not new[name]]
    yield "verdict_lost", "these verdicts were true, and are not now", fallen
    known = {s["text"] for s in refused(old, "sentences")}
    fresh = [s["id"] for s in refused(new, "sentences") if s["text"] not in known]
    yield "sentence_unsupported", "these new sentences are not supported", fresh
    lost = []
    if old["salience"] is not None and old.get("coverage") is not None:
        kept = {claim["text"] for claim in old["claims"] if claim.get("kept")}
        lost = [c["id"] for c in new["claims"] if c["text"] in kept and not c.get("kept")]
    elif before := old["layer5_verification"]:
        after = new["layer5_verification"]
        order = WORST_FIRST.index
        lost = [name for name, status in before.items() if order(after[name]) < order(status)]
    elif before := old["layer4_claim_preservation"]:
        after = new["layer4_claim_preservation"] or {}
        lost = [name for name, survived in before.items() if survived and not after.get(name)]
    yield "claim_lost", "these claims have fared worse", lost
    k = old["thresholds"]["k"]
    found = {q["id"] for q in new["queries"] if q["summary_rank"] and q["summary_rank"] <= k}
    ranked = [q["id"] for q in old["queries"] if q["summary_rank"] and q["summary_rank"] <= k]
    missed = [name for name in ranked if name not in found]
    yield "query_lost", f"these queries no longer find it among their best {k}", missed
    worse = [name for name, level in _levels(old).items() if _levels(new).get(name, -1) < level]
    yield "layer_fell", "these layers have crossed their thresholds", worse


def _levels(record: Document) -> dict[str, int]:
    levels = {}
    if (drift := record["layer1_drift"]) and drift["status"]:
        levels["layer1_drift"] = _DRIFT.index(drift["status"])
    if layer2 := record["layer2_neighborhood"]:
        levels["layer2_neighborhood"] = int(layer2["overlap"] >= record["thresholds"]["bar"])
    return levels


def _reread(old: Document, pair: Pair, settings: Settings, progress: Progress | None) -> Document:
    """A record with layer 5 done again, so that a change of evidence is not laid to the summary."""
    earlier = pair.with_summary("\n\n".join(s["text"] for s in old["sentences"]))
    again = next(checksum_many([earlier], settings, progress=progress))
    return {**old, **{member: again[member] for member in _LAYER5}}


def check_regression(
    stored: Document | str | Path,
    source: str,
    summary: str,
    settings: Settings | None = None,
    *,
    method: str = "unknown",
    progress: Progress | None = None,
) -> Document:
    """The new summary's record, with a member `regression` that lists what became worse.

    The claims, queries and thresholds are the stored record's. Its frame, NLI model, corpus and
    source must be the ones given. If an earlier release chose its evidence in another way, its
    sentences are verified again first.
    """
    where, old = stored_document(stored, "compression-record")
    settings = settings or Settings.new()
    if settings.frame is Frame.default():  # The record may have an earlier release's default.
        settings = replace(settings, frame=Frame.built_in(old["frame"]) or settings.frame)
    settings.require_same(old, where)
    claims, queries = (
        [Statement(s["id"], s["text"]) for s in old[n]] for n in ("claims", "queries")
    )
    # Main points are taken again, since they are held to another rule than claims that are given.
    are_points = "coverage" in old and old["salience"] is not None
    given = None if are_points else claims
    pair = Pair.new(
        source, summary, id=old["source_doc_id"], claims=given, queries=queries, method=method
    )
    if old["source_hash"] not in map(text_hash, (pair.source.written, pair.source)):
        raise InputError(f"{where}: made from another source, or the source has changed since")
    settings = replace(
        settings,
        thresholds=Thresholds.from_json(old["thresholds"]),
        calibration=old["calibration"],
        salience=old["salience"],
        faithful_only=not (claims or (are_points and old["layer1_drift"])),
    )
    if old["nli"] and old["nli"]["evidence"] != METHOD:
        old = _reread(old, pair, settings, progress)
    new = next(checksum_many([pair], settings, progress=progress))
    findings = [
        {"code": code, "message": message, "ids": ids}
        for code, message, ids in _changes(old, new)
        if ids
    ]
    regression = {"against": old["hash"], "regressed": bool(findings), "findings": findings}
    return sealed({**new, "regression": regression})
