"""Each kind of invalid input in each argument of each op, and the order of the codes."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from cases.draft import (
    BOTH,
    FLOAT64,
    Draft,
    Json,
    axes,
    coordinates,
    cross,
    level_profiles,
    rejected,
)

_ABSENT = object()
_ROWS, _BASELINE, _REFERENCE = axes(2, 0, 1), cross(2), level_profiles(0, 0.5, 1)

_VALID: list[tuple[str, str, Json]] = [
    ("profile", "", {"embeddings": _ROWS, "baseline": _BASELINE, "tau": 0.7}),
    ("baseline", "", {"embeddings": _ROWS, "baseline": _BASELINE}),
    ("quanta", "", {"embeddings": _ROWS, "tau": 0.7}),
    ("shared_quanta", "", {"first": _ROWS, "second": _ROWS, "tau": 0.7}),
    ("tau_curve", "", {"embeddings": _ROWS}),
    ("sil", "", {"embeddings": _ROWS, "baseline": _BASELINE}),
    ("scalars", "", {"profile": _REFERENCE[0], "reference": _REFERENCE}),
    ("dpp", "", {"embeddings": _ROWS, "baseline": _BASELINE}),
    ("dpp", "-given", {"embeddings": _ROWS, "qualities": [1, 2]}),
    ("dpp_exhaustive", "", {"embeddings": _ROWS, "qualities": [1, 2]}),
    (
        "summary_loss",
        "",
        {
            "source": _ROWS,
            "summary": _ROWS,
            "baseline": _BASELINE,
            "tau": 0.7,
            "reference": _REFERENCE,
        },
    ),
]

Faults = dict[str, tuple[str, Any]]  # by name: the code, and the faulty value

_ROW_FAULTS: Faults = {
    "absent": ("malformed", _ABSENT),
    "empty": ("empty", []),
    "ragged": ("ragged", [[1, 0], [1]]),
    "zero": ("zero_vector", [[1, 0], [0, -0.0]]),
}
_MORE_ROW_FAULTS: Faults = {
    "null": ("malformed", None),
    "flat": ("malformed", [1, 0]),
    "object": ("malformed", {}),
    "string-entry": ("malformed", [[1, 0], ["0", 1]]),
    "boolean-entry": ("malformed", [[1, 0], [False, True]]),
    "null-entry": ("malformed", [[1, 0], [None, 1]]),
    "nested": ("malformed", [[[1, 0]], [[0, 1]]]),
    "empty-row": ("empty", [[]]),
    "one-empty-row": ("empty", [[1, 0], []]),
}
_FAULTS: dict[str, Faults] = {
    "tau": {
        "absent": ("malformed", _ABSENT),
        "string": ("malformed", "0.7"),
        "boolean": ("malformed", True),
        "zero": ("invalid_tau", 0),
        "one": ("invalid_tau", 1),
        "negative": ("invalid_tau", -0.5),
        "percent": ("invalid_tau", 70),
    },
    "qualities": {
        "number": ("malformed", 2),
        "string-entry": ("malformed", [1, "2"]),
        "empty": ("empty", []),
        "too-few": ("dimension_mismatch", [1]),
        "too-many": ("dimension_mismatch", [1, 2, 3]),
        "zero": ("out_of_range", [1, 0]),
        "negative": ("out_of_range", [-1, 2]),
        "tiny": ("out_of_range", [1, 0.9e-9]),
        "huge": ("out_of_range", [1.1e9, 2]),
    },
    "profile": {
        "absent": ("malformed", _ABSENT),
        "array": ("malformed", [1, 1, 1]),
        "no-breadth": ("malformed", {"novelty": 1, "integration": 0}),
        "huge": ("out_of_range", coordinates(1, 1.1e9, 0)),
        "hugely-negative": ("out_of_range", coordinates(1, 1, -1.1e9)),
    },
    "reference": {
        "object": ("malformed", {}),
        "of-arrays": ("malformed", [[1, 1, 1]] * 3),
        "null-coordinate": ("malformed", [*_REFERENCE, {**_REFERENCE[0], "novelty": None}]),
        "empty": ("empty", []),
        "huge": ("out_of_range", level_profiles(0, 1, 2e9)),
        "two": ("small_reference", _REFERENCE[:2]),
    },
}
_SINGULAR = {
    "one-row": [[1, 0]],
    "two-rows": [[3, 1], [1, 2]],
    "identical-rows": [[1, 0]] * 5,
    "one-direction": [[1, 3], [0.1, 0.3], [7, 21], [1.1, 3.3]],
    "one-line": [[1, 2], [-1, -2]] * 3,
}
# One fault for each code that `profile` can give, in the codes' order, and where it can be put.
_ORDER: list[tuple[str, Json]] = [
    ("malformed", {"tau": "0.7"}),
    ("empty", {"baseline": []}),
    ("ragged", {"embeddings": [[1, 0], [1]]}),
    ("dimension_mismatch", {"baseline": cross(3)}),
    ("zero_vector", {"embeddings": [[0, 0]]}),
    ("invalid_tau", {"tau": 2}),
    ("singular_baseline", {"baseline": [[1, 0]]}),
]


def _draft(name: str, op: str, args: Json, code: str, precisions: tuple[str, ...] = BOTH) -> Draft:
    args = {key: value for key, value in args.items() if value is not _ABSENT}
    rule = "BASE-4" if code == "singular_baseline" else "IN-1"
    return Draft(
        f"invalid/{name}", op, args, rejected(code), rule, (), precisions, source="definition"
    )


def _faults(op: str, argument: str, valid: Json) -> Faults:
    if argument in _FAULTS:
        return _FAULTS[argument]
    faults = _ROW_FAULTS | (_MORE_ROW_FAULTS if op == "profile" else {})
    if len(valid.keys() - _FAULTS.keys()) > 1:
        faults["wider"] = ("dimension_mismatch", cross(3))
    return faults


def drafts() -> Iterator[Draft]:
    for op, variant, valid in _VALID:
        for argument in valid:
            for fault, (code, value) in _faults(op, argument, valid).items():
                yield _draft(
                    f"{op}{variant}-{argument}-{fault}", op, valid | {argument: value}, code
                )
        for fault, rows in _SINGULAR.items() if "baseline" in valid and op != "sil" else ():
            exact = BOTH if fault in ("one-row", "identical-rows") else FLOAT64
            args = valid | {"baseline": rows}
            yield _draft(f"{op}-baseline-{fault}", op, args, "singular_baseline", exact)

    profile, *_, exhaustive, loss = (valid for _, _, valid in _VALID)
    for (code, first), (later, second) in combinations(_ORDER, 2):
        if first.keys() != second.keys():
            yield _draft(f"{code}-before-{later}", "profile", profile | first | second, code)
    within = {
        "malformed-before-empty-in-one": ("malformed", [[], ["1"]]),
        "empty-before-ragged-in-one": ("empty", [[1, 0], [1], []]),
        "ragged-before-zero_vector-in-one": ("ragged", [[0, 0], [1]]),
        "dimension_mismatch-before-zero_vector-in-one": ("dimension_mismatch", [[0, 0, 0]]),
    }
    for name, (code, rows) in within.items():
        yield _draft(name, "profile", profile | {"embeddings": rows}, code)
    many = exhaustive | {"embeddings": [[1, 0]] * 13, "qualities": [1] * 13}
    yield _draft("dpp_exhaustive-13-rows", "dpp_exhaustive", many, "too_large")
    many = many | {"qualities": [0] * 13}
    yield _draft("out_of_range-before-too_large", "dpp_exhaustive", many, "out_of_range")
    late: Faults = {
        "invalid_tau-before-out_of_range": (
            "invalid_tau",
            {"tau": 1, "reference": level_profiles(2e9)},
        ),
        "out_of_range-before-small_reference": ("out_of_range", {"reference": level_profiles(2e9)}),
        "small_reference-before-singular_baseline": (
            "small_reference",
            {"reference": _REFERENCE[:1], "baseline": [[1, 0]]},
        ),
    }
    for name, (code, faults) in late.items():
        yield _draft(name, "summary_loss", loss | faults, code)
