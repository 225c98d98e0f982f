"""Embedders that semgauge does not run itself: a Python function, or an endpoint."""

import os
import uuid
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

import numpy as np

from semgauge.reference.vectors import Array, unit_rows
from semgauge.spec.errors import InputError
from semgauge.spec.hashing import canonical_hash
from semgauge.text.batching import groups
from semgauge.text.models.endpoint import TIMEOUT, Endpoint, concurrently
from semgauge.text.models.loading import Model

Function = Callable[[list[str]], Any]  # texts -> a vector for each

URL_VARIABLE = "SEMGAUGE_EMBEDDER_URL"
KEY_VARIABLE = "SEMGAUGE_EMBEDDER_KEY"
# A token takes a byte or more, so this fits the common window of 512 tokens in any language.
DEFAULT_WINDOW = 500
MIN_WINDOW, MAX_WINDOW = 16, 1_000_000

_TEXTS_A_REQUEST = 32  # Some servers take no more.
_PROBES = ["The harbour froze.", "She sold 12 violins in Lisbon.", "Nobody knew why."]


def _checked(vectors: Any, count: int, name: str) -> Array:
    try:
        rows = np.asarray(vectors)
    except (TypeError, ValueError):
        rows = np.empty(0)
    if rows.ndim != 2 or len(rows) != count or rows.dtype.kind not in "fiu":
        raise InputError(
            f"the embedder {name} did not give {count} rows of numbers of one length"
            f" for {count} texts"
        )
    return rows.astype(float)


def _fingerprint(function: Function, name: str) -> list[float]:
    """What a function gives for a few texts, in few enough digits that rounding seldom shows."""
    rows = _checked(function(list(_PROBES)), len(_PROBES), name)
    if not (np.isfinite(rows).all() and rows.any(axis=1).all()):
        raise InputError(f"the embedder {name} gives no direction for one of {_PROBES}")
    x = unit_rows(rows)
    found = np.append(x @ x.T, x @ np.cos(np.arange(x.shape[1])))
    return [x.shape[1], *found.round(3).tolist()]


def _request(endpoint: Endpoint, name: str, texts: list[str]) -> list[Any]:
    vectors: list[Any] = []
    for group in groups(texts, _TEXTS_A_REQUEST):
        reply = endpoint.post({"model": name, "input": group, "encoding_format": "float"})
        try:
            rows = {row.get("index", n): row["embedding"] for n, row in enumerate(reply["data"])}
            vectors += [rows.pop(n) for n in range(len(group))]
        except (AttributeError, LookupError, TypeError):
            raise endpoint.error("sent a reply without an embedding for each text") from None
        if rows:
            raise endpoint.error("sent more embeddings than there were texts")
    return vectors


@dataclass(frozen=True)
class Embedder(Model):
    """A model that a function or an endpoint runs. Give it wherever a `Model` is taken.

    Get one from `Embedder.function(...)` or `Embedder.endpoint(...)`. It is never shown more than
    `window` bytes of UTF-8 at once: a longer text is divided, as for any model.
    """

    kind: Literal["function", "endpoint"] = "function"
    window: int = DEFAULT_WINDOW
    # None in a frame that was read from a file, which holds neither code nor an address.
    call: Function | None = field(default=None, repr=False, compare=False)
    # The cache knows a model by its repr. This keeps apart functions that only seem the same.
    instance: str = ""

    budget = 8192  # bytes in a batch

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.name:
            raise InputError("an embedder needs the name of its model")
        if self.precision != "float32":
            raise InputError(f"the precision of {self.name} is for its {self.kind} to choose")
        if not MIN_WINDOW <= self.window <= MAX_WINDOW:
            raise InputError(
                f"a window is from {MIN_WINDOW} to {MAX_WINDOW:,} bytes, not {self.window}"
            )
        if (taken := self.count([""])[0]) > self.window // 2:
            raise InputError(f"the prompt takes {taken} bytes, over half of the window")

    @staticmethod
    def function(
        function: Function,
        name: str | None = None,
        version: str | None = None,
        *,
        window: int = DEFAULT_WINDOW,
    ) -> "Embedder":
        """`function` takes a list of texts and returns a vector for each.

        With a `version`, its vectors are cached between runs, so change that when the function
        changes. Without one, it is known by what it gives for three sentences.
        """
        name = name or function_name(function)
        revision = canonical_hash(_fingerprint(function, name) if version is None else version)
        instance = uuid.uuid4().hex if version is None else ""
        return Embedder(name, revision, window=window, call=function, instance=instance)

    @staticmethod
    def endpoint(
        url: str,
        model: str,
        *,
        key: str | None = None,
        window: int = DEFAULT_WINDOW,
        timeout: float = TIMEOUT,
    ) -> "Embedder":
        """The `model` of an OpenAI-compatible server, to which the texts will be sent.

        `key` is that in SEMGAUGE_EMBEDDER_KEY unless given.
        """
        endpoint = Endpoint(url, "/embeddings", key, KEY_VARIABLE, timeout)
        call = partial(_request, endpoint, model)
        return Embedder(model, f"sha256:{endpoint.hash}", kind="endpoint", window=window, call=call)

    @property
    def is_folder(self) -> bool:
        return False

    def served_by(self, given: "Embedder | Function | str") -> "Embedder":
        """This embedder of a stored frame, with the function or URL that the user gives for it."""
        if isinstance(given, str):
            given = Embedder.endpoint(given, self.name)
        elif not isinstance(given, Embedder):
            given = Embedder.function(given, self.name)
        if (given.kind, given.name, given.revision) != (self.kind, self.name, self.revision):
            raise InputError(
                f"the frame was made with another {self.kind} for {self.name} than the one given;"
                " give the same, or make a new frame"
            )
        return replace(self, call=given.call, instance=given.instance)

    def _reached(self) -> Function:
        call = self.call
        if call is None and self.kind == "endpoint" and (url := os.environ.get(URL_VARIABLE)):
            call = self.served_by(url).call
        if call is None:
            how = {
                "endpoint": f"to send your text there, set {URL_VARIABLE} to its URL",
                "function": "give it in Python, as Frame.load(path, embedder=...)",
            }
            raise InputError(
                f"the frame's model {self.name} is run by its maker's {self.kind}; {how[self.kind]}"
            )
        return call

    def count(self, texts: Sequence[str]) -> list[int]:
        return [len(((self.prompt or "") + text).encode()) for text in texts]

    def encode_all(self, batches: Sequence[Sequence[str]]) -> Iterator[Array]:
        call = self._reached()

        def encode(texts: Sequence[str]) -> Array:
            prompted = [(self.prompt or "") + text for text in texts]
            return _checked(call(prompted), len(texts), self.name)

        # A function may not be safe to call from several threads.
        return (concurrently if self.kind == "endpoint" else map)(encode, batches)


def function_name(function: Callable[..., Any]) -> str:
    return str(getattr(function, "__qualname__", type(function).__qualname__))
