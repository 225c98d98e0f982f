import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.slow
def test_the_guide_runs_and_its_output_is_real(run_page):
    guide = (DOCS / "validate-an-implementation.md").read_text(encoding="utf-8")
    printed = run_page(guide.replace("def test_sil():", "if True:"))
    shown = re.search(r"```text\n(.*?)```", guide, re.S)[1]
    for line in shown.splitlines():
        # Counts grow with the suite, and last digits and drawn inputs vary with the libraries.
        assert re.split(r"\d+ (?:passed|failed)|0\.19|semgauge-failures", line)[0] in printed


def test_the_contributors_guide_runs(run_page):
    assert run_page((DOCS / "contribute.md").read_text(encoding="utf-8")) == ""
