"""Requests to an OpenAI-compatible server that the user named.

Text and key go to that address and to no other: no redirect is followed, and no proxy can read
them. A message names the server alone, since a key may stand anywhere else in a URL.
"""

import hashlib
import ipaddress
import json
import os
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlsplit

from semgauge.spec.errors import InputError

TIMEOUT = 120.0  # seconds for one reply
WORKERS = 4

_LONGEST_WAIT = 60  # seconds
_PASSING = {408, 429, 500, 502, 503, 504, 529}
_MAX_REPLY = 64 * 2**20
_TELLING = 6  # This many characters of a key are too many to show.

Item = TypeVar("Item")
Result = TypeVar("Result")


class Refused(InputError):
    """The server will not take this request, though it might take another."""


class _Passing(Exception):
    """A failure that another try may mend. `wait` is the pause that the server asks for."""

    def __init__(self, cause: str, wait: str = "", tries: int = 5) -> None:
        super().__init__(cause)
        self.tries = tries
        self.wait = min(float(wait), _LONGEST_WAIT) if re.fullmatch(r"\d+(\.\d+)?", wait) else None


def is_url(name: object) -> bool:
    return isinstance(name, str) and "://" in name


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


class Endpoint:
    """`url` is the API's base, such as `http://localhost:8080/v1`, with or without `route`.

    Unless `key` is given, it is read from the environment's `variable`.
    """

    def __init__(
        self, url: str, route: str, key: str | None, variable: str, timeout: float = TIMEOUT
    ) -> None:
        try:
            parts = urlsplit(url.strip())
            sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            sound = False
        if not sound or not re.fullmatch("[!-~]+", url.strip()):
            raise InputError("an endpoint is a URL such as http://localhost:8080/v1")
        if "@" in parts.netloc:
            raise InputError(f"an endpoint's URL takes no password; put the key in {variable}")
        self._key = (os.environ.get(variable, "") if key is None else key).strip()
        if not re.fullmatch("[ -~]*", self._key):
            raise InputError("the endpoint's key has a character that no header can carry")
        if not 0 < timeout <= 86_400:
            raise InputError(f"a timeout is above 0 seconds and at most a day, not {timeout}")
        base = parts.path.rstrip("/").removesuffix(route)
        if not parts.path.strip("/"):
            base = "/v1"
        self._parts = parts._replace(path=base + route, fragment="")
        self._variable, self._timeout = variable, timeout
        self.server = f"{parts.scheme}://{parts.netloc.lower()}"
        # It tells one endpoint from another in frames, records and the cache.
        self.hash = hashlib.sha256((self.server + base).encode()).hexdigest()

    def error(self, problem: str, said: object = "", kind: type = InputError) -> Exception:
        """`said` is the server's own words, which may repeat a key, whole or in part."""
        query = self._parts.query
        secrets = [self._key, query, *(value for _, value in parse_qsl(query))]
        secrets += [step for step in self._parts.path.split("/") if len(step) >= 16]
        pieces = {
            s[n : n + _TELLING] for s in secrets for n in range(max(1, len(s) - _TELLING + 1))
        }
        words = [
            "[hidden]" if any(piece and piece in word for piece in pieces) else word
            for word in str(said)[:1000].split()
        ]
        quoted = f": {' '.join(words)[:200]}" if words else ""
        error: Exception = kind(f"the endpoint at {self.server} {problem}{quoted}")
        return error

    def _exchange(self, body: bytes) -> tuple[int, str, bytes]:
        """-> the status, the header Retry-After, and the reply."""
        from urllib import request

        # With these handlers alone, a redirect is a status like any other.
        opener = request.OpenerDirector()
        opener.add_handler(request.HTTPHandler())
        if self._parts.scheme == "https":
            opener.add_handler(request.HTTPSHandler())
            if not _is_loopback(self._parts.hostname or ""):
                opener.add_handler(request.ProxyHandler())  # It carries TLS, and cannot read it.
        headers = {"Content-Type": "application/json", "User-Agent": "semgauge"}
        if self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        deadline, reply = time.monotonic() + self._timeout, bytearray()
        asked = request.Request(self._parts.geturl(), body, headers)
        with opener.open(asked, timeout=self._timeout) as response:
            while block := response.read1(2**16):
                reply += block
                if time.monotonic() > deadline:
                    raise TimeoutError
                if len(reply) > _MAX_REPLY:
                    raise self.error(f"sent a reply of over {_MAX_REPLY // 2**20} MiB")
            if response.length:
                raise ConnectionResetError
            return response.status, response.headers.get("Retry-After", ""), bytes(reply)

    def _try(self, body: bytes) -> Any:
        from http.client import HTTPException

        try:
            status, wait, reply = self._exchange(body)
        except (OSError, HTTPException) as error:
            cause = getattr(error, "reason", None) or error
            if isinstance(cause, TimeoutError):
                raise _Passing(f"gave no answer in {self._timeout:g} s", tries=2) from None
            if isinstance(cause, ConnectionResetError | BrokenPipeError | HTTPException):
                raise _Passing("broke off its answer") from None
            raise self.error("cannot be reached", cause) from None
        found = None
        with suppress(ValueError, RecursionError):
            found = json.loads(reply)
        if status == 200:
            if found is None:
                raise self.error("sent a reply that is not JSON")
            return found
        if status in _PASSING:
            raise _Passing(f"answered with status {status}", wait)
        if 300 <= status < 400:
            raise self.error(f"redirects (status {status}); name the address that serves the API")
        if status in (401, 403):
            raise self.error(f"refused access (status {status}); check the key in {self._variable}")
        for member in ("error", "detail", "message"):
            found = found.get(member, found) if isinstance(found, dict) else found
        kind = Refused if status in (400, 422) else InputError
        raise self.error(f"answered with status {status}", found or "", kind)

    def post(self, request: dict[str, Any]) -> Any:
        """The reply's JSON. Any failure is an `InputError`, after more tries if it may pass."""
        body = json.dumps(request).encode()
        tries = 0
        while True:
            try:
                return self._try(body)
            except _Passing as failure:
                if (tries := tries + 1) >= failure.tries:
                    raise self.error(f"{failure}, on the last of {tries} tries") from None
                time.sleep(2 ** (tries - 1) if failure.wait is None else failure.wait)


def concurrently(
    work: Callable[[Item], Result], items: Sequence[Item], workers: int = WORKERS
) -> Iterator[Result]:
    """`map` in threads. The first item goes alone, so that a wrong address is sent only one."""
    from multiprocessing.pool import ThreadPool  # Nothing waits for its threads at exit.

    yield from map(work, items[:1])
    with ThreadPool(workers) as pool:
        yield from pool.imap(work, items[1:])
