"""The commands and programs in the guide run as they are written."""

from pathlib import Path

import pytest

GUIDE = (Path(__file__).parents[2] / "docs" / "generate-data.md").read_text(encoding="utf-8")


@pytest.mark.slow
def test_generating_and_joining(run_page, tmp_path):
    pytest.importorskip("datasets")
    printed = run_page(GUIDE, HF_HOME=str(tmp_path / "hf"), HF_HUB_OFFLINE="1")
    assert "faithful among the hard rows: 0.5\n" in printed
