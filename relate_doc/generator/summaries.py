"""Faithful summaries: the two controls and the compressions."""

from dataclasses import dataclass

from semgauge.relate_doc.generator.facts import Author, Voice
from semgauge.relate_doc.generator.outline import Claim
from semgauge.relate_doc.generator.values import STYLES

PERCENTAGES = (50, 25, 10, 5)


@dataclass(frozen=True)
class Line:
    """One sentence of a summary."""

    claim: Claim
    voice: Voice
    text: str
    start: int


@dataclass(frozen=True)
class Control:
    name: str
    lines: list[Line]
    text: str


def _control(name: str, author: Author, voiced: list[tuple[Claim, Voice]]) -> Control:
    lines, start = [], 0
    for claim, voice in voiced:
        lines.append(Line(claim, voice, author.sentence(claim.fact, voice), start))
        start += len(lines[-1].text) + 1
    return Control(name, lines, " ".join(line.text for line in lines))


def controls(author: Author, salient: list[Claim], style: int) -> tuple[Control, Control]:
    """The salient claims in the source's words, and with other wordings and spellings."""
    style = author.dice.other(STYLES, style)
    reworded = [(each, author.voice(each.fact.template, style, each.voice)) for each in salient]
    return (
        _control("close", author, [(each, each.voice) for each in salient]),
        _control("reworded", author, reworded),
    )


def compressions(claims: list[Claim], words: int) -> list[tuple[int, list[Claim], str]]:
    """For each percentage, the most salient claims that come nearest to it, and their text."""
    ranked = sorted(claims, key=lambda claim: -claim.salience)
    sentences = {claim.id: claim.statement for claim in claims}
    made = []
    for percentage in PERCENTAGES:
        left, count = words * percentage / 100, 0
        for claim in ranked:
            size = claim.clause.count(" ") + 1
            if count and size > 2 * left:
                break
            left, count = left - size, count + 1
        kept = sorted(ranked[:count], key=lambda claim: claim.span)
        made.append((percentage, kept, " ".join([sentences[claim.id] for claim in kept])))
    return made
