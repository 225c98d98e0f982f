"""Places in a summary: reading them, and how well one set matches another."""

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

from semgauge.spec.errors import InputError
from semgauge.text.reading import rows as reading

# In order, with none empty and no two that touch.
Spans = tuple[tuple[int, int], ...]


def _is_list(value: object) -> bool:
    return hasattr(value, "__len__") and not isinstance(value, str | bytes | Mapping)


def _is_whole(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and value % 1 == 0


def _span(value: Any, length: int, where: str) -> tuple[int, int]:
    ends: Any = (value.get("start"), value.get("end")) if isinstance(value, Mapping) else value
    if not (_is_list(ends) and len(ends) == 2 and all(map(_is_whole, ends))):
        raise InputError(f"{where}: expected a span such as [4, 17], found {value!r:.60}")
    start, end = map(int, ends)
    if not 0 <= start <= end <= length:
        raise InputError(
            f"{where}: {[start, end]!r:.60} is not a span of the summary, which has {length}"
            " characters; count code points from 0"
        )
    return start, end


def covered(spans: Sequence[Sequence[int]], length: int) -> Spans:
    """The characters that spans cover. An empty one, a gap, stands for those on either side."""
    joined: list[tuple[int, int]] = []
    wide = ((a, b) if a < b else (max(a - 1, 0), min(b + 1, length)) for a, b in spans)
    for start, end in sorted(wide):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(joined[-1][1], end)
        else:
            joined.append((start, end))
    return tuple(joined)


def read_spans(row: reading.Row, length: int) -> Spans | None:
    """A row's `spans`, or its one `span`. None if it has neither column."""
    column = next((name for name in ("spans", "span") if row.has(name)), None)
    if column is None:
        return None
    value, where = row.listed(column), f"{row.place}, column {column!r}"
    if value is None or (isinstance(value, str) and not value.strip()):
        return ()
    several = _is_list(value) and not any(map(_is_whole, value))
    return covered([_span(each, length, where) for each in (value if several else [value])], length)


def size(spans: Spans) -> int:
    return sum(end - start for start, end in spans)


def shared(one: Spans, other: Spans) -> int:
    """The number of characters in both."""
    both = [*one, *other]
    return size(one) + size(other) - size(covered(both, max((b for _, b in both), default=0)))
