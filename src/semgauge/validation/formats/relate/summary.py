"""A RELATE-DOC summary: alone, and against its document and its base where those are at hand."""

from collections.abc import Generator

from semgauge.relate_doc.rows import EFFECTS, Edit, control_of
from semgauge.spec.documents import Fault
from semgauge.validation.formats.relate.corruptions import (
    edit_faults,
    evidence_faults,
    label_faults,
)
from semgauge.validation.rules import Context, Faults, Json, among, distinct, equal, holds

# By format version.
_BASES = {1: ("close", "reworded"), 2: ("prose", "bullets")}
_CONTROLLED = {control_of(name): name for name in EFFECTS}


def _against_document(row: Json, document: Json) -> Faults:
    for name in ("split", "domain"):
        yield from equal("DOC-19", f"$.{name}", row[name], document[name], "its document has")
    claims, kept = {claim["id"]: claim for claim in document["claims"]}, set(row["claim_ids"])
    what = "a claim of its document"
    yield from among("DOC-19", "$.claim_ids[{}]", row["claim_ids"], claims, what)
    if (record := row["corruption"]) and record["claim_id"] is not None:
        yield from among("DOC-20", "$.corruption.claim_id", [record["claim_id"]], claims, what)
    complete = all(name in kept for name, claim in claims.items() if claim["salient"])
    yield from equal("DOC-19", "$.complete", row["complete"], complete, "its claim_ids give")
    yield from evidence_faults("DOC-19", "$.evidence", row.get("evidence", []), document["source"])
    if row["kind"] == "compression" or row["variant"] == "close":
        stated = " ".join(claims[name]["statement"] for name in row["claim_ids"] if name in claims)
        yield from holds(
            "DOC-19",
            "$.summary",
            row["summary"] == stated,
            "it is not the statements of its claims",
        )


def _base(row: Json, member: str, context: Context) -> Generator[Fault, None, Json | None]:
    """The control that the row edits, if it is at hand."""
    name = row[member]["base_id"]
    base = context.rows.get(name)
    controls = [f"{row['document_id']}-{variant}" for variant in _BASES[row["format_version"]]]
    if name not in controls or (context.whole and base is None):
        yield Fault("DOC-20", f"$.{member}.base_id", "it names no control of the same document")
        return None
    return base


def _corruption(row: Json, context: Context) -> Faults:
    record, path = row["corruption"], "$.corruption"
    changed = record["claim_id"]
    base = yield from _base(row, "corruption", context)
    if broken := list(edit_faults(row, base["summary"] if base else None)):
        yield from broken
        return
    added = row["variant"] == "unsupported_claim_added"
    message = "it is null if a claim was added, and only then"
    yield from holds("DOC-20", f"{path}.claim_id", (changed is None) == added, message)
    start, end = map(int, record["span"])
    holder = row["summary"] if added else Edit(start, end, record["before"]).apply(row["summary"])
    message = f"it is not in {'the summary' if added else 'its base'}"
    yield from holds("DOC-20", f"{path}.claim", record["claim"] in holder, message)
    # A summary that lost a whole sentence has nothing at its span by which to tell that it did.
    lost = record["after"] or record["claim"] not in row["summary"]
    yield from holds("DOC-20", "$.summary", lost, "it still has the claim that was removed")
    intact = [each for each in (base or row)["claim_ids"] if each != changed]
    if added and base and row["format_version"] > 1:  # It stands in the place of a true claim.
        intact = [each for each in intact if each in row["claim_ids"]][: len(intact) - 1]
    yield from equal("DOC-20", "$.claim_ids", row["claim_ids"], intact, "the corruption leaves")


def _twin(row: Json, context: Context) -> Faults:
    """A corruption and its control name each other, and agree on what they have in common."""
    variant, record = row["variant"], row["corruption"] or row["control"]
    other = control_of(variant) if row["corruption"] else _CONTROLLED.get(variant)
    due = other and f"{row['document_id']}-{other}"
    yield from equal("DOC-19", "$.twin_id", row["twin_id"], due, "its document and variant give")
    if row["corruption"]:
        tier = record["difficulty"]
        yield from equal("DOC-19", "$.difficulty", row["difficulty"], tier, "its corruption has")
    if due and "twin_id" in (twin := context.rows.get(due, {})):
        for name in ("difficulty", "reading"):
            yield from equal("DOC-19", f"$.{name}", row[name], twin[name], "its twin has")
        base_id = (twin["corruption"] or twin["control"])["base_id"]
        yield from holds("DOC-20", "$.twin_id", record["base_id"] == base_id, "it has another base")


def faults(row: Json, context: Context) -> Faults:
    yield from label_faults(row)
    yield from distinct("DOC-19", "$.claim_ids[{}]", row["claim_ids"])
    if "claims" in (document := context.rows.get(row["document_id"], {})):
        yield from _against_document(row, document)
    if row["corruption"]:
        yield from _corruption(row, context)
    if row.get("control"):
        base = yield from _base(row, "control", context)
        yield from edit_faults(row, base["summary"] if base else None, "control")
    if "twin_id" in row:
        yield from _twin(row, context)
