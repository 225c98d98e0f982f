"""Which answers a precision cannot decide, so that they are held against nobody."""

import random
from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from semgauge.conformance.checks.altered import altered_reference
from semgauge.conformance.checks.compare import OUTCOME, TOLERANCES, differences
from semgauge.conformance.protocol.implementation import REFERENCE, Json
from semgauge.reference.baseline import ledoit_wolf
from semgauge.reference.inputs import directions, is_numbers
from semgauge.reference.vectors import Array, unit_rows
from semgauge.spec.errors import Rejected

# Some tens of roundings: more than an honest computation gathers, far less than its tolerance.
_NUDGE = {"float64": 1e-14, "float32": 2e-6}
_TRIALS = 6
_LONG_ROW = 800
_FLOAT32_MAGNITUDE = 1e30
_FLOAT32_CONDITION = 1e4
_FLOAT32_RANK_ROWS = 12


def _numbers(value: Any) -> Iterator[float]:
    if isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _numbers(member)
    elif type(value) in (int, float):
        yield value


def _nudged(value: Any, size: float, rng: random.Random, measured: bool = False) -> Any:
    if isinstance(value, dict):
        return {key: _nudged(member, size, rng) for key, member in value.items()}
    if isinstance(value, list):
        if len(value) > _LONG_ROW and is_numbers(value):  # One by one, 400 x 1,024 takes seconds.
            shifts = np.random.default_rng(rng.getrandbits(64)).uniform(-1, 1, len(value))
            return (value * (1 + size * shifts)).tolist()
        return [_nudged(member, size, rng, True) for member in value]
    # An integer on its own is a count or an index. In an array it is a measurement.
    if type(value) is float or (measured and type(value) is int):
        return value * (1 + size * rng.uniform(-1, 1))
    return value


def _rounded_replies(op: str, args: Json, nudge: float) -> Iterator[Json]:
    """Nudging input is not enough: scaling undoes part of it, and high dimensions average it out.

    So the rows' lengths are nudged after scaling too, as rounding leaves them.
    """

    def nearly_unit_rows(x: Array) -> Array:
        lengths = [[1 + size / 2 * rng.uniform(-1, 1)] for _ in x]
        return np.asarray(unit_rows(x) * lengths)

    rounding = altered_reference("rounding", {"vectors.unit_rows": nearly_unit_rows})
    for trial, size in product(range(_TRIALS), (nudge, -nudge)):  # One sign crosses a near tie.
        rng = random.Random(trial)
        yield rounding.request(op, _nudged(args, size, rng))


def _ill_conditioned(args: Json) -> bool:
    try:
        variances = ledoit_wolf(directions(args.get("baseline"))).variances
    except Rejected as rejection:
        return rejection.code == "singular_baseline"
    return bool(np.max(variances) > _FLOAT32_CONDITION * np.min(variances))


def _beyond_float32(op: str, args: Json) -> bool:
    magnitudes = [abs(number) for number in _numbers(args) if number]
    if any(not 1 / _FLOAT32_MAGNITUDE <= m <= _FLOAT32_MAGNITUDE for m in magnitudes):
        return True
    return op != "sil" and _ill_conditioned(args)


def undecidable_fields(op: str, args: Json, precision: str) -> set[str]:
    """The fields of the reply that rounding in `precision` could change, `OUTCOME` among them."""
    if op in ("hello", "hash", "segment", "like_length"):
        return set()
    true = REFERENCE.request(op, args)
    everything = {OUTCOME, *true.get("result", ())}
    found: set[str] = set()
    if precision == "float32":
        if _beyond_float32(op, args):
            return everything
        if op == "sil" and "result" in true and len(args["embeddings"]) > _FLOAT32_RANK_ROWS:
            found = {"rank", "sil"}
    for reply in _rounded_replies(op, args, _NUDGE[precision]):
        found |= differences(op, reply, true, TOLERANCES[precision]).keys()
    return everything if OUTCOME in found else found
