"""Each loader that has no fuzzing of its own gives a result or an `InputError`, never a crash."""

import copy
import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from semgauge import relate_doc
from semgauge.conformance import render
from semgauge.conformance.reports.counterexample import replay_check
from semgauge.conformance.reports.known_failures import load_known_failures
from semgauge.conformance.reports.rendering import FORMS
from semgauge.spec.documents import load_document
from semgauge.spec.errors import InputError
from semgauge.spec.hashing import sealed
from semgauge.summaries import (
    Settings,
    calibrate,
    check_regression,
    checksum,
    checksum_many,
    index_plan,
    read_pairs,
    record_text,
    records_html,
)
from semgauge.text import Profile

pytestmark = pytest.mark.slow

STORED = Path(__file__).parents[1] / "stored"
WORDS = st.sampled_from(["", " ", "c1", "[", "[1]", "{}", "supported", "failed", "\0", "1e999"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 9) | st.floats(-2, 2) | WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=3,
)


def members(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from members(value[key])


def fuzz(original, use, examples=150):
    """`use` takes the original, and then copies that have one member changed or removed."""
    use(original)

    @settings(max_examples=examples, suppress_health_check=list(HealthCheck))
    @given(st.data())
    def run(data):
        changed = copy.deepcopy(original)
        places = list(members(changed))
        holder, key = places[data.draw(st.integers(0, len(places) - 1))]
        if data.draw(st.integers(0, 4)):
            holder[key] = data.draw(VALUES)
        else:
            del holder[key]
        with suppress(InputError):
            use(sealed(changed) if "hash" in changed else changed)

    run()


@pytest.fixture
def saved(tmp_path):
    def save(value, name="it.json"):
        (tmp_path / name).write_text(json.dumps(value))
        return tmp_path / name

    return save


def test_a_record(fakes, source):
    def use(stored):
        record = check_regression(stored, source, "Helios acquired Oak.")
        assert record_text(record) and "".join(records_html([record]))

    fuzz(checksum(source, "Helios acquired Pine.", queries=["Who bought Pine?"]), use, 300)


def test_a_calibration(fakes, source, rows):
    def use(stored):
        assert record_text(checksum(source, "It rained.", Settings.new(calibration=stored)))

    fuzz(calibrate(rows, corrupt=False), use)


def test_a_profile(saved):
    stored = json.loads((STORED / "profile-1.json").read_text())
    fuzz(stored, lambda value: (one := Profile.load(saved(value))).minus(one))


def test_a_report(saved):
    def use(value):
        report = load_document(saved(value), "report")
        assert all(render(report, form) for form in FORMS)

    stored = json.loads((STORED / "report-1.json").read_text())
    fuzz({**stored, "requirements": stored["requirements"][-2:]}, use)


def test_known_failures_and_a_counterexample(saved):
    fuzz({"QUA-3": "ties", "profile/*": "later"}, lambda value: load_known_failures(saved(value)))
    example = {"format": "semgauge.counterexample", "format_version": 1}
    example |= {
        "property": "quanta/regimes",
        "inputs": {"embeddings": [[1, 0], [0, 1]], "tau": 0.5},
    }
    fuzz(example, lambda value: replay_check(saved(value)))


def test_a_manifest(saved, tmp_path):
    def use(value):
        saved(value, "corpus/manifest.json")
        assert list(relate_doc.read_pairs(tmp_path / "corpus"))

    fuzz(relate_doc.generate_corpus(tmp_path / "corpus", 1, formats=["jsonl"]), use)


def test_predictions():
    _, labelled = relate_doc.generate_document(0, 0, edition=1)
    said = [{"id": row["id"], "score": 0.2, "claim_id": "c1"} for row in labelled[:2]]
    fuzz(said, lambda value: relate_doc.score(labelled[:2], value))


def test_a_row_of_pairs(fakes, rows):
    claims = [{"id": "a", "text": "It rained.", "salient": True}, "It snowed."]
    row = {**rows[0], "claims": claims, "queries": {"q": "Who?"}, "method": "lead"}
    fuzz([row], lambda value: list(checksum_many(read_pairs(value))), 300)


def test_the_rows_of_an_index_plan():
    sizes = {"source_size": 9, "summary_size": 2}
    pairs = [{"id": n, "source_vector": [1, n], "summary_vector": [n, 1], **sizes} for n in (1, 2)]
    queries = [{"vector": [1, 1], "relevant": [1]}]
    fuzz({"pairs": pairs, "queries": queries}, lambda value: plan(**value), 300)


def plan(pairs=(), queries=()):
    if all(isinstance(table, list) for table in (pairs, queries)):  # A string would be a path.
        index_plan(pairs, queries, 1, k=1)
