"""What the NLI model is asked about one statement, and what its answers come to."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from semgauge.reference.checksum import Probabilities, status
from semgauge.summaries.evidence import Evidence, Leads, Passage
from semgauge.summaries.figures import misquotes
from semgauge.summaries.qualifiers import adds_a_description, overstates
from semgauge.summaries.reversal import is_doubtful, is_outdone, reversals
from semgauge.summaries.statements import Statement
from semgauge.text.models.embedding import Progress
from semgauge.text.models.judges.nli import DEFAULT_NLI, infer
from semgauge.text.models.loading import Model

DEFAULT_THRESHOLD = 0.5
DEFAULT_VETO = 0.9
# Where a statement's parts come from several places, a model overrates the odds by about this much.
JOINED_ODDS = 9
# A model doubts some rewordings, but is then sure of them the other way round. What says more than
# its source also entails it, but gets less than this range, or leaves the model less sure.
HESITANT = (0.05, 0.5)
SURE = 0.99

WORST_FIRST = ("contradicted", "unverified", "supported")

Found = dict[Passage, float]


@dataclass(frozen=True)
class Verifier:
    model: Model = DEFAULT_NLI
    threshold: float = DEFAULT_THRESHOLD
    veto: float = DEFAULT_VETO
    explain: bool = True  # look for contradictions even where no verdict depends on them

    def status(self, found: Probabilities) -> str:
        return status(found, self.threshold, self.veto)


@dataclass(frozen=True)
class Check:
    status: str
    found: Probabilities
    evidence: tuple[Statement, ...]
    best: Passage  # the one that gave most support

    @property
    def support(self) -> float:
        """The highest threshold at which the evidence that was read supports the statement."""
        direct, joined, _ = self.found
        return direct if self.status == "contradicted" else max(direct, joined)


def _highest(found: Found) -> float:
    return max(found.values(), default=0.0)


class _Inquiry:
    """One statement, the passages not yet tried, and what the model said of the others."""

    def __init__(self, statement: str, text: Evidence, hint: Passage) -> None:
        self.text = text
        self.hypothesis = text.hypothesis(statement)
        same = text.verbatim(self.hypothesis)
        self.leads = Leads([], [], [])
        # Given unrelated sentences, a model may still agree that "water is wet".
        if same is None and text.sentences and (leads := text.leads(self.hypothesis, hint)).related:
            self.leads = leads
        self.direct: Found = dict.fromkeys(self.leads.singles, 0.0)
        self.joined: Found = dict.fromkeys(self.leads.joined, 0.0)
        self.against: Found = {}
        self._denial = 0.0
        misspelt = text.names.is_misspelt(self.hypothesis)
        self.waiting = [
            (passage, found)
            for found in (self.direct, self.joined)
            for passage in found
            if not (misspelt or self._distorts(text.premise(passage)))
        ]
        if same is not None:
            self.direct[same,] = 1.0

    def _distorts(self, premise: str) -> bool:
        return misquotes(self.hypothesis, premise) or overstates(self.hypothesis, premise)

    def pair(self, passage: Passage) -> tuple[str, str]:
        return self.text.premise(passage), self.hypothesis

    def _is_supported(self, verifier: Verifier) -> bool:
        return max(_highest(self.direct), _highest(self.joined)) >= verifier.threshold

    def is_open(self, verifier: Verifier) -> bool:
        return bool(self.waiting) and not self._is_supported(verifier)

    def note(self, passage: Passage, found: Found, answer: Sequence[float], veto: float) -> None:
        """Once a better-matched sentence says otherwise, another must be surer to count."""
        entailment, contradiction = answer
        if found is self.joined:
            found[passage] = entailment / (entailment + JOINED_ODDS * (1 - entailment))
        else:
            found[passage] = 0.0 if self._denial > max(veto, entailment) else entailment
            self._denial = max(self._denial, contradiction)

    def hesitant(self, verifier: Verifier) -> list[Passage]:
        """Sentences that the statement may only reword, if nothing else supports it."""
        found = () if self._is_supported(verifier) else self.direct.items()
        doubted = (passage for passage, p in found if HESITANT[0] <= p < HESITANT[1])
        return [p for p in doubted if not adds_a_description(*self.pair(p)[::-1])]

    def equate(self, passage: Passage, converse: float) -> None:
        if converse >= SURE:
            self.direct[passage] = (self.direct[passage] + converse) / 2

    def other_readings(self) -> list[tuple[Passage, str]]:
        """For each sentence that gave only doubtful support, the statement turned round."""
        doubtful = (passage for passage, found in self.direct.items() if is_doubtful(found))
        return [(p, h) for p in doubtful for h in reversals(self.hypothesis, self.text.premise(p))]

    def weigh(self, passage: Passage, reversed_entailment: float) -> None:
        """A sentence that says the reverse is evidence against the statement, and none for it."""
        own = self.direct[passage]
        if is_doubtful(own) and is_outdone(own, reversed_entailment):
            self.direct[passage], self.against[passage] = 0.0, reversed_entailment

    def rivals(self, verifier: Verifier) -> list[Passage]:
        if _highest(self.direct) >= verifier.threshold:
            return []
        matters = verifier.explain or _highest(self.joined) >= verifier.threshold
        return self.leads.rivals if matters else []

    def result(self, verifier: Verifier) -> Check:
        found = Probabilities(*map(_highest, (self.direct, self.joined, self.against)))
        verdict = verifier.status(found)
        tried = self.direct | self.joined
        shown = best = max(tried, key=tried.__getitem__, default=())
        if verdict == "unverified":  # The widest passage would bury the sentence that matters.
            shown = next(iter(tried), ())
        elif verdict == "contradicted":
            shown = max(self.against, key=self.against.__getitem__)
        return Check(verdict, found, self.text.quoted(shown), best)


def inquire(
    statements: Sequence[tuple[str, Evidence, Passage]],
    verifier: Verifier,
    progress: Progress | None = None,
) -> list[Check]:
    """Each statement against its text, and last against the passage that comes with it, if any.

    Wider evidence is read only where narrower did not serve.
    """
    ask = partial(infer, model=verifier.model, progress=progress)
    inquiries = [_Inquiry(*each) for each in statements]
    while asked := [(i, *i.waiting.pop(0)) for i in inquiries if i.is_open(verifier)]:
        answers = ask([i.pair(passage) for i, passage, _ in asked])
        for (inquiry, passage, found), answer in zip(asked, answers.tolist(), strict=True):
            inquiry.note(passage, found, answer, verifier.veto)
    doubted = [(i, passage) for i in inquiries for passage in i.hesitant(verifier)]
    answers = ask([i.pair(passage)[::-1] for i, passage in doubted])
    for (inquiry, passage), converse in zip(doubted, answers[:, 0].tolist(), strict=True):
        inquiry.equate(passage, converse)
    turned = [(i, *reading) for i in inquiries for reading in i.other_readings()]
    answers = ask([(i.text.premise(passage), reading) for i, passage, reading in turned])
    for (inquiry, passage, _), entailment in zip(turned, answers[:, 0].tolist(), strict=True):
        inquiry.weigh(passage, entailment)
    rivals = [(i, passage) for i in inquiries for passage in i.rivals(verifier)]
    answers = ask([i.pair(passage) for i, passage in rivals])
    for (inquiry, passage), contradiction in zip(rivals, answers[:, 1].tolist(), strict=True):
        inquiry.against.setdefault(passage, contradiction)
    return [inquiry.result(verifier) for inquiry in inquiries]
