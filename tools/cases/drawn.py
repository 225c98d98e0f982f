"""Seeded inputs of every shape for every op, answered by scipy and scikit-learn."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from cases.draft import Draft, Json, Rows, coordinates
from semgauge.spec.requirements import fields

OPS = ("baseline", "quanta", "shared_quanta", "tau_curve", "profile", "sil", "dpp", "summary_loss")


@dataclass(frozen=True)
class Shape:
    name: str
    count: int
    segments: tuple[int, int]
    dimensions: tuple[int, int]
    topics: tuple[int, int] = (1, 4)
    noise: tuple[int, int] = (8, 40)
    baseline: tuple[int, int] = (4, 9)
    ops: tuple[str, ...] = OPS


SHAPES = [
    Shape("small", 50, (2, 8), (2, 6), ops=(*OPS, "dpp_exhaustive")),
    Shape("one-segment", 3, (1, 1), (2, 5), ops=(*OPS, "dpp_exhaustive")),
    Shape("two-topics", 6, (2, 6), (6, 9), (2, 2), (2, 5), ops=(*OPS, "dpp_exhaustive")),
    Shape("crowded", 6, (14, 30), (3, 5), (3, 6)),
    Shape("long", 1, (140, 140), (10, 10), (9, 9), baseline=(110, 110)),
    Shape("wide", 1, (5, 5), (768, 768), (3, 3), (12, 30), (5, 5), ops=(*OPS, "dpp_exhaustive")),
    Shape("384-wide", 1, (5, 5), (384, 384), (3, 3), (12, 30), ops=("profile",)),
    Shape("varied", 1, (70, 70), (60, 60), (70, 70), ops=("profile", "quanta")),
    Shape("longer", 1, (300, 300), (8, 8), (20, 20), ops=("profile", "quanta", "tau_curve")),
    Shape("longest", 1, (1050, 1050), (24, 24), (1020, 1020), (5, 9), ops=("profile",)),
]


def _row(rng: random.Random, d: int, size: int) -> list[int]:
    # Only `random()` is promised to give the same stream on every Python.
    return [round(size * (2 * rng.random() - 1)) for _ in range(d)]


def _between(rng: random.Random, bounds: tuple[int, int]) -> int:
    return bounds[0] + int(rng.random() * (bounds[1] - bounds[0] + 1))


def _nonzero(rows: Rows) -> Rows:
    return [row if any(row) else [1] * len(row) for row in rows]


def _text(rng: random.Random, shape: Shape, topics: Rows) -> Rows:
    rows: Rows = []
    for i in range(_between(rng, shape.segments)):
        noise = _row(rng, len(topics[0]), _between(rng, shape.noise))
        row = [a + b for a, b in zip(topics[i % len(topics)], noise, strict=True)]
        twist = rng.random() if rows and shape.name in ("small", "crowded") else 1
        rows.append(rows[0] if twist < 0.08 else [-x for x in rows[-1]] if twist < 0.14 else row)
    return _nonzero(rows)


def _profiles(rng: random.Random, n: int, steps: int) -> list[Json]:
    picks = [[_between(rng, (0, steps)) / steps for _ in range(3)] for _ in range(n)]
    return [coordinates(4 * a, 8 * b, c - 0.25) for a, b, c in picks]


def _arguments(op: str, rng: random.Random, shape: Shape) -> Json:
    d = _between(rng, shape.dimensions)
    topics = [_row(rng, d, 40) for _ in range(_between(rng, shape.topics))]
    first, second = _text(rng, shape, topics), _text(rng, shape, topics[::-1])
    offset = _row(rng, d, 8)
    baseline = [
        [x * (1 + c % 3) + offset[c] for c, x in enumerate(_row(rng, d, 12))]
        for _ in range(_between(rng, shape.baseline))
    ]
    baseline = _nonzero(baseline)
    tau = 0.7 if rng.random() < 0.5 or shape.count < 10 else _between(rng, (300, 950)) / 1000
    span = [coordinates(0, 0, -1), coordinates(6, 30, 1)]
    qualities = [_between(rng, (60, 300)) / 100 for _ in first]
    by_op: dict[str, Json] = {
        "baseline": {"embeddings": first, "baseline": baseline},
        "quanta": {"embeddings": first, "tau": tau},
        "shared_quanta": {"first": first, "second": second, "tau": tau},
        "tau_curve": {"embeddings": first},
        "profile": {"embeddings": first, "baseline": baseline, "tau": tau},
        "sil": {"embeddings": first, "baseline": baseline},
        "dpp": {"embeddings": first, "baseline": baseline},
        "dpp_exhaustive": {"embeddings": first, "qualities": qualities},
        "summary_loss": {
            "source": first,
            "summary": second,
            "baseline": baseline,
            "tau": tau,
            "reference": span + _profiles(rng, 1, 64),
        },
    }
    return by_op[op]


def drafts() -> Iterator[Draft]:
    for shape in SHAPES:
        bulky = {"kernel", "centroids"} if shape.segments[1] > 8 else set()
        for op in shape.ops:
            kept = tuple(name for name in fields(op) if name not in bulky)
            for number in range(shape.count * (3 if op == "profile" and shape.count > 1 else 1)):
                name = f"drawn/{op}-{shape.name}-{number}"
                yield Draft(name, op, _arguments(op, random.Random(name), shape), fields=kept)
    for number in range(60):
        rng = random.Random(f"scalars {number}")
        size = 120 if number < 2 else _between(rng, (3, 9))
        profile, *reference = _profiles(rng, 1 + size, 4 if number % 2 else 64)
        yield Draft(
            f"drawn/scalars-{number}", "scalars", {"profile": profile, "reference": reference}
        )
