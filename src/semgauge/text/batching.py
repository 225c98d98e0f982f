"""Work in batches: cutting a stream into them, and taking them from a scheduler."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from semgauge.spec.errors import InputError

T = TypeVar("T")


def groups(
    items: Iterable[T], limit: float = 256, weight: Callable[[T], float] = lambda _: 1
) -> Iterator[list[T]]:
    """Runs of the items. Each ends as soon as its weights reach `limit`."""
    group: list[T] = []
    total = 0.0
    for item in items:
        group.append(item)
        total += weight(item)
        if total >= limit:
            yield group
            group, total = [], 0.0
    if group:
        yield group


def require_columns(
    batch: Mapping[str, Any], read: Sequence[str], written: Sequence[str], prefix: str
) -> None:
    for name in read:
        if name not in batch:
            raise InputError(f"no column {name!r}; the columns are {', '.join(map(repr, batch))}")
    for name in written:
        if prefix + name in batch:
            raise InputError(f"the column {prefix + name!r} would be overwritten; give a prefix")
