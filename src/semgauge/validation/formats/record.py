"""A compression record: each verdict from its statuses, and each status from its numbers."""

import math
from itertools import pairwise

from semgauge.reference import checksum
from semgauge.reference.summary_loss import signature
from semgauge.spec.documents import Fault
from semgauge.summaries.records.corpus import corpus_hash, replaced_hash
from semgauge.summaries.records.verdicts import VERDICTS, grades, verdicts
from semgauge.validation.formats.apparatus import band_faults, space_faults
from semgauge.validation.rules import (
    SLACK,
    Context,
    Faults,
    Json,
    among,
    distinct,
    equal,
    holds,
    ids,
    member,
    same_members,
    share_of,
    within,
)

# A cosine that was compared in float32 may lie on the other side of its bar as it is written.
_ROUNDING = 1e-6
_STATEMENTS = ("sentences", "claims")


def _members(record: Json) -> Faults:
    """DOC-7. What the other rules look up is there, and is there once."""
    for name in (*_STATEMENTS, "queries"):
        yield from distinct("DOC-7", f"$.{name}[{{}}].id", ids(record[name]))
    for name, part, layer in (
        ("sentences", "verification", "nli"),
        ("claims", "verification", "nli"),
        ("claims", "match", "layer4_claim_preservation"),
    ):
        for n, statement in enumerate(record[name]):
            if (statement[part] is None) != (record[layer] is None):
                message = f"it is null when {layer} is, and only then"
                yield Fault("DOC-7", f"$.{name}[{n}].{part}", message)


def _graded_members(record: Json) -> Faults:
    """DOC-23. A record has all of these, or none."""
    is_graded = "coverage" in record
    present = {
        "$.faithfulness": "faithfulness" in record,
        "$.thresholds.coverage": "coverage" in record["thresholds"],
        **{
            f"$.claims[{n}].kept": "kept" in claim
            for n, claim in enumerate(record["claims"])
            if claim["verification"]
        },
    }
    for path, there in present.items():
        yield from holds("DOC-23", path, there == is_graded, "it is there just when coverage is")


def _grades(record: Json) -> Faults:
    if "coverage" not in record:
        return
    for name, share in grades(record).items():
        yield from equal("DOC-23", f"$.{name}", record[name], share, "the statements give")
    for n, claim in enumerate(record["claims"]):
        status = claim["verification"] and claim["verification"]["status"]
        if status and (status != "unverified" or record["salience"] is None):
            path, due = f"$.claims[{n}].kept", status == "supported"
            yield from equal("DOC-23", path, claim["kept"], due, "its status gives")


def _references(record: Json) -> Faults:
    stated = {s["id"]: s["text"] for s in record["sentences"]}
    what = "a sentence of the summary"
    for n, claim in enumerate(record["claims"]):
        if match := claim["match"]:
            yield from among(
                "DOC-7", f"$.claims[{n}].match.sentence", [match["sentence"]], stated, what
            )
        for i, quoted in enumerate((claim["verification"] or {}).get("evidence", ())):
            path = f"$.claims[{n}].verification.evidence[{i}]"
            yield from holds(
                "DOC-7", path, stated.get(quoted["id"]) == quoted["text"], f"it is not {what}"
            )
    yield from holds(
        "DOC-7", "$.ratio", record["ratio"] or not stated, "it is 0, but the summary has words"
    )


def _hashes(record: Json) -> Faults:
    corpus, full, source = record["corpus"], record["full_corpus_hash"], record["source_hash"]
    expected = corpus["hash"] if corpus else corpus_hash([source])
    basis = "the corpus has" if corpus else "the source alone gives"
    yield from equal("DOC-8", "$.full_corpus_hash", full, expected, basis)
    compressed = replaced_hash(full, [(source, record["summary_hash"])])
    name = "compressed_corpus_hash"
    yield from equal("DOC-8", f"$.{name}", record[name], compressed, "the other hashes give")


def _drift(record: Json) -> Faults:
    layer, band = record["layer1_drift"], record["thresholds"]["band"]
    yield from band_faults("$.thresholds.band", band)
    if layer is None:
        return
    yield from equal("SUM-1", "$.layer1_drift.band", layer["band"], band, "the thresholds have")
    cosine = layer["cosine"]
    possible = [
        band and checksum.drift_status(cosine + e, *band) for e in (0, -_ROUNDING, _ROUNDING)
    ]
    if layer["status"] not in possible:
        basis = "the cosine and the band give"
        yield from equal("SUM-1", "$.layer1_drift.status", layer["status"], possible[0], basis)


def _neighbourhood(record: Json) -> Faults:
    layer, corpus, path = record["layer2_neighborhood"], record["corpus"], "$.layer2_neighborhood"
    if layer is None:
        return
    if corpus is None:
        yield Fault("SUM-2", path, "there is no corpus to find neighbours in")
        return
    # The source may be one of the corpus's documents, and is then left out.
    depths = [checksum.depth(record["thresholds"]["k"], corpus["documents"] - n) for n in (0, 1)]
    if layer["k"] not in depths:
        yield from equal("SUM-2", f"{path}.k", layer["k"], depths[1], "k and the corpus give")
    yield from share_of("SUM-2", f"{path}.overlap", layer["overlap"], layer["k"], "neighbours")


def _query(query: Json, path: str, record: Json) -> Faults:
    corpus, drift = record["corpus"], record["layer1_drift"]
    for name in ("source_rank", "summary_rank"):
        if (query[name] is None) != (corpus is None):
            yield Fault("SUM-3", f"{path}.{name}", "it is null without a corpus, and only then")
            return
        if corpus and query[name] > (last := corpus["documents"] + 1):
            yield Fault("SUM-3", f"{path}.{name}", f"in this corpus the last rank is {last}")
    gain = query["summary_cosine"] - query["source_cosine"]
    if (
        corpus
        and abs(gain) > _ROUNDING
        and gain * (query["summary_rank"] - query["source_rank"]) > 0
    ):
        yield Fault("SUM-3", f"{path}.summary_rank", "the higher cosine has the worse rank")
    # A unit query cannot tell two rows further apart than they are.
    if drift and gain**2 > 2 - 2 * drift["cosine"] + SLACK:
        message = "it differs from source_cosine by more than layer 1's cosine allows"
        yield Fault("SUM-3", f"{path}.summary_cosine", message)


def _queries(record: Json) -> Faults:
    deltas = {}
    for n, query in enumerate(record["queries"]):
        yield from _query(query, f"$.queries[{n}]", record)
        source, summary = query["source_rank"], query["summary_rank"]
        deltas[query["id"]] = source and summary and summary - source
    name = "layer3_query_preservation"
    yield from same_members("SUM-3", f"$.{name}", record[name] or {}, deltas, "its ranks give")


def _matches(record: Json) -> Faults:
    name, bar = "layer4_claim_preservation", record["thresholds"]["match"]
    if (layer := record[name]) is None:
        return
    survived = {}
    for claim in record["claims"]:
        cosine = claim["match"]["cosine"]
        undecided = abs(cosine - bar) <= _ROUNDING
        survived[claim["id"]] = (
            layer.get(claim["id"]) if undecided else checksum.reaches(cosine, bar)
        )
    yield from same_members("SUM-4", f"$.{name}", layer, survived, "its cosine gives")


def _statuses(record: Json) -> Faults:
    levels = record["thresholds"]["support"], record["thresholds"]["veto"]
    for name in _STATEMENTS:
        for n, statement in enumerate(record[name]):
            if check := statement["verification"]:
                found = checksum.Probabilities(*map(check.get, checksum.Probabilities._fields))
                path, status = f"$.{name}[{n}].verification.status", checksum.status(found, *levels)
                yield from equal("SUM-8", path, check["status"], status, "its probabilities give")
    statuses = {c["id"]: c["verification"]["status"] for c in record["claims"] if c["verification"]}
    name = "layer5_verification"
    yield from same_members("SUM-8", f"$.{name}", record[name] or {}, statuses, "the claim is")


def _verdicts(record: Json) -> Faults:
    # Without claims, `complete` is null if they were not asked for, and false if there were none.
    unasked = not record["claims"] and record["complete"] is not False
    if "coverage" in record:
        unasked = record["layer1_drift"] is None
    expected = verdicts(record, faithful_only=unasked)
    for name in VERDICTS:
        requirement = "SUM-10" if name == "usable_as_standin" else "SUM-9"
        if record[name] != expected[name]:
            yield from equal(
                requirement, f"$.{name}", record[name], expected[name], "the statuses give"
            )
            continue
        given, due = (
            {reason["code"]: sorted(reason["ids"]) for reason in each["reasons"][name]}
            for each in (record, expected)
        )
        yield from equal(
            "DOC-9", member("$.reasons", name), given, due, "the verdict has the reasons"
        )


def _residual(record: Json) -> Faults:
    residual, drift = record["residual"], record["layer1_drift"]
    if residual is None:
        return
    length = residual["length"]
    if drift and not abs(length * length - (square := 2 - 2 * drift["cosine"])) <= SLACK:
        basis = "layer 1's cosine gives"
        yield from equal("DOC-10", "$.residual.length", length, math.sqrt(max(0, square)), basis)
    cosines = [s["cosine"] for s in residual["sentences"]]
    falling = all(a >= b - _ROUNDING for a, b in pairwise([*cosines, 0]))
    message = "their cosines must be positive, and the highest come first"
    yield from holds("DOC-10", "$.residual.sentences", falling, message)


def _scalar_loss(loss: Json, context: Context) -> Faults:
    fall, lost, path = loss["delta_scalar"], loss["relative_delta_scalar"], "$.summary_loss"
    if context.frame and (fall is None) != (context.frame.reference is None):
        message = "it is null if the frame has no reference set, and only then"
        yield Fault("LOSS-2", f"{path}.delta_scalar", message)
    if fall is None:
        yield from equal("LOSS-2", f"{path}.relative_delta_scalar", lost, None, "delta_scalar is")
        return
    # Each text's S_minmax is from 0 to 1, and the source's is 0 where the relative loss is null.
    most = -1.0 if lost is None else lost / max(1, 1 - lost)
    basis = "with this relative loss"
    yield from within("LOSS-2", f"{path}.delta_scalar", fall, min(0, most), max(0, most), basis)
    if lost is not None:
        yield from within(
            "LOSS-2", f"{path}.relative_delta_scalar", lost, -math.inf, 1, "as a share"
        )


def _loss(loss: Json, context: Context) -> Faults:
    path, drift = "$.summary_loss", loss["drift"]
    yield from within(
        "LOSS-1", f"{path}.delta_integration", loss["delta_integration"], -2, 2, "between cosines"
    )
    yield from _scalar_loss(loss, context)
    yield from within("LOSS-3", f"{path}.direction", loss["direction"], -1, 1, "as a cosine")
    yield from within("LOSS-4", f"{path}.drift", drift, 0, math.inf, "as a length")
    # The triangle of the two means and the baseline's. Each novelty brings its own rounding.
    reach = math.log1p(max(0, drift)) + 3 * SLACK
    yield from within(
        "LOSS-1", f"{path}.delta_novelty", loss["delta_novelty"], -reach, reach, "at this drift"
    )
    expected = signature(loss["relative_delta_scalar"], loss["direction"])
    yield from equal(
        "LOSS-5", f"{path}.signature", loss["signature"], expected, "the loss and direction give"
    )


def _regression(record: Json) -> Faults:
    findings, path = record["regression"]["findings"], "$.regression"
    regressed = record["regression"]["regressed"]
    yield from equal("DOC-11", f"{path}.regressed", regressed, bool(findings), "its findings give")
    checked = [s for s in record["sentences"] if s["verification"]]
    possible = {
        "verdict_lost": [name for name in VERDICTS if not record[name]],
        "sentence_unsupported": {
            s["id"] for s in checked if s["verification"]["status"] != "supported"
        },
        "claim_lost": set(ids(record["claims"])),
        "layer_fell": ("layer1_drift", "layer2_neighborhood"),
    }
    if record["sentences"]:  # The record of an empty summary lists no queries.
        possible["query_lost"] = set(ids(record["queries"]))
    for n, finding in enumerate(findings):
        code, names = finding["code"], finding["ids"]
        what = f"something that {code} can name in this record"
        yield from holds("DOC-11", f"{path}.findings[{n}].ids", names, "it is empty")
        yield from among(
            "DOC-11", f"{path}.findings[{n}].ids[{{}}]", names, possible.get(code, names), what
        )


def faults(record: Json, context: Context) -> Faults:
    if incomplete := [*_members(record), *_graded_members(record)]:
        yield from incomplete
        return
    for rule in (_statuses, _verdicts, _drift, _neighbourhood, _queries, _matches, _residual):
        yield from rule(record)
    yield from _grades(record)
    if record["summary_loss"]:
        yield from _loss(record["summary_loss"], context)
    if "regression" in record:
        yield from _regression(record)
    yield from _references(record)
    yield from _hashes(record)
    yield from space_faults(record, context)
