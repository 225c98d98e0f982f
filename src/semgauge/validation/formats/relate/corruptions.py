"""What the RELATE-DOC rows have in common: spans, labels, and the record of a corruption."""

from itertools import pairwise

from semgauge.relate_doc.rows import EFFECTS, Edit, verdicts
from semgauge.spec.documents import Fault
from semgauge.validation.rules import Faults, Json, equal, holds


def span_faults(
    requirement: str, path: str, span: list[int], held: str, text: str, what: str
) -> Faults:
    """`held` is what the row says that `text`, which messages call `what`, has at the span."""
    start, end = map(int, span)
    if not start <= end <= len(text):
        message = f"[{start}, {end}] is no span of {what}, which has {len(text)} characters"
        yield Fault(requirement, path, message)
    else:
        yield from equal(
            requirement, path, text[start:end], held, "the row says that the text there is"
        )


def evidence_faults(requirement: str, path: str, spans: list[list[int]], source: str) -> Faults:
    ends = [end for span in spans for end in span]
    sound = all(one < other for one, other in pairwise([*ends, len(source) + 1]))
    yield from holds(requirement, path, sound, "its spans are not apart, in order, in the source")


def label_faults(row: Json) -> Faults:
    """DOC-19. What a row's variant says of it."""
    variant = row["variant"]
    yield from equal(
        "DOC-19",
        "$.id",
        row["id"],
        f"{row['document_id']}-{variant}",
        "its document and variant give",
    )
    kind = (
        "corruption"
        if variant in EFFECTS
        else "compression"
        if variant.startswith("compression")
        else "control"
    )
    basis = f"{variant} gives"
    yield from equal("DOC-19", "$.kind", row["kind"], kind, basis)
    labels = verdicts(variant if kind == "corruption" else None)
    if kind == "compression" or "twin_id" in row:
        del labels["complete"]  # It depends on the claims that were kept.
    for name, value in labels.items():
        yield from equal("DOC-19", f"$.{name}", row[name], value, basis)
    if row["corruption"]:
        yield from equal(
            "DOC-19",
            "$.corruption.effect",
            row["corruption"]["effect"],
            EFFECTS[variant],
            basis,
        )


def edit_faults(row: Json, base: str | None, member: str = "corruption") -> Faults:
    """DOC-20. The summary is its base, if that is at hand, with the one edit that it records."""
    record, summary, path = row[member], row["summary"], f"$.{member}"
    yield from holds("DOC-20", "$.summary", summary != base, "it is the same as its base")
    yield from holds(
        "DOC-20", f"{path}.after", record["after"] != record["before"], "it is the same as before"
    )
    misplaced = [
        *span_faults(
            "DOC-20", f"{path}.span", record["span"], record["after"], summary, "the summary"
        )
    ]
    start = record["span"][0]
    if base is not None:
        misplaced += span_faults(
            "DOC-20", f"{path}.base_span", record["base_span"], record["before"], base, "its base"
        )
    due = [start, start + len(record["before"])]
    yield from misplaced or equal(
        "DOC-20", f"{path}.base_span", record["base_span"], due, "span and before give"
    )
    if base is not None and base != summary and not misplaced:
        edited = Edit(int(start), int(record["base_span"][1]), record["after"]).apply(base)
        yield from holds(
            "DOC-20", "$.summary", summary == edited, "it differs from its base outside the span"
        )
