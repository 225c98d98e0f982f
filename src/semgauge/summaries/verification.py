"""Layer 5: is a statement supported by a text?"""

from collections.abc import Sequence
from operator import attrgetter

from semgauge.summaries.compounds import Compound, settle
from semgauge.summaries.evidence import Evidence
from semgauge.summaries.inquiry import Check, Verifier, inquire
from semgauge.text.models.embedding import Progress


def verify(
    statements: Sequence[tuple[str, Evidence]],
    verifier: Verifier,
    progress: Progress | None = None,
) -> list[Check]:
    """Each statement against its text: whole and, unless one sentence supports it, by clauses."""
    checks = inquire([(statement, text, ()) for statement, text in statements], verifier, progress)
    unsettled = (n for n, check in enumerate(checks) if check.found.direct < verifier.threshold)
    compounds = {n: c for n in unsettled if (c := Compound(*statements[n], checks[n])).clauses}
    for n, check in zip(compounds, settle([*compounds.values()], verifier, progress), strict=True):
        checks[n] = check
    return checks


def verify_readings(
    statements: Sequence[tuple[Sequence[str], Evidence]],
    verifier: Verifier,
    progress: Progress | None = None,
) -> list[Check]:
    """For statements with a second reading, which is tried if the first stays unverified."""
    checks = verify([(each[0], text) for each, text in statements], verifier, progress)
    again = {
        n: (each[1], text)
        for n, (each, text) in enumerate(statements)
        if each[1:] and checks[n].status == "unverified"
    }
    for n, second in zip(again, verify(list(again.values()), verifier, progress), strict=True):
        checks[n] = max(checks[n], second, key=attrgetter("support"))
    return checks
