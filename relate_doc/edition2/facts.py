"""Typed facts, the text that gives them, and the ways in which a summary can get them wrong."""

from dataclasses import dataclass, field

from semgauge.relate_doc.edition2.setting import Person
from semgauge.relate_doc.edition2.wording import Slots, Wordings


@dataclass(frozen=True, eq=False)
class Fact:
    """The phrase that has the name of its `kind` says it, with these slots, out of any context."""

    kind: str
    slots: Slots
    status: str = "stated"
    speaker: Person | None = None
    owner: Person | None = None


def background(wordings: Wordings) -> Fact:
    return Fact("background", {"background": wordings})


@dataclass(frozen=True)
class Part:
    """Some text of a source. It is where one fact is stated, and it may be needed for others."""

    text: str
    states: Fact | None = None
    supports: tuple[Fact, ...] = ()


def table_head(row: str) -> str:
    """The first row of a Markdown table, and the rule below it."""
    return f"{row}\n|{'---|' * (row.count('|') - 1)}"


@dataclass(frozen=True)
class Block:
    """A `paragraph`, `list` or `table`. Its `cue` is a heading, or a question that it answers."""

    parts: list[Part]
    speaker: Person
    shape: str = "paragraph"
    cue: Part | None = None


@dataclass(frozen=True)
class Lie:
    """Other values for some slots of a fact.

    They are drawn as the true ones were, so a false summary is the true summary of another
    document that was just as likely, and nothing but the source can tell the two apart.
    """

    variant: str
    change: Slots
    reading: str
    # The fact from which the wrong value comes.
    rival: Fact | None = None
    # The control words these slots anew, or else those of the change.
    reworded: tuple[str, ...] = ()
    # For a claim that the source lacks: the true one that its control puts in.
    stand_in: Fact | None = None


@dataclass(frozen=True)
class Scene:
    """One matter that a document deals with. Summaries state its `point`."""

    heading: str
    blocks: list[Block]
    point: Fact
    lies: list[Lie]
    # What comes at the end of the document: an outcome, a correction.
    later: list[Block] = field(default_factory=list)
