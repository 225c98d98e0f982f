import json
import re
import runpy
from pathlib import Path

import pytest

from semgauge.studies import Lab, reproduce, study_titles

ROOT = Path(__file__).parents[2]


def stored(name):
    return json.loads((ROOT / f"docs/results/{name}.json").read_text(encoding="utf-8"))


def test_the_page_is_what_the_stored_results_give():
    page = runpy.run_path(str(ROOT / "tools/make_reproduction.py"))["page"]()
    current = (ROOT / "docs/reproduction.md").read_text(encoding="utf-8")
    assert current == page, "run python tools/make_reproduction.py"
    assert all((ROOT / "docs" / plot).is_file() for plot in re.findall(r"\((results/\S+)\)", page))


@pytest.mark.parametrize("name", study_titles())
def test_every_study_has_a_stored_result_with_a_cause_for_each_gap(name):
    document = stored(name)
    assert document["title"] == study_titles()[name]
    assert all(claim["cause"] for claim in document["claims"] if claim["status"] != "reproduced")


@pytest.mark.models
@pytest.mark.parametrize("name", ["stability", "genres"])
def test_the_real_model_gives_the_stored_statuses(name, paper_data):
    fresh = reproduce(name, Lab(paper_data)).document
    for old, new in zip(stored(name)["claims"], fresh["claims"], strict=True):
        assert (new["claim"], new["status"]) == (old["claim"], old["status"])
