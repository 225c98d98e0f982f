import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from semgauge.spec.errors import InputError
from semgauge.summaries import Pair, Settings, checksum_batch, checksum_many, checksum_to_file


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")
def test_a_killed_batch_resumes_without_redoing_or_losing_rows(write, tmp_path):
    rows = [
        {"id": n, "source": f"Then Firm{n} sold ships.", "summary": f"Firm{n} sold ships."}
        for n in range(80)
    ]
    write("pairs.jsonl", rows)
    earlier = write("out.jsonl", "an earlier output\n")
    command = [sys.executable, Path(__file__).parent / "fake_models.py", "checksum"]
    command += ["--pairs", "pairs.jsonl", "--faithful-only", "-o", "out.jsonl"]

    def run(cache, **variables):
        # A new cache each time, so that only the partial file can save work.
        variables |= {"NLI_LOG": "log", "SEMGAUGE_CACHE_DIR": cache}
        return subprocess.run(command, cwd=tmp_path, env=os.environ | variables, check=False)

    assert run("first", KILL_ON="Firm64 ").returncode == -9
    assert earlier.read_text() == "an earlier output\n"
    assert len(lines(tmp_path / "out.jsonl.partial")) == 64
    assert run("second").returncode == 0
    assert [record["source_doc_id"] for record in lines(earlier)] == list(range(80))
    assert Counter((tmp_path / "log").read_text().splitlines()) == Counter(
        r["summary"] for r in rows
    )
    assert not (tmp_path / "out.jsonl.partial").exists()


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:-20],
        lambda text: text[:-1],
        lambda text: text.replace('"faithful":true', '"faithful":false', 1),
        lambda text: "\0\0\n" + text,
        lambda text: text + text,
    ],
)
def test_a_damaged_partial_file_never_gives_a_wrong_record(fakes, rows, tmp_path, damage):
    pairs, path = [Pair.new(**row) for row in rows[:4]], tmp_path / "out.jsonl"
    true = list(checksum_to_file(pairs, path))
    (tmp_path / "out.jsonl.partial").write_text(damage(path.read_text()))
    assert list(checksum_to_file(pairs, path)) == true == lines(path)


def test_lines_made_with_other_settings_are_not_kept(fakes, rows, tmp_path):
    pairs, path = [Pair.new(**row) for row in rows[:2]], tmp_path / "out.jsonl"
    assert all(record["faithful"] for record in list(checksum_to_file(pairs, path)))
    path.rename(tmp_path / "out.jsonl.partial")
    strict = list(checksum_to_file(pairs, path, Settings.new(threshold=0.99)))
    assert [record["faithful"] for record in strict] == [False, False]


def test_two_runs_cannot_write_one_file(fakes, rows, tmp_path):
    pairs = [Pair.new(**rows[0])]
    first = checksum_to_file(pairs, tmp_path / "out.jsonl")
    next(first)
    with pytest.raises(InputError, match="another run"):
        list(checksum_to_file(pairs, tmp_path / "out.jsonl"))
    assert list(first) == []


def test_pairs_are_read_only_as_they_are_needed(fakes, rows):
    stream = (Pair.new(**rows[0]) for _ in range(1000))
    next(checksum_many(stream, Settings.new(faithful_only=True)))
    assert sum(1 for _ in stream) > 900


@pytest.mark.slow
def test_the_batch_function_runs_under_datasets_map(fakes, rows):
    datasets = pytest.importorskip("datasets")
    rows = [{**rows[0], "source": ""}, *rows[1:3], {**rows[3], "summary": "Otters swim fast."}]
    mapped = datasets.Dataset.from_list(rows).map(
        checksum_batch, batched=True, batch_size=1, new_fingerprint="test"
    )
    assert list(mapped["faithful"]) == ["null", "true", "true", "false"]
    assert "no text" in mapped[0]["error"]
    direct = checksum_many(Pair.new(**row) for row in rows[1:])
    assert [json.loads(record) for record in list(mapped["record"])[1:]] == list(direct)


def test_the_batch_function_takes_arrays_as_ray_gives_them(fakes, rows):
    batch = {name: np.array([row[name] for row in rows[:2]], dtype=object) for name in rows[0]}
    claims = np.empty(2, dtype=object)
    claims[:] = [np.array(["Firm0 sold ships0."]), np.array(["Otters swim.", "Cats nap."])]
    found = checksum_batch(batch | {"id": np.arange(2), "claims": claims})
    assert found["complete"] == ["true", "false"]
    assert json.loads(found["record"][1])["source_doc_id"] == 1
