"""The commands and programs in the guide to scoring run as they are written."""

import re
from pathlib import Path

import pytest

GUIDE = (Path(__file__).parents[2] / "docs" / "score-detectors.md").read_text(encoding="utf-8")


@pytest.mark.slow
def test_scoring_and_comparing(run_page, tmp_path):
    printed = run_page(GUIDE)
    assert re.search(r"^  number_changed +\d+ +\d+\.\d% +\S+ to \S+ +0\.\d+$", printed, re.M)
    assert re.search(r"^Difference from words .*\n  2 numbers +[-+]0\.\d+ \(", printed, re.M)
    assert (tmp_path / "scores.png").read_bytes().startswith(b"\x89PNG")
