"""What every reader gives."""

from collections.abc import Iterator
from dataclasses import dataclass

Records = Iterator[tuple[str, object]]


@dataclass(frozen=True)
class Unreadable:
    """In place of a cell's value. It is a fault only for a job that uses that column."""

    cause: str


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
