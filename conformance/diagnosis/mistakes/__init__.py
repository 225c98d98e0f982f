"""Plausible wrong implementations. Tests see that each is caught, and reports name them.

To add one, write it in the module for its stage, or add a module to this list.
"""

from semgauge.conformance.diagnosis.mistakes import (
    baseline,
    checksum,
    dpp,
    edges,
    like_length,
    profile,
    quanta,
    scalars,
    segments,
    sizes,
)
from semgauge.conformance.diagnosis.mistakes.variant import Mistake

MISTAKES: dict[str, Mistake] = {
    mistake.id: mistake
    for module in (
        baseline,
        quanta,
        profile,
        scalars,
        dpp,
        edges,
        checksum,
        sizes,
        segments,
        like_length,
    )
    for mistake in module.MISTAKES
}
