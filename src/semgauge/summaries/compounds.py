"""A compound statement, checked clause by clause as well as whole.

Given "A, and B", an NLI model lets a true A carry a false B. It also takes a sentence that differs
from B only in its subject to contradict the pair. It judges each clause far better alone.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from semgauge.reference.checksum import Probabilities
from semgauge.summaries.clauses import cells, clauses
from semgauge.summaries.evidence import Evidence, Passage
from semgauge.summaries.inquiry import WORST_FIRST, Check, Verifier, inquire
from semgauge.summaries.pronouns import has_pronoun
from semgauge.text.models.embedding import Progress
from semgauge.text.models.judges.nli import infer

LIKELY = 0.5


class Compound:
    """`whole` is the check of the statement as it stands."""

    def __init__(self, statement: str, text: Evidence, whole: Check) -> None:
        self.statement, self.text, self.whole = text.hypothesis(statement), text, whole
        self.clauses = cells(self.statement) or clauses(self.statement)
        self.checks: dict[str, Check] = {}

    def is_underrated(self) -> bool:
        supports = (check.support for check in self.checks.values())
        return self.whole.status != "supported" and min(supports) >= LIKELY

    def reconsider(self, whole: Check, verifier: Verifier) -> None:
        """Clauses that say whom they are about have faced their own rivals, and need no veto."""
        if all(self.text.has_name(clause) and not has_pronoun(clause) for clause in self.clauses):
            found = whole.found._replace(contradiction=0.0)
            whole = Check(verifier.status(found), found, self.text.quoted(whole.best), whole.best)
        self.whole = whole

    def grounds(self) -> Passage:
        return tuple(chain.from_iterable(check.best for check in self.checks.values()))

    def refused(self) -> list[str]:
        return [clause for clause, check in self.checks.items() if check.status != "supported"]

    def result(self, verifier: Verifier) -> Check:
        """As strong as its weakest part. A refusal shows the evidence on the clause at fault."""
        parts = [*self.checks.values(), self.whole]
        worst = min(parts, key=lambda check: WORST_FIRST.index(check.status))
        deciding = self.whole if worst.status == "supported" else worst
        direct, joined, _ = self.whole.found
        joined = min([joined, *(check.support for check in self.checks.values())])
        found = Probabilities(direct, joined, deciding.found.contradiction)
        return replace(deciding, status=verifier.status(found), found=found)


def settle(
    compounds: Sequence[Compound], verifier: Verifier, progress: Progress | None
) -> list[Check]:
    """A clause may rest on what supported the whole, and the whole on what supported each."""
    parts = [(each, clause) for each in compounds for clause in each.clauses]
    checks = inquire([(clause, c.text, c.whole.best) for c, clause in parts], verifier, progress)
    for (compound, clause), check in zip(parts, checks, strict=True):
        compound.checks[clause] = check

    again = list(filter(Compound.is_underrated, compounds))
    checks = inquire([(c.statement, c.text, c.grounds()) for c in again], verifier, progress)
    for compound, check in zip(again, checks, strict=True):
        compound.reconsider(check, verifier)

    # What follows "if" or "denied that", or is no clause at all, does not count against it.
    refused = [(each, clause) for each in compounds for clause in each.refused()]
    answers = infer([(c.statement, part) for c, part in refused], verifier.model, progress=progress)
    for (compound, clause), asserted in zip(refused, answers[:, 0], strict=True):
        if asserted < LIKELY:
            del compound.checks[clause]
    return [compound.result(verifier) for compound in compounds]
