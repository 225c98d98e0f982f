import json
import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _files(write, source, rows):
    write("source.txt", source)
    write("good.txt", "Helios acquired Pine.")
    write("bad.txt", "Helios acquired Oak.")
    write("pairs.jsonl", rows)


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("source.txt good.txt", 0),
        ("source.txt bad.txt", 1),
        ("source.txt good.txt --nli off", 2),
        ("source.txt good.txt --claims bad.txt --require complete", 1),
        ("source.txt source.txt --require usable_as_standin", 2),
        ("source.txt source.txt --require usable_as_standin --corpus pairs.jsonl", 0),
        ("--pairs pairs.jsonl --corpus pairs.jsonl", 0),
    ],
)
def test_the_required_verdict_sets_the_exit(run, words, status):
    done = run("checksum", *words.split(), "--json")
    assert done.status == status
    assert run("validate", "-", stdin=done.out.encode()).status == 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("checksum source.txt", "give a SOURCE and a SUMMARY"),
        ("checksum source.txt missing.txt", "missing.txt"),
        ("checksum - -", "only once"),
        ("checksum source.txt good.txt --require true", "unknown verdict"),
        ("checksum source.txt good.txt --threshold nan", "threshold"),
        ("checksum source.txt good.txt --html source.txt", "would be overwritten"),
        ("checksum --pairs pairs.jsonl -o pairs.jsonl", "would be overwritten"),
        ("checksum source.txt good.txt --calibration good.txt", "good.txt: not JSON"),
        ("compress source.txt --ratio 25", "at most 1"),
        ("compress source.txt --ratio half", "or auto"),
        ("compress source.txt --method best", "unknown method"),
        (
            "index-plan --pairs pairs.jsonl --queries pairs.jsonl --max-recall-loss 0.1",
            "no column 'text'",
        ),
    ],
)
def test_a_mistake_gets_one_line(run, words, message):
    done = run(*words.split())
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert message in done.err


def test_a_lost_claim_is_shown_beside_its_evidence(run, tmp_path):
    done = run("checksum", "source.txt", "-", "--html", "page.html", stdin=b"Helios acquired Oak.")
    lines = [" ".join(line.split()) for line in done.out.splitlines()]
    place = lines.index("s1 contradicted Helios acquired Oak.")
    assert lines[place + 1].startswith("rule new_name")
    assert lines[place + 2] == "source c5 Harbour report: Helios acquired Pine in March."
    assert "Helios acquired Pine in March." in (tmp_path / "page.html").read_text()


def test_one_bad_row_does_not_stop_the_rest(run, write, rows):
    good = [json.dumps(row) for row in rows[:3]]
    write("mixed.jsonl", "\n".join([good[0], "{oops", good[1], '{"source": "x"}', good[2]]))
    done = run("checksum", "--pairs", "mixed.jsonl", "--json")
    assert [json.loads(line)["source_doc_id"] for line in done.out.splitlines()] == [
        "d0",
        "d1",
        "d2",
    ]
    assert done.status == 2
    assert "line 2" in done.err
    assert "line 4: no column 'summary'" in done.err


def test_a_run_with_no_good_row_keeps_earlier_outputs(run, write):
    kept = [write(name, "earlier") for name in ("out.jsonl", "page.html")]
    write("none.jsonl", "{}\n")
    assert run("checksum", "--pairs", "none.jsonl", "-o", kept[0], "--html", kept[1]).status == 2
    assert [path.read_text() for path in kept] == ["earlier", "earlier"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.txt", "Helios acquired Pine\nStaff were told\n"),
        ("c.txt", "helios acquired pine\r\nstaff were told\r\n"),
        ("c.txt", "Helios acquired\nPine. Staff were\ntold.\n"),
        ("c.txt", "- Helios acquired Pine\n- Staff were told\n"),
        ("c.json", '["Helios acquired Pine", "Staff were told"]'),
        ("c.csv", "id,text\na,Helios acquired Pine\nb,Staff were told\n"),
        ("c.jsonl", '{"text": "Helios acquired Pine"}\n{"text": "Staff were told"}\n'),
    ],
)
def test_claims_are_read_as_people_write_them(run, write, name, content):
    done = run("checksum", "source.txt", "good.txt", "--claims", write(name, content), "--json")
    assert list(json.loads(done.out)["layer5_verification"].values()) == ["supported", "unverified"]


def test_a_regression_sets_the_exit(run):
    assert run("checksum", "source.txt", "good.txt", "-o", "old.json").status == 0
    assert run("checksum", "source.txt", "good.txt", "--against", "old.json").status == 0
    done = run("checksum", "source.txt", "bad.txt", "--against", "old.json")
    assert done.status == 1
    assert "no_regression      no" in done.out


def test_compress_writes_a_summary_and_its_record(run, tmp_path):
    done = run("compress", "source.txt", "--method", "lead", "--ratio", "20%", "--record", "r.json")
    assert done.out == "The port of Narvik handled 4,200 containers last year.\n"
    assert json.loads((tmp_path / "r.json").read_text())["method"] == "extractive(lead)"


def test_a_calibration_is_used_with_its_own_corpus_alone(run, write, rows):
    write("fewer.jsonl", rows[1:])
    made = run(
        "calibrate",
        "--pairs",
        "pairs.jsonl",
        "--corpus",
        "pairs.jsonl",
        "--no-corrupt",
        "-o",
        "c.json",
    )
    assert "12 other documents" in made.out
    words = ["checksum", "source.txt", "good.txt", "--calibration", "c.json", "--corpus"]
    assert run(*words, "pairs.jsonl").status == 0
    refused = run(*words, "fewer.jsonl")
    assert refused.status == 2
    assert "c.json: made with the corpus" in refused.err


def test_an_index_plan_can_be_held_to_faithful_summaries(run, write, rows):
    rows[4]["summary"] = rows[4]["summary"].replace("24", "42")
    write("pairs.jsonl", rows)
    write("queries.jsonl", [{"text": row["summary"], "relevant": row["id"]} for row in rows])
    run("checksum", "--pairs", "pairs.jsonl", "-o", "records.jsonl")
    words = [
        "index-plan",
        "--pairs",
        "pairs.jsonl",
        "--queries",
        "queries.jsonl",
        "--max-recall-loss",
        0.5,
    ]
    assert "Replace 12 of 12" in run(*words).out
    done = run(*words, "--records", "records.jsonl", "--json")
    assert json.loads(done.out)["keep"] == ["d4"]
    assert run("validate", "-", stdin=done.out.encode()).status == 0


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="a closed pipe is another error there")
@pytest.mark.parametrize(
    ("words", "status", "written"),
    [
        ("checksum --pairs pairs.jsonl", 2, None),
        ("checksum source.txt good.txt", 0, None),
        ("checksum --pairs pairs.jsonl --html page.html", 0, "page.html"),
        ("checksum source.txt bad.txt -o record.json", 1, "record.json"),
        (
            f"check --examples 1 --report report.json -- {sys.executable} -m semgauge serve",
            0,
            "report.json",
        ),
    ],
    ids=["rows", "one pair", "page", "record", "report"],
)
def test_a_reader_that_leaves_costs_no_file_and_gives_no_false_verdict(
    tmp_path, words, status, written
):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, Path(__file__).parent / "fake_models.py", *words.split()]
    variables = os.environ | {"PYTHONUNBUFFERED": "1"}
    with os.fdopen(writing, "wb") as pipe:
        done = subprocess.run(command, cwd=tmp_path, stdout=pipe, env=variables, check=False)
    assert done.returncode == status
    assert not written or (tmp_path / written).stat().st_size
