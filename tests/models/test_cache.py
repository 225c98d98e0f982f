"""The cache stays private, is deleted only when damaged, and keeps nothing stale."""

import hashlib
import os
import sqlite3
import zlib
from types import SimpleNamespace

import diskcache
import pytest

from semgauge.text.models import cache, grammar
from semgauge.text.models.cache import Cache, cache_folder

posix = pytest.mark.skipif(os.name != "posix", reason="needs file modes")


@posix
@pytest.mark.parametrize("name", ["~/sg", "$HOME/sg", "home/sg"])
def test_the_cache_is_private_however_it_is_named(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SEMGAUGE_CACHE_DIR", name)
    Cache("test").put({"key": b"value"})
    assert cache_folder() == tmp_path / "home" / "sg"
    assert next(tmp_path.rglob("cache.db")).parent.stat().st_mode & 0o077 == 0
    assert [path.name for path in tmp_path.iterdir()] == ["home"]


@posix
@pytest.mark.parametrize(("before", "after"), [(0o755, 0o700), (0o770, 0o770)])
def test_one_that_was_left_readable_is_closed_unless_it_is_shared(before, after):
    store = cache_folder() / "store-1"
    store.mkdir(parents=True)
    store.chmod(before)
    Cache("test").get(["key"])
    assert store.stat().st_mode & 0o777 == after


@pytest.mark.parametrize(
    "error",
    [
        sqlite3.OperationalError("locking protocol"),
        sqlite3.OperationalError("database is locked"),
        sqlite3.OperationalError("disk I/O error"),
        sqlite3.OperationalError("access permission denied"),
        sqlite3.OperationalError("interrupted"),
        sqlite3.ProgrammingError("Cannot operate on a closed database."),
        diskcache.Timeout(),
        MemoryError(),
    ],
    ids=repr,
)
def test_an_error_that_is_not_damage_deletes_nothing(error, monkeypatch):
    def fail(*arguments):
        raise error

    Cache("test").put({"key": b"value"})
    with monkeypatch.context() as patch:
        patch.setattr(diskcache.Cache, "get", fail)
        assert Cache("test").get(["key"]) == [None]
    assert Cache("test").get(["key"]) == [b"value"]


def test_a_lock_that_never_comes_is_not_waited_for_at_every_batch(monkeypatch):
    now, waits = [0], []

    def wait(*arguments):
        now[0] += 60
        waits.append(now[0])
        raise diskcache.Timeout

    monkeypatch.setattr(cache, "time", SimpleNamespace(monotonic=lambda: now[0]))
    monkeypatch.setattr(diskcache.Cache, "transact", wait)
    for _ in range(30):
        Cache("test").put({"key": b"value"})
        now[0] += 60
    assert len(waits) == 2


def test_nothing_that_0_5_0_cached_is_served():
    """It may have come from a model that was loaded wrongly."""
    Cache("nli").put({"other": b"value"})
    digest = hashlib.sha256(hashlib.sha256(b"('nli',)").digest() + b"key").digest()
    with diskcache.Cache(cache_folder() / "store-1") as store:
        store[digest] = zlib.crc32(digest + b"wrong").to_bytes(4, "big") + b"wrong"
    assert Cache("nli").get(["key", "other"]) == [None, b"value"]


def test_what_a_killed_download_of_the_parser_left_is_removed():
    for name in (".download-killed/package", ".download-running/package", "en_core_web_sm-3.8.0"):
        (cache_folder() / name).mkdir(parents=True)
    os.utime(cache_folder() / ".download-killed", (0, 0))
    parser = grammar._fetched()
    assert set(cache_folder().iterdir()) == {parser, cache_folder() / ".download-running"}
