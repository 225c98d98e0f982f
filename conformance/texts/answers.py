"""The right answers in one frame: shipped if they are there, and otherwise computed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from semgauge.conformance.checks.compare import TOLERANCES, differences
from semgauge.conformance.protocol.implementation import Json
from semgauge.conformance.texts.ports import PORTS
from semgauge.fixtures.text.samples import PROFILED, embedded
from semgauge.fixtures.text.shipped import Shipped, shipped
from semgauge.reference.baseline import ledoit_wolf
from semgauge.reference.text.like_length import distinct
from semgauge.reference.vectors import Array, unit_rows
from semgauge.spec.errors import InputError

if TYPE_CHECKING:
    from semgauge.text import Frame

MODEL_NOISE = 1e-6
_TRIALS = 3

Embed = Callable[[Sequence[str]], Array]


def judged_profile(text: str, frame: "Frame", embed: Embed) -> Json:
    """The fields of the text's profile that a model's own noise cannot change."""
    from semgauge.text.geometry import geometry, measure
    from semgauge.text.measuring.profiles import placed, ranked_length, reference_texts

    segments = frame.segmenter.split(text)
    texts = [segments, *reference_texts(frame, ranked_length(frame, segments))]
    every = distinct([*frame.baseline, *(segment for each in texts for segment in each)])
    row_of = dict(zip(every, embed(every).astype(float), strict=True))

    def document(noise: float, seed: int) -> Json:
        rng = np.random.default_rng(seed)
        exact = (np.array([row_of[s] for s in each]) for each in (frame.baseline, *texts))
        b, x, *others = (rows + noise * rng.uniform(-1, 1, rows.shape) for rows in exact)
        baseline = ledoit_wolf(unit_rows(b))
        reference = np.array([measure(y, baseline, frame.tau).coordinates for y in others])
        found = placed(geometry(x, baseline, frame.tau), reference if others else None, frame)
        return {"result": found.to_json()}

    true: Json = document(0, 0)["result"]
    for seed in range(_TRIALS):
        noisy = document(MODEL_NOISE, seed)
        unsure = differences("profile_text", noisy, {"result": true}, TOLERANCES["float32"])
        true = {name: value for name, value in true.items() if name not in unsure}
    return true


def mistaken_rows(sample: str, frame: "Frame") -> list[Array | None]:
    """For each of the sample's ports. A network cannot run some, such as too long a window."""
    from semgauge.text.models.token_level import TokenLevel

    model = TokenLevel(frame.model)
    found: list[Array | None] = [None] * len(PORTS[sample])
    for n, (_, port) in enumerate(PORTS[sample] if model.is_transformer else ()):
        with suppress(IndexError, RuntimeError):
            found[n] = port.rows(embedded(sample), model)
    return found


@dataclass(frozen=True)
class Answers:
    frame: "Frame"

    @staticmethod
    def of(frame: "Frame | None") -> "Answers":
        from semgauge.text import Frame

        answers = Answers(frame or Frame.default())
        if answers.model["precision"] != "float32" or "embedder" in answers.model:
            raise InputError("the standard defines rows only for a model's own files, in float32")
        return answers

    @cached_property
    def model(self) -> Json:
        return dict(self.frame.to_json()["model"])

    @cached_property
    def _shipped(self) -> Shipped | None:
        return next((each for each in shipped() if each.model == self.model), None)

    def _embed(self, texts: Sequence[str]) -> Array:
        from semgauge.text import embed

        return embed(texts, self.frame.model).astype(float)

    def require(self, groups: Sequence[str]) -> None:
        """A model that is needed and cannot be loaded should stop a run before it starts."""
        self.rows("one-text")
        if "text_profile" in groups:
            self.profile("one-sentence")

    def rows(self, sample: str) -> Array:
        texts = embedded(sample)
        if self._shipped is None:
            return self._embed(texts)
        rows: Array = self._shipped.rows(sample)[list(map(distinct(texts).index, texts))]
        return rows

    def mistaken(self, sample: str) -> list[Array | None]:
        if self._shipped is None:
            return mistaken_rows(sample, self.frame)
        return list(self._shipped.rows(f"mistaken {sample}"))

    def profile(self, sample: str) -> Json:
        if self._shipped and self._shipped.frame == self.frame.hash:
            return self._shipped.profiles[sample]
        return judged_profile(PROFILED[sample](), self.frame, self._embed)
