"""Domains: the kinds of fact that a field has, and the ways to word each one.

A domain is a file in `domains/` and an entry in `DOMAINS`. docs/relate-doc.md gives the notation.
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

# In the order in which topics take them: a corpus of twelve documents already has all three splits.
DOMAINS = {
    "ports": "train",
    "railways": "validation",
    "archaeology": "test",
    "trials": "train",
    "wildlife": "validation",
    "retail": "test",
    "football": "train",
    "astronomy": "validation",
    "floods": "test",
    "schools": "train",
    "energy": "train",
    "vineyards": "train",
    "computing": "train",
    "theatre": "train",
    "courts": "train",
    "factories": "train",
}

# What a template's value is, and the kind of claim that this makes.
KINDS = {
    "opening": "opening",
    "count": "number",
    "decimal": "number",
    "money": "number",
    "percent": "number",
    "day": "date",
    "month": "date",
    "year": "date",
    "polar": "polar",
    "units": "relation",
    "people": "relation",
    "firms": "relation",
    "person": "role",
    "firm": "role",
    "minority": "minority",
    "conclusion": "conclusion",
}

_CHOICE = re.compile(r"\[(.*?)\]")
_POLARITY = re.compile(r"\((.*?)/(.*?)\)")
_PRECISION = re.compile(r"<([^|>]*)\|?(.*?)>")


@dataclass(frozen=True)
class Phrase:
    """One clause as format strings: as it stands, with the other polarity, without its number."""

    plain: str
    opposite: str
    vague: str


@dataclass(frozen=True, eq=False)
class Template:
    """One kind of fact. Its wordings all say the same, and each has its choices of phrase."""

    id: str
    position: int
    type: str
    kind: str
    bounds: tuple[int, ...]
    theme: str
    question: str
    wordings: tuple[tuple[Phrase, ...], ...]
    aside: str
    droppable: bool


@dataclass(frozen=True, eq=False)
class Domain:
    name: str
    split: str
    subject: str
    unit_forms: tuple[str, ...]
    again: tuple[str, ...]
    trades: tuple[str, ...]
    titles: tuple[str, ...]
    lead_ins: tuple[str, ...]
    background: tuple[str, ...]
    opening: Template
    conclusions: tuple[Template, ...]
    body: tuple[Template, ...]


def choices(text: str) -> list[str]:
    """Every way to settle each `[one|other]` of a text."""
    match = _CHOICE.search(text)
    if match is None:
        return [text]
    head, tails = text[: match.start()], choices(text[match.end() :])
    return [head + option + tail for option in match[1].split("|") for tail in tails]


def polarities(text: str) -> tuple[str, str]:
    """A text with the first side of each `(one way/the other)`, and with the second."""
    return _POLARITY.sub(r"\1", text), _POLARITY.sub(r"\2", text)


def _phrase(text: str) -> Phrase:
    return Phrase(*polarities(_PRECISION.sub(r"\1", text)), _PRECISION.sub(r"\2", text))


def _template(domain: str, position: int, theme: str, lines: list[str]) -> Template:
    head, _, question = lines[0].partition(" ? ")
    type_, *bounds = head.split()
    wordings = [line for line in lines[1:] if not line.startswith("+")]
    return Template(
        id=f"{domain}/{position}",
        position=position,
        type=type_,
        kind=KINDS[type_],
        bounds=tuple(map(int, bounds)),
        theme=theme,
        question=question,
        wordings=tuple(tuple(map(_phrase, choices(wording))) for wording in wordings),
        aside=next((line[2:] for line in lines if line.startswith("+")), ""),
        droppable=all("<" in wording for wording in wordings),
    )


@cache
def load_domain(name: str) -> Domain:
    text = (Path(__file__).parent / "domains" / f"{name}.txt").read_text(encoding="utf-8")
    settings: dict[str, tuple[str, ...]] = {}
    templates: list[Template] = []
    theme = ""
    for entry in re.split(r"\n+(?=\S)", text.strip()):
        key, colon, value = entry.partition(": ")
        if entry.startswith("# "):
            theme = entry[2:]
        elif colon and " " not in key:
            settings[key] = (*settings.get(key, ()), *value.split(" | "))
        else:
            templates.append(_template(name, len(templates), theme, entry.split("\n  ")))
    return Domain(
        name=name,
        split=DOMAINS[name],
        subject=settings["subject"][0],
        unit_forms=settings["unit"],
        again=settings["again"],
        trades=settings["trades"],
        titles=settings["title"],
        lead_ins=settings["lead-ins"],
        background=settings["background"],
        opening=templates[0],
        conclusions=tuple(each for each in templates if each.kind == "conclusion"),
        body=tuple(each for each in templates if each.theme),
    )
