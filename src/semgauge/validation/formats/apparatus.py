"""The members that records, calibrations and index plans have in common."""

from functools import lru_cache

from semgauge.summaries.records.corpus import space_hash
from semgauge.validation.rules import Context, Faults, Json, equal, holds

_space_hash = lru_cache(maxsize=4)(space_hash)


def space_faults(document: Json, context: Context) -> Faults:
    if context.frame:
        expected = _space_hash(context.frame)
        basis = "the frame's model has the hash"
        yield from equal("DOC-3", "$.space_hash", document["space_hash"], expected, basis)


def band_faults(path: str, band: list[float] | None) -> Faults:
    yield from holds(
        "SUM-6", path, band is None or band[0] <= band[1], "the lesser must come first"
    )
