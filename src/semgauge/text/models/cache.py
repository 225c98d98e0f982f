"""Work that need not be done twice, on disk and shared between processes.

The cache can only save time. Whatever goes wrong with it counts as a miss.
"""

import atexit
import hashlib
import logging
import os
import shutil
import sqlite3
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import diskcache
import platformdirs

SIZE_LIMIT = 4 * 2**30  # The oldest entries go first.

# Raised when values that an earlier release cached cannot be trusted. They age out unread.
_GENERATION = 2
_CHECK = 4  # bytes of checksum before each value
_ABANDONED_AFTER = 3600  # seconds
# A lock that cannot be had takes up to a minute to fail. After such a wait the cache is left alone
# for this many times as long, so that it costs a job a small share of its time.
_REST = 20
_DAMAGE = ("no such", "malformed", "unsupported file format", "could not decode", "syntax error")
_stores: dict[Path, Any] = {}
_resting_until: dict[Path, float] = {}


def cache_folder() -> Path:
    """`~` and `$HOME` are expanded, since a .env file or a service's settings leave them as is."""
    named = os.environ.get("SEMGAUGE_CACHE_DIR") or platformdirs.user_cache_dir("semgauge")
    return Path(os.path.expandvars(os.path.expanduser(named))).absolute()  # noqa: PTH111


def remove_abandoned(paths: Iterable[Path]) -> None:
    """Removes what killed downloads left. One that is still running has written lately."""
    for path in paths:
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _ABANDONED_AFTER:
                shutil.rmtree(path) if path.is_dir() else path.unlink()


class _BytesOnly(diskcache.Disk):  # type: ignore[misc]
    """Never unpickles and never opens a file that an entry names, whatever the database says."""

    def store(self, value: bytes, read: bool, key: object = None) -> tuple[int, int, None, bytes]:
        return 0, diskcache.core.MODE_RAW, None, value

    def fetch(self, mode: int, filename: object, value: object, read: bool) -> object:
        return value

    def remove(self, file_path: object) -> None:
        """No value has a file of its own."""


@cache
def _warn_once(folder: Path, cause: str) -> None:
    logging.getLogger("semgauge").warning("semgauge: the cache in %s failed: %s", folder, cause)


@atexit.register
def _close() -> None:
    while _stores:
        _stores.popitem()[1].close()


def _open(folder: Path) -> Any:
    if folder not in _stores:
        _close()
        # Vectors say much about the texts that they came from, so only their owner may read them.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not folder.stat().st_mode & 0o022:  # If others may write to it, it is shared on purpose.
            with suppress(OSError):
                folder.chmod(0o700)
        _stores[folder] = diskcache.Cache(folder, disk=_BytesOnly, size_limit=SIZE_LIMIT)
    return _stores[folder]


def _is_damage(error: Exception) -> bool:
    """Only on evidence: other runs may be using the cache, and a lock can fail in many ways."""
    if isinstance(error, sqlite3.OperationalError):
        return any(words in str(error).lower() for words in _DAMAGE)
    # The first is SQLite's "corrupt" and "not a database". The rest come of damaged settings.
    return type(error) is sqlite3.DatabaseError or isinstance(
        error, AttributeError | LookupError | TypeError | ValueError
    )


def _rests(folder: Path) -> bool:
    return folder in _resting_until and time.monotonic() < _resting_until[folder]


@contextmanager
def _forgiving(folder: Path) -> Iterator[None]:
    start = time.monotonic()
    try:
        yield
    except Exception as error:
        _warn_once(folder, str(error) or type(error).__name__)
        if _is_damage(error):
            _close()
            for file in folder.glob("cache.db*"):
                with suppress(OSError):
                    file.unlink()
        elif (waited := time.monotonic() - start) > 1:
            _resting_until[folder] = time.monotonic() + _REST * waited


def _checksum(key: bytes, value: bytes) -> bytes:
    return zlib.crc32(value, zlib.crc32(key)).to_bytes(_CHECK, "big")


def _verified(key: bytes, entry: object) -> bytes | None:
    if isinstance(entry, bytes) and entry[:_CHECK] == _checksum(key, entry[_CHECK:]):
        return entry[_CHECK:]
    return None


class Cache:
    """Bytes by key. The namespace names everything else that the values depend on.

    Keys are stored as hashes, so no text reaches the disk.
    """

    def __init__(self, *namespace: str) -> None:
        self._prefix = hashlib.sha256(ascii((_GENERATION, *namespace)).encode()).digest()
        self._folder = cache_folder() / "store-1"

    def _digest(self, key: str) -> bytes:
        return hashlib.sha256(self._prefix + key.encode(errors="surrogatepass")).digest()

    def get(self, keys: Sequence[str]) -> list[bytes | None]:
        if not _rests(self._folder):
            with _forgiving(self._folder):
                store = _open(self._folder)
                return [_verified(digest, store.get(digest)) for digest in map(self._digest, keys)]
        return [None] * len(keys)

    def put(self, entries: Mapping[str, bytes]) -> None:
        if not entries or _rests(self._folder):
            return
        with _forgiving(self._folder):
            store = _open(self._folder)
            with store.transact():
                for key, value in entries.items():
                    digest = self._digest(key)
                    store.set(digest, _checksum(digest, value) + value)
