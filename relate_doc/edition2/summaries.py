"""The two faithful summaries of a document, and the edits of one clause that make the rest."""

from dataclasses import dataclass

from semgauge.relate_doc.edition2.facts import Fact, Lie
from semgauge.relate_doc.edition2.setting import Setting
from semgauge.relate_doc.edition2.wording import Slots, Voice
from semgauge.relate_doc.spelling import capitalised

_HEADINGS = {
    "results_heading": ("trend", "tally", "finding"),
    "events_heading": ("incident", "detail", "relation"),
    "outlook_heading": ("plan", "view"),
}
# After any other, a second clause could be read as part of an opinion, a trial or a site's news.
_FUSING = ("trend", "tally", "relation", "plan")


@dataclass(frozen=True)
class Clause:
    """One fact as a summary has it."""

    fact: Fact
    voice: Voice
    start: int
    opens: bool

    def said(self, slots: Slots, voice: Voice | None = None) -> str:
        text = (voice or self.voice).repeat(self.fact.kind, {**self.fact.slots, **slots})
        return capitalised(text) if self.opens else text

    def control(self, lie: Lie) -> str:
        """A faithful edit of the words that the lie changes."""
        if lie.stand_in:
            return self.said(lie.stand_in.slots)
        old = new = self.said({})
        while new == old:
            new = self.said({}, self.voice.without(lie.reworded or tuple(lie.change)))
        return new


class Summary:
    def __init__(self, name: str, setting: Setting, text: str) -> None:
        self.name, self.text, self._setting = name, text, setting
        self.clauses: dict[Fact, Clause] = {}

    def add(self, before: str, fact: Fact, *, opens: bool) -> None:
        self.text += before
        self.clauses[fact] = Clause(fact, self._setting.voice(), len(self.text), opens)
        self.text += self.clauses[fact].said({})


def prose(setting: Setting, points: list[Fact]) -> Summary:
    dice, voice = setting.dice, setting.voice()
    summary = Summary("prose", setting, voice["Overview"] + " " if dice.chance(0.15) else "")
    links, fusable = dice.deck(setting.words["link_word"]), False
    for n, fact in enumerate(points):
        if fusable and fact.kind not in ("plan", "incident") and dice.chance(0.7):
            summary.add(dice.pick((", while ", ", and ", "; ")), fact, opens=False)
            fusable = False
            continue
        link = f"{next(links)}, " if n and dice.chance(0.25) else ""
        summary.add(". " * bool(n) + link, fact, opens=not link)
        fusable = fact.kind in _FUSING
    summary.text += "."
    return summary


def bullets(setting: Setting, points: list[Fact]) -> Summary:
    dice, voice = setting.dice, setting.voice()
    summary = Summary("bullets", setting, voice["Preamble"] if dice.chance(0.15) else "")
    mark = dice.pick(("- ", "* "))
    groups = [("", points)]
    if dice.chance(0.4):
        groups = [
            (f"**{voice[heading]}**\n", [fact for fact in points if fact.kind in kinds])
            for heading, kinds in dice.shuffled(list(_HEADINGS.items()))
        ]
    for heading, facts in groups:
        summary.text += "\n\n" * bool(summary.text) + heading
        for n, fact in enumerate(facts):
            summary.add("\n" * bool(n) + mark, fact, opens=True)
            summary.text += "."
    return summary
