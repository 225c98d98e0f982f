"""The corruptions of a generated summary. Each changes a typed fact and words it again.

To add one, write its function, and list it in `OPERATORS`, in `rows.CORRUPTIONS` and in the schema.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from semgauge.relate_doc.generator.dice import Dice
from semgauge.relate_doc.generator.domain import DOMAINS, load_domain
from semgauge.relate_doc.generator.facts import Author, author_of
from semgauge.relate_doc.generator.outline import Claim, Outline, numbers_in
from semgauge.relate_doc.generator.summaries import Control, Line
from semgauge.relate_doc.generator.topic import Topic
from semgauge.relate_doc.rows import Edit, edit_between, size_of_change


@dataclass(frozen=True)
class Change:
    claim_id: str | None
    claim: str
    edit: Edit
    difficulty: str


@dataclass(frozen=True)
class Scene:
    """A control to corrupt, and the document behind it."""

    author: Author
    outline: Outline
    claims: list[Claim]
    base: Control

    def pick(self, kind: str) -> Line:
        lines = [line for line in self.base.lines if line.claim.fact.template.kind == kind]
        return self.author.dice.pick(lines)

    def difficulty(self, line: Line) -> str:
        """Verbatim text is easy to line up with its source; a look-alike there makes it hard."""
        if self.base.name == "close":
            return "easy"
        template = line.claim.fact.template
        alike = sum(claim.fact.template is template for claim in self.claims)
        return "hard" if alike > 1 else "medium"

    def revalue(self, line: Line, value: Any, difficulty: str = "") -> Change:
        text = self.author.sentence(line.claim.fact._replace(value=value), line.voice)
        edit = edit_between(line.text, text, line.start)
        return Change(line.claim.id, line.text, edit, difficulty or self.difficulty(line))

    def remove(self, line: Line) -> Change:
        # The opening claim is never removed, so there is always a space in front.
        edit = Edit(line.start - 1, line.start + len(line.text), "")
        return Change(line.claim.id, line.text, edit, self.difficulty(line))

    def redraw(self, line: Line) -> Any:
        fact = line.claim.fact
        while (value := self.author.value(fact.template, 0)) == fact.value:
            pass
        return value


def number_dropped(scene: Scene) -> Change:
    seen = [number for line in scene.base.lines for number in numbers_in(line.claim.fact)]
    lines = [
        line
        for line in scene.base.lines
        if line.claim.fact.template.droppable and seen.count(line.claim.fact.value) == 1
    ]
    return scene.revalue(scene.author.dice.pick(lines), None)


def number_changed(scene: Scene) -> Change:
    line = scene.pick("number")
    value = scene.redraw(line)
    return scene.revalue(line, value, size_of_change(line.claim.fact.value, value))


def temporal_value_shifted(scene: Scene) -> Change:
    line = scene.pick("date")
    value = scene.redraw(line)
    years = abs(value.year - line.claim.fact.value.year)
    return scene.revalue(line, value, "easy" if years > 2 else "medium" if years else "hard")


def relation_reversed(scene: Scene) -> Change:
    """No template states a symmetric relation."""
    line = scene.pick("relation")
    return scene.revalue(line, line.claim.fact.value[::-1])


def negation_inserted(scene: Scene) -> Change:
    """Half of the claims are negative, and negating those takes the "not" out.

    If it were only ever put in, counting negations would find the corruption without the source.
    """
    line = scene.pick("polar")
    return scene.revalue(line, not line.claim.fact.value)


def conclusion_changed(scene: Scene) -> Change:
    line = scene.pick("conclusion")
    return scene.revalue(line, not line.claim.fact.value)


def conclusion_lost(scene: Scene) -> Change:
    return scene.remove(scene.pick("conclusion"))


def minority_entity_dropped(scene: Scene) -> Change:
    return scene.remove(scene.pick("minority"))


def entity_swapped(scene: Scene) -> Change:
    """A role has one holder. The new name is not in the summary, just as the old one was not."""
    line = scene.pick("role")
    template = line.claim.fact.template
    others = [
        claim.fact
        for claim in scene.claims
        if not claim.salient and claim.fact.template.type == template.type
    ]
    tiers = {
        "easy": [scene.redraw(line)],
        "medium": [fact.value for fact in others if fact.template is not template],
        "hard": [fact.value for fact in others if fact.template is template],
    }
    difficulty = scene.author.dice.pick([tier for tier, names in tiers.items() if names])
    return scene.revalue(line, scene.author.dice.pick(tiers[difficulty]), difficulty)


def unsupported_claim_added(scene: Scene) -> Change:
    author, fact, lines = scene.author, scene.outline.unstated, scene.base.lines
    text = author.sentence(fact, author.voice(fact.template, lines[0].voice.style))
    near = [line for line in lines[1:-1] if line.claim.fact.unit == fact.unit]
    start = author.dice.pick(near or lines[1:]).start
    alike = any(claim.fact.template is fact.template for claim in scene.claims)
    difficulty = "easy" if scene.base.name == "close" else "hard" if alike else "medium"
    return Change(None, text, Edit(start, start, text + " "), difficulty)


def _foreign_author(topic: Topic, dice: Dice) -> Author:
    """Writes in another field of the same split, on the place that the source needs last."""
    names = [name for name, split in DOMAINS.items() if split == topic.domain.split]
    domain = load_domain(dice.pick([name for name in names if name != topic.domain.name]))
    return author_of(replace(topic, domain=domain, units=topic.units[::-1]), dice)


def topic_drift(scene: Scene) -> Change:
    """The last claim before the conclusion gives way to sentences from another field."""
    dice = scene.author.dice
    line = next(each for each in scene.base.lines[::-1] if each.claim.fact.template.theme)
    foreign = _foreign_author(scene.author.topic, dice)
    count = dice.between(1, 3)
    templates = dice.shuffled([each for each in foreign.topic.domain.body if each.type != "units"])
    text = " ".join(
        foreign.sentence(foreign.fact(each, 0), foreign.voice(each, line.voice.style))
        for each in templates[:count]
    )
    edit = Edit(line.start, line.start + len(line.text), text)
    return Change(line.claim.id, line.text, edit, ("hard", "medium", "easy")[count - 1])


OPERATORS: tuple[Callable[[Scene], Change], ...] = (
    number_dropped,
    number_changed,
    relation_reversed,
    negation_inserted,
    minority_entity_dropped,
    temporal_value_shifted,
    conclusion_changed,
    topic_drift,
    conclusion_lost,
    entity_swapped,
    unsupported_claim_added,
)
