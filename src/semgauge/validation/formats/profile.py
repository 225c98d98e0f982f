"""A profile: what its numbers imply of one another."""

import heapq
import math
from collections import Counter
from functools import cache

import numpy as np

from semgauge.reference import profile as formulas
from semgauge.reference import quanta, scalars
from semgauge.reference.text.like_length import MIN_SEGMENTS
from semgauge.spec.documents import Fault
from semgauge.spec.errors import InputError
from semgauge.text import Frame
from semgauge.text.measuring.excerpts import excerpt_count
from semgauge.validation.rules import (
    SLACK,
    Context,
    Faults,
    Json,
    close,
    equal,
    holds,
    within,
)

# The requirement that defines each member of the geometry.
REQUIREMENTS = {
    "segments": "PRO-5",
    "labels": "QUA-1",
    "quanta": "QUA-1",
    "regime": "QUA-5",
    "density": "QUA-6",
    "saturated": "QUA-6",
    "spectrum": "QUA-7",
    "effective_rank": "QUA-9",
    "radial_spread": "QUA-10",
    "integration_1nn": "QUA-11",
    "novelty": "PRO-1",
    "breadth": "PRO-2",
    "integration": "PRO-3",
    "displacement": "SIL-1",
    "rank": "SIL-2",
    "sil": "SIL-3",
}
# The standard does not judge the float32 rank of more rows than this.
_RANKED_ROWS = 12
# An entropy is steep where an eigenvalue is near 0, so it magnifies the rounding of the distances.
_ENTROPY_SLACK = 0.01


def highest_rank(k: int) -> int:
    """SIL-2. Centred rows sum to 0, but only to within rounding."""
    return k - 1 if k <= _RANKED_ROWS else k


def _counts(p: Json) -> Faults:
    k, m, labels = p["segments"], p["quanta"], p["labels"]
    yield from equal("PRO-5", "$.segments", k, len(labels), "the labels number")
    yield from holds("QUA-1", "$.quanta", m <= k, f"{k} segments cannot make {m} quanta")
    appearing = dict.fromkeys(labels)
    yield from equal("QUA-1", "$.quanta", m, len(appearing), "the different labels number")
    for due, label in enumerate(appearing):
        if label != due:
            path = f"$.labels[{labels.index(label)}]"
            yield from equal("QUA-1", path, label, due, "the next quantum to appear is")
            break


def _definitions(p: Json) -> Faults:
    k, m = p["segments"], p["quanta"]
    counts = f"{m} quanta in {k} segments give"
    yield from equal("QUA-5", "$.regime", p["regime"], quanta.regime(m), counts)
    density = quanta.density(m, k)
    yield from close("QUA-6", "$.density", p["density"], density, counts, SLACK * density)
    yield from equal("QUA-6", "$.saturated", p["saturated"], quanta.is_saturated(m, k), counts)
    breadth = float(p["effective_rank"]) * p["radial_spread"]
    yield from close(
        "PRO-2", "$.breadth", p["breadth"], breadth, "effective_rank * radial_spread is"
    )
    law = float(p["displacement"]) * p["rank"]
    yield from close("SIL-3", "$.sil", p["sil"], law, "displacement * rank is")


def _spectrum(spectrum: Json | None, m: int) -> Faults:
    if (spectrum is None) != (m == 1):
        yield Fault("QUA-7", "$.spectrum", f"it is null for one quantum alone, and there are {m}")
    elif spectrum:
        least, most, pairs = spectrum["min"], spectrum["max"], m * (m - 1) // 2
        yield from within("QUA-7", "$.spectrum.min", least, 0, 2, "as a cosine distance")
        yield from within("QUA-7", "$.spectrum.max", most, least, 2, "with this min")
        yield from close("QUA-7", "$.spectrum.gap", spectrum["gap"], most - least, "max - min is")
        step = (most - least) / pairs
        bounds = least + step, min(most - step, m / (m - 1))
        basis = f"for {m} quanta with this min and max"
        yield from within("QUA-7", "$.spectrum.mean", spectrum["mean"], *bounds, basis)


def _few_quanta(p: Json, m: int) -> Faults:
    """The spectrum of up to three quanta gives every distance, and so the quanta themselves."""
    cosines = np.eye(m)
    if spectrum := p["spectrum"]:
        least, most = spectrum["min"], spectrum["max"]
        apart = np.array([least, most, 3 * spectrum["mean"] - least - most][: 2 * m - 3])
        above = np.triu_indices(m, 1)
        cosines[above] = cosines.T[above] = 1 - apart
    squares, axes = np.linalg.eigh(cosines)
    if squares[0] < -3 * SLACK:
        yield Fault("QUA-7", "$.spectrum", "no three directions lie at these distances")
        return
    c = axes * np.sqrt(squares.clip(0))
    neighbours, basis = formulas.neighbour_cosines(c), "the spectrum gives"
    for requirement, name, value, slack in (
        ("QUA-9", "effective_rank", formulas.effective_rank(c), _ENTROPY_SLACK if m == 3 else 0),
        ("QUA-11", "integration_1nn", formulas.integration_1nn(neighbours), 0),
        ("PRO-3" if m == 3 else "PRO-4", "integration", formulas.integration(neighbours), 0),
    ):
        yield from close(requirement, f"$.{name}", p[name], value, basis, slack)


def _many_quanta(p: Json, m: int) -> Faults:
    lowest, mean, highest = (1 - p["spectrum"][name] for name in ("max", "mean", "min"))
    nearest, basis = p["integration_1nn"], "with this spectrum"
    most = (m - 1) * (1 + _ENTROPY_SLACK / math.sqrt(m))
    if not 1 - SLACK <= p["effective_rank"] <= most:
        yield from within(
            "QUA-9", "$.effective_rank", p["effective_rank"], 1, m - 1, f"for {m} quanta"
        )
    # The closest two quanta are each other's nearest.
    floor = max(mean, lowest + 2 * (highest - lowest) / m)
    yield from within("QUA-11", "$.integration_1nn", nearest, floor, highest, basis)
    # A second nearest is no farther than the mean of all but the nearest.
    floor = max(lowest, mean - (nearest - mean) / (m - 2))
    basis += " and integration_1nn"
    yield from within("PRO-3", "$.integration", p["integration"], floor, nearest, basis)


def _shape(p: Json, m: int) -> Faults:
    # The square of the mean centroid's length is the mean of all m * m cosines. The squares are
    # compared, since a root magnifies rounding near 0.
    square = 1 - (p["spectrum"]["mean"] * (m - 1) / m if m > 1 else 0)
    if abs((1 - p["radial_spread"]) ** 2 - square) > SLACK:
        spread = 1 - math.sqrt(max(0, square))
        yield from equal(
            "QUA-10", "$.radial_spread", p["radial_spread"], spread, "the spectrum gives"
        )
    yield from _few_quanta(p, m) if m <= 3 else _many_quanta(p, m)


def _position(p: Json) -> Faults:
    k, rank, displacement = p["segments"], p["rank"], p["displacement"]
    yield from within("SIL-1", "$.displacement", displacement, 0, 2, "between means of unit rows")
    # No variance of unit rows is above 1, so a Mahalanobis length is at least the Euclidean one.
    least = math.log1p(displacement)
    yield from within("PRO-1", "$.novelty", p["novelty"], least, math.inf, "at this displacement")
    yield from holds(
        "SIL-2", "$.rank", rank <= highest_rank(k), f"{k} rows cannot have rank {rank}"
    )
    # The centroids lie in the span of the rows, and are the rows if none has merged.
    spanned = p["effective_rank"] * (1 - _ENTROPY_SLACK) - (p["quanta"] < k)
    if p["spectrum"] and p["spectrum"]["max"] > SLACK and rank < max(1, spanned):
        yield Fault("SIL-2", "$.rank", f"rows of rank {rank} cannot have these quanta")


@cache
def _least_s_rank(references: int) -> float:
    return scalars.s_rank(np.zeros(3), np.ones((references, 3)))


def _set_sizes(p: Json, frame: Frame | None) -> set[int]:
    """The extremes of how many profiles the text's reference set can have, if that is known."""
    if frame is None:
        return set()
    if frame.like_length_texts is None:
        return {len(frame.reference or ())}
    # Equal segments share a quantum, so the text's length is from m to k.
    m, k = int(p["quanta"]), int(p["segments"])
    try:
        return {excerpt_count(frame, n) for n in (m, min(max(m, MIN_SEGMENTS), k), k)}
    except InputError:  # The frame needs a version of its segmenter that is not here.
        return set()


def _scalars(p: Json, context: Context) -> Faults:
    sizes = _set_sizes(p, context.frame)
    allowed = {size == 0 for size in sizes}
    settled = len(allowed) == 1
    absent = allowed.pop() if settled else p["s_minmax"] is None
    for name in ("s_minmax", "s_rank"):
        if (p[name] is None) != absent:
            cause = f"the frame has {'no' if absent else 'a'} reference set for such a text"
            message = f"it is {'not ' * absent}null, but {cause if settled else 's_minmax differs'}"
            yield Fault("DOC-4", f"$.{name}", message)
    if p["s_rank"] is not None:
        least = _least_s_rank(max(sizes)) if any(sizes) else scalars.RANK_FLOOR
        yield from within("SCA-5", "$.s_rank", p["s_rank"], least, 1, "as a scalar of ranks")


def _apart(p: Json, tau: float) -> Faults:
    """QUA-12. Two quanta's members have a mean cosine of at most tau. Rescaling their means lifts
    that by a known most, since the members of each have a mean cosine above tau."""
    sizes = heapq.nlargest(2, Counter(p["labels"]).values())
    shortest = math.prod(math.sqrt(tau + (1 - tau) / size) for size in sizes)
    least, basis = 1 - tau / shortest, f"for quanta that did not merge at tau {tau:g}"
    yield from within("QUA-12", "$.spectrum.min", p["spectrum"]["min"], least, math.inf, basis)


def _change(p: Json) -> Faults:
    """The other profile's coordinates are these less the change, and have their usual ranges."""
    for name, low, high in (
        ("novelty", 0, math.inf),
        ("breadth", 0, math.inf),
        ("integration", -1, 1),
    ):
        bounds = p[name] - high, p[name] - low
        yield from within(
            "DOC-4", f"$.change.{name}", p["change"][name], *bounds, f"with this {name}"
        )


def faults(p: Json, context: Context) -> Faults:
    miscounted = list(_counts(p))
    yield from miscounted
    yield from _definitions(p)
    yield from _scalars(p, context)
    if "change" in p:
        yield from _change(p)
    if miscounted:
        return  # Every other rule rests on the counts.
    m = int(p["quanta"])
    yield from _position(p)
    if impossible := list(_spectrum(p["spectrum"], m)):
        yield from impossible
        return
    yield from _shape(p, m)
    if context.frame and m > 1:
        yield from _apart(p, context.frame.tau)
