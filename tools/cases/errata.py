"""The counterexamples of ERRATA.md. The tests see that each one breaks the printed claim."""

from collections.abc import Iterator
from math import sqrt

from cases.draft import Draft, Json, Rows, angles, axes, coordinates, cross, level_profiles

_ABOUT = {21: ("QUA-3", ("labels",))}  # where one rule is at stake, and the fields that show it


def _quanta(rows: Rows, tau: float = 0.7) -> tuple[str, Json]:
    return "quanta", {"embeddings": rows, "tau": tau}


def _framed(op: str, rows: Rows) -> tuple[str, Json]:
    tau = {"tau": 0.7} if op == "profile" else {}
    return op, {"embeddings": rows, "baseline": cross(len(rows[0])), **tau}


def _shared(first: Rows, second: Rows) -> tuple[str, Json]:
    return "shared_quanta", {"first": first, "second": second, "tau": 0.7}


def _dpp(rows: Rows, qualities: list[float], op: str = "dpp") -> tuple[str, Json]:
    return op, {"embeddings": rows, "qualities": qualities}


def _scalars(profile: Json, reference: list[Json]) -> tuple[str, Json]:
    return "scalars", {"profile": profile, "reference": reference}


def _at_three_tenths(size: int) -> Rows:
    return [[sqrt(3), *(sqrt(7) * entry for entry in row)] for row in axes(size, *range(size))]


def drafts() -> Iterator[Draft]:
    along = 0.68 / sqrt(0.86)
    close = [
        [sqrt(0.86), sqrt(0.14), 0],
        [sqrt(0.86), -sqrt(0.14), 0],
        [along, 0, sqrt(1 - along**2)],
    ]
    alike = {
        "embeddings": [[3, *row] for row in axes(4, 0, 1, 2, 3)],
        "baseline": cross(5) + axes(5, 1, 2, 2, 3, 3, 3),
    }
    unit, uneven = level_profiles(0, 0.5, 1), level_profiles(0, 1, 4)
    counterexamples = {
        1: [_quanta(angles(0, 50), 0.5), _quanta(angles(0, 50))],
        2: [_quanta(angles(0, 120), 0.000001), _quanta(angles(0, 0, 120), 0.999)],
        3: [_quanta(close)],
        4: [_shared(angles(0, 50), angles(24))],
        5: [_shared(angles(6, 43), angles(69, 111))],
        6: [_framed("sil", axes(2, 0, 1)), _framed("sil", axes(2, 0, 0, 1))],
        7: [_framed("sil", axes(4, *rows)) for rows in ((0, 1), (2, 3), (0, 1, 2, 3))],
        8: [_framed("sil", angles(0, 0)), _framed("sil", angles(0, 0.001))],
        9: [_framed("profile", angles(*[0] * copies, 25, 55)) for copies in (1, 3)],
        10: [_dpp(angles(0, 120), [1, 1]), _dpp(angles(0, 45, 90, 135), [1] * 4)],
        11: [_dpp(_at_three_tenths(size), list(range(2, size + 2))) for size in (2, 3, 4)],
        12: [_framed("dpp", angles(0)), ("baseline", alike), ("dpp", alike)],
        13: [_quanta(_at_three_tenths(4))],
        14: [_dpp(angles(45, 0, 90), [1.3, 1.29, 1.29], op) for op in ("dpp", "dpp_exhaustive")],
        15: [_scalars(profile, uneven) for profile in uneven],
        17: [_scalars(coordinates(novelty, 1, 1), unit) for novelty in (0, 0.001)],
        18: [
            _framed("profile", axes(4, *rows))
            for rows in ((0, 1), (2, 3), (0, 1, 0, 1), (0, 1, 2, 3))
        ],
        19: [_framed("profile", angles(0, 40)), _framed("profile", angles(20))],
        20: [_scalars(coordinates(2, -1, 1), unit)],
        21: [_quanta(angles(0, 40, 80)), _quanta(angles(80, 40, 0))],
    }
    for number, requests in counterexamples.items():
        for letter, (op, args) in zip("abcd", requests, strict=False):
            yield Draft(f"erratum/{number}{letter}", op, args, None, *_ABOUT.get(number, ()))
