"""The usual mistakes in a port of a model, each as the rows that it would give."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from semgauge.reference.text.normal_form import normalise
from semgauge.reference.text.parts import fitted, pooled
from semgauge.reference.vectors import Array, unit_rows

if TYPE_CHECKING:
    from semgauge.text.models.token_level import TokenLevel

WINDOW = LONGEST = -1  # in place of a length: the model's window, or the request's longest text
_SHIFT = 0x10000


def _in_units(text: str, encoding: str, size: int) -> str:
    """One character for each unit of the encoding. None but a space is white space."""
    units = np.frombuffer(text.encode(encoding), f"<u{size}").tolist()
    return "".join(" " if unit == ord(" ") else chr(_SHIFT + unit) for unit in units)


def _from_units(text: str, encoding: str, size: int) -> str:
    units = [ord(c) if c == " " else ord(c) - _SHIFT for c in text]
    return np.array(units, f"<u{size}").tobytes().decode(encoding, "ignore")


@dataclass(frozen=True)
class Port:
    """A way to embed. With nothing but a description, it is the right way."""

    description: str = ""
    prompt: str | None = None
    special: bool = True
    pooling: Callable[[Array], Array] | None = None  # of the hidden states, in place of the model's
    padded_to: int = 0
    cut_at: int = 0
    window: int = WINDOW  # or 0 if a text is never divided
    units: tuple[str, int] = ("utf-32-le", 4)
    weighted: bool = True

    def rows(self, texts: Sequence[str], model: "TokenLevel") -> Array:
        prompt = model.prompt if self.prompt is None else self.prompt
        limit = model.window if self.cut_at == WINDOW else self.cut_at or None
        window = model.window if self.window == WINDOW else self.window or 10**9

        def tokens(part: str, limit: int | None = None) -> list[int]:
            return model.tokens(prompt + _from_units(part, *self.units), self.special, limit)

        given = [_in_units(normalise(text), *self.units) for text in texts]
        length = max(map(len, map(tokens, given))) if self.padded_to == LONGEST else self.padded_to

        def row(text: str) -> Array:
            parts, counts = zip(*fitted(text, lambda part: len(tokens(part)), window), strict=True)
            runs = (model.run(tokens(part, limit), length) for part in parts)
            found = [self.pooling(states) if self.pooling else own for own, states in runs]
            weights = np.array(counts) if self.weighted else np.ones(len(counts))
            return pooled(unit_rows(np.array(found, float)), weights)

        return np.vstack(list(map(row, given)))


def _mean(states: Array) -> Array:
    return np.asarray(states.mean(axis=0))


_PADDING = "Padding tokens are counted in the mean"
_TRUNCATION = "as a tokenizer.json often asks: turn the tokenizer's own truncation off"

# By the sample that shows them. Several ports can share a name, if they differ only in a size.
PORTS: dict[str, list[tuple[str, Port]]] = {
    "short-texts": [
        ("cls-for-mean", Port("The first token (CLS) stands for the mean", pooling=lambda s: s[0])),
        ("mean-for-cls", Port("The mean stands for the model's own pooling", pooling=_mean)),
        ("max-for-mean", Port("The maximum stands for the mean", pooling=lambda s: s.max(axis=0))),
        *(
            ("padding-in-the-mean", Port(_PADDING, pooling=_mean, padded_to=length))
            for length in (LONGEST, 128, 256)
        ),
        ("no-special-tokens", Port("The special tokens are missing", special=False)),
        ("prompt-left-out", Port("The model's prompt is left out", prompt="")),
        *(
            ("prefix-added", Port(f"The prefix {prefix!r} is put before each text", prompt=prefix))
            for prefix in (
                "query: ",
                "passage: ",
                "search_query: ",
                "search_document: ",
                "Represent this sentence for searching relevant passages: ",
            )
        ),
    ],
    "long-texts": [
        ("cut-at-128", Port(f"Text is cut at 128 tokens, {_TRUNCATION}", cut_at=128, window=0)),
        ("cut-at-128", Port(f"Each part is cut at 128 tokens, {_TRUNCATION}", cut_at=128)),
        (
            "cut-at-the-window",
            Port("Text is cut at the window, not divided", cut_at=WINDOW, window=0),
        ),
        ("cut-at-512", Port("Text is cut at 512 tokens, not divided", cut_at=512, window=0)),
        *(
            ("wrong-window", Port(f"The window is taken to be {size} tokens", window=size))
            for size in (128, 256, 384, 512)
        ),
        (
            "utf-16-lengths",
            Port("Lengths are in UTF-16 units, not code points", units=("utf-16-le", 2)),
        ),
        (
            "utf-8-lengths",
            Port("Lengths are in bytes of UTF-8, not code points", units=("utf-8", 1)),
        ),
        (
            "parts-not-weighted",
            Port("Parts are averaged without their tokens as weights", weighted=False),
        ),
    ],
}
