"""Balanced accuracy, AUC and spans, their intervals, and several detectors side by side."""

import copy
import json
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import norm, t
from sklearn.metrics import balanced_accuracy_score, roc_auc_score

from semgauge.relate_doc import (
    FROZEN_CORPUS,
    compare,
    generate_document,
    plot_scores,
    read_corpus,
    score,
)
from semgauge.spec.errors import InputError
from semgauge.spec.schema import schema_fault
from semgauge.validation.formats.relate.score import faults
from semgauge.validation.rules import Context

ROWS = [row for _, own in read_corpus(FROZEN_CORPUS) for row in own]  # of edition 1


def noisy(rows, skill, seed):
    noise = np.random.default_rng(seed).normal(0, 0.4, len(rows))
    return [
        {"id": row["id"], "score": round(0.3 + skill * (not row["faithful"]) + each, 1)}
        for row, each in zip(rows, noise, strict=True)
    ]


def rated(documents, each=4):
    return [
        {"id": n, "source": f"Text {n // each}.", "summary": "0123456789", "faithful": n % 2 == 0}
        for n in range(documents * each)
    ]


def write(name, rows):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))
    return name


def broken(report):
    assert schema_fault(report, "relate-score") is None
    return [fault.path for fault in faults(report, Context())]


def agree_with_scikit_learn(report, rows, said, name, chosen):
    truth, scores = zip(
        *((not r["faithful"], s["score"]) for r, s in zip(rows, said, strict=True) if chosen(r)),
        strict=True,
    )
    measures = report["measures"]
    assert measures["auc"][name]["value"] == approx(roc_auc_score(truth, scores))
    accuracy = balanced_accuracy_score(truth, np.array(scores) >= 0.5)
    assert measures["balanced_accuracy"][name]["value"] == approx(accuracy)


def test_a_slice_without_controls_is_set_against_all_rows_that_pass():
    said = noisy(ROWS, 0.4, 1)
    report = score(FROZEN_CORPUS, said, target="unfaithful")
    for name, chosen in {
        "all": lambda row: True,
        "topic_drift": lambda row: row["faithful"] or row["variant"] == "topic_drift",
        "hard": lambda row: row["faithful"] or row["corruption"]["difficulty"] == "hard",
    }.items():
        agree_with_scikit_learn(report, ROWS, said, name, chosen)
    assert broken(report) == []


def test_a_slice_with_twins_is_set_against_them_alone():
    rows = [row for index in range(6) for row in generate_document(3, index, edition=2)[1]]
    said = noisy(rows, 0.4, 1)
    report = score(rows, said)
    for name, chosen in {
        "all": lambda row: True,
        "number_changed": lambda row: row["variant"].startswith("number_changed"),
        "hard": lambda row: row["difficulty"] == "hard",
    }.items():
        agree_with_scikit_learn(report, rows, said, name, chosen)
    assert broken(report) == []


def test_a_paired_interval_is_that_of_resampling_documents(monkeypatch):
    monkeypatch.setattr("semgauge.relate_doc.scoring.measures.DRAWS", 60)
    monkeypatch.setattr("semgauge.relate_doc.scoring.measures._BLOCK", 7 * len(ROWS))
    detectors = {"weak": noisy(ROWS, 0.1, 1), "strong": noisy(ROWS, 0.5, 2)}
    _, report = compare(FROZEN_CORPUS, detectors, target="unfaithful")
    truth = np.array([not row["faithful"] for row in ROWS]).reshape(24, -1)
    weak, strong = (np.reshape([s["score"] for s in each], (24, -1)) for each in detectors.values())
    gains = [
        roc_auc_score(truth[drawn].ravel(), strong[drawn].ravel())
        - roc_auc_score(truth[drawn].ravel(), weak[drawn].ravel())
        for drawn in np.random.default_rng(0).integers(24, size=(60, 24))
    ]
    tail = norm.cdf(t.ppf(0.025, 23) * np.sqrt(24 / 23))
    found = report["against"]["differences"]["auc"]["all"]
    assert [found["low"], found["high"]] == approx(np.quantile(gains, [tail, 1 - tail]))
    assert (report["against"]["detector"], broken(report)) == ("weak", [])


@pytest.mark.slow
def test_intervals_cover_the_truth_when_a_documents_rows_go_together():
    rows, random, covered = rated(12, 8), np.random.default_rng(0), 0
    false = np.array([not row["faithful"] for row in rows])
    for _ in range(300):
        scores = random.normal(size=96) + false * np.repeat(random.normal(1, 1.5, 12), 8)
        said = [{"id": n, "score": each} for n, each in enumerate(scores)]
        found = score(rows, said)["measures"]["auc"]["all"]
        covered += found["low"] <= norm.cdf(1 / np.sqrt(2 + 1.5**2)) <= found["high"]
    assert 0.91 < covered / 300 < 0.99


def test_pairing_finds_a_small_steady_gain_and_none_in_a_copy():
    base = noisy(ROWS, 0.3, 1)
    better = [
        said | {"score": said["score"] + 0.01 * (not row["faithful"])}
        for row, said in zip(ROWS, base, strict=True)
    ]
    detectors = {"better": better, "base": base, "copy": base[::-1]}
    gained, first, same = compare(FROZEN_CORPUS, detectors, against="base", target="unfaithful")
    assert gained["measures"]["auc"]["all"]["low"] < first["measures"]["auc"]["all"]["value"]
    assert gained["against"]["differences"]["auc"]["all"]["low"] > 0
    assert same["against"]["differences"]["auc"]["hard"] == {"value": 0, "low": 0, "high": 0}
    assert first == score(FROZEN_CORPUS, base, target="unfaithful") | {"detector": "base"}


def test_few_documents_give_no_interval_and_one_kind_of_row_no_measure():
    rows = rated(9)
    report = score(rows, [{"id": row["id"], "flagged": not row["faithful"]} for row in rows])
    perfect = {"value": 1, "low": None, "high": None}
    assert report["measures"] == {"balanced_accuracy": {"unfaithful": perfect, "all": perfect}}
    assert (report["documents"], report["by_difficulty"], broken(report)) == (9, {}, [])
    alone = score(rows[1::2], [{"id": row["id"], "score": 1} for row in rows[1::2]])
    assert (alone["measures"], alone["auc"], broken(alone)) == ({}, {}, [])
    with pytest.raises(InputError, match="nothing to plot"):
        plot_scores([alone], "unused.png")


SPANS = st.lists(st.lists(st.integers(0, 10), min_size=2, max_size=2).map(sorted), max_size=4)


@given(st.lists(st.tuples(SPANS.filter(bool), SPANS), min_size=1, max_size=3))
def test_spans_are_matched_as_sets_of_characters(cases):
    def characters(spans):
        return {n for a, b in spans for n in range(a, b) or (a - 1, a)} & {*range(10)}

    row = {"source": "Text.", "summary": "0123456789", "faithful": False}
    rows = [row | {"id": n, "spans": wrong} for n, (wrong, _) in enumerate(cases)]
    report = score(rows, [{"id": n, "spans": marked} for n, (_, marked) in enumerate(cases)])
    sets = [(characters(wrong), characters(marked)) for wrong, marked in cases]
    expected = {
        "span_precision": [len(a & b) / len(b) for a, b in sets if b],
        "span_recall": [len(a & b) / len(a) for a, b in sets],
        "span_f1": [2 * len(a & b) / (len(a) + len(b)) for a, b in sets],
    }
    found = {name: slices["all"]["value"] for name, slices in report["measures"].items()}
    assert found == approx({name: np.mean(each) for name, each in expected.items() if each})
    assert report["detection"]["all"]["flagged"] == sum(bool(marked) for _, marked in cases)


def test_marking_everything_has_full_recall_and_omissions_have_no_span():
    said = [{"id": row["id"], "span": [0, len(row["summary"])]} for row in ROWS]
    measures = score(FROZEN_CORPUS, said)["measures"]
    false = [row for row in ROWS if not row["faithful"]]
    shares = [len(row["corruption"]["after"]) / len(row["summary"]) for row in false]
    assert measures["span_precision"]["all"]["value"] == approx(np.mean(shares))
    assert measures["span_recall"]["all"] == {"value": 1, "low": 1, "high": 1}
    assert "number_dropped" not in measures["span_f1"]


@pytest.mark.parametrize(
    "marked",
    [[[2, 6]], [2, 6], " [[2, 4], [3, 6.0]]", [{"start": 2, "end": 6}], {"start": 2, "end": 6},
     np.array([[2, 6]]), [(2, 6)]],
)  # fmt: skip
def test_forms_of_spans(marked):
    rows = [row | {"spans": [[4, 8]]} for row in rated(1, 2)]
    report = score(rows, [{"id": 0, "Spans": ""}, {"id": 1, "Spans": marked}])
    assert [each["all"]["value"] for each in report["measures"].values()] == [1, 0.5, 0.5, 0.5]


@pytest.mark.parametrize(
    ("marked", "message"),
    [
        ([[2, 11]], r"\[2, 11\] is not a span of the summary, which has 10 characters"),
        ([[6, 2]], "is not a span of the summary"),
        ([[-1, 2]], "is not a span of the summary"),
        ([1, 2, 3], "expected a span such as"),
        ([[1.5, 2]], "expected a span such as"),
        ([[False, True]], "expected a span such as"),
        (["wrong words"], "expected a span such as"),
        ("2-6", "expected a span such as"),
        (7, "expected a span such as"),
    ],
)
def test_bad_spans_are_refused(marked, message):
    with pytest.raises(InputError, match=f"row 1, column 'spans': .*{message}"):
        score(rated(1, 1), [{"id": 0, "spans": marked}])


@pytest.mark.parametrize(
    ("place", "change"),
    [
        ("measures.auc.all", {"low": 0.99}),
        ("measures.auc.all", {"high": 0.01}),
        ("measures.auc.all", {"low": None}),
        ("measures.auc.all", {"low": -0.1}),
        ("measures.auc", {"typo": {"value": 0.5, "low": None, "high": None}}),
        ("against.differences.auc.all", {"value": 0.99, "high": 1}),
        ("against.differences", {"span_f1": {"all": {"value": 0, "low": 0, "high": 0}}}),
    ],
)
def test_a_stored_comparison_that_cannot_be_right_is_not_valid(place, change, compared):
    report = holder = copy.deepcopy(compared)
    for key in place.split("."):
        holder = holder[key]
    holder |= change
    assert broken(report)[0].startswith(f"$.{place}")


@pytest.fixture(scope="module")
def compared():
    return compare(FROZEN_CORPUS, {"a": noisy(ROWS, 0.1, 1), "b": noisy(ROWS, 0.5, 2)})[1]


def test_the_command_prints_a_table_draws_it_and_keeps_names_as_text(run):
    weak = write("weak.jsonl", noisy(ROWS, 0, 1))
    strong = write("$<b>$.jsonl", noisy(ROWS, 0.8, 2))
    words = ("relate-doc", "score", FROZEN_CORPUS, strong, weak, "--against", weak)
    printed = run(*words, "--plot", "a.svg").out
    write("scores.jsonl", reports := [*map(json.loads, run(*words, "--json").out.splitlines())])
    assert run("validate", "scores.jsonl").status == 0
    gain = reports[0]["against"]["differences"]["auc"]["all"]
    assert "{value:+.3f} ({low:+.3f} to {high:+.3f})".format(**gain) in printed
    hard = [report["measures"]["auc"]["hard"]["value"] for report in reports]
    assert re.search(rf"^  hard +{hard[0]:.3f}\+ +{hard[1]:.3f}$", printed, re.M)
    drawn = Path("a.svg").read_text()
    assert ("$&lt;b&gt;$" in drawn, f"{hard[0]:.2f}" in drawn, "<b>" in drawn) == (
        True,
        True,
        False,
    )


def test_files_of_one_name_go_by_their_paths_and_long_names_by_numbers(run):
    files = [write(f"{letter * 40}/p.jsonl", noisy(ROWS, 0.5, 1)) for letter in "ab"]
    printed = run("relate-doc", "score", FROZEN_CORPUS, *files).out
    assert f"  2 {files[1]}  " in printed
    assert re.search(r"^AUC +1 +2$", printed, re.M)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("a.jsonl a.jsonl", "a.jsonl: it is named twice"),
        ("a.jsonl short.jsonl", "short.jsonl: 1 rows have no prediction"),
        ("a.jsonl short.jsonl --against c", "no detector is named 'c'; choose from a, short"),
        ("a.jsonl --plot a.txt", "must end in one of"),
        ("a.jsonl --plot link.svg", "it is also an input"),
    ],
)
def test_the_command_refuses(run, words, message):
    Path("link.svg").symlink_to(write("a.jsonl", noisy(ROWS, 0.5, 1)))
    write("short.jsonl", noisy(ROWS, 0.5, 1)[1:])
    done = run("relate-doc", "score", FROZEN_CORPUS, *words.split())
    assert (done.status, done.out) == (2, "")
    assert message in done.err
