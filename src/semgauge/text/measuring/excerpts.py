"""The lengths that a frame ranks, and its excerpts of each. None of this needs a model."""

from bisect import bisect_left
from functools import lru_cache

from semgauge.reference.text import like_length
from semgauge.text.measuring.frame import Frame


@lru_cache(maxsize=16)
def _segments(frame: Frame) -> list[list[str]]:
    return [frame.segmenter.split(text) for text in frame.like_length_texts or ()]


def excerpts(frame: Frame, length: int) -> list[list[str]]:
    """The segments of each excerpt among which a text of this length is ranked; none if it has no
    scalars."""
    found = like_length.excerpts(_segments(frame), length)
    return found if like_length.is_ranked(length, len(found)) else []


@lru_cache(maxsize=4096)
def excerpt_count(frame: Frame, length: int) -> int:
    """For asking of each text in a corpus, which `excerpts` is too slow for."""
    return len(excerpts(frame, length))


def ranked_lengths(frame: Frame) -> range:
    """Counted in distinct segments. A greater length never has more excerpts."""
    possible = range(like_length.MIN_SEGMENTS, max(map(len, _segments(frame)), default=0) + 1)
    return possible[: bisect_left(possible, True, key=lambda n: not excerpt_count(frame, n))]
