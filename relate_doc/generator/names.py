"""Invented people, firms and places. Each split has its own share of every list of names."""

from functools import cache
from pathlib import Path

from semgauge.relate_doc.generator.dice import Dice

_SHARES = {"train": (0, 2), "validation": (1,), "test": (3,)}
# Prime to the number of places, so that stepping by it visits each one before any comes round.
_STRIDE = 7919


@cache
def _lists() -> dict[str, list[str]]:
    lines = (Path(__file__).parent / "names.txt").read_text(encoding="utf-8").splitlines()
    return {key: words.split() for key, words in (line.split(":") for line in lines)}


@cache
def _share(key: str, split: str) -> tuple[str, ...]:
    return tuple(word for i, word in enumerate(_lists()[key]) if i % 4 in _SHARES[split])


def place(split: str, number: int) -> str:
    """The split's `number`th place. Names come round again after 12,000 at the soonest."""
    stems, links, endings = _share("stems", split), _lists()["links"], _lists()["endings"]
    rest, stem = divmod(number * _STRIDE, len(stems))
    rest, ending = divmod(rest, len(endings))
    return stems[stem] + links[rest % len(links)].strip("-") + endings[ending]


class Cast:
    """The people and firms of one document. No name is handed out twice."""

    def __init__(self, dice: Dice, split: str, trades: tuple[str, ...]) -> None:
        self._dice = dice
        self._given = _share("given", split)
        self._surnames = dice.deck(_share("surnames", split))
        self._trades = trades
        self._taken: set[str] = set()

    def new(self, kind: str) -> str:
        while True:
            surname = next(self._surnames)
            if kind == "firm":
                name = f"{surname} {self._dice.pick(self._trades)}"
            else:
                name = f"{self._dice.pick(self._given)} {surname}"
            if name not in self._taken:
                self._taken.add(name)
                return name
