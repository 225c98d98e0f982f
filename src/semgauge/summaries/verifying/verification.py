"""Is a statement supported by a text? First the rules, and then the judge."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from semgauge.reference.checksum import Probabilities, status
from semgauge.reference.vectors import Array
from semgauge.summaries.statements import Statement
from semgauge.summaries.verifying.assertions import Assertion
from semgauge.summaries.verifying.evidence import Embed, Evidence, Passage
from semgauge.summaries.verifying.rules import RULES
from semgauge.text.models.embedding import Progress
from semgauge.text.models.judges.judge import Judge

# Stored in records and calibrations. It changes whenever the judge would be shown other passages.
METHOD = "passages/4"
DEFAULT_THRESHOLD = 0.5
DEFAULT_VETO = 0.9
WORST_FIRST = ("contradicted", "unverified", "supported")

Job = tuple[Assertion, Evidence]


@dataclass(frozen=True)
class Check:
    found: Probabilities
    evidence: tuple[Statement, ...]
    rule: str | None = None
    clause: str | None = None  # the part at fault, in a statement that has several

    @property
    def support(self) -> float:
        return max(self.found.direct, self.found.joined)


@dataclass(frozen=True)
class Verifier:
    judge: Judge
    embed: Embed
    threshold: float = DEFAULT_THRESHOLD
    veto: float = DEFAULT_VETO
    rules: Sequence[str] = tuple(RULES)
    progress: Progress | None = None

    def status(self, check: Check) -> str:
        return status(check.found, self.threshold, self.veto)

    def ask(self, questions: Sequence[tuple[str, Evidence, Passage]]) -> Array:
        """(n, 2), support and contradiction. With no passage to read there is neither."""
        asked = [n for n, (_, _, passage) in enumerate(questions) if passage]
        pairs = [(text.premise(passage), said) for said, text, passage in questions if passage]
        answers = np.zeros((len(questions), 2))
        answers[asked] = self.judge.ask(pairs, self.progress) if pairs else 0
        return answers

    def _fired(self, assertion: Assertion, text: Evidence) -> str | None:
        return next((name for name in self.rules if RULES[name].fires(assertion.text, text)), None)

    def _near(self, jobs: Sequence[Job]) -> list[Check]:
        """The rules, and the judge on the few sentences that hold each statement's words."""
        questions = [(a.text, text, text.near(a.text) if a.says else ()) for a, text in jobs]
        checks = []
        answers = self.ask(questions).tolist()
        for (assertion, text), question, answer in zip(jobs, questions, answers, strict=True):
            rule, (support, against) = self._fired(assertion, text), answer
            if assertion.is_label:
                support = float(against <= self.veto)
            found = Probabilities(0.0 if rule else support, 0.0, against)
            checks.append(Check(found, text.quoted(question[2]), rule))
        return checks

    def _judged(self, jobs: Sequence[Job]) -> list[Check]:
        """A wide passage is read where the near one settled nothing. A contradiction is settled by
        a sole sentence, since a judge also finds one between scraps that are merely unlike."""
        checks = self._near(jobs)
        wide = {}
        for n, ((each, text), check) in enumerate(zip(jobs, checks, strict=True)):
            found = self.status(check)
            is_denied = found == "contradicted" and (each.is_label or text.sole(each.text))
            if not (found == "supported" or is_denied or check.rule):
                wide[n] = each.text, text, text.wide(each.text, self.judge.words, self.embed)
        for n, support in zip(wide, self.ask(list(wide.values()))[:, 0].tolist(), strict=True):
            (_, text, passage), near = wide[n], checks[n]
            if support >= self.threshold:
                checks[n] = Check(
                    Probabilities(near.found.direct, support, 0), text.quoted(passage)
                )
            else:
                checks[n] = replace(near, found=near.found._replace(joined=support))
        return checks

    def _with_clause(self, job: Job, check: Check) -> Check:
        """The first part on which the rule fires, or else the one with least support."""
        assertion, text = job
        written, read = zip(*assertion.parts, strict=True)
        if check.rule:
            scores = [float(not RULES[check.rule].fires(part, text)) for part in read]
        else:
            scores = self.ask([(part, text, text.near(part)) for part in read])[:, 0].tolist()
        least = min(scores)
        return replace(check, clause=written[scores.index(least)]) if least < 0.5 else check

    def verify(self, jobs: Sequence[Job]) -> list[Check]:
        return [
            self._with_clause(job, check)
            if job[0].parts and self.status(check) != "supported"
            else check
            for job, check in zip(jobs, self._judged(jobs), strict=True)
        ]
