"""Mistakes in the excerpts among which a text is ranked."""

from collections.abc import Iterable

from semgauge.conformance.diagnosis.mistakes.variant import Mistakes
from semgauge.reference.text.like_length import distinct

MISTAKES = Mistakes()
replacing = MISTAKES.replacing

MISTAKES.add(
    "every-excerpt-taken",
    "A text gives all its excerpts, not the first four",
    {"like_length.MOST_FROM_A_TEXT": None},
)
MISTAKES.add(
    "three-excerpts-suffice",
    "A text is ranked among as few as 3 excerpts, not 10",
    {"like_length.MIN_EXCERPTS": 3},
)
MISTAKES.add(
    "one-segment-ranked",
    "A text of one distinct segment is ranked",
    {"like_length.MIN_SEGMENTS": 1},
)


@replacing("like_length.length")
def length_counts_repeats(segments: Iterable[str]) -> int:
    """A text's length counts a repeated segment each time."""
    return len(list(segments))


@replacing("like_length.distinct")
def distinct_segments_sorted(segments: Iterable[str]) -> list[str]:
    """Distinct segments are sorted, and so lose the order in which they first appear."""
    return sorted(set(segments))


@replacing("like_length.distinct")
def repeats_kept_at_their_last_place(segments: Iterable[str]) -> list[str]:
    """A repeated segment is kept where it last appears, not where it first does."""
    return distinct(reversed(list(segments)))[::-1]


@replacing("like_length.runs")
def excerpts_overlap(segments: list[str], n: int) -> list[list[str]]:
    """An excerpt starts at every segment, as a sliding window does."""
    return [segments[start : start + n] for start in range(len(segments) - n + 1)]


@replacing("like_length.runs")
def short_excerpt_kept(segments: list[str], n: int) -> list[list[str]]:
    """What is left at the end of a text counts as an excerpt, although it is too short."""
    return [segments[start : start + n] for start in range(0, len(segments), n)]
