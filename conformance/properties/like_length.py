"""The excerpts among which a text is ranked."""

from hypothesis import strategies as st
from numpy.random import RandomState

from semgauge.conformance.checks.probe import Probe
from semgauge.conformance.properties.agreement import agreement
from semgauge.conformance.properties.inputs import plus, shuffled
from semgauge.conformance.properties.search import Properties
from semgauge.conformance.protocol.implementation import Json
from semgauge.spec.requirements import fields

PROPERTIES = Properties("like_length")
holds = PROPERTIES.holds

# Few enough that they repeat, and some that a careless comparison takes for one another.
_STRINGS = [*"abcdefghijklmnopqrstuvwxyz", "A", "a.", " a", "\xe9", "e\u0301", "1", "1.0", "😀"]


def _arguments(seed: int, size: int, count: int) -> Json:
    rng = RandomState(seed)
    texts = [rng.choice(_STRINGS, rng.randint(1, 40)).tolist() for _ in range(count)]
    return {"segments": rng.choice(_STRINGS, size).tolist(), "texts": texts}


_SEEDS = st.integers(0, 2**32 - 1)
_ARGUMENTS = st.builds(_arguments, _SEEDS, st.integers(1, 12), st.integers(1, 9))

PROPERTIES.append(agreement("like_length", "on-any-segments", _ARGUMENTS, exact=True))


@holds("LEN-4", plus(_ARGUMENTS, seed=_SEEDS))
def repetition_and_order(probe: Probe, segments: list[str], texts: list[Json], seed: int) -> None:
    before = probe.call("like_length", segments=segments, texts=texts)
    again = shuffled(segments + segments[: 1 + seed % len(segments)], seed)
    after = probe.call("like_length", segments=again, texts=[[*text, *text] for text in texts])
    claim = "repeating segments, and reordering the text's own, changes nothing"
    probe.same(after, {name: before[name] for name in fields("like_length")}, claim)


@holds("LEN-4", _ARGUMENTS)
def longer_has_no_more_excerpts(probe: Probe, segments: list[str], texts: list[Json]) -> None:
    before, after = (
        probe.call("like_length", segments=given, texts=texts)
        for given in (segments, [*segments, "a new segment"])
    )
    probe.same(after["length"], before["length"] + 1, "a new segment adds 1 to the length")
    counts = len(after["excerpts"]), len(before["excerpts"])
    probe.at_most(*counts, "a greater length has no more excerpts")
