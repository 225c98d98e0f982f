"""Real documents of every format, made with the stand-in models."""

import json
import runpy
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from semgauge import Rejected, check, validate_file
from semgauge.conformance import REFERENCE, InProcess, save_counterexamples
from semgauge.fixtures.cases import FOLDER
from semgauge.relate_doc import FROZEN_CORPUS, generate_document, read_corpus, read_manifest, score
from semgauge.spec.hashing import sealed
from semgauge.summaries import (
    Corpus,
    Settings,
    calibrate,
    check_regression,
    checksum,
    index_plan,
)
from semgauge.text import Frame, profile
from semgauge.validation import Broken

ROOT = Path(__file__).parents[2]
FAKES = runpy.run_path(str(ROOT / "tests" / "summaries" / "fake_models.py"))

TEXT = (
    "The port of Narvik handled timber last year. The port of Narvik handled timber this year."
    " Storms closed the outer quay for nine days.\n\nHelios acquired Pine in March. The deal cost"
    " thirty million.\n\nThe board has approved a second crane. Residents objected to the noise."
)
SUMMARY = "Storms closed the outer quay for nine days. Helios acquired Pine in April. Cats nap."
PAIRS = [
    {
        "id": f"d{n}",
        "source": f"Firm{n} sold {n + 20} ships{n} to Buyer{n} twice{n}. Rain{n} fell{n}.",
        "summary": f"Firm{n} sold {n + 20} ships{n} to Buyer{n}.",
    }
    for n in range(12)
]


@dataclass(repr=False)
class Real:
    documents: dict
    frame: Frame
    rows: list


def small_frame(**changes):
    default = Frame.default()
    return Frame.new(
        **{"baseline": default.baseline[:8], "reference": default.reference[:6]} | changes
    )


@pytest.fixture
def fakes(monkeypatch):
    encoder, _, _ = FAKES["install"](monkeypatch.setattr)
    yield SimpleNamespace(
        encoder=encoder, frame=small_frame, text=TEXT, summary=SUMMARY, pairs=PAIRS
    )
    FAKES["ENCODER"]["forget"]()


def _wrong_sil(args):
    result = REFERENCE.ops["sil"](args)
    return result | {"rank": result["rank"] + 1, "sil": result["sil"] + 1}


def _edit(document, rows):
    """As `corrupt` writes it, which needs a parser."""
    row = next(each for each in rows if each["variant"] == "number_changed")
    base = next(each for each in rows if each["id"] == row["corruption"]["base_id"])
    kept = (
        "format_version",
        "id",
        "document_id",
        "kind",
        "variant",
        "summary",
        "faithful",
        "complete",
    )
    return {name: row[name] for name in kept} | {
        "format": "semgauge.relate-edit",
        "source": document["source"],
        "original": base["summary"],
        "corruption": row["corruption"] | {"base_id": document["id"], "claim_id": None},
    }


def _summaries(frame):
    settings = Settings.new(
        frame=frame, corpus=Corpus.of([TEXT, *(p["source"] for p in PAIRS)], frame)
    )
    earlier = checksum(TEXT, TEXT, settings, queries=["Who acquired Pine?"], claims=TEXT)
    wrong = [p | {"summary": p["summary"].replace("sold", "hid"), "faithful": False} for p in PAIRS]
    asked = [{"text": p["source"], "relevant": p["id"]} for p in PAIRS] * 9
    return {
        "compression-record": check_regression(earlier, TEXT, SUMMARY, settings),
        "calibration": calibrate([*PAIRS, *wrong], settings),
        "index-plan": index_plan(PAIRS, asked, 0.1, frame, k=2),
    }


def _conformance(folder):
    faulty = InProcess({**REFERENCE.ops, "sil": _wrong_sil})
    report = check(faulty, only=["example/SIL-*", "example/QUA-5*", "SIL-3"], examples=1)
    cases = json.loads((FOLDER / "worked_examples.json").read_text(encoding="utf-8"))
    return {
        "report": report,
        "counterexample": json.loads(
            min(save_counterexamples(report, folder).values()).read_text()
        ),
        "cases": cases
        | {"cases": [c for c in cases["cases"] if c["requirements"] == ["SIL-1"]][:1]},
    }


def _relate_doc():
    document, rows = generate_document(3, 1, edition=1)
    random = np.random.default_rng(0)
    predictions = [
        {"id": row["id"], "score": random.random(), "claim_id": "c2"}
        for _, own in read_corpus(FROZEN_CORPUS, "test")
        for row in own
    ]
    skip = {"document_id": "1", "variant": "reworded", "reason": "no safe rewording applies"}
    return {
        "relate-corpus": read_manifest(FROZEN_CORPUS),
        "relate-document": document,
        "relate-summary": next(row for row in rows if row["variant"] == "number_changed"),
        "relate-edit": _edit(document, rows),
        "relate-skip": {"format": "semgauge.relate-skip", "format_version": 1, **skip},
        "relate-score": score(FROZEN_CORPUS, predictions, split="test"),
    }


@pytest.fixture(scope="session")
def real(tmp_path_factory):
    """One document of each format, with its `frame` and the `rows` that a summary refers to."""
    folder = tmp_path_factory.mktemp("real")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SEMGAUGE_CACHE_DIR", str(folder))
        FAKES["install"](patch.setattr)
        frame = small_frame()
        documents = {
            "frame": frame.to_json(),
            "profile": profile(TEXT, frame).to_json("a.txt"),
            "study": json.loads((ROOT / "docs/results/tau.json").read_text(encoding="utf-8")),
            **_summaries(frame),
            **_conformance(folder),
            **_relate_doc(),
        }
        FAKES["ENCODER"]["forget"]()
    document, rows = generate_document(3, 1, edition=1)
    near = [generate_document(3, 0, edition=1)[0], document, *rows[:2]]
    return Real(json.loads(json.dumps(documents)), frame, near)


def _resealed(document):
    with suppress(Rejected):
        return sealed(document) if "hash" in document else document
    return document


@pytest.fixture(scope="session")
def judge(tmp_path_factory):
    """Documents -> the faults of a file that holds them. Each is given its right hash first."""
    path = tmp_path_factory.mktemp("judged") / "documents.jsonl"

    def faults(*documents, **options):
        path.write_text("\n".join(json.dumps(_resealed(each)) for each in documents))
        try:
            validate_file(path, **options)
        except Broken as broken:
            return [fault for _, fault in broken.faults]
        return []

    return faults
