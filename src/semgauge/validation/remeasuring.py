"""DOC-5. A stored profile against its text, measured again.

Nothing is held against a profile that a model's noise could have decided.
"""

from collections import defaultdict, deque
from dataclasses import replace
from pathlib import Path

import numpy as np

from semgauge.reference import quanta, scalars, sil
from semgauge.reference.vectors import Array, Indices, centred
from semgauge.spec.documents import Fault
from semgauge.spec.errors import InputError
from semgauge.spec.storage import source_name
from semgauge.text import Frame, Row, embed, read_rows, segment
from semgauge.text.geometry import Geometry, centroids, directions, geometry
from semgauge.text.measuring import linkage
from semgauge.text.measuring.profiles import fitted_baseline, ranked_length, reference_set
from semgauge.validation.formats.profile import REQUIREMENTS, highest_rank
from semgauge.validation.rules import Faults, Json, allowance, close, equal, within

# The most that one coordinate of a vector, and one cosine, differ by between honest programs.
COORDINATE_NOISE = 2e-6
COSINE_NOISE = 1e-4
# Noise decides few merges. Labels that differ in more quanta than this have another cause.
MAX_DISPUTED = 200

_BASIS = "the text gives"
_BELOW_ONE = 1 - 1e-12


def noise_could_give(x: Array, labels: Indices, ours: Indices, tau: float) -> bool:
    """Whether the rows merge into `labels` once every close decision falls in their favour.

    Each row gains a coordinate that it shares with the rest of its stored quantum, which lifts the
    cosines within a quantum by twice the noise. Tau is lifted by half as much.
    """
    stored, measured = np.unique(np.stack([labels, ours]), axis=1)
    disputed = (np.bincount(stored)[labels] > 1) | (np.bincount(measured)[ours] > 1)
    if not disputed.any():
        return np.array_equal(labels, ours)
    names, wanted = np.unique(labels[disputed], return_inverse=True)
    if len(names) > MAX_DISPUTED:
        return False
    lift = 2 * COSINE_NOISE
    nudged = np.hstack(
        [x[disputed] * np.sqrt(1 - lift), np.eye(len(names))[wanted] * np.sqrt(lift)]
    )
    return np.array_equal(linkage.labels(nudged, tau * (1 - lift) + COSINE_NOISE), wanted)


def _with_labels(ours: Geometry, x: Array, labels: Indices, frame: Frame) -> Geometry:
    """The geometry had the merges given `labels`. Their centroids, as a text, have its shape."""
    shape = geometry(centroids(x, labels), fitted_baseline(frame), _BELOW_ONE)
    return replace(
        shape,
        **{name: getattr(ours, name) for name in ("novelty", "segments", "displacement", "rank")},
        sil=ours.sil,
        density=quanta.density(shape.quanta, len(x)),
        saturated=quanta.is_saturated(shape.quanta, len(x)),
        labels=tuple(labels.tolist()),
    )


def _noise_could_rank(x: Array, rank: int) -> bool:
    """Noise lifts a singular value of 0 past SIL-2's threshold, as when a sentence is repeated."""
    k, d = x.shape
    noise = COORDINATE_NOISE * (np.sqrt(k) + np.sqrt(d))
    certain = np.sum(np.linalg.svdvals(centred(x)) > sil.RANK_THRESHOLD + noise)
    return bool(certain <= rank <= min(d, highest_rank(k)))


def _expected(profile: Json, x: Array, frame: Frame) -> Geometry:
    """Our geometry, with the profile's own answer wherever noise could have given it."""
    ours = geometry(x, fitted_baseline(frame), frame.tau)
    stored = profile["labels"]
    if len(stored) == len(x) > max(stored) and tuple(stored) != ours.labels:
        labels = np.array(stored, dtype=np.intp)
        numbered = np.array_equal(list(dict.fromkeys(stored)), np.arange(labels.max() + 1))
        if numbered and noise_could_give(x, labels, np.array(ours.labels), frame.tau):
            ours = _with_labels(ours, x, labels, frame)
    if (rank := profile["rank"]) != ours.rank and _noise_could_rank(x, rank):
        ours = replace(ours, rank=rank, sil=ours.displacement * rank)
    return ours


def _outside_bounds(profile: Json, expected: Geometry, sets: Array) -> Faults:
    """A scalar rises with each coordinate and falls as the reference set's rise (SCA-5), so the
    extremes that noise allows of those give its own. `sets` has each that noise allows."""
    p = np.array(expected.coordinates)
    reach = np.array([allowance(value) for value in p])
    for name, requirement, scalar in (
        ("s_minmax", "SCA-2", scalars.s_minmax),
        ("s_rank", "SCA-4", scalars.s_rank),
    ):
        if profile[name] is not None:
            low, high = scalar(p - reach, sets.max(axis=0)), scalar(p + reach, sets.min(axis=0))
            yield from within(requirement, f"$.{name}", profile[name], low, high, "for the text")


def _scalar_faults(profile: Json, expected: Geometry, length: int | None, frame: Frame) -> Faults:
    reference = reference_set(frame, length)
    if length is not None and (reference is None) != (profile["s_rank"] is None):
        ranks = "does not rank" if reference is None else "ranks"
        yield Fault("LEN-3", "$.s_rank", f"the frame {ranks} a text of length {length}")
    # The sets at other taus are not shipped, so they are measured only if they could matter.
    elif reference is not None and any(_outside_bounds(profile, expected, reference[None])):
        taus = np.clip(frame.tau + COSINE_NOISE * np.arange(-1, 2), frame.tau / 2, _BELOW_ONE)
        sets = np.array([reference_set(replace(frame, tau=tau), length) for tau in taus])
        yield from _outside_bounds(profile, expected, sets)


def _label_faults(stored: list[int], expected: list[int]) -> Faults:
    """The first label that differs. Those after it may only be numbered differently."""
    if len(stored) != len(expected):
        yield Fault("PRO-5", "$.labels", f"it has {len(stored)}, but {_BASIS} {len(expected)}")
    elif stored != expected:
        n = next(
            n for n, pair in enumerate(zip(stored, expected, strict=True)) if len(set(pair)) > 1
        )
        yield from equal("QUA-1", f"$.labels[{n}]", stored[n], expected[n], _BASIS)


def profile_faults(profile: Json, segments: list[str], frame: Frame) -> Faults:
    measured = _expected(profile, directions(embed(segments, frame.model)), frame)
    expected = measured.to_json()
    for name, requirement in REQUIREMENTS.items():
        path, actual, value = f"$.{name}", profile[name], expected[name]
        if name == "integration" and measured.quanta <= 2:
            requirement = "PRO-4"
        if name == "labels":
            yield from _label_faults(actual, value)
        elif isinstance(value, float):
            slack = allowance(measured.displacement) * measured.rank if name == "sil" else 0
            yield from close(requirement, path, actual, value, _BASIS, slack)
        elif name == "spectrum" and actual and value:
            for key in value:
                yield from close(requirement, f"{path}.{key}", actual[key], value[key], _BASIS)
        else:
            yield from equal(requirement, path, actual, value, _BASIS)
    yield from _scalar_faults(profile, measured, ranked_length(frame, segments), frame)


class Texts:
    """The texts of a file. Where there are several, a profile's is the one with its id."""

    def __init__(self, path: str | Path, column: str) -> None:
        self._name, self._column = source_name(path), column
        self._rows: dict[str, deque[Row]] = defaultdict(deque)
        kind = "text" if str(path) == "-" else None
        self._errors: list[InputError] = []  # `semgauge profile` passes over a bad row too.
        for row in read_rows(path, [column], kind=kind, on_error=self._errors.append):
            self._rows[str(row.id)].append(row)
        if not self._rows:
            raise self._errors[0]

    def _row(self, profile: Json, where: str) -> Row:
        if len(self._rows) == 1 and not self._errors:
            [rows] = self._rows.values()
        elif (name := str(profile.get("id"))) in self._rows:
            rows = self._rows[name]
        else:
            raise InputError(
                f"{where}: {self._name} holds several texts, and none that can be read has this"
                f" profile's id, {name[:80]!r}"
            )
        rows.rotate(-1)  # Texts that share an id are taken in turn.
        return rows[-1]

    def faults(self, profile: Json, where: str, frame: Frame | None) -> Faults:
        if frame is None:
            raise InputError(
                f"{where}: its frame, {profile['frame'][:19]}, is not built in; give the frame too"
            )
        row = self._row(profile, where)
        segments = segment(row.text(self._column), frame, where=row.place)
        return profile_faults(profile, segments, frame)
