"""Random choices that are the same on every Python.

Python promises a stable stream only from `Random.random`; `choice`, `shuffle` and `randrange` have
changed between releases, and numpy makes no promise for its generators either.
"""

import hashlib
import random
from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    def __init__(self, *key: int | str) -> None:
        digest = hashlib.sha256("/".join(map(str, key)).encode()).digest()
        self.fraction = random.Random(int.from_bytes(digest, "big")).random

    def chance(self, probability: float) -> bool:
        return self.fraction() < probability

    def between(self, low: int, high: int) -> int:
        """A whole number, both ends included."""
        return low + int(self.fraction() * (high - low + 1))

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.fraction() * len(items))]

    def other(self, size: int, taken: int) -> int:
        """An index below `size` that is not `taken`."""
        return (taken + self.between(1, size - 1)) % size

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())

    def deck(self, items: Sequence[T]) -> Iterator[T]:
        """Every item once in random order, then again, without end."""
        while True:
            left = list(items)
            while left:
                yield left.pop(int(self.fraction() * len(left)))
