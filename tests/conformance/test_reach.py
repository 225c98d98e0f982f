"""A default run reaches the sizes that users bring, and would see a cap just short of each."""

from collections import defaultdict
from functools import cache

import numpy as np
import pytest

from semgauge.conformance import REFERENCE
from semgauge.conformance.checks.compare import TOLERANCES, differences
from semgauge.conformance.diagnosis.onset import dimensions
from semgauge.conformance.protocol.transport import effort
from semgauge.conformance.protocol.wire import MAX_LINE, encode, request_line
from semgauge.conformance.suite import all_checks
from semgauge.fixtures.large import LARGE_CASES
from semgauge.fixtures.text.books import BOOKS
from semgauge.fixtures.text.samples import embedded
from semgauge.reference.text.parts import MAX_PART_CHARACTERS
from semgauge.spec.requirements import fields
from semgauge.spec.schema import schemas

OPS = [op for op in REFERENCE.ops if op not in ("hash", "segment", "like_length")]
DEFINITIONS = schemas()["protocol"]["$defs"]
LEAST = {"baseline": 1000, "reference": 1000, "corpus": 5000}
# The reply of dpp is k x k, a tau-curve merges to the end, and exhaustive search stops at 12.
COSTLY = {"dpp": 600, "tau_curve": 600, "dpp_exhaustive": 12}


@cache
def requests(op):
    return [(c, c.args()) for c in LARGE_CASES if c.op == op and "result" in c.stored["expect"]]


def test_the_large_cases_are_in_a_default_run():
    assert {case.id for case in LARGE_CASES} <= {check.id for check in all_checks()}


@pytest.mark.parametrize("op", OPS)
def test_each_dimension_of_each_argument_reaches_its_real_size(op):
    shapes = defaultdict(list)
    for _, args in requests(op):
        for name, value in args.items():
            shapes[name].append(np.shape(value))
    schema = DEFINITIONS[f"{op}_args"]
    parts = [schema, *schema.get("anyOf", ()), *schema.get("oneOf", ())]
    assert set(shapes) == {name for part in parts for name in part["properties"]}
    for name, found in shapes.items():
        if op == "checksum_layers" and name in ("source", "summary"):
            assert max(found) >= (3072,)
        elif found[0]:
            assert max(found)[0] >= LEAST.get(name, COSTLY.get(op, 3000)), name
        if len(found[0]) == 2 and op != "checksum_verdicts":
            assert max(d for _, d in found) >= 3072, name
            assert any(k >= min(400, COSTLY.get(op, 400)) and d >= 1024 for k, d in found), name


@pytest.mark.slow
@pytest.mark.parametrize("op", OPS)
def test_losing_the_last_of_any_dimension_changes_an_answer_even_in_float32(op):
    found = defaultdict(list)
    for case, args in requests(op):
        for what, size, cut in dimensions(args):
            found[what].append((size, case, args, cut))
    for what, tries in found.items():
        most = max(size for size, *_ in tries)

        def shows(size, case, args, cut, most=most):
            if size < most:
                return False
            reply = REFERENCE.request(op, cut(size - 1))
            wrong = differences(op, reply, case.expect(args), TOLERANCES["float32"])
            return wrong.keys() - case.stored["beyond_float32"]

        assert any(shows(*each) for each in tries), what


def extreme(op, field, pick):
    return pick(pick(np.ravel(case.stored["expect"]["result"][field])) for case, _ in requests(op))


@pytest.mark.parametrize(
    ("op", "field", "floor"),
    [
        # At or above what the default model gives on a whole novel: an effective rank of 178, a
        # breadth of 98, a rank of 765 and a SIL of 348. Counts are for 3,000 segments.
        ("baseline", "distances", 60),
        ("quanta", "count", 2800),
        ("quanta", "effective_rank", 260),
        ("shared_quanta", "shared", 300),
        ("profile", "novelty", 3.6),
        ("profile", "breadth", 125),
        ("sil", "rank", 768),
        ("sil", "sil", 500),
        ("dpp", "qualities", np.exp(6)),
        ("dpp", "log_det", 1000),
        ("summary_loss", "delta_breadth", 125),
        ("summary_loss", "delta_quanta", 2800),
        ("checksum_layers", "ranks", 5000),
        ("checksum_layers", "nearest", 2800),
    ],
)
def test_outputs_span_their_real_range(op, field, floor):
    assert extreme(op, field, max) >= floor


def test_merges_clusters_and_selections_are_as_large_as_in_a_novel():
    results = {case.id: case.stored["expect"].get("result") for case in LARGE_CASES}
    labels = results["large/quanta-merged"]["labels"]
    assert len(labels) - len(set(labels)) >= 1156  # Moby Dick's, the most of the five
    assert np.bincount(labels).max() > 512
    assert results["large/profile-spanning"]["quanta"] > 768
    assert len(results["large/dpp-long-and-wide-given-qualities"]["selected"]) > 256
    assert max(extreme(op, "volume", min) for op in ("dpp", "dpp_exhaustive")) < -40


@pytest.mark.parametrize("op", OPS)
def test_float32_is_judged_on_every_field_at_some_real_size(op):
    always_beyond = set.intersection(*(set(c.stored["beyond_float32"]) for c, _ in requests(op)))
    assert not always_beyond & set(fields(op))


@pytest.mark.slow
def test_lines_come_near_the_limit_and_stay_under_it_with_room_for_spaces():
    sizes = []
    for op in OPS:
        for case, args in requests(op):
            sizes.append(len(request_line(0, op, args)))
            assert len(encode(case.expect(args))) < 0.7 * MAX_LINE, case.id
    assert 0.9 * MAX_LINE < max(sizes) < MAX_LINE


def test_a_text_is_as_long_as_a_novel():
    args, segments = BOOKS["segment-novel"][1]()
    assert len(args["text"]) > 2**20 and len(segments) > 10_000
    assert len(embedded("a-book-as-one-text")[0]) > MAX_PART_CHARACTERS


def test_patience_grows_as_the_standard_says():
    rows = {"embeddings": [[1]] * 3000, "tau": 0.7}
    assert effort("quanta", rows, 300_000) == 1 + 3 + 100
    assert effort("embed", {"texts": ["a"]}, 4000) == 30 + 2
