"""Both sides of every threshold in the standard, and its ties."""

from collections.abc import Iterator
from itertools import permutations, product
from math import acos, degrees, exp, log, sqrt

import numpy as np
from sklearn.covariance import LedoitWolf
from sklearn.preprocessing import normalize

from cases.draft import (
    BOTH,
    FLOAT64,
    Draft,
    Json,
    Rows,
    angles,
    axes,
    coordinates,
    cross,
    level_profiles,
    rejected,
    result,
)

SIDES = (("below", 0.95), ("above", 1.05))


def _at_cosine(c: float) -> list[float]:
    """The unit vector at this cosine from (1, 0)."""
    return [c, sqrt(1 - c * c)]


def _signs(*flipped: int) -> list[float]:
    return [-1 if column in flipped else 1 for column in range(16)]


def _clustered(
    name: str, rows: Rows, tau: float, labels: list[int], rule: str, exact: bool = False
) -> Iterator[Draft]:
    """The same decision through `quanta` and through `profile`."""
    args, both = {"embeddings": rows, "tau": tau}, BOTH if exact else ()
    yield Draft(name, "quanta", args, result(labels=labels), rule, precisions=both)
    d = len(rows[0])
    framed = args | {"baseline": cross(d)[:4]}
    shown = ("quanta", "breadth", "integration")
    yield Draft(f"{name}-profile", "profile", framed, None, rule, shown, both)


def _linkage() -> Iterator[Draft]:
    pair = [_signs(), _signs(0, 1)]
    yield from _clustered("tau/equal", pair, 0.75, [0, 1], "QUA-2", exact=True)
    yield from _clustered("tau/just-lower", pair, 0.7499, [0, 0], "QUA-2", exact=True)
    yield from _clustered("tau/a-hair-lower", pair, 0.75 - 1e-12, [0, 0], "QUA-2")
    trio = [_signs(), _signs(0), _signs(0, 1, 2)]
    yield from _clustered("tau/equal-to-a-mean", trio, 0.6875, [0, 0, 1], "QUA-2", exact=True)
    # The middle row is at 0.75 from both ends, which are at 0.5. A fourth row tells them apart.
    chain = [_signs(0, 1), _signs(), _signs(2, 3)]
    for order in permutations(range(3)):
        merged = sorted([order.index(1), min(order.index(0), order.index(2))])
        labels = [0, 0, 1] if merged == [0, 1] else [0, 1, 0]
        rows = [chain[i] for i in order] + [_signs(0, 1, 4, 5, 6, 7)]
        name = "tie/chain-" + "".join(map(str, order))
        yield from _clustered(name, rows, 0.7, [*labels, 2], "QUA-3", exact=True)
    path = angles(0, 120, 80, 40, 160)  # the neighbours are 0 - 3 - 2 - 1 - 4
    yield from _clustered("tie/path", path, 0.7, [0, 1, 1, 0, 2], "QUA-3")
    for side, factor in SIDES:
        rows = [
            _at_cosine(0.8),
            [1, 0],
            [0.8 + factor * 1e-9, -sqrt(1 - (0.8 + factor * 1e-9) ** 2)],
        ]
        labels = [0, 0, 1] if side == "below" else [0, 1, 1]
        yield from _clustered(f"tie/{side}-1e-9", rows, 0.7, labels, "QUA-3")
    args = {"first": angles(6, 43), "second": angles(69, 111), "tau": 0.7}
    yield Draft("shared/negative", "shared_quanta", args | {"tau": 0.69}, result(shared=-1))
    args = {"first": angles(0, 40), "second": angles(80, 120), "tau": 0.7}
    yield Draft("shared/first-comes-first", "shared_quanta", args, result(together=2))
    args = {"first": angles(40, 80), "second": angles(0, 120), "tau": 0.7}
    yield Draft("shared/second-comes-second", "shared_quanta", args, result(together=3))


def _knees() -> Iterator[Draft]:
    for side, factor in SIDES:
        for edge, level in (("0", factor * 1e-4), ("1", 1 - factor * 1e-4)):
            args = {"embeddings": [[1, 0], _at_cosine(level)]}
            expect = result(knee=level if side == "above" else None)
            yield Draft(f"knee/{side}-1e-4-from-{edge}", "tau_curve", args, expect)
    for name, upper, knee in (("tied", 0.75, 0.25), ("upper", 0.74, 0.74), ("lower", 0.76, 0.25)):
        rows = [[1, 0, 0, 0], [*_at_cosine(0.25), 0, 0], [0, 0, 1, 0], [0, 0, *_at_cosine(upper)]]
        yield Draft(f"knee/{name}", "tau_curve", {"embeddings": rows}, result(knee=knee))


def _baselines() -> Iterator[Draft]:
    """Both ends of two lines at angles of +a and -a have a condition number near 2 / (3 a^2)."""
    for name, half_angle, sound in (("1e9", 2.6e-5, True), ("1e11", 2.4e-6, False)):
        rows = [[sign, side * half_angle] for sign in (1, -1) for side in (1, -1)]
        args = {"embeddings": [[1, 0]], "baseline": rows, "tau": 0.7}
        expect = result(quanta=1) if sound else rejected("singular_baseline")
        yield Draft(f"condition/{name}", "profile", args, expect, "BASE-4", precisions=FLOAT64)
    for name, size, sound in (("1e-11", 6e-6, True), ("1e-13", 4e-7, False)):
        rows = [[1, *(size * entry for entry in row)] for row in cross(2)]
        args = {"embeddings": [[1, 0, 0]], "baseline": rows, "tau": 0.7}
        expect = result(quanta=1) if sound else rejected("singular_baseline")
        yield Draft(f"variance/{name}", "profile", args, expect, "BASE-4", precisions=FLOAT64)
    args = {"embeddings": [[2], [-3], [5]], "baseline": [[1], [-1], [1], [1]], "tau": 0.7}
    expect = result(novelty=log(1 + (1 / 6) / sqrt(0.75)), breadth=1, integration=-1, quanta=2)
    yield Draft("one-dimension", "profile", args, expect)
    for copies in range(1, 8):  # Both beta and delta are 0, and beta can round to either side.
        args = {"embeddings": [[1]], "baseline": cross(1) * copies}
        expect = result(shrinkage=1, distances=[1])
        yield Draft(f"one-dimension-balanced-{copies}", "baseline", args, expect)


def _magnitudes() -> Iterator[Draft]:
    for power in (-300, -200, -25, 25, 200, 300):
        size = float(f"1e{power}")
        args = {
            "embeddings": [[3 * size, 4 * size], [-size, 0]],
            "baseline": [[size * entry for entry in row] for row in cross(2)],
            "tau": 0.7,
        }
        expect = result(novelty=log(1 + sqrt(0.4)), integration=-0.6)
        yield Draft(f"magnitude/1e{power}", "profile", args, expect, "VEC-1")


def _ranks() -> Iterator[Draft]:
    for side, factor in SIDES:
        offset = factor * 1e-6 / 2  # four rows: the singular value is twice the offset
        args = {"embeddings": [[1, offset], [1, -offset]] * 2, "baseline": cross(2)}
        expect = result(rank=int(side == "above"))
        yield Draft(f"rank/{side}-1e-6", "sil", args, expect, precisions=FLOAT64)


def _scalars() -> Iterator[Draft]:
    """Against a reference value of 0 the difference is exact, so 1e-5 itself is tested."""
    for side, gap in (("below", 0.95e-5), ("at", 1e-5), ("above", 1.05e-5)):
        same = side != "above"
        for name, sign in (("over", 1), ("under", -1)):
            args = {"profile": level_profiles(sign * gap)[0], "reference": level_profiles(0, 1, 2)}
            rank = 1 if same else 1 + sign / 2
            expect = result(
                minmax_coordinates=[0 if same or sign < 0 else gap / 2] * 3,
                rank_coordinates=[0.05 + 0.95 * rank / 3] * 3,
            )
            yield Draft(f"same/{name}-{side}-1e-5", "scalars", args, expect, precisions=FLOAT64)
        args = {"profile": level_profiles(-1)[0], "reference": level_profiles(0, 0, gap)}
        expect = result(minmax_coordinates=[int(same)] * 3)
        yield Draft(f"same/span-{side}-1e-5", "scalars", args, expect, precisions=FLOAT64)
    args = {"profile": level_profiles(1e9)[0], "reference": level_profiles(-1e9, 0, 1e9)}
    yield Draft("range/profile-at-1e9", "scalars", args, result(minmax=1), precisions=FLOAT64)


def _selections() -> Iterator[Draft]:
    def both(
        name: str, rows: Rows, q: list[float], picks: list[int], best: list[int]
    ) -> Iterator[Draft]:
        args = {"embeddings": rows, "qualities": q}
        yield Draft(f"greedy/{name}", "dpp", args, result(selected=picks))
        yield Draft(f"exhaustive/{name}", "dpp_exhaustive", args, result(selected=best))

    three = axes(3, 0, 1, 2)
    yield from both("all-poor", three, [0.5, 0.75, 0.25], [1], [1])
    yield from both("zero-gain", three, [1, 2, 1], [1], [1])
    yield from both("all-tied", three, [1, 1, 1], [0], [0])
    yield from both("tied-gains", three, [2, 3, 2], [1, 0, 2], [0, 1, 2])
    yield from both("duplicates", axes(2, 1, 0, 0, 1), [2, 3, 3, 2], [1, 0], [0, 1])
    yield from both("tie-to-the-smaller", [[1, 0], [0, 1], [1, 1]], [1.25, 1, 1.25], [0], [0])
    for side, factor in SIDES:
        more = side == "above"
        q = [2, exp(factor * 0.5e-9)]
        yield from both(f"gain-{side}-1e-9", three[:2], q, [0, 1][: 1 + more], [0, 1][: 1 + more])
        q = [0.5, 0.5 * exp(factor * 0.5e-9)]
        yield from both(f"tie-{side}-1e-9", three[:2], q, [int(more)], [int(more)])
        # At cosine c the pivot is 1 - c^2, and the lesser eigenvalue is 1 - c.
        args = {"embeddings": [[1, 0], [1, sqrt(factor * 1e-9)]], "qualities": [1e7, 1e6]}
        expect = result(selected=[0, 1][: 1 + more])
        yield Draft(f"greedy/pivot-{side}-1e-9", "dpp", args, expect, precisions=FLOAT64)
        args = args | {"embeddings": [[1, 0], [1, sqrt(factor * 2e-9)]]}
        name = f"exhaustive/eigenvalue-{side}-1e-9"
        yield Draft(name, "dpp_exhaustive", args, expect, precisions=FLOAT64)
    # Each fan's clipped G has one negative eigenvalue, so the two together have det G > 0.
    fan = angles(0, 44, 90, 137)
    fans = [[*row, 0, 0] for row in fan] + [[0, 0, *row] for row in fan]
    for name, rows in (("indefinite", fan), ("twice-indefinite", fans)):
        args = {"embeddings": rows, "qualities": [9, 8, 7, 10, 9.5, 8.5, 7.5, 11][: len(rows)]}
        for op in ("dpp", "dpp_exhaustive"):
            yield Draft(f"{name}/{op}", op, args)
    args = {"embeddings": axes(2, 0, 1) * 6, "qualities": list(range(2, 14))}
    yield Draft("exhaustive/12-rows", "dpp_exhaustive", args, result(selected=[10, 11]))
    args = {"embeddings": axes(2, 0, 1), "qualities": [1e-9, 1e9]}
    yield Draft("range/quality-at-limits", "dpp", args, result(selected=[1]), precisions=FLOAT64)
    args = {"embeddings": axes(2, 0, 1), "qualities": [1e-5, 2e-5], "baseline": "unused"}
    yield Draft("greedy/tiny-qualities", "dpp", args, result(log_det=2 * log(2e-5)))
    args = {"embeddings": axes(2, 0), "qualities": None, "baseline": cross(2)}
    yield Draft("greedy/null-qualities", "dpp", args, result(qualities=[1]))


def _flat_qualities() -> Iterator[Draft]:
    """Two segments whose distances differ by just under or over the limit of DPP-1."""
    baseline = [[1, 1], [-1, 1]] * 2 + [[1, 0], [-1, 0], [0, -1], [0, 1]]
    for (size, start), (side, factor) in product((("short", 70), ("long", -60)), SIDES):
        rows = angles(start, start + _turn_for(baseline, start, factor))
        args = {"embeddings": rows, "baseline": baseline}
        name = f"quality/{size}-distances-{side}-1e-6"
        yield Draft(name, "dpp", args, fields=("qualities",), precisions=FLOAT64)


def _turn_for(baseline: Rows, start: float, factor: float) -> float:
    """The turn, in degrees, at which two distances have the deviation factor x the limit."""
    unit = normalize(baseline)
    near, far = np.sqrt(LedoitWolf().fit(unit).mahalanobis(angles(start, start + 0.01)))
    return float(f"{0.01 * 2e-6 * factor * max(1, near) / abs(far - near):.3g}")


def _about(direction: float, breadth: float) -> Rows:
    """Two quanta either side of a direction in degrees, with this breadth."""
    half = degrees(acos(1 - breadth))
    return angles(direction - half, direction + half)


def _signatures() -> Iterator[Draft]:
    """With novelty and integration constant in the reference set, S_minmax is breadth^(2/3)."""
    frame: Json = {"baseline": cross(2), "tau": 0.99}
    reference = [coordinates(0, breadth, 0) for breadth in (0, 0.5, 1)]
    table = {
        (-0.26, 0.95): "unclassified",
        (-0.24, 0.95): "faithful",
        (0.24, 0.91): "faithful",
        (0.24, 0.89): "unclassified",
        (0.26, 0.95): "partial",
        (0.26, 0.81): "partial",
        (0.74, 0.81): "partial",
        (0.74, 0.79): "unclassified",
        (0.74, -0.5): "unclassified",
        (0.76, 0.95): "lossy",
        (0.76, 0.41): "lossy",
        (0.76, 0.39): "unclassified",
        (0.76, 0.01): "unclassified",
        (0.76, -0.01): "off_topic",
        (0.1, -0.9): "unclassified",
    }
    for (lost, cosine), signature in table.items():
        summary = _about(degrees(acos(cosine)), 0.5 * (1 - lost) ** 1.5)
        args = frame | {"source": _about(0, 0.5), "summary": summary, "reference": reference}
        expect = result(
            delta_scalar=lost * 0.5 ** (2 / 3),
            relative_delta_scalar=lost,
            direction=cosine,
            signature=signature,
        )
        yield Draft(f"signature/lost-{lost}-at-{cosine}", "summary_loss", args, expect)
    args = frame | {"source": axes(2, 0), "summary": _about(0, 0.5), "reference": reference}
    expect = result(relative_delta_scalar=None, signature="unclassified")
    yield Draft("signature/source-scores-0", "summary_loss", args, expect)
    args = args | {"source": axes(3, 0, 1), "summary": axes(3, 2), "baseline": cross(3)}
    expect = result(direction=0, signature="unclassified")
    yield Draft("signature/orthogonal", "summary_loss", args, expect)
    for (side, factor), role in product(SIDES, ("source", "summary")):
        short = [[factor * 1e-6, 1], [factor * 1e-6, -1]]
        args = frame | {"source": axes(2, 0), "summary": axes(2, 0), role: short}
        expect = result(direction=int(side == "above"))
        name = f"direction/{role}-{side}-1e-6"
        yield Draft(name, "summary_loss", args, expect, precisions=FLOAT64)


def drafts() -> Iterator[Draft]:
    for family in (
        _linkage,
        _knees,
        _baselines,
        _magnitudes,
        _ranks,
        _scalars,
        _selections,
        _flat_qualities,
        _signatures,
    ):
        yield from family()
