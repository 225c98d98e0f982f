"""A RELATE-DOC edit: a user's own text, reworded or corrupted."""

from semgauge.relate_doc.corrupting import edit_id
from semgauge.validation.formats.relate.corruptions import edit_faults, label_faults
from semgauge.validation.rules import Context, Faults, Json, equal, holds


def faults(row: Json, context: Context) -> Faults:
    document, variant, original = row["document_id"], row["variant"], row["original"]
    if row["format_version"] > 1:
        due = edit_id(document, variant, original)
        yield from equal("DOC-19", "$.id", row["id"], due, "its document, variant and text give")
        # The labels follow the variant as they do in version 1.
        row = row | {"format_version": 1, "id": f"{document}-{variant}"}
    yield from label_faults(row)
    if record := row["corruption"]:
        basis = "with no listed claims it is"
        yield from equal("DOC-20", "$.corruption.claim_id", record["claim_id"], None, basis)
    if member := next((name for name in ("corruption", "control") if row.get(name)), None):
        base = row[member]["base_id"]
        yield from equal("DOC-20", f"$.{member}.base_id", base, document, "the original is")
        yield from edit_faults(row, original, member)
    else:
        is_changed = row["summary"] != original
        yield from holds("DOC-20", "$.summary", is_changed, "it is the same as its base")
