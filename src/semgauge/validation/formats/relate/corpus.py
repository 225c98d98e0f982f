"""The manifest of a RELATE-DOC corpus."""

from semgauge.relate_doc.corpus import manifest_faults
from semgauge.validation.rules import Context, Faults, Json


def faults(manifest: Json, context: Context) -> Faults:
    return manifest_faults(manifest)
