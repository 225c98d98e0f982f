"""A kill, a full disk, a damaged cache and runs side by side, each in real processes."""

import json
import os
import subprocess
import sys

import pytest

from semgauge.text import profile_many
from semgauge.text.models.cache import cache_folder

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.slow

TEXTS = [f"Ship {n} left port. Crew {n} stayed on shore. Cargo {n} was lost." for n in range(60)]


@pytest.fixture
def command(fake_command, small_frame, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    small_frame.save("f.json")
    (tmp_path / "c.jsonl").write_text("".join(json.dumps({"text": t}) + "\n" for t in TEXTS))
    return [*fake_command, "profile", "c.jsonl", "--frame", "f.json", "--json"]


@pytest.fixture
def expected(fake_model, small_frame, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("SEMGAUGE_CACHE_DIR", str(tmp_path / "other"))
        return [one.breadth for one in profile_many(TEXTS, small_frame)]


def breadths(output):
    return [json.loads(line)["breadth"] for line in output.splitlines()]


def test_a_killed_run_keeps_the_earlier_output_and_resumes(
    command, expected, fake_model, run, tmp_path
):
    (tmp_path / "out").write_text("earlier")
    killed = subprocess.run([*command, "-o", "out"], env={**os.environ, "KILL_AFTER": "10"})
    assert killed.returncode == -9
    assert (tmp_path / "out").read_text() == "earlier"
    fake_model.seen.clear()
    assert run(*command[2:], "-o", "out").status == 0
    assert breadths((tmp_path / "out").read_text()) == expected
    assert 0 < len(fake_model.seen) < len(TEXTS)


def test_a_full_disk(command, expected, tmp_path):
    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    piped = subprocess.run(command, preexec_fn=fill, capture_output=True, text=True, check=True)
    assert breadths(piped.stdout) == expected
    assert "the cache" in piped.stderr
    (tmp_path / "out").write_text("earlier")
    failed = subprocess.run(
        [*command, "-o", "out"], preexec_fn=fill, capture_output=True, text=True
    )
    assert failed.returncode == 2
    assert failed.stderr.endswith("semgauge: out: File too large\n")
    assert (tmp_path / "out").read_text() == "earlier"


def test_runs_at_once_and_then_a_damaged_cache(command, expected):
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
    assert [breadths(run.communicate()[0]) for run in runs] == [expected] * 3
    for file in cache_folder().rglob("cache.db*"):
        file.write_bytes(file.read_bytes()[::-1])
    assert breadths(subprocess.check_output(command)) == expected
    # The real command line has no model here, so this is served from the mended cache alone.
    cached = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "semgauge", *command[2:]],
        env={**os.environ, "HF_HUB_OFFLINE": "1"},
        capture_output=True,
        text=True,
    )
    assert breadths(cached.stdout) == expected
    assert "torch" not in cached.stderr
    assert "huggingface" not in cached.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on address space")
@pytest.mark.parametrize(
    ("name", "unit", "times", "message"),
    [
        ("a.txt", b"word ", 20_000_000, "limit of 20,000,000 characters"),
        ("a.txt", b"Go on.\n\n", 2_400_000, "limit of 100,000 segments"),
        ("a.jsonl", b"[", 90_000_000, "line 1: longer than the limit"),
    ],
    ids=["characters", "segments", "line"],
)
@pytest.mark.parametrize("job", ["profile", "checksum"])
def test_past_a_limit_is_refused_under_a_memory_cap(job, name, unit, times, message, tmp_path):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**29, 2**29))

    (tmp_path / name).write_bytes(unit * times)
    words = [job, tmp_path / name]
    if job == "checksum":
        words = [job, "--pairs", words[1]] if name == "a.jsonl" else [*words, words[1]]
    result = subprocess.run(
        [sys.executable, "-m", "semgauge", *words],
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
        preexec_fn=cap,
        capture_output=True,
        text=True,
    )
    (tmp_path / name).unlink()
    assert (result.returncode, result.stderr.count("\n")) == (2, 1 + ("--pairs" in words))
    assert message in result.stderr
