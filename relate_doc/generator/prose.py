"""An outline written out as a report, with the span of each claim."""

from dataclasses import dataclass

from semgauge.relate_doc.generator.facts import Author
from semgauge.relate_doc.generator.outline import Claim, Outline
from semgauge.relate_doc.spelling import capitalised

_JOINS = (", and ", ", and ", "; ")
_ONWARD = ("in addition,", "what is more,", "besides this,", "incidentally,", "moreover,")
_ELSEWHERE = ("elsewhere,", "separately,")


@dataclass(frozen=True)
class Source:
    title: str
    text: str
    claims: list[Claim]


class _Page:
    def __init__(self, author: Author, title: str) -> None:
        self.author, self.dice = author, author.dice
        self.parts = [title]
        self.length = len(title)
        self.claims: list[Claim] = []
        self.asides: set[str] = set()
        self.lead_ins = self.dice.deck(author.topic.domain.lead_ins)
        # The unit that "the terminal" would mean here, and whether "it" would mean that too.
        self.unit_in_mind = ""
        self.was_subject = False

    def write(self, text: str) -> None:
        self.parts.append(text)
        self.length += len(text)

    def state(self, claim: Claim, before: str, text: str) -> None:
        start = self.length + len(before)
        self.write(before + text)
        self.claims.append(claim)
        claim.id, claim.span = f"c{len(self.claims)}", (start, self.length)

    def in_context(self, claim: Claim) -> str:
        """The clause as a writer would put it who has just named its unit."""
        clause, fact = claim.clause, claim.fact
        name = self.author.unit_name(fact.unit, claim.voice.unit_form)
        known, after_subject = self.unit_in_mind == fact.unit, self.was_subject
        self.unit_in_mind = "" if fact.template.type == "units" else fact.unit
        self.was_subject = clause.startswith(name)
        if claim.salient or not known or not self.unit_in_mind or self.dice.chance(0.2):
            return clause
        if after_subject and self.was_subject:
            return clause.replace(name, "it")
        nearby = f"{clause} {self.parts[-1]}".lower()
        if f" at {name}" in clause and "there" not in nearby and self.dice.chance(0.6):
            return clause.replace(f" at {name}", " there")
        return clause.replace(name, self.dice.pick(self.author.topic.domain.again))

    def sentence(self, claim: Claim, gap: str, lead_in: str = "") -> None:
        if lead_in:
            self.was_subject = False
            self.state(claim, f"{gap}{capitalised(lead_in)} ", self.in_context(claim) + ".")
        else:
            self.state(claim, gap, capitalised(self.in_context(claim)) + ".")
        aside = claim.fact.template.aside
        if aside and aside not in self.asides and self.dice.chance(0.6):
            self.asides.add(aside)
            self.was_subject = False
            self.write(" " + aside)

    def lead_in(self, claim: Claim) -> str:
        if "," in claim.clause or self.dice.chance(0.8):
            return ""
        if self.dice.chance(0.55):
            return next(self.lead_ins)
        same_unit = claim.fact.unit == self.claims[-1].fact.unit
        return self.dice.pick(_ONWARD if same_unit else _ELSEWHERE)

    def paragraph(self, claims: list[Claim]) -> None:
        self.sentence(claims[0], "\n\n")
        waiting = claims[:0:-1]
        while waiting:
            claim = waiting.pop()
            if waiting and _can_join(claim, waiting[-1]) and self.dice.chance(0.6):
                self.state(claim, " ", capitalised(self.in_context(claim)))
                second = waiting.pop()
                self.state(second, self.dice.pick(_JOINS), self.in_context(second) + ".")
            else:
                self.sentence(claim, " ", self.lead_in(claim))


def _can_join(first: Claim, second: Claim) -> bool:
    """An opening phrase such as "last year," would reach over into the second clause."""
    return (
        "," not in first.clause + second.clause
        and first.fact.template.theme == second.fact.template.theme
    )


def write_source(author: Author, outline: Outline) -> Source:
    dice, domain = author.dice, author.topic.domain
    title = capitalised(dice.pick(domain.titles).format(s=author.topic.subject))
    page = _Page(author, title)
    background = dice.shuffled(domain.background)
    page.sentence(outline.opening, "\n\n")
    for remark in background[: dice.between(1, 3)]:
        page.write(" " + remark)
    verdict_first = dice.chance(0.3)
    if verdict_first:
        page.sentence(outline.conclusion, "\n\n")
    headed = dice.chance(0.2 + 0.7 * author.topic.size)
    heading = ""
    for paragraph in outline.body:
        if headed and paragraph.heading != heading:
            heading = paragraph.heading
            page.write("\n\n" + capitalised(heading))
        page.paragraph(paragraph.claims)
    if not verdict_first:
        page.sentence(outline.conclusion, "\n\nConclusion\n\n" if headed else "\n\n")
    return Source(title, "".join(page.parts), page.claims)
