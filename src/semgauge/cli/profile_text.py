"""A profile in words."""

import shutil
import textwrap
from collections.abc import Iterator

from semgauge.reference.profile import Coordinates
from semgauge.reference.vectors import Array
from semgauge.spec.printable import printable
from semgauge.text import Profile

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


def _count(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


def _numbers(profile: Profile, change: Coordinates | None, explain: bool) -> Iterator[str]:
    values = [*profile.geometry.coordinates, profile.s_rank, profile.s_minmax]
    changes = [f"{value:+9.3f}" for value in change or ()]
    for n, ((name, meaning), value) in enumerate(zip(_MEANINGS.items(), values, strict=True)):
        if value is not None:
            moved = changes[n] if n < len(changes) else " " * 9 * bool(changes)
            yield f"  {name:<11}{value:8.3f}{moved}  {meaning * explain}".rstrip()


def _caveats(profile: Profile, reference: Array | None) -> Iterator[str]:
    if profile.quanta == 1:
        yield "With one quantum, breadth is 0 and integration is 1 by definition."
    if reference is None:
        yield "The frame has no reference set, so there are no combined scores."
        return
    outside = [
        f"{name} is {'above' if value > column.max() else 'below'}"
        for name, value, column in zip(
            Coordinates._fields, profile.geometry.coordinates, reference.T, strict=True
        )
        if not column.min() - 1e-5 <= value <= column.max() + 1e-5
    ]
    if outside:
        yield (
            f"Its {' and '.join(outside)} that of every reference text, so the combined scores say"
            " little. Make a frame from texts like yours: semgauge frame new --reference ..."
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
    reference: Array | None,
    *,
    change: Coordinates | None = None,
    explain: bool = True,
    everything: bool = False,
) -> str:
    width = min(100, max(60, shutil.get_terminal_size((100, 0)).columns))
    segments = _count(profile.segments, "segment", "segments")
    quanta = _count(profile.quanta, "quantum", "quanta")
    notes = (
        textwrap.fill(note, width, initial_indent="  ", subsequent_indent="  ")
        for note in _caveats(profile, reference)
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
