import hashlib
import json
import shutil
import subprocess
import sys
import time

import psutil
import pyarrow.parquet
import pytest

from semgauge.relate_doc import (
    FROZEN_CORPUS,
    generate_corpus,
    generate_document,
    join_corpora,
    read_corpus,
    read_manifest,
    validate_corpus,
)
from semgauge.spec.errors import InputError

# Of 64 documents, which is every domain. tox runs this on each Python. A released edition's hash
# never changes: other text needs another edition.
PINNED = {
    1: "sha256:3c708ee6d63d971728e1627f5f41cf4d737ff209a93c068a19086125cf128ee3",
    2: "sha256:8cff002798ab62fdd15ec60d3c508934f16187a9d9d9c5ada24ba0c37224f717",
}


def contents(directory):
    files = (path for path in directory.rglob("*") if path.is_file())
    return {str(path.relative_to(directory)): path.read_bytes() for path in files}


@pytest.mark.parametrize("edition", PINNED)
def test_a_seed_gives_the_same_bytes_and_parquet_rows_on_every_python(tmp_path, edition):
    assert (
        generate_corpus(tmp_path, 64, seed=2024, edition=edition)["corpus_hash"] == PINNED[edition]
    )
    files = sorted(tmp_path.glob("*/*.jsonl"))
    digests = {
        f"{p.parent.name}/{p.stem}": hashlib.sha256(p.read_bytes()).hexdigest() for p in files
    }
    canonical = json.dumps(digests, sort_keys=True, separators=(",", ":"))
    assert "sha256:" + hashlib.sha256(canonical.encode()).hexdigest() == PINNED[edition]
    for path in files:
        rows = pyarrow.parquet.read_table(path.with_suffix(".parquet")).to_pylist()
        assert rows == [json.loads(line) for line in path.read_text().splitlines()]


def test_the_frozen_corpus_is_what_its_seed_gives(tmp_path):
    frozen = read_manifest(FROZEN_CORPUS)
    made = generate_corpus(
        tmp_path, frozen["documents"], frozen["seed"], edition=1, formats=["jsonl"]
    )
    assert made == frozen
    assert validate_corpus(FROZEN_CORPUS) == 18 * frozen["documents"]


@pytest.mark.slow
def test_the_number_of_workers_changes_no_byte(tmp_path):
    for workers in (1, 3):
        generate_corpus(tmp_path / str(workers), 300, workers=workers)
    assert contents(tmp_path / "1") == contents(tmp_path / "3")


@pytest.mark.parametrize("edition", PINNED)
def test_shards_of_any_format_and_order_join_into_the_same_corpus(tmp_path, edition):
    generate_corpus(corpus := tmp_path / "whole", 12, seed=7, edition=edition)
    generate_corpus(tmp_path / "a", 5, seed=7, edition=edition, formats=["parquet"])
    generate_corpus(tmp_path / "b", 7, seed=7, edition=edition, start=5, formats=["jsonl"])
    join_corpora([tmp_path / "b", tmp_path / "a"], tmp_path / "all")
    assert contents(tmp_path / "all") == contents(corpus)


@pytest.mark.parametrize(
    ("seed", "edition", "start", "message"),
    [
        (7, 1, 13, "starts at document 13"),
        (7, 1, 11, "starts at document 11"),
        (8, 1, 12, "has seed 8"),
        (7, 2, 12, "has edition 2"),
    ],
)
def test_shards_that_do_not_fit_are_refused(corpus, tmp_path, seed, edition, start, message):
    generate_corpus(tmp_path / "b", 1, seed=seed, edition=edition, start=start)
    with pytest.raises(InputError, match=message):
        join_corpora([corpus, tmp_path / "b"], tmp_path / "all")


def test_reading_gives_back_what_was_generated(corpus):
    assert list(read_corpus(corpus)) == [
        generate_document(7, index, edition=1) for index in range(12)
    ]
    assert [document["index"] for document, _ in read_corpus(corpus, "test")] == [8, 9, 10, 11]
    with pytest.raises(InputError, match="has no split 'dev'"):
        read_corpus(corpus, "dev")


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("summaries/test.jsonl", lambda b: b.replace(b"The", b"Teh", 1), "do not have the hash"),
        ("summaries/test.jsonl", lambda b: b[: b.rindex(b"\n", 0, -1) + 1], "has 67 rows"),
        ("documents/train.jsonl", lambda b: b[:-20], "not JSON"),
        ("documents/train.jsonl", lambda b: b.replace(b'"ports"', b"3", 1), r"row 1: at \$.domain"),
        ("documents/train.parquet", lambda b: b[:-20], "not readable as Parquet"),
        ("documents/train.parquet", None, "train.parquet: No such file"),
        ("manifest.json", None, "not a finished corpus"),
        ("manifest.json", lambda b: b.replace(b'"seed": 7', b'"seed": 8'), "seed 8 is missing"),
        ("manifest.json", lambda b: b.replace(b'"documents": 12', b'"documents": 13'), "not 13"),
        ("manifest.json", lambda b: b.replace(b'"test"', b'"train"'), "not the hash of its parts"),
    ],
)
def test_validation_finds_damage(corpus, tmp_path, name, damage, message):
    path = shutil.copytree(corpus, tmp_path / "copy") / name
    if damage:
        path.write_bytes(damage(path.read_bytes()))
    else:
        path.unlink()
    with pytest.raises(InputError, match=message):
        validate_corpus(tmp_path / "copy")


def test_windows_line_ends_do_not_spoil_a_corpus(corpus, tmp_path):
    for path in shutil.copytree(corpus, tmp_path / "copy").glob("*/*.jsonl"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert validate_corpus(tmp_path / "copy") == 12 * 18


def test_an_earlier_output_is_never_overwritten(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    for target in (tmp_path, tmp_path / "README.md"):
        with pytest.raises(InputError, match="name a new or empty directory"):
            generate_corpus(target, 1)
    assert contents(tmp_path) == {"README.md": b"mine"}


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_an_interrupted_run_leaves_nothing(tmp_path, fault):
    def interrupt(done, total):
        raise fault

    with pytest.raises((KeyboardInterrupt, InputError)):
        generate_corpus(tmp_path, 40, progress=interrupt)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_a_killed_run_leaves_no_corpus_and_no_worker(tmp_path):
    words = ["relate-doc", "generate", "--documents", "100000", "--workers", "2", "-o", tmp_path]
    with subprocess.Popen([sys.executable, "-m", "semgauge", *words]) as run:
        while not any(tmp_path.glob(".*/*.part")) and run.poll() is None:
            time.sleep(0.05)
        workers = psutil.Process(run.pid).children()
        run.kill()
    _, alive = psutil.wait_procs(workers, timeout=3)
    assert workers and all(each.status() == psutil.STATUS_ZOMBIE for each in alive)
    assert {path.suffix for path in tmp_path.rglob("[!.]*") if path.is_file()} == {".part"}
    generate_corpus(tmp_path, 1, edition=1)
    assert list(tmp_path.glob(".*")) == []
    assert validate_corpus(tmp_path) == 18


@pytest.mark.slow
@pytest.mark.parametrize("format_", ["jsonl", "parquet"])
def test_datasets_opens_the_directory(tmp_path, format_, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    datasets = pytest.importorskip("datasets")
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    generate_corpus(tmp_path / "c", 12, formats=[format_])
    load = {"path": str(tmp_path / "c"), "cache_dir": tmp_path / "cache"}
    document, summaries = generate_document(0, 2)
    assert datasets.load_dataset(name="documents", **load)["test"][0] == document
    by_split = datasets.load_dataset(**load)
    assert list(by_split) == ["train", "validation", "test"]
    assert by_split["test"].to_list()[: len(summaries)] == summaries
