"""Every command that writes, aimed at its own inputs and stopped midway."""

import errno
import gzip
import json
import os
import re
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer

from semgauge.cli.app import build_app
from semgauge.relate_doc import Corrupted, generate_corpus
from semgauge.spec.errors import InputError
from semgauge.studies.kit.runner import Report
from semgauge.summaries import Pair, Settings, checksum_to_file, read_pairs
from semgauge.text import Frame

STARTER = Path(__file__).parents[2] / "examples" / "starter.py"
CHECK = f"check --only example/PRO-* --known-failures <known.json {{}} -- {sys.executable} <impl.py"
ONE = "checksum <source.txt <summary.txt --frame <frame.json"
# `<` marks an input and `>` an output.
JOBS = [
    "profile <source.txt <texts --frame <frame.json --against <profile.json --json -o >out",
    "frame new --baseline <lines.txt --reference <source.txt <summary.txt <texts -o >out",
    f"{ONE} --claims <claims.txt --queries <lines.txt --corpus <texts -o >out --html >page",
    f"{ONE} --against <record.json -o >out --html >page",
    "checksum --pairs <pairs.jsonl --calibration <calibration.json -o >out --html >page"
    " --junit >junit",
    "compress <source.txt --claims <claims.txt --corpus <texts --frame <frame.json"
    " -o >out --record >record",
    "calibrate --pairs <pairs.jsonl --no-corrupt --corpus <texts --frame <frame.json -o >out",
    "index-plan --pairs <pairs.jsonl --queries <queries.jsonl --records <record.json"
    " --frame <frame.json --max-recall-loss 0.5 -o >out",
    "plot tau <source.txt <texts --frame <frame.json -o >out.svg",
    "relate-doc corrupt <summary.txt --source <source.txt -o >out.jsonl --skips >skips.jsonl",
    "relate-doc generate --documents 1 --format jsonl -o >new",
    "relate-doc join <shard --format jsonl -o >new",
    "reproduce grid --data <texts --json -o >new",
    "cases export -o >new",
    CHECK.format("--trace >a --report >b --junit >c --markdown >d --html >e --badge >f"),
]


def contents():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def jsonl(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.fixture
def inputs(run, rows, source, monkeypatch):
    """Files, and makers of those that take longer. The parser and the study are stand-ins."""
    monkeypatch.setattr("semgauge.relate_doc.corrupt_many", lambda *_, **__: [Corrupted()])
    report = Report(SimpleNamespace(plot=None), {"study": "grid"})
    monkeypatch.setattr("semgauge.studies.reproduce", lambda *_: report)
    Path("texts").mkdir()
    files = {f"texts/{row['id']}.txt": row["source"] for row in rows} | {
        "source.txt": source,
        "summary.txt": "Helios acquired Pine in March.",
        "claims.txt": "Helios acquired Pine.",
        "lines.txt": "\n".join(row["summary"] for row in rows),
        "pairs.jsonl": jsonl(rows),
        "queries.jsonl": jsonl({"text": row["summary"]} for row in rows),
        "known.json": "{}",
    }
    for name, text in files.items():
        Path(name).write_text(text)
    shutil.copy(STARTER, "impl.py")
    Frame.default().save("frame.json")
    return {
        "profile.json": lambda: run("profile", "source.txt", "--json", "-o", "profile.json"),
        "record.json": lambda: run("checksum", "source.txt", "summary.txt", "-o", "record.json"),
        "calibration.json": lambda: run(
            "calibrate", "--pairs", "pairs.jsonl", "--no-corrupt", "-o", "calibration.json"
        ),
        "shard": lambda: generate_corpus("shard", 1, formats=["jsonl"]),
    }


def test_every_command_with_an_output_has_a_job():
    def writers(command, name):
        for word, inner in getattr(command, "commands", {}).items():
            yield from writers(inner, f"{name} {word}".strip())
        if any({"--output", "--report"} & set(option.opts) for option in command.params):
            yield name

    found = set(writers(typer.main.get_command(build_app()), ""))
    assert {name for name in found if not any(job.startswith(name) for job in JOBS)} == set()


@pytest.mark.parametrize("job", JOBS, ids=lambda job: re.match(r"[a-z -]+", job)[0].strip())
def test_nothing_is_lost(run, inputs, monkeypatch, job):
    def invoke(changes=()):
        return run(*(dict(changes).get(word, word).lstrip("<>") for word in job.split()))

    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    read, written = (re.findall(rf"{mark}(\S+)", job) for mark in "<>")
    for name in inputs.keys() & read:
        inputs[name]()
    for name in set(written) - {"new"}:
        Path(name).write_text("earlier")
        Path(name).chmod(0o600)
    before = contents()

    for output in written:
        for name in read:
            file = str(min(Path(name).iterdir()) if name == "texts" else name)
            done = invoke({f">{output}": file})
            assert (done.status, contents()) == (2, before), (output, file)
            assert re.search("also an input|is not empty|File exists", done.err)

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        done = invoke()
    assert (done.status, "No space left" in done.err) == (2, True)
    assert {k: v for k, v in contents().items() if k != "out.partial"} == before

    done = invoke()
    assert done.status in (0, 1), done.err
    after = {name: data for name, data in contents().items() if not name.startswith("new")}
    changed = {name for name in after | before if after.get(name) != before.get(name)}
    assert changed == set(written) - {"new"}
    assert {Path(name).stat().st_mode & 0o777 for name in changed} <= {0o600}
    assert list(Path().rglob(".*")) == []


@pytest.mark.parametrize(
    "wrong",
    [
        "--pairs typo.jsnl",
        "--pairs pairs.jsonl --source-column body",
        "--pairs pairs.jsonl --corpus typo",
        "--pairs t.jsonl.partial",
        "--pairs pairs.jsonl --html t.jsonl.partial",
    ],
)
def test_a_mistaken_run_leaves_the_records_of_a_stopped_one(run, rows, write, wrong):
    stopped = checksum_to_file(read_pairs(write("pairs.jsonl", rows)), "t.jsonl")
    next(stopped)
    stopped.close()
    before = contents()
    assert before["t.jsonl.partial"]
    assert Path("t.jsonl.partial").stat().st_mode & 0o077 == 0
    assert (run("checksum", *wrong.split(), "-o", "t.jsonl").status, contents()) == (2, before)


def test_a_stopped_run_with_other_settings_costs_no_record(fakes, rows, tmp_path, monkeypatch):
    pairs, path = [Pair.new(**row) for row in rows[:2]], tmp_path / "out.jsonl"
    right = list(checksum_to_file(pairs, path))
    path.rename(tmp_path / "out.jsonl.partial")
    mistaken = checksum_to_file(pairs, path, Settings.new(threshold=0.99))
    next(mistaken)
    mistaken.close()
    monkeypatch.setattr("semgauge.summaries.records.batch.checksum_many", None)
    assert list(checksum_to_file(pairs[::-1], path)) == right[::-1]


@pytest.mark.parametrize("name", ["in.jsonl.gz", "in.jsonl"])
@pytest.mark.parametrize(
    "job",
    [
        "checksum --faithful-only -o out --pairs",
        "checksum --faithful-only --html out --pairs",
        "profile --column source --json -o out",
    ],
)
def test_an_input_that_is_cut_short_does_not_replace_a_whole_output(run, rows, job, name):
    data = jsonl(rows).encode()
    data = gzip.compress(data, compresslevel=0) if name.endswith(".gz") else data
    Path(name).write_bytes(data)
    assert run(*job.split(), name).status == 0
    whole = Path("out").read_bytes()
    Path(name).write_bytes(data[: len(data) // 2])
    done = run(*job.split(), name)
    assert (done.status, Path("out").read_bytes()) == (2, whole)
    assert "out: left as it was" in done.err


def test_a_bad_row_does_not_bar_a_first_output_or_a_longer_one(run, rows, write):
    for count in (2, 4):
        write("pairs.jsonl", [{"source": ""}, *rows[:count]])
        assert run("checksum", "--pairs", "pairs.jsonl", "-o", "out").status == 2
        assert len(Path("out").read_text().splitlines()) == count
    assert sorted(contents()) == ["out", "pairs.jsonl"]


def test_an_output_in_an_input_folder_is_not_read(run, rows, write):
    Path("d").mkdir()
    write("d/pairs.jsonl", rows[:2])
    assert run("checksum", "--pairs", "d", "-o", "d/rec.jsonl").status == 0
    assert sorted(contents()) == ["d/pairs.jsonl", "d/rec.jsonl"]
    assert "also an input" in run("checksum", "--pairs", "d", "-o", "d/rec.jsonl").err


def test_redirected_standard_input_is_not_overwritten(fakes, rows, write, monkeypatch):
    path = write("q.jsonl", rows)
    with path.open() as redirected, pytest.raises(InputError, match=r"\(standard input\)"):
        monkeypatch.setattr(sys, "stdin", redirected)
        list(checksum_to_file(read_pairs("-"), path))
    assert path.read_text() == jsonl(rows)


def test_what_was_stored_with_the_earlier_default_frame_needs_no_frame(run, inputs, rows):
    Frame.new(segmenter="sentencex", like_length=False).save("old.json")
    old = Frame.load("old.json").hash
    assert old != Frame.default().hash
    run("profile", "source.txt", "--frame", "old.json", "--json", "-o", "p.json")
    assert json.loads(run("profile", "source.txt", "--against", "p.json", "--json").out)["change"]
    pair = ["checksum", "source.txt", "summary.txt", "--json"]
    run(*pair, "--frame", "old.json", "-o", "r.json")
    assert json.loads(run(*pair, "--against", "r.json").out)["frame"] == old
    assert run(*pair, "--against", "r.json", "--frame", "frame.json").status == 2
    run("calibrate", "--pairs", "pairs.jsonl", "--no-corrupt", "--frame", "old.json", "-o", "c")
    assert json.loads(run(*pair, "--calibration", "c").out)["frame"] == old
    plan = "index-plan --pairs pairs.jsonl --queries queries.jsonl --max-recall-loss 1 --json"
    assert json.loads(run(*plan.split(), "--records", "r.json").out)["frame"] == old
