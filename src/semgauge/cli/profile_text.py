"""A profile in words."""

import shutil
import textwrap
from collections.abc import Iterator

import numpy as np

from semgauge.reference.profile import Coordinates
from semgauge.reference.scalars import SAME
from semgauge.reference.text.like_length import MIN_SEGMENTS
from semgauge.reference.vectors import Array
from semgauge.spec.printable import printable
from semgauge.text import Frame, Profile
from semgauge.text.measuring.excerpts import ranked_lengths
from semgauge.text.measuring.profiles import ranked_length, reference_set

# Up to this many segments, all are shown.
SHORT_TEXT = 40
LARGEST_QUANTA = 10
SENTENCES_EACH = 3

_MEANINGS = {
    "novelty": "how far the average meaning lies from neutral sentences",
    "breadth": "how many distinct ideas there are, and how far apart",
    "integration": "how closely each idea is tied to its neighbours (at most 1)",
    "S_rank": "the three combined, by rank among the reference texts (0 to 1)",
    "S_minmax": "the three combined, within the reference texts' range (0 to 1)",
}
_OWN_FRAME = "To rank it among texts like yours: semgauge frame new --like-length --reference ..."


def _count(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


def _numbers(profile: Profile, change: Coordinates | None, explain: bool) -> Iterator[str]:
    values = [*profile.geometry.coordinates, profile.s_rank, profile.s_minmax]
    changes = [f"{value:+9.3f}" for value in change or ()]
    for n, ((name, meaning), value) in enumerate(zip(_MEANINGS.items(), values, strict=True)):
        if value is not None:
            moved = changes[n] if n < len(changes) else " " * 9 * bool(changes)
            yield f"  {name:<11}{value:8.3f}{moved}  {meaning * explain}".rstrip()


def _standing(profile: Profile, reference: Array, peers: str) -> Iterator[str]:
    """Where the profile stands among its reference set (n, 3), whose texts `peers` names."""
    p = np.array(profile.geometry.coordinates)
    below, above = np.sum(reference < p - SAME, axis=0), np.sum(reference > p + SAME, axis=0)
    novelty, breadth, integration = 100 * below // len(reference)
    yield (
        f"It is broader than {breadth}% of {peers}, more novel than {novelty}% and more integrated"
        f" than {integration}%."
    )
    outside = [
        f"{name} is {side}"
        for side, counts in (("above", below), ("below", above))
        for name, count in zip(Coordinates._fields, counts, strict=True)
        if count == len(reference)
    ]
    if outside:
        yield (
            f"Its {' and its '.join(outside)} that of all {len(reference):,} that it was ranked"
            f" among, and the combined scores do not show how far. {_OWN_FRAME}"
        )


def _notes(profile: Profile, frame: Frame) -> Iterator[str]:
    if profile.quanta == 1:
        yield "With one quantum, breadth is 0 and integration is 1 by definition."
    length = ranked_length(frame, profile.sentences)
    if (reference := reference_set(frame, length)) is not None:
        is_ours = frame.like_length_texts == Frame.default().like_length_texts
        like = "ordinary texts" if is_ours else "the frame's excerpts"
        peers = "the reference texts" if length is None else f"{like} of this length"
        yield from _standing(profile, reference, peers)
    elif length is None:
        yield "The frame has no reference set, so there are no combined scores."
    elif length < MIN_SEGMENTS:
        yield f"There are no combined scores for fewer than {MIN_SEGMENTS} distinct segments."
    else:
        longest = max(ranked_lengths(frame), default=0)
        yield (
            f"There are no combined scores: the frame ranks texts of up to {longest:,} distinct"
            f" segments, and this has {length:,}. {_OWN_FRAME}"
        )


def _quanta(profile: Profile, everything: bool, width: int) -> Iterator[str]:
    groups = list(enumerate(profile.members(), 1))
    brief = not everything and profile.segments > SHORT_TEXT
    if brief:
        groups = sorted(groups, key=lambda group: -len(group[1]))[:LARGEST_QUANTA]
    yield f"  {'The largest quanta' if brief else 'Quanta'} (segments that say much the same):"
    digits = len(str(profile.segments))
    for number, members in groups:
        shown = members[:SENTENCES_EACH] if brief else members
        for index in shown:
            label = f"Q{number}" if index == members[0] else ""
            lead = f"  {label:>{digits + 1}}  {index + 1:>{digits}}. "
            sentence = printable(profile.sentences[index])
            room = width - len(lead)
            if brief and len(sentence) > room:
                sentence = sentence[: room - 3] + "..."
            yield textwrap.fill(
                sentence, width, initial_indent=lead, subsequent_indent=" " * len(lead)
            )
        if more := len(members) - len(shown):
            yield f"{'':{2 * digits + 7}}and {more:,} more"
    if brief:
        left = _count(profile.quanta - len(groups), "more quantum", "more quanta")
        yield f"  --all shows every segment{f', and {left}' * (profile.quanta > len(groups))}."


def render(
    name: str,
    profile: Profile,
    frame: Frame,
    *,
    change: Coordinates | None = None,
    explain: bool = True,
    everything: bool = False,
) -> str:
    width = min(100, max(60, shutil.get_terminal_size((100, 0)).columns))
    segments = _count(profile.segments, "segment", "segments")
    quanta = _count(profile.quanta, "quantum", "quanta")
    notes = (
        textwrap.fill(
            note, width, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
        )
        for note in _notes(profile, frame)
    )
    return "\n".join(
        [
            f"{printable(name)}: {segments} in {quanta}, frame {profile.frame[:19]}",
            *_numbers(profile, change, explain),
            *notes,
            "",
            *_quanta(profile, everything, width),
        ]
    )
