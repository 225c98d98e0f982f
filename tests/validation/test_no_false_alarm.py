"""Whatever semgauge writes is valid."""

from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from semgauge import check, validate_file
from semgauge.conformance import REFERENCE, InProcess
from semgauge.conformance.properties import PROPERTIES
from semgauge.fixtures.cases import case_files
from semgauge.relate_doc import FROZEN_CORPUS, corrupt, generate_document, read_corpus, score
from semgauge.summaries import (
    Corpus,
    Settings,
    calibrate,
    check_regression,
    checksum,
    plan_vectors,
)
from semgauge.text import profile

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("path", sorted(ROOT.glob("docs/results/*.json")), ids=lambda p: p.stem)
def test_the_published_studies(path):
    assert validate_file(path) == {"study": 1}


@pytest.mark.slow
@pytest.mark.parametrize("path", case_files(), ids=lambda path: path.stem)
def test_the_cases(path):
    assert validate_file(path) == {"cases": 1}


def test_corpora(judge):
    assert validate_file(FROZEN_CORPUS) == {
        "relate-corpus": 1,
        "relate-document": 24,
        "relate-summary": 24 * 17,
    }
    entries = [generate_document(11, index, edition=1) for index in range(0, 64, 3)]
    assert judge(*(row for document, rows in entries for row in (document, *rows))) == []


@pytest.mark.parametrize("documents", [0, 1, 2, 3, 12])
def test_records_with_every_option(fakes, judge, documents):
    frame = fakes.frame(reference=None) if documents % 2 else fakes.frame()
    texts = [fakes.text, *(pair["source"] for pair in fakes.pairs)][:documents]
    corpus = Corpus.of(texts, frame) if texts else None
    modes = [{}, {"nli": None}, {"faithful_only": True}, {"salience": 1, "probes": ["ice"], "k": 1}]
    summaries = [fakes.text, fakes.summary, "", "Here is a summary:", "- Storms\n- Helios"]
    records = []
    for mode, summary in product(modes, summaries):
        chosen = Settings.new(frame=frame, corpus=corpus, **mode)
        earlier = checksum(fakes.text, fakes.text, chosen, queries=["Who acquired Pine?"])
        records += [
            checksum(fakes.text, summary, chosen, claims={"a b": "Storms closed the quay."}),
            check_regression(earlier, fakes.text, summary, chosen),
        ]
    assert judge(*records, frame=frame) == []


@pytest.mark.parametrize("documents", [0, 2, 12])
def test_calibrations_and_the_records_made_with_them(fakes, judge, documents):
    frame, texts = fakes.frame(), [pair["source"] for pair in fakes.pairs[:documents]]
    options = {"frame": frame, "corpus": Corpus.of(texts, frame) if texts else None}
    pairs = fakes.pairs + [pair | {"summary": pair["source"]} for pair in fakes.pairs[:3]]
    calibration = calibrate(pairs, Settings.new(**options), corrupt=False)
    record = checksum(fakes.text, fakes.summary, Settings.new(**options, calibration=calibration))
    assert judge(calibration, record, frame=frame) == []


def test_index_plans(judge):
    random, plans = np.random.default_rng(0), []
    for noise, limit, sized in product([0, 0.5, 3], [0, 0.05, 0.3, 1], [False, True]):
        x = random.normal(size=(30, 8))
        summaries, queries = (x + noise * random.normal(size=x.shape) for _ in range(2))
        sizes = random.integers(1, 99, (30, 2)) if sized else None
        plans.append(
            plan_vectors(
                x, summaries, queries, limit, k=3, sizes=sizes, relevant=[[n] for n in range(30)]
            )
        )
    assert judge(*plans) == []


def test_scores(judge):
    names = [row["id"] for _, rows in read_corpus(FROZEN_CORPUS) for row in rows]
    kinds = [{"flagged": True}, {"flagged": False, "claim_id": "c1"}, {"score": 0.5}]
    for fields, target in product(kinds, ["corrupted", "unfaithful"]):
        assert judge(score(FROZEN_CORPUS, [{"id": n} | fields for n in names], target=target)) == []


def test_reports_of_every_verdict(judge):
    wrong = InProcess({**REFERENCE.ops, "hash": lambda args: {"hash": "0"}})
    hashing = {"require": ["hash"], "examples": 1}
    reports = [
        check(REFERENCE, **hashing),
        check(REFERENCE, require=["benchmark"]),
        check(REFERENCE, **hashing, only=["case"]),
        check(wrong, **hashing, known_failures={"HASH-1": "not written yet"}),
        check(REFERENCE, **hashing, known_failures={"HASH-1": "mended since"}),
        check(InProcess({}), **hashing),
        check(InProcess({}, precision="half"), **hashing),
    ]
    assert {r["verdict"] for r in reports} == {"conforms", "partial", "known_failures", "fails"}
    assert judge(*reports) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", PROPERTIES)
@settings(max_examples=2, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
@given(data=st.data())
def test_whatever_a_property_draws_could_be_a_counterexample(judge, name, data):
    head = {"format": "semgauge.counterexample", "format_version": 1, "property": name}
    assert judge(head | {"inputs": data.draw(PROPERTIES[name].inputs)}) == []


@pytest.mark.models
def test_with_real_models(judge, tmp_path):
    document, rows = generate_document(2, 0, edition=1)
    (tmp_path / "a.txt").write_text(document["source"], encoding="utf-8")
    assert judge(profile(document["source"]).to_json(), text=tmp_path / "a.txt") == []
    assert judge(*(checksum(document["source"], row["summary"]) for row in rows[7:9])) == []
    made = corrupt(rows[0]["summary"], document["source"])
    assert made.rows and judge(*made.rows, *made.skips) == []
