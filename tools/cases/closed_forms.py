"""Configurations whose every quantity has a formula."""

from collections.abc import Iterator
from itertools import product
from math import cos, exp, hypot, log, log1p, pi, radians, sin, sqrt

from cases.draft import Draft, Json, Rows, angles, axes, cross, level_profiles, result


def _equiangular(r: int, a: int, b: int) -> Iterator[Draft]:
    """r rows (a, b e_i), all at the cosine c = a^2 / (a^2 + b^2), which is below tau."""
    c, d, name = a * a / (a * a + b * b), r + 1, f"equiangular/{r}-{a}-{b}"
    rows: Rows = [[a] + [b * entry for entry in row] for row in axes(r, *range(r))]
    framed = {"embeddings": rows, "baseline": cross(d)}

    def mean_length(size: int) -> float:
        return sqrt((1 + (size - 1) * c) / size)

    def novelty(size: int) -> float:
        return log1p(sqrt(d) * mean_length(size))

    spread = 1 - mean_length(r)
    volume = log(1 + (r - 1) * c) + (r - 1) * log(1 - c)
    q = [3 + i for i in range(r)]
    selection = {"volume": volume, "log_det": volume + 2 * sum(map(log, q))}
    expected: dict[str, tuple[Json, Json]] = {
        "profile": (
            framed | {"tau": 0.7},
            result(
                novelty=novelty(r), breadth=(r - 1) * spread, integration=c, segments=r, quanta=r
            ),
        ),
        "quanta": (
            {"embeddings": rows, "tau": 0.7},
            result(
                labels=list(range(r)),
                saturated=True,
                spectrum={"min": 1 - c, "mean": 1 - c, "max": 1 - c, "gap": 0},
                effective_rank=r - 1,
                radial_spread=spread,
                integration_1nn=c,
            ),
        ),
        "shared_quanta": (
            {"first": rows[:-1], "second": rows[1:], "tau": 0.7},
            result(first=r - 1, second=r - 1, together=r, shared=r - 2),
        ),
        "tau_curve": ({"embeddings": rows}, result(levels=[c] * (r - 1), knee=c or None)),
        "sil": (
            framed,
            result(displacement=mean_length(r), rank=r - 1, sil=mean_length(r) * (r - 1)),
        ),
        "dpp": (
            {"embeddings": rows, "qualities": q},
            result(qualities=q, selected=list(reversed(range(r))), **selection),
        ),
        "dpp_exhaustive": (
            {"embeddings": rows, "qualities": q},
            result(selected=list(range(r)), **selection),
        ),
        "summary_loss": (
            {"source": rows, "summary": rows[:1], "baseline": cross(d), "tau": 0.7},
            result(
                delta_novelty=novelty(r) - novelty(1),
                delta_breadth=(r - 1) * spread,
                delta_integration=c - 1,
                delta_quanta=r - 1,
                direction=mean_length(r),
                drift=sqrt(d * (1 - mean_length(r) ** 2)),
                delta_scalar=None,
                relative_delta_scalar=None,
                signature="unclassified",
            ),
        ),
    }
    for op, (args, expect) in expected.items():
        yield Draft(f"{name}-{op}", op, args, expect)


def _pair(degrees: int, copies: int) -> Iterator[Draft]:
    """Some copies of one direction, and one row at an angle to it."""
    theta, k = radians(degrees), copies + 1
    rows, name = angles(*[0] * copies, degrees), f"pair/{degrees}-degrees-{copies}"
    novelty = log1p(sqrt(2) * hypot(copies + cos(theta), sin(theta)) / k)
    apart = cos(theta) <= 0.7
    args = {"embeddings": rows, "baseline": cross(2), "tau": 0.7}
    breadth = 1 - cos(theta / 2) if apart else 0
    yield Draft(name, "profile", args, result(novelty=novelty, breadth=breadth, quanta=1 + apart))
    integration = result(integration=cos(theta) if apart else 1)
    yield Draft(f"{name}-integration", "profile", args | {"tau": 0.69}, integration, "PRO-4")
    regime = "single_quantum" if apart else "sub_quantum"
    expect = result(regime=regime, density=(1 + apart) / k, effective_rank=1, radial_spread=breadth)
    yield Draft(f"{name}-quanta", "quanta", {"embeddings": rows, "tau": 0.7}, expect)


def _polygon(n: int) -> Draft:
    args = {
        "embeddings": angles(*(360 * i / n for i in range(n))),
        "baseline": cross(2),
        "tau": 0.95,
    }
    expect = result(novelty=0, breadth=2, integration=cos(2 * pi / n), segments=n, quanta=n)
    return Draft(f"polygon/{n}", "profile", args, expect)


def _two_axes(p: int, q: int, d: int) -> Iterator[Draft]:
    """A baseline of both ends of the first axis p times, and of the second q times."""
    first, second = cross(d)[:2], cross(d)[2:4]
    variances = [p / (p + q), q / (p + q), *[0] * (d - 2)]
    squares = sum(v * v for v in variances)
    s = min(1, (1 - squares) / (2 * (p + q)) / (squares - 1 / d))
    distances = [1 / sqrt((1 - s) * v + s / d) for v in variances]
    args = {"embeddings": axes(d, *range(d)), "baseline": first * p + second * q}
    name = f"two-axes/{p}-{q}-in-{d}"
    yield Draft(name, "baseline", args, result(mean=[0] * d, shrinkage=s, distances=distances))
    if s < 1:
        ends = args | {"embeddings": axes(d, 0, d - 1)}
        yield Draft(f"{name}-dpp", "dpp", ends, result(qualities=[exp(-1), exp(1)]))


def _even_reference(n: int) -> Iterator[Draft]:
    """A reference set at 0, 1 ... n - 1, and a profile at each half step from below to above."""
    for half_steps in range(-1, 2 * n):
        x = half_steps / 2
        minmax, rank = min(1, max(0, x / (n - 1))), 0.05 + 0.95 * min(1, (x + 1) / n)
        args = {"profile": level_profiles(x)[0], "reference": level_profiles(*range(n))}
        expect = result(
            minmax_coordinates=[minmax] * 3, minmax=minmax, rank_coordinates=[rank] * 3, rank=rank
        )
        yield Draft(f"even-reference/{x}-of-{n}", "scalars", args, expect)


def drafts() -> Iterator[Draft]:
    for r, (a, b) in product((2, 3, 4, 6), ((0, 1), (1, 2), (1, 1), (4, 3))):
        yield from _equiangular(r, a, b)
    for degrees, copies in product((0, 10, 45, 47, 60, 90, 120, 179, 180), (1, 3)):
        yield from _pair(degrees, copies)
    yield from map(_polygon, range(3, 17))
    for (p, q), d in product(((2, 1), (3, 1), (3, 2), (7, 2)), (2, 3, 5, 24)):
        yield from _two_axes(p, q, d)
    for n in (3, 4, 7):
        yield from _even_reference(n)
