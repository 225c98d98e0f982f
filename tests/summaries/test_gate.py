"""The gate for CI, and sources that come as chunks."""

import json
import re
from xml.etree import ElementTree

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from semgauge import InputError
from semgauge.summaries import Gate, checksum

HOSTILE = '<a b="c">]]>&\x1b'


@pytest.fixture
def pairs(rows, write):
    """Nine of ten are faithful."""
    wrong = rows[9] | {"id": HOSTILE, "summary": f"Wolves {HOSTILE} ate the moon."}
    return write("pairs.jsonl", [*rows[:9], wrong])


@pytest.mark.parametrize(
    ("rate", "status"), [(None, 1), ("0.9", 0), ("0.901", 1), ("0", 0), ("90", 2), ("nan", 2)]
)
def test_the_pass_rate_sets_the_exit(run, pairs, rate, status):
    assert (
        run("checksum", "--pairs", pairs, *["--min-pass-rate", rate] * bool(rate)).status == status
    )


def test_failures_are_named_and_stay_text(run, pairs, tmp_path):
    done = run(
        "checksum", "--pairs", pairs, "--min-pass-rate", "0.95", "--junit", "j.xml", "-o", "r"
    )
    name = HOSTILE.replace("\x1b", "\\x1b")
    assert f"not faithful: {name}: the source does not support" in done.err
    assert "90.0% pass, and the least rate is 0.95" in done.err
    rows, gate = ElementTree.parse(tmp_path / "j.xml").getroot()
    assert [case.get("name") for case in rows] == [*(f"d{n}" for n in range(9)), name]
    assert (rows.get("tests"), rows.get("failures"), gate.get("failures")) == ("10", "1", "1")
    assert f"Wolves {name} ate the moon." in rows[9].find("failure").text


def test_a_verdict_that_was_not_reached_is_no_pass(run, pairs, tmp_path):
    done = run(
        "checksum", "--pairs", pairs, "--nli", "off", "--min-pass-rate", ".5", "--junit", "j"
    )
    assert done.status == 2
    assert len(ElementTree.parse(tmp_path / "j").findall(".//error")) == 10
    assert Gate(min_pass_rate=0).passed is None


def test_a_bad_row_is_not_excused_by_the_rate(run, pairs):
    pairs.write_text(pairs.read_text() + "{\n")
    assert run("checksum", "--pairs", pairs, "--min-pass-rate", "0").status == 2


def test_chunks_are_read_as_paragraphs_by_every_command(run, rows, write, tmp_path):
    chunked = [row | {"source": [*re.split(r"(?<=\.) ", row["source"]), " "]} for row in rows]
    whole = write("whole.jsonl", [r | {"source": r["source"].replace(". ", ".\n\n")} for r in rows])
    pq.write_table(pa.Table.from_pylist(chunked), tmp_path / "chunked.parquet")
    queries = write("q.jsonl", [{"text": row["summary"]} for row in rows])

    def outputs(path):
        checked = run("checksum", "--pairs", path, "--corpus", path, "--json")
        planned = run("index-plan", "--pairs", path, "--queries", queries, "--max-recall-loss", "1")
        assert (planned.status, checked.status < 2) == (0, True), checked.err + planned.err
        records = [json.loads(line) for line in checked.out.splitlines()]
        return [(r["sentences"], r["layer1_drift"], r["ratio"]) for r in records], planned.out

    assert outputs(write("chunked.jsonl", chunked)) == outputs("chunked.parquet") == outputs(whole)


def test_a_chunk_that_is_no_text_is_named(fakes):
    assert checksum(["Rain fell", "Ships left."], "Ships left.")["faithful"]
    with pytest.raises(InputError, match="source, chunk 2: expected text, found dict"):
        checksum(["Rain fell.", {"text": "Ships left."}], "Ships left.")
    with pytest.raises(InputError, match="source: no text"):
        checksum([], "Ships left.")
