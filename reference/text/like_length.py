"""The excerpts among which a text is ranked, so that its scalars do not merely count sentences."""

from collections.abc import Iterable

# So that a few long texts do not outweigh the rest, and the work for one length is bounded.
MOST_FROM_A_TEXT = 4
MIN_EXCERPTS = 10
MIN_SEGMENTS = 2  # Every text of one segment has breadth 0 and integration 1.


def distinct(segments: Iterable[str]) -> list[str]:
    """LEN-1. Each string where it first appears."""
    return list(dict.fromkeys(segments))


def length(segments: Iterable[str]) -> int:
    """LEN-1."""
    return len(distinct(segments))


def runs(segments: list[str], n: int) -> list[list[str]]:
    """LEN-2. From the start, with none overlapping and none short."""
    return [segments[start : start + n] for start in range(0, len(segments) - n + 1, n)]


def excerpts(texts: Iterable[Iterable[str]], n: int) -> list[list[str]]:
    """LEN-2. The segments of each text -> those of each excerpt of length n."""
    return [run for text in texts for run in runs(distinct(text), n)[:MOST_FROM_A_TEXT]]


def is_ranked(n: int, count: int) -> bool:
    """LEN-3. Whether a text of length n has scalars, given `count` excerpts of that length."""
    return n >= MIN_SEGMENTS and count >= MIN_EXCERPTS
