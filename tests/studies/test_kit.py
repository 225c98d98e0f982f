import gzip
import json
import math
import shutil
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from pytest import approx

from semgauge.spec.errors import InputError
from semgauge.studies import Lab, reproduce
from semgauge.studies.kit import stats
from semgauge.studies.kit.claims import figure
from semgauge.studies.kit.data import MissingData
from semgauge.studies.kit.render import markdown_blocks, print_study
from semgauge.studies.paper import corpora
from semgauge.studies.paper.passages import own_passages, paper_passages, paper_rows

NEED_DATA = "calibration coherence dpp extractive genres grid novels ordinal sensitivity similarity"
NEED_DATA += " stability summeval tau triangle"


@pytest.mark.parametrize(
    ("spec", "author", "status"),
    [
        (0.9854, None, "reproduced"),
        (0.9856, 0.9846, "author_only"),
        (-0.985, 0.98, "not_reproduced"),
        (math.nan, None, "not_reproduced"),
        (None, None, "not_run"),
    ],
)
def test_a_figure_holds_when_it_rounds_to_the_printed_digits(spec, author, status):
    stored = figure("§9", "", "{0.985}", spec, author, "why").to_json()
    assert stored["status"] == status
    assert stored["cause"] == ("" if status == "reproduced" else "why")
    json.dumps(stored, allow_nan=False)


def test_every_figure_of_a_claim_must_hold_and_is_shown_as_printed():
    claim = figure("", "", "{25} of 28, {+0.005}, {0.00}%", [25, 0.0061, -1e-9])
    assert (claim.printed, claim.spec.text) == (
        "25 of 28, +0.005, 0.00%",
        "25 of 28, +0.006, 0.00%",
    )
    assert not claim.spec.holds


def test_statistics_in_closed_form():
    assert stats.spearman([1, 2, 3, 4], [1, 30, 20, 400]) == approx(0.8)
    assert math.isnan(stats.spearman([1, 2, 3], [5, 5, 5]))
    assert math.isnan(stats.partial_spearman([1, 2, 3, 4], [2, 1, 4, 3], [10, 20, 30, 40]))
    # 0.03 fails its own step, 2/4 of 0.05, and is carried by 0.035 passing the third.
    assert stats.survivors([0.035, 0.001, 0.9, 0.03]).tolist() == [True, True, False, True]
    assert stats.wilcoxon(np.arange(1.0, 7), np.zeros(6)) == approx(2 / 2**6)
    assert stats.wilcoxon(np.ones(6), np.ones(6)) == 1
    assert [stats.drift(0, 0), stats.drift(-2, -3), stats.drift(0, 1)] == [0, 0.5, math.inf]
    mean, low, high = stats.interval_of_mean([0, 1] * 200 + [math.nan])
    assert [mean, low, high] == approx([0.5, 0.5 - 0.049, 0.5 + 0.049], abs=0.005)


def test_cka_ignores_rotation_shift_and_scale_and_is_r_squared_in_one_dimension():
    rng = np.random.default_rng(0)
    x, rotation = rng.normal(size=(30, 4)), np.linalg.qr(rng.normal(size=(4, 4)))[0]
    assert stats.linear_cka(x, 3 * x @ rotation + 5) == approx(1)
    assert stats.linear_cka(x[:, :1], x[:, 1:2]) == approx(np.corrcoef(x.T)[0, 1] ** 2)


@pytest.mark.parametrize("name", NEED_DATA.split())
def test_a_study_without_its_data_gives_no_figure(name, tmp_path):
    for lab in (Lab(), Lab(tmp_path)):
        with pytest.raises(MissingData):
            reproduce(name, lab)


@pytest.mark.slow
def test_the_command_lists_studies_and_exits_2_without_data(cli, tmp_path):
    assert set(NEED_DATA.split()) < set(json.loads(cli("reproduce", "--json").stdout))
    done = cli("reproduce", "summeval", "--data", tmp_path)
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert "summeval.jsonl: not found" in done.stderr
    assert done.stderr.count("\n") == 1


def test_the_command_prints_what_it_stores(data, toy_model, tmp_path):
    from typer.testing import CliRunner

    from semgauge.cli.app import build_app

    words = ["reproduce", "similarity", "--data", str(data), "--limit", "20", "-o", str(tmp_path)]
    printed = json.loads(CliRunner().invoke(build_app(), [*words, "--json"]).stdout)
    assert printed == json.loads((tmp_path / "similarity.json").read_text())
    assert printed["command"] == "semgauge reproduce similarity --data DATA --limit 20"
    assert printed["tables"][0]["rows"][0][1] == 20
    assert "a sample: at most 20" in printed["notes"][0]
    text = CliRunner().invoke(build_app(), words).stdout
    assert "0.89" in text
    assert printed["claims"][0]["spec"]["text"] in text


def test_unknown_studies_and_folders_are_named(tmp_path):
    with pytest.raises(InputError, match=r"no study named 'kit'; choose from .*ordinal"):
        reproduce("kit")
    with pytest.raises(InputError, match="nowhere: there is no such data folder"):
        reproduce("ordinal", Lab(tmp_path / "nowhere"))


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"article": " ", "summaries": []}, "line 2: the field 'article' must be text"),
        ({"article": "A.", "summaries": []}, "line 2: the field 'summaries' must be a list"),
        ({"article": "A.", "summaries": [3]}, r"line 2, summaries\[0\]: expected a JSON object"),
        (
            {"article": "A.", "summaries": [{"system": "a", "summary": "B.", "coherence": "3"}]},
            r"line 2, summaries\[0\]: the field 'coherence' must be a number",
        ),
    ],
)
def test_a_bad_row_is_named(row, message, oracle, tmp_path):
    (tmp_path / "summeval").mkdir()
    rows = [oracle.rows(corpora.SUMMEVAL.file)[0], row]
    (tmp_path / corpora.SUMMEVAL.file).write_text("\n".join(map(json.dumps, rows)))
    with pytest.raises(InputError, match=message):
        Lab(tmp_path).rows(corpora.SUMMEVAL)


def test_data_saved_another_way_is_the_same_data(data, tmp_path):
    (tmp_path / "stsb").mkdir()
    content = b"\xef\xbb\xbf" + (data / corpora.STSB.file).read_bytes().replace(b"\n", b"\r\n\r\n")
    (tmp_path / f"{corpora.STSB.file}.gz").write_bytes(gzip.compress(content))
    labs = Lab(data), Lab(tmp_path)
    assert labs[0].rows(corpora.STSB) == labs[1].rows(corpora.STSB)
    assert labs[0].used == labs[1].used


def test_the_hub_is_asked_only_when_told_and_only_for_what_is_missing(data, monkeypatch):
    asked = []
    row = {"text": "A.", "machine_summaries": ["b.", "c."]} | dict.fromkeys(corpora.AXES, (1, 2))

    def load_dataset(path, config, split):
        asked.append((path, config, split))
        return [row]

    monkeypatch.setitem(sys.modules, "datasets", SimpleNamespace(load_dataset=load_dataset))
    Lab(data, download=True).rows(corpora.SUMMEVAL)
    with pytest.raises(MissingData, match="--download"):
        Lab().rows(corpora.SUMMEVAL)
    assert asked == []
    [article] = Lab(download=True).rows(corpora.SUMMEVAL)
    assert asked == [("mteb/summeval", None, "test")]
    assert article["summaries"][1] == {"system": "1", "summary": "c."} | dict.fromkeys(
        corpora.AXES, 2
    )
    with pytest.raises(MissingData, match=r"xsum: the data could not be downloaded \(KeyError\)"):
        Lab(download=True).rows(corpora.XSUM)


def test_the_notebook_is_read_and_never_run(tmp_path):
    cells = [
        "!pip install nothing",
        "raise SystemExit\nBASELINE_CORPUS = ['One.', 'Two.']\nX = open('absent')",
        "BENCHMARK = {}\nBENCHMARK['single_merge_sort'] = ('A b. ' 'C d.')",
        "POEMS = ['P.']\nDIALOGUES = ['D.']\nCODE_COMMENTS = ['C.']",
    ]
    path = tmp_path / "validation.ipynb"
    path.write_text(json.dumps({"cells": [{"source": [cell]} for cell in cells]}))
    passages = [row["text"] for row in paper_rows(Lab(tmp_path), "passages")]
    assert passages == ["A b. C d.", "A b. C d. A b. C d. A b. C d."]
    assert paper_rows(Lab(tmp_path), "baseline") == [{"text": "One."}, {"text": "Two."}]
    path.write_text('{"cells": []}')
    with pytest.raises(InputError, match="not the paper's notebook"):
        paper_rows(Lab(tmp_path), "genres")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("coherent_0", "other_0", "no passage has an id that starts with coherent_"),
        ("multi_1", "multi_0", "'multi_0' appears twice"),
        ("paraphrase_0", "paraphrase_9", "needs a passage with the id 'single_9'"),
    ],
)
def test_passages_that_cannot_make_the_checks_are_refused(old, new, message, data, tmp_path):
    path = (
        shutil.copytree(data / "paper_benchmark", tmp_path / "paper_benchmark") / "passages.jsonl"
    )
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        paper_passages(Lab(tmp_path))


def test_our_checks_are_the_conformance_suites(toy_model):
    from semgauge.fixtures.benchmark_data import load_benchmark

    passages = own_passages(Lab())
    assert sorted(passages.checks) == sorted(load_benchmark().checks)
    assert len(passages.core) == 16


def test_the_papers_checks_are_the_notebooks(paper_data, toy_model):
    lines = (paper_data / "paper_benchmark/checks.jsonl").read_text().splitlines()
    expected = [(check["higher"], check["lower"]) for check in map(json.loads, lines)]
    assert paper_passages(Lab(paper_data)).checks == expected


def test_a_name_from_the_data_stays_text(capsys):
    name = "[red]a|b\x1b[2J<b>"
    table = {"title": "T", "columns": ["genre"], "rows": [[name]], "note": "", "digits": 2}
    document = {"title": "", "command": "", "notes": [], "claims": [], "tables": [table]}
    print_study(document)
    assert r"[red]a|b\x1b[2J<b>" in capsys.readouterr().out
    assert list(markdown_blocks(document))[-1].endswith(r"| [red]a\|b\\x1b[2J\<b> |")
