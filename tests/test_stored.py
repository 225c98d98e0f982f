"""Documents that a release wrote, in `stored/`, open in this one. They are never made again."""

from pathlib import Path

import pytest

from semgauge import Frame, InputError, validate_file
from semgauge.conformance import render
from semgauge.conformance.reports.rendering import FORMS
from semgauge.spec.documents import load_document
from semgauge.summaries import Settings, record_text, records_html
from semgauge.text import Profile

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize("path", sorted(STORED.iterdir()), ids=lambda path: path.stem)
def test_each_is_valid(path):
    count = len(path.read_bytes().splitlines()) if path.suffix == ".jsonl" else 1
    assert validate_file(path) == {path.stem.rpartition("-")[0]: count}


def test_a_frame_and_a_profile_are_read_whole():
    frame, profile = STORED / "frame-1.json", STORED / "profile-1.json"
    assert Frame.load(frame).to_json() == load_document(frame, "frame")
    stored = load_document(profile, "profile")
    assert {**Profile.load(profile).to_json(stored["id"]), "source": stored["source"]} == stored
    assert Frame.built_in(stored["frame"]) == Frame.new(segmenter="sentencex", like_length=False)


def test_a_record_and_a_report_are_shown():
    record = load_document(STORED / "compression-record-1.json", "compression-record")
    for page in (record_text(record), "".join(records_html([record]))):
        assert "Helios acquired its rival Pine in March." in page
    report = load_document(STORED / "report-1.json", "report")
    assert all(render(report, form) for form in FORMS)


def test_a_calibration_for_another_model_says_what_to_do():
    with pytest.raises(InputError, match=r"deberta-v3-base-zeroshot-v2\.0.*make it again"):
        Settings.new(calibration=STORED / "calibration-1.json")
