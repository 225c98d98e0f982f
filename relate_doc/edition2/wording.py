"""Wordings: the files that hold them, and the choice among them.

docs/relate-doc.md gives the notation.
"""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from semgauge.relate_doc.generator.dice import Dice
from semgauge.relate_doc.generator.domain import choices, polarities
from semgauge.relate_doc.spelling import capitalised

# Ways to say one thing. Each may name other slots in braces.
Wordings = tuple[str, ...]
Slots = Mapping[str, Wordings]
# The fields of one line of a file.
Entry = tuple[Wordings, ...]

FOLDER = Path(__file__).parent
REGISTERS = {"report": "written", "news": "written", "meeting": "spoken", "email": "spoken"}


def read_entries(path: Path) -> dict[str, list[Entry]]:
    """The indented lines of a file, by the key that stands above them."""
    entries: dict[str, list[Entry]] = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):
            fields = (field.split(" / ") for field in line.strip().split(" ; "))
            entry = tuple(tuple(w for each in field for w in choices(each)) for field in fields)
            entries[next(reversed(entries))].append(entry)
        elif line and not line.startswith("#"):
            entries[line] = []
    return entries


@cache
def phrases(form: str) -> dict[str, Wordings]:
    """What all domains share. `key.FORM` is preferred to `key.REGISTER`, and that to `key`."""
    every = {
        key: tuple(wording for (field,) in entries for wording in field)
        for path in sorted((FOLDER / "phrases").glob("*.txt"))
        for key, entries in read_entries(path).items()
    }
    return {
        key.partition(".")[0]: wordings
        for scope in ("", REGISTERS[form], form)
        for key, wordings in every.items()
        if key.partition(".")[2] == scope
    }


@cache
def sided(wordings: Wordings, side: int) -> Wordings:
    """Each `(one way/the other)` as side 0 or 1 has it."""
    return tuple(polarities(each)[side] for each in wordings)


@cache
def definite(wordings: Wordings) -> Wordings:
    return tuple("the " + re.sub(r"^an? ", "", each) for each in wordings)


def listed(names: list[str], word: str = "and") -> Wordings:
    *others, last = names
    return (f"{', '.join(others)} {word} {last}" if others else last,)


class Voice:
    """A choice of wording for each slot, made when the slot is first met and then kept.

    So a fact that is changed and said again differs only where it was changed.
    """

    def __init__(self, dice: Dice, common: Slots, chosen: dict[str, float] | None = None) -> None:
        self._dice, self._common = dice, common
        self._chosen = chosen or {}
        self._slots: Slots = {}

    def __getitem__(self, key: str) -> str:
        if key[0].isupper():
            return capitalised(self[key.lower()])
        wordings = self._slots.get(key) or self._common[key]
        if len(wordings) > 1 and key not in self._chosen:
            self._chosen[key] = self._dice.fraction()
        text = wordings[int(self._chosen.get(key, 0) * len(wordings))]
        return text.format_map(self) if "{" in text else text

    def repeat(self, key: str, slots: Slots) -> str:
        self._slots = slots
        return self[key]

    def say(self, key: str, slots: Slots) -> str:
        """A sentence in a frame that is chosen anew. What it speaks of keeps its name."""
        self._chosen.pop(key, None)
        return capitalised(self.repeat(key, slots))

    def without(self, keys: tuple[str, ...]) -> "Voice":
        """The same voice, but for these slots."""
        kept = {key: choice for key, choice in self._chosen.items() if key not in keys}
        return Voice(self._dice, self._common, kept)
