"""The edge: JSON values in, and checked arrays or a rejection out.

Each reader raises the first fault of one argument. `read` runs them all, so that the code
reported is the first in the standard's order, whichever argument has it (IN-1).
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from semgauge.reference.profile import Coordinates
from semgauge.reference.vectors import Array, unit_rows
from semgauge.spec.errors import REJECTIONS, Rejected

Args = Mapping[str, Any]
Reader = Callable[[Any], Any]

LIMIT = 1e9
MIN_REFERENCE = 3


def require(holds: Any, code: str) -> None:
    if not holds:
        raise Rejected(code)


def is_numbers(value: Any) -> bool:
    """Compares exact types, since Python takes `True` for a number and JSON does not."""
    return isinstance(value, list) and set(map(type, value)) <= {int, float}


def finite(value: Any) -> Array:
    array = np.array(value, dtype=float)
    require(np.isfinite(array).all(), "non_finite")
    return array


def matrix(value: Any) -> Array:
    """(k, d), as given."""
    require(isinstance(value, list) and all(map(is_numbers, value)), "malformed")
    require(value and all(value), "empty")
    require(len(set(map(len, value))) == 1, "ragged")
    return finite(value)


def directions(value: Any) -> Array:
    """(k, d), scaled to unit length."""
    x = matrix(value)
    require(x.any(axis=1).all(), "zero_vector")
    return unit_rows(x)


def threshold(value: Any) -> float:
    require(is_numbers([value]), "malformed")
    require(0 < finite(value) < 1, "invalid_tau")
    return float(value)


def given_qualities(value: Any) -> Array:
    """(k,)."""
    q: Array = matrix([value])[0]
    require(q.min() >= 1 / LIMIT and q.max() <= LIMIT, "out_of_range")
    return q


def profiles(value: Any) -> Array:
    """A list of objects with the three coordinates -> (n, 3)."""
    require(isinstance(value, list) and all(isinstance(p, dict) for p in value), "malformed")
    table = matrix([[p.get(name) for name in Coordinates._fields] for p in value])
    require(np.abs(table).max() <= LIMIT, "out_of_range")
    return table


def one_profile(value: Any) -> Array:
    """(3,)."""
    p: Array = profiles([value])[0]
    return p


def reference_set(value: Any) -> Array:
    table = profiles(value)
    require(len(table) >= MIN_REFERENCE, "small_reference")
    return table


def optional(reader: Reader) -> Reader:
    return lambda value: None if value is None else reader(value)


def read(args: Args, readers: Mapping[str, Reader]) -> list[Any]:
    """Each named argument through its reader, or else the first rejection in the standard's order.

    Rows read as `directions` must have one dimension, and `given_qualities` one value a row.
    """
    values, codes = [], set()
    for name, reader in readers.items():
        try:
            values.append(reader(args.get(name)))
        except Rejected as rejection:
            codes.add(rejection.code)
    for code in REJECTIONS:
        require(code not in codes, code)
        if code == "non_finite":  # From here on every argument is known to have a shape.
            require(shapes_agree(args, readers), "dimension_mismatch")
    return values


def shapes_agree(args: Args, readers: Mapping[str, Reader]) -> bool:
    spaces = [args[name] for name in readers if readers[name] is directions]
    lists = [args[name] for name in readers if readers[name] is given_qualities]
    return all(len(x[0]) == len(spaces[0][0]) for x in spaces) and all(
        len(q) == len(spaces[0]) for q in lists
    )
