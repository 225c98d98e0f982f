"""The commands and programs in the guide run as they are written."""

from pathlib import Path

import pytest

GUIDE = (Path(__file__).parents[2] / "docs" / "generate-data.md").read_text(encoding="utf-8")
WITHOUT_MODELS, WITH_MODELS = GUIDE.split("## Corrupt your own texts")


@pytest.mark.slow
def test_generating_and_joining(run_page, tmp_path):
    pytest.importorskip("datasets")
    printed = run_page(WITHOUT_MODELS, HF_HOME=str(tmp_path / "hf"), HF_HUB_OFFLINE="1")
    assert "faithful among the hard rows: 0.5\n" in printed


@pytest.mark.models
def test_corrupting(run_page):
    printed = run_page(WITH_MODELS)
    assert "Pine Systems acquired Helios Energy" in printed
