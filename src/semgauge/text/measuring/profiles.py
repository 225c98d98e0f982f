"""Profiles of real texts."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.metadata import version
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from semgauge.reference import scalars
from semgauge.reference.baseline import Baseline, ledoit_wolf
from semgauge.reference.profile import Coordinates
from semgauge.reference.text import like_length
from semgauge.reference.vectors import Array
from semgauge.spec import strict_json
from semgauge.spec.documents import load_document
from semgauge.text.batching import groups
from semgauge.text.geometry import Geometry, directions, geometry
from semgauge.text.measuring import shipped
from semgauge.text.measuring.excerpts import excerpt_count, excerpts
from semgauge.text.measuring.frame import Frame, require_same_frame
from semgauge.text.models.cache import Cache
from semgauge.text.models.embedding import Progress, embed
from semgauge.text.models.encoder import unload_encoders

FORMAT = "semgauge.profile"
# Texts are embedded together until they reach this many segments or characters: enough to fill
# batches of one length, and little enough to keep memory flat.
GROUP_SEGMENTS = 4096
GROUP_CHARACTERS = 2_000_000
# From here on the geometry needs about as much memory as the model, which makes way for it.
LONG_TEXT = 20_000

_RELEASE = version("semgauge")

Tag = TypeVar("Tag")


@dataclass(frozen=True)
class Profile:
    """One text measured in one frame.

    It has `novelty`, `breadth`, `integration`, the counts `segments` and `quanta`, and the scalars
    `s_minmax` and `s_rank`. `geometry` holds every other quantity, and `sentences` the segments.
    """

    frame: str  # the frame's hash
    geometry: Geometry
    s_minmax: float | None  # None when the frame has no reference set for this text
    s_rank: float | None
    sentences: tuple[str, ...] = field(default=(), repr=False, compare=False)  # not stored

    @property
    def novelty(self) -> float:
        return self.geometry.novelty

    @property
    def breadth(self) -> float:
        return self.geometry.breadth

    @property
    def integration(self) -> float:
        return self.geometry.integration

    @property
    def segments(self) -> int:
        return self.geometry.segments

    @property
    def quanta(self) -> int:
        return self.geometry.quanta

    def members(self) -> list[list[int]]:
        """For each quantum, the indices of its segments."""
        quanta: list[list[int]] = [[] for _ in range(self.quanta)]
        for index, label in enumerate(self.geometry.labels):
            quanta[label].append(index)
        return quanta

    def minus(self, other: "Profile") -> Coordinates:
        """The change in each coordinate. Profiles from different frames cannot be compared."""
        require_same_frame(self.frame, other.frame, "profiles")
        pairs = zip(self.geometry.coordinates, other.geometry.coordinates, strict=True)
        return Coordinates(*(mine - theirs for mine, theirs in pairs))

    def to_json(self, id: str | int | None = None) -> dict[str, Any]:
        """The stored form, as `semgauge profile --json` prints it."""
        return {
            "format": FORMAT,
            "format_version": 1,
            **({} if id is None else {"id": id}),
            "frame": self.frame,
            "s_minmax": self.s_minmax,
            "s_rank": self.s_rank,
            **self.geometry.to_json(),
        }

    @staticmethod
    def from_json(document: dict[str, Any]) -> "Profile":
        measured = Geometry.from_json(document)
        return Profile(document["frame"], measured, document["s_minmax"], document["s_rank"])

    @staticmethod
    def load(path: str | Path) -> "Profile":
        """From a file that holds one profile."""
        return Profile.from_json(load_document(path, "profile"))


def segment(text: str, frame: Frame | None = None, *, where: str = "the text") -> list[str]:
    """The segments that a profile of `text` is made from. `where` names it in errors."""
    return (frame or Frame.default()).segmenter.checked_split(text, where)


@lru_cache(maxsize=16)
def fitted_baseline(frame: Frame) -> Baseline:
    rows = shipped.baseline_rows(frame)
    return ledoit_wolf(directions(embed(frame.baseline, frame.model) if rows is None else rows))


def _geometries(
    texts: Sequence[Sequence[str]], frame: Frame, progress: Progress | None
) -> list[Geometry]:
    """Results are cached as vectors are, so that a corpus resumes where it stopped."""
    cache = Cache("geometry", _RELEASE, repr(frame.model), repr(frame.tau), *frame.baseline)
    keys = ["\n".join(segments) for segments in texts]
    found = {key: entry for key, entry in zip(keys, cache.get(keys), strict=True) if entry}
    missing = {key: segments for key, segments in zip(keys, texts, strict=True) if key not in found}
    vectors = embed([s for text in missing.values() for s in text], frame.model, progress=progress)
    if len(vectors) > LONG_TEXT:
        fitted_baseline(frame)
        unload_encoders()
    bounds = pairwise(accumulate(map(len, missing.values()), initial=0))
    fresh = {
        key: strict_json.dumps(
            geometry(vectors[start:end], fitted_baseline(frame), frame.tau).to_json()
        ).encode()
        for key, (start, end) in zip(missing, bounds, strict=True)
    }
    cache.put(fresh)
    found |= fresh
    return [Geometry.from_json(json.loads(found[key])) for key in keys]


def _groups(
    texts: Iterable[tuple[Tag, list[str]]],
) -> Iterator[list[tuple[Tag, list[str]]]]:
    def weight(item: tuple[Tag, list[str]]) -> float:
        return max(len(item[1]), sum(map(len, item[1])) * GROUP_SEGMENTS / GROUP_CHARACTERS)

    return groups(texts, GROUP_SEGMENTS, weight)


def _numbered(texts: Iterable[str], frame: Frame, what: str) -> Iterator[tuple[int, list[str]]]:
    if isinstance(texts, str):
        raise TypeError("give a list of texts, not one text")
    return ((n, segment(text, frame, where=f"{what} {n}")) for n, text in enumerate(texts, 1))


@lru_cache(maxsize=16)
def _reference_sets(frame: Frame) -> dict[int | None, Array]:
    """Those known so far: by the length of their excerpts, and under None for whole texts."""
    return shipped.reference_sets(frame)


def reference_texts(frame: Frame, length: int | None = None) -> list[list[str]]:
    """The segments of the frame's whole reference texts, or of its excerpts of this length."""
    if length is None:
        return [text for _, text in _numbered(frame.reference or (), frame, "reference text")]
    return excerpts(frame, length) if excerpt_count(frame, length) else []


def reference_set(
    frame: Frame, length: int | None = None, progress: Progress | None = None
) -> Array | None:
    """(n, 3), the coordinates of the `reference_texts`, if there are any."""
    known = _reference_sets(frame)
    if length not in known and (texts := reference_texts(frame, length)):
        batches = _groups(enumerate(texts))
        measured = (_geometries([text for _, text in group], frame, progress) for group in batches)
        known[length] = np.array([one.coordinates for group in measured for one in group])
    return known.get(length)


def ranked_length(frame: Frame, segments: Iterable[str]) -> int | None:
    """FRAME-3. The `length` that picks this text's reference set; None if the frame has one set."""
    return like_length.length(segments) if frame.like_length_texts else None


def placed(
    measured: Geometry, reference: Array | None, frame: Frame, sentences: Sequence[str] = ()
) -> Profile:
    """A geometry with its scalars, which place it in its reference set (n, 3)."""
    p = np.array(measured.coordinates)
    s_minmax = None if reference is None else scalars.s_minmax(p, reference)
    s_rank = None if reference is None else scalars.s_rank(p, reference)
    return Profile(frame.hash, measured, s_minmax, s_rank, tuple(sentences))


def profile_segmented(
    texts: Iterable[tuple[Tag, list[str]]], frame: Frame, progress: Progress | None = None
) -> Iterator[tuple[Tag, Profile]]:
    """Streams (tag, segments) to (tag, profile), in order. The tag is the caller's own."""
    for group in _groups(texts):
        sets = [reference_set(frame, ranked_length(frame, text), progress) for _, text in group]
        measured = _geometries([segments for _, segments in group], frame, progress)
        for (tag, segments), one, reference in zip(group, measured, sets, strict=True):
            yield tag, placed(one, reference, frame, segments)


def profile_many(
    texts: Iterable[str], frame: Frame | None = None, *, progress: Progress | None = None
) -> Iterator[Profile]:
    """One profile a text, in order. Much faster than a loop, since texts share batches."""
    frame = frame or Frame.default()
    return (one for _, one in profile_segmented(_numbered(texts, frame, "text"), frame, progress))


def profile(text: str, frame: Frame | None = None, *, progress: Progress | None = None) -> Profile:
    """The novelty, breadth and integration of one text, in the default frame unless given one."""
    frame = frame or Frame.default()
    [(_, result)] = profile_segmented([(None, segment(text, frame))], frame, progress)
    return result
