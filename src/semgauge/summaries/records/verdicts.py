"""The three verdicts of a record, each refusal with its reason."""

from collections.abc import Sequence

from semgauge.reference import checksum
from semgauge.spec.errors import InputError
from semgauge.summaries.records.settings import Document

VERDICTS = ("faithful", "complete", "usable_as_standin")

_MESSAGES = {
    "empty_summary": "the summary states nothing",
    "layer5_off": "layer 5 is off, and no other layer can see a changed fact",
    "not_asked": "only `faithful` was asked for",
    "sentence_contradicted": "the source contradicts these sentences of the summary",
    "sentence_unverified": "the source does not support these sentences of the summary",
    "claim_contradicted": "the summary contradicts these claims",
    "claim_unverified": "the summary does not support these claims",
    "low_coverage": "the summary keeps too few of the source's main points, and lacks these",
    "no_claims": "the source has nothing that could serve as a claim, so give your own",
    "not_faithful": "the summary is not faithful",
    "not_complete": "the summary is not complete",
    "neighbourhood_changed": "the summary has too few of the source's neighbours",
    "no_corpus": "layer 2 needs a corpus with at least two other documents",
}


def require_verdict(name: str) -> None:
    if name not in VERDICTS:
        raise InputError(f"unknown verdict {name[:40]!r}; choose from {', '.join(VERDICTS)}")


def _reason(code: str, ids: Sequence[str] = ()) -> Document:
    return {"code": code, "message": _MESSAGES[code], "ids": list(ids)}


def _from_checks(
    statements: Sequence[Document], kind: str, unchecked: str | None
) -> tuple[bool | None, list[Document]]:
    if unchecked:
        return None, [_reason(unchecked)]
    statuses = [s["verification"]["status"] for s in statements]
    reasons = [
        _reason(f"{kind}_{status}", ids)
        for status in ("contradicted", "unverified")
        if (ids := [s["id"] for s in statements if s["verification"]["status"] == status])
    ]
    return checksum.all_supported(statuses), reasons


def grades(record: Document) -> Document:
    """The shares of the summary's sentences that are supported, and of the claims that are kept."""
    stated, claims = (record["sentences"], record["claims"]) if record["nli"] else ((), ())
    supported = [s["verification"]["status"] == "supported" for s in stated]
    kept = [claim["kept"] for claim in claims]
    return {"faithfulness": checksum.share(supported), "coverage": checksum.share(kept)}


def _from_points(record: Document) -> tuple[bool | None, list[Document]]:
    claims = record["claims"]
    complete = checksum.covers([c["kept"] for c in claims], record["thresholds"]["coverage"])
    lost = [claim["id"] for claim in claims if not claim["kept"]]
    return complete, [] if complete else [_reason("low_coverage" if claims else "no_claims", lost)]


def verdicts(record: Document, *, faithful_only: bool) -> Document:
    """From the rest of a record, the members `faithful`, `complete`, ... and `reasons`."""
    if not record["sentences"]:
        return {
            **dict.fromkeys(VERDICTS, False),
            "reasons": {name: [_reason("empty_summary")] for name in VERDICTS},
        }
    off = "layer5_off" if record["nli"] is None else None
    skipped = off or ("not_asked" if faithful_only else None)
    faithful, unfaithful = _from_checks(record["sentences"], "sentence", off)
    complete, incomplete = _from_checks(record["claims"], "claim", skipped)
    if not skipped and "coverage" in record and record["salience"] is not None:
        complete, incomplete = _from_points(record)
    layer2, bar = record["layer2_neighborhood"], record["thresholds"]["bar"]
    overlap = layer2 and layer2["overlap"]
    usable = checksum.usable(faithful, complete, overlap, bar)
    faults = {
        "not_faithful": faithful is False,
        "not_complete": complete is False,
        "neighbourhood_changed": overlap is not None and overlap < bar,
    }
    unknown = [reason["code"] for reason in incomplete if complete is None]
    unknown += ["no_corpus"] * (overlap is None and not faithful_only)
    codes = unknown if usable is None else [code for code, found in faults.items() if found]
    why = (unfaithful, incomplete, [_reason(code) for code in codes])
    return {
        **dict(zip(VERDICTS, (faithful, complete, usable), strict=True)),
        "reasons": dict(zip(VERDICTS, why, strict=True)),
    }
