"""A case before its expected reply and its precisions are filled in, and rows to make it of."""

import math
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]
Rows = list[list[Any]]

BOTH = ("float64", "float32")
FLOAT64 = ("float64",)


@dataclass(frozen=True)
class Draft:
    id: str
    op: str
    args: Json
    expect: Json | None = None  # if None, the scipy and scikit-learn example's answer
    requirement: str | None = None  # if None, those that define the expected fields
    fields: tuple[str, ...] = ()  # of the example's answer; all of them if empty
    precisions: tuple[str, ...] = ()  # given only where the arithmetic is exact
    group: str | None = None
    source: str = "closed form"


def result(**fields: Any) -> Json:
    return {"result": fields}


def rejected(code: str) -> Json:
    return {"rejected": {"code": code}}


def angles(*degrees: float) -> Rows:
    """Unit vectors in a plane."""
    radians = map(math.radians, degrees)
    return [[round(math.cos(a), 15) + 0.0, round(math.sin(a), 15) + 0.0] for a in radians]


def axes(d: int, *indices: int) -> Rows:
    return [[int(column == i) for column in range(d)] for i in indices]


def cross(d: int) -> Rows:
    """Both ends of every axis: a baseline with mean 0 and covariance I / d."""
    return [[sign * entry for entry in row] for row in axes(d, *range(d)) for sign in (1, -1)]


def coordinates(novelty: float, breadth: float, integration: float) -> Json:
    return {"novelty": novelty, "breadth": breadth, "integration": integration}


def level_profiles(*values: float) -> list[Json]:
    """Profiles whose three coordinates are equal."""
    return [coordinates(value, value, value) for value in values]
