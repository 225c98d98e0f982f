"""A RELATE-DOC skip."""

from semgauge.validation.rules import Context, Faults, Json, holds


def faults(skip: Json, context: Context) -> Faults:
    yield from holds("DOC-19", "$.reason", skip["reason"].strip(), "it gives no reason")
