"""The cases of real size."""

from collections.abc import Callable, Iterator
from functools import partial

from semgauge.conformance.checks.lazy import LazyCase
from semgauge.conformance.groups import group_of
from semgauge.conformance.protocol.implementation import HELLO, Json
from semgauge.conformance.protocol.wire import MAX_LINE
from semgauge.fixtures.large import LARGE_CASES, LargeCase
from semgauge.fixtures.text.books import BOOKS, Book
from semgauge.spec.requirements import defining


def _long_line(precision: str) -> tuple[Json, Json]:
    return HELLO.args | {"comment": "a line may be long " * (MAX_LINE // 20)}, {"result": {}}


def _rows(large: LargeCase, precision: str) -> tuple[Json, Json]:
    args, unsure = large.args(), large.stored["beyond_float32"]
    expect = large.expect(args)
    if precision == "float32" and unsure:
        expect = {"result": {k: v for k, v in expect["result"].items() if k not in unsure}}
    return args, expect


def _book(make: Callable[[], Book], precision: str) -> tuple[Json, Json]:
    args, segments = make()
    return args, {"result": {"segments": segments}}


def _excerpts(length: int, texts: int, precision: str) -> tuple[Json, Json]:
    """Each text is one segment short of a third excerpt."""
    numbered = [[f"{t}.{n}" for n in range(3 * length - 1)] for t in range(texts)]
    excerpts = [half for text in numbered for half in (text[:length], text[length : 2 * length])]
    args = {"segments": [str(n % length) for n in range(2 * length)], "texts": numbered}
    return args, {"result": {"length": length, "excerpts": excerpts, "ranked": True}}


def large_cases() -> Iterator[LazyCase]:
    lazy = partial(LazyCase, large=True)
    yield lazy("large/long-line", "protocol", ("WIRE-1",), "definition", "hello", _long_line)
    for large in LARGE_CASES:
        own = group_of(large.op), defining(large.op)
        group, cited = ("input", ("IN-1",)) if "rejected" in large.stored["expect"] else own
        precisions = ("float64",) if large.stored["beyond_float32"] else ("float64", "float32")
        source, make = "scipy and scikit-learn", partial(_rows, large)
        yield lazy(large.id, group, cited, source, large.op, make, precisions=precisions)
    for name, (requirement, book) in BOOKS.items():
        make = partial(_book, book)
        yield lazy(f"large/{name}", "segments", (requirement,), "definition", "segment", make)
    for name, sizes in {"long-excerpts": (3000, 5), "many-excerpts": (3, 1000)}.items():
        op, make = "like_length", partial(_excerpts, *sizes)
        yield lazy(f"large/{name}", group_of(op), defining(op), "definition", op, make)
