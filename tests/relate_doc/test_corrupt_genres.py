"""Texts of many genres and in every kind of markup. Those in genres.jsonl are model-written."""

import json
from pathlib import Path

import pytest

from semgauge import validate_file
from semgauge.relate_doc import VARIANTS, corrupt, corrupt_many, score
from semgauge.relate_doc.editing.reading.page import Change, Page
from semgauge.validation.files import Broken

models = pytest.mark.models

GENRES = Path(__file__).with_name("genres.jsonl")
STORED = Path(__file__).parents[1] / "stored" / "relate-edit-1.jsonl"


@pytest.fixture(scope="module")
def results():
    return [result for seed in range(3) for result in corrupt_many(GENRES, seed=seed)]


def saved(tmp_path, rows):
    path = tmp_path / "rows.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


@models
def test_every_genre_gets_four_kinds_of_false_edit(results):
    for result in results:
        assert sum(not row["faithful"] for row in result.rows) >= 4, result.rows[0]["document_id"]


@models
def test_every_row_and_skip_is_valid(results, tmp_path):
    for result in results:
        assert sorted(each["variant"] for each in result.rows + result.skips) == sorted(VARIANTS)
    validate_file(saved(tmp_path, [row for each in results for row in each.rows + each.skips]))


@models
@pytest.mark.parametrize("member", ["id", "complete", "original"])
def test_a_damaged_control_is_not_valid(results, tmp_path, member):
    row = next(row for result in results for row in result.rows if row["control"])
    wrong = {"id": "0" * 16, "complete": False, "original": "X" + row["original"]}
    with pytest.raises(Broken):
        validate_file(saved(tmp_path, [row | {member: wrong[member]}]))


@models
def test_ids_and_order_tell_nothing(results):
    assert all(len(bytes.fromhex(row["id"])) == 8 for each in results for row in each.rows)
    for end in (0, -1):
        assert {each.rows[end]["kind"] for each in results} == {"control", "corruption"}


@models
def test_markup_code_links_and_struck_text_stay(results):
    kept = {
        "report": [
            "~~It closed 7 depots.~~",
            "```\nlimit = 40\n```",
            "|---|---|---|",
            "# Staffing",
        ],
        "changelog": ["`--timeout 30`", "(https://example.org/2024/guide-12)"],
        "web page": ['<a href="/2021/12">', "<del>or 30%</del>", "<title>Sale 20</title>"],
    }
    rows = [row for result in results for row in result.rows if row["document_id"] in kept]
    assert len(rows) > 50
    for row in rows:
        assert all(part in row["summary"] for part in kept[row["document_id"]]), row["summary"]
        assert row["summary"].count("**") == row["original"].count("**")


@models
def test_a_markdown_file_gives_the_rows_of_its_text(tmp_path):
    text = "# Sales\n\n- We sold **12 cars** in May.\n- Prices fell 3%."
    (tmp_path / "a.md").write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode() + b"\r\n")
    assert list(corrupt_many(tmp_path / "a.md")) == [corrupt(text, id=str(tmp_path / "a.md"))]


@pytest.mark.parametrize(
    ("written", "old", "edited"),
    [
        ("See [12](/12) now.", "12", "See [X](/12) now."),
        ("~~12~~ 12 cars", "12", "~~12~~ X cars"),
        ("1. a\n2. 2 cars", "2", "1. a\n2. X cars"),
        ('<p id="12">a &amp; <b>12</b></p>', "12", '<p id="12">a &amp; <b>X</b></p>'),
        ("<p>a <span hidden>12</span> 12 b</p>", "12", None),
        ("a `12` b", "12", None),
        ("See https://a.example/12 now.", "12", None),
        ("a **big** dog", "a big dog", None),
    ],
)
def test_a_change_reaches_the_written_text_or_is_refused(written, old, edited):
    page = Page(written, None)
    start = page.text.index(old)
    edit = page.edit([Change(start, start + len(old), "X")])
    assert (edit and edit.apply(written)) == edited


def test_rows_of_the_first_format_version_validate_and_score():
    validate_file(STORED)
    rows = [json.loads(line) for line in STORED.read_text(encoding="utf-8").splitlines()]
    report = score(STORED, [{"id": r["id"], "flagged": r["kind"] == "corruption"} for r in rows])
    assert (report["detection"]["all"]["rows"], report["detection"]["all"]["rate"]) == (11, 1)


@models
def test_the_guide_runs_as_it_is_written(run_page):
    printed = run_page((Path(__file__).parents[2] / "docs" / "corrupt.md").read_text("utf-8"))
    assert "Pine Systems acquired Helios Energy" in printed
    assert "The crew did not replace 4 seals." in printed
