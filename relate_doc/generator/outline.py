"""Which facts a document states, which of them are salient, and how they fall into paragraphs."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from semgauge.relate_doc.generator.domain import Template
from semgauge.relate_doc.generator.facts import Author, Fact, Voice
from semgauge.relate_doc.generator.topic import MAX_OWN_UNITS, SHARED_UNITS
from semgauge.relate_doc.generator.values import STYLES
from semgauge.relate_doc.spelling import capitalised

Cell = tuple[Template, int]

# One salient claim for each corruption to work on.
_NEEDED: tuple[Callable[[Template], bool], ...] = (
    lambda template: template.droppable,
    lambda template: template.kind == "date",
    lambda template: template.kind == "polar",
    lambda template: template.kind == "relation",
    lambda template: template.kind == "role",
    lambda template: template.kind == "minority",
)


@dataclass(slots=True)
class Claim:
    """A fact as the source words it. Its id and span are filled in when the source is written."""

    fact: Fact
    voice: Voice
    clause: str
    salience: float
    id: str = ""
    span: tuple[int, int] = (0, 0)

    @property
    def statement(self) -> str:
        return capitalised(self.clause) + "."

    @property
    def salient(self) -> bool:
        return self.salience >= 0.5


@dataclass(frozen=True)
class Paragraph:
    """The first claim is the salient one."""

    heading: str
    claims: list[Claim]


@dataclass(frozen=True)
class Outline:
    opening: Claim
    body: list[Paragraph]
    conclusion: Claim
    style: int
    unstated: Fact


def numbers_in(fact: Fact) -> tuple[int, ...]:
    """The numbers that a reader sees in a fact."""
    if fact.template.kind == "date":
        return (fact.value.year, fact.value.month, fact.value.day)
    if fact.template.type == "decimal":
        return (*divmod(fact.value, 10), fact.value)
    if fact.template.kind == "number":
        millions = divmod(fact.value // 10**5, 10) if fact.value >= 10**6 else ()
        return (*millions, fact.value)
    return ()


def _salient_cells(author: Author, free: list[Cell], count: int, units: int) -> list[Cell]:
    """Takes from `free` cells of different templates, spread over the units."""
    turns = author.dice.shuffled(range(SHARED_UNITS)) + list(range(SHARED_UNITS, units))
    turns[: len(_NEEDED)] = author.dice.shuffled(turns[: len(_NEEDED)])
    chosen: dict[Template, int] = {}
    for slot in range(count):
        suits = _NEEDED[slot] if slot < len(_NEEDED) else lambda _: True
        fitting = {each for each in author.topic.domain.body if each not in chosen and suits(each)}
        unit = turns[slot % units]
        cell = next((cell for cell in free if cell[1] == unit and cell[0] in fitting), None)
        cell = cell or next(cell for cell in free if cell[0] in fitting)
        free.remove(cell)
        chosen[cell[0]] = cell[1]
    return list(chosen.items())


def _salient_facts(author: Author, cells: list[Cell]) -> list[Fact]:
    """The first fact's number occurs in no other, so it can always be dropped without trace."""
    facts = [author.fact(*cells[0])]
    for cell in cells[1:]:
        fact = author.fact(*cell)
        while facts[0].value in numbers_in(fact):
            fact = author.fact(*cell)
        facts.append(fact)
    return facts


def outline(author: Author) -> Outline:
    topic, dice, domain = author.topic, author.dice, author.topic.domain
    style = dice.between(0, STYLES - 1)

    def claim(fact: Fact, low: int, high: int) -> Claim:
        voice = author.voice(fact.template, style)
        return Claim(fact, voice, author.clause(fact, voice), dice.between(low, high) / 100)

    # The count of salient claims is uniform over a wide range, which hides the loss of one.
    count = len(_NEEDED) + int(topic.size * 16.99)
    words = 310 + int(topic.size * (700 + 2500 * topic.size * topic.size))
    units = SHARED_UNITS + min(MAX_OWN_UNITS, 2 + words // 190)
    free = dice.shuffled(
        [
            (template, unit)
            for unit in range(units)
            for template in domain.body
            if topic.may_state(template, unit) and (unit or template.type != "units")
        ]
    )
    opening = claim(author.fact(domain.opening, 0), 90, 90)
    cells = _salient_cells(author, free, count, units)
    leads = [claim(fact, 50, 89) for fact in _salient_facts(author, cells)]
    conclusion = claim(author.fact(dice.pick(domain.conclusions), cells[0][1]), 100, 100)
    # Kept out of the source, to be the unsupported claim. A comparison would not do: others
    # might imply it.
    stated = dict(cells)
    spare = next(
        (cell for cell in free if cell[0].type != "units" and cell[0] not in stated),
        next(cell for cell in free if cell[0].type != "units"),
    )
    free.remove(spare)

    by_theme = dice.chance(0.4)

    def group(cell: Cell) -> str:
        return cell[0].theme if by_theme else author.unit_name(topic.units[cell[1]])

    pools: dict[str, list[Cell]] = defaultdict(list)
    for cell in free:
        pools[group(cell)].append(cell)
    body = [Paragraph(group(cell), [lead]) for cell, lead in zip(cells, leads, strict=True)]
    words -= sum(each.clause.count(" ") + 1 for each in (opening, *leads, conclusion))
    # A paragraph that is listed more often grows longer.
    growing = [paragraph for paragraph in body for _ in range(dice.between(2, 4))]
    while words > 0 and growing:
        paragraph = dice.pick(growing)
        if pool := pools[paragraph.heading]:
            paragraph.claims.append(claim(author.fact(*pool.pop()), 5, 49))
            words -= paragraph.claims[-1].clause.count(" ") + 1
        else:
            growing = [each for each in growing if each is not paragraph]

    for paragraph in body:
        _arrange(paragraph.claims, len(domain.body))
    order = dice.shuffled(list(dict.fromkeys(paragraph.heading for paragraph in body)))
    body.sort(key=lambda paragraph: order.index(paragraph.heading))
    return Outline(opening, body, conclusion, style, author.fact(*spare))


def _arrange(claims: list[Claim], templates: int) -> None:
    """Stay with the first claim's unit, and go on from its subject to those next to it."""
    lead = claims[0].fact
    claims.sort(
        key=lambda claim: (
            claim.fact.unit != lead.unit,
            claim.fact.unit,
            (claim.fact.template.position - lead.template.position) % templates,
        )
    )
