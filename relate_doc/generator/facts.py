"""Typed facts, and their wording as clauses."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from semgauge.relate_doc.generator import values
from semgauge.relate_doc.generator.dice import Dice
from semgauge.relate_doc.generator.domain import Template
from semgauge.relate_doc.generator.names import Cast
from semgauge.relate_doc.generator.topic import Topic
from semgauge.relate_doc.spelling import capitalised


class Fact(NamedTuple):
    """A template's value for one unit. A document has at most one, so it cannot contradict itself.

    The value is an int (None once dropped), a date, a bool, a name or an ordered pair of names.
    """

    template: Template
    unit: str
    value: Any

    @property
    def names(self) -> tuple[str, ...]:
        if isinstance(self.value, tuple):
            return self.value
        return (self.value,) if isinstance(self.value, str) else ()


class Voice(NamedTuple):
    """Every choice of wording, held apart from the fact so that a corruption changes none."""

    wording: int
    phrase: int
    unit_form: int
    style: int


@dataclass(frozen=True)
class Author:
    """Draws and words the facts of one document."""

    topic: Topic
    dice: Dice
    cast: Cast

    def value(self, template: Template, unit: int) -> Any:
        """A fresh value. Corruptions draw theirs here too, so a wrong one looks like any other."""
        kind, type_ = template.kind, template.type
        if kind == "number":
            return values.draw_number(template, self.dice)
        if kind == "date":
            return values.draw_date(template, self.topic.year, self.dice)
        if kind in ("polar", "conclusion"):
            return self.dice.chance(0.5)
        if type_ == "units":
            # Each unit is compared with one earlier unit at most. The comparisons thus form a
            # forest, which has no cycle and implies nothing about a pair that it already links.
            earlier = self.dice.between(0, unit - 1)
            return tuple(self.dice.shuffled([self.topic.units[unit], self.topic.units[earlier]]))
        entity = "firm" if type_ in ("firm", "firms") else "person"
        if kind == "relation":
            return self.cast.new(entity), self.cast.new(entity)
        return self.cast.new(entity)

    def fact(self, template: Template, unit: int) -> Fact:
        return Fact(template, self.topic.units[unit], self.value(template, unit))

    def voice(self, template: Template, style: int, unlike: Voice | None = None) -> Voice:
        dice, count = self.dice, len(template.wordings)
        wording = dice.other(count, unlike.wording) if unlike else int(dice.fraction() * count)
        return Voice(
            wording,
            int(dice.fraction() * len(template.wordings[wording])),
            int(dice.fraction() * len(self.topic.domain.unit_forms)),
            style,
        )

    def unit_name(self, place: str, form: int = 0) -> str:
        return self.topic.domain.unit_forms[form].replace("{place}", place)

    def clause(self, fact: Fact, voice: Voice) -> str:
        """The fact in words, with neither an opening capital nor a full stop."""
        template, unit, value = fact
        phrase = template.wordings[voice.wording][voice.phrase]
        slots = {"u": self.unit_name(unit, voice.unit_form), "s": self.topic.subject}
        if value is None:
            return phrase.vague.format_map(slots)
        if value is False:
            return phrase.opposite.format_map(slots)
        if template.kind == "number":
            slots["n"] = values.spell_number(template.type, value, voice.style, self.topic.currency)
        elif template.kind == "date":
            slots["d"] = values.spell_date(template.type, value, voice.style)
        elif template.type == "units":
            slots["a"], slots["b"] = (self.unit_name(place, voice.unit_form) for place in value)
        elif template.kind == "relation":
            slots["a"], slots["b"] = value
        else:
            slots["e"] = value
        return phrase.plain.format_map(slots)

    def sentence(self, fact: Fact, voice: Voice) -> str:
        return capitalised(self.clause(fact, voice)) + "."

    def question(self, fact: Fact, writer: str) -> str:
        # In alphabetical order, or the question would give its own answer away.
        pair = sorted(fact.value) if fact.template.type == "units" else ("", "")
        a, b = map(self.unit_name, pair)
        unit = self.unit_name(fact.unit)
        return fact.template.question.format(u=unit, s=self.topic.subject, e=writer, a=a, b=b)


def author_of(topic: Topic, dice: Dice) -> Author:
    return Author(topic, dice, Cast(dice, topic.domain.split, topic.domain.trades))
