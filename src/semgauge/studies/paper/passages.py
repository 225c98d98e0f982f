"""The two sets of 23 passages, the paper's and this project's, and the 28 checks on each."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.resources import files
from itertools import product

import numpy as np
from numpy.typing import NDArray

from semgauge.reference.vectors import TIE, Array
from semgauge.spec.errors import InputError
from semgauge.spec.hashing import canonical_hash
from semgauge.studies.kit.data import Row, checked, file_rows, find
from semgauge.studies.kit.lab import Lab
from semgauge.studies.kit.measure import Measurement, coordinate_table, measure
from semgauge.studies.paper import notebook
from semgauge.text.measuring.frame import Frame
from semgauge.text.reading.parsing import read_text

SEED = 42
DRAWS = 300
SMALL_MODELS = (
    "sentence-transformers/all-MiniLM-L6-v2",
    "sentence-transformers/paraphrase-MiniLM-L6-v2",
)

# A passage's kind is the first word of its id. The author draws from the kinds in this order.
CORE_KINDS = ("filler", "single", "paraphrase", "multi", "encyclopaedia", "coherent", "bag")
CHECKED_KINDS = (
    ("multi", "single"),
    ("single", "filler"),
    ("multi", "filler"),
    ("coherent", "bag"),
    ("encyclopaedia", "filler"),
)

_ALIASES = {"generic": "filler", "wiki": "encyclopaedia"}
_FILES = {
    "passages": ("passages.jsonl", {"id": str, "text": str}),
    "baseline": ("baseline.txt", {"text": str}),
    "genres": ("genres.jsonl", {"genre": str, "text": str}),
}

Scalar = Callable[[Array, Array], float]  # a profile (3,) and a reference set (n, 3)
Outcomes = NDArray[np.bool_]


def kind(name: str) -> str:
    word = name.partition("_")[0]
    return _ALIASES.get(word, word)


@dataclass(frozen=True, eq=False)
class Passages:
    """The frame's reference set is the passages themselves."""

    label: str
    frame: Frame
    texts: Mapping[str, Measurement]

    def of_kind(self, *kinds: str) -> list[str]:
        return [name for wanted in kinds for name in self.texts if kind(name) == wanted]

    def pick(self, names: Iterable[str]) -> list[Measurement]:
        return [self.texts[name] for name in names]

    @cached_property
    def core(self) -> list[str]:
        """The 16 without the triplication, the protein passage and the stress tests."""
        return self.of_kind(*CORE_KINDS)

    @cached_property
    def checks(self) -> list[tuple[str, str]]:
        """(higher, lower)."""
        return [c for a, b in CHECKED_KINDS for c in product(self.of_kind(a), self.of_kind(b))]

    @cached_property
    def reference(self) -> Array:
        return coordinate_table(self.texts.values())

    def at(self, tau: float) -> "Passages":
        frame = replace(self.frame, tau=tau)
        texts = {name: replace(text, frame=frame) for name, text in self.texts.items()}
        return Passages(self.label, frame, texts)

    def variant(self, wanted: str) -> tuple[str, str]:
        """The single-idea passage that has a "paraphrase" or "triplication", and that variant."""
        name = self.of_kind(wanted)[0]
        return name.replace(wanted, "single", 1), name

    def scores(self, scalar: Scalar) -> dict[str, float]:
        return {name: scalar(text.coordinates, self.reference) for name, text in self.texts.items()}

    def outcomes(self, scores: Mapping[str, float]) -> Outcomes:
        """Whether each check passes. A tie fails, however rounding falls."""
        return np.array([scores[high] > scores[low] + TIE for high, low in self.checks])

    def outcomes_of(self, names: Iterable[str], scores: Iterable[float]) -> Outcomes:
        return self.outcomes(dict(zip(names, scores, strict=True)))

    def resampled(self, names: Sequence[str], draws: int) -> Iterator[list[Measurement]]:
        """In each draw, every named passage with its sentences drawn with replacement."""
        rng = np.random.default_rng(SEED)
        for _ in range(draws):
            yield [
                text.take(rng.integers(0, len(text.x), len(text.x))) for text in self.pick(names)
            ]


def paper_rows(lab: Lab, table: str) -> list[Row]:
    """The paper's "passages", "baseline" or "genres", from the data folder or the notebook."""
    name, fields = _FILES[table]
    file = f"paper_benchmark/{name}"
    if (path := find(lab.data, file)) and table == "baseline":
        rows = [{"text": line} for line in map(str.strip, read_text(path).split("\n")) if line]
    elif path:
        rows = file_rows(path, fields)
    elif path := find(lab.data, notebook.FILE):
        rows = [checked(row, fields, str(path)) for row in notebook.notebook_rows(path, table)]
    else:
        raise lab.missing(file, notebook.GET_REPOSITORY)
    content = sorted([row[field] for field in fields] for row in rows)
    lab.record("data", file, canonical_hash(content))
    return rows


def paper_frame(lab: Lab, model: str | None = None) -> Frame:
    """The paper's baseline and rule for segments, with its passages as the reference set."""
    passages, baseline = ([r["text"] for r in paper_rows(lab, t)] for t in ("passages", "baseline"))
    return lab.frame("paper", model=model, segmenter="paper", baseline=baseline, reference=passages)


def _passages(lab: Lab, label: str, frame: Frame, names: Sequence[str]) -> Passages:
    texts = measure(frame.reference or (), frame, lab.progress)
    return Passages(label, frame, dict(zip(names, texts, strict=True)))


def _require_ids(names: Sequence[str], where: str) -> None:
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"{where}: the id {repeated[0]!r} appears twice")
    for wanted in (*CORE_KINDS, "triplication"):
        if wanted not in map(kind, names):
            raise InputError(f"{where}: no passage has an id that starts with {wanted}_")
    for name in names:
        original = name.replace(kind(name), "single", 1)
        if kind(name) in ("paraphrase", "triplication") and original not in names:
            raise InputError(f"{where}: {name!r} needs a passage with the id {original!r}")


def paper_passages(lab: Lab, model: str | None = None) -> Passages:
    names = [row["id"] for row in paper_rows(lab, "passages")]
    _require_ids(names, f"{lab.data}: the paper's passages")
    return _passages(lab, "the paper's", paper_frame(lab, model), names)


def own_passages(lab: Lab, model: str | None = None) -> Passages:
    """The conformance suite's passages, on which the paper's settings were not tuned."""
    stored = json.loads((files("semgauge.fixtures") / "benchmark/benchmark.json").read_bytes())
    texts = {passage["id"]: "\n".join(passage["segments"]) for passage in stored["passages"]}
    frame = lab.frame(
        "ours",
        model=model,
        segmenter="lines",
        baseline=stored["baseline"],
        reference=texts.values(),
    )
    return _passages(lab, "ours", frame, list(texts))
