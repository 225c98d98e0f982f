"""The frame: everything apart from the text that a profile depends on."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from types import EllipsisType
from typing import Any, Literal

from semgauge.reference.inputs import MIN_REFERENCE
from semgauge.reference.text.normal_form import normalise
from semgauge.spec import strict_json
from semgauge.spec.documents import load_document
from semgauge.spec.errors import InputError
from semgauge.spec.hashing import canonical_hash
from semgauge.spec.storage import source_name, write_text
from semgauge.text.models.embedders import Embedder, Function
from semgauge.text.models.embedding import LONG_TEXT_RULE
from semgauge.text.models.loading import DEFAULT_MODEL, Model
from semgauge.text.models.prompts import prompted
from semgauge.text.reading.files import check_text, tidy
from semgauge.text.reading.rows import read_rows
from semgauge.text.segmenting.segmenters import Segmenter

FORMAT = "semgauge.frame"
DEFAULT_TAU = 0.7
# For the baseline and for the reference set, so that a frame that was saved can be loaded.
MAX_STORED_CHARACTERS = 5_000_000
MIN_BASELINE = 3  # Ledoit-Wolf is singular for two samples.

_DATA = Path(__file__).parent / "data"


def _texts(texts: Iterable[str], what: str) -> tuple[str, ...]:
    if isinstance(texts, str):
        raise TypeError(f"give a list of {what}s, not one")
    checked, characters = [], 0
    for n, text in enumerate(texts, 1):
        checked.append(check_text(text, f"{what} {n}"))
        if (characters := characters + len(text)) > MAX_STORED_CHARACTERS:
            raise InputError(
                f"the {what}s are over the limit of {MAX_STORED_CHARACTERS:,} characters in all"
            )
    return tuple(checked)


def model_json(model: Model) -> dict[str, Any]:
    members: dict[str, Any] = {"name": model.name, "revision": model.revision}
    if model.prompt is not None:
        members["prompt"] = model.prompt
    if isinstance(model, Embedder):
        members["embedder"] = {"kind": model.kind, "window": model.window}
    return {
        **members,
        "pooling": "model",
        "precision": model.precision,
        "long_text": LONG_TEXT_RULE,
    }


def model_from_json(members: dict[str, Any]) -> Model:
    named = members["name"], members["revision"], members.get("prompt"), members["precision"]
    if outside := members.get("embedder"):
        return Embedder(*named, outside["kind"], int(outside["window"]))
    return Model(*named)


@dataclass(frozen=True)
class Frame:
    """The apparatus of a measurement: model, segmenter, baseline, tau and reference set.

    Get one from `Frame.default()`, `Frame.new(...)` or `Frame.load(path)`, and store it with
    `save(path)`. Results can be compared only if their frames have the same `hash`.
    """

    model: Model
    segmenter: Segmenter
    baseline: tuple[str, ...]  # neutral sentences, from which novelty is measured
    tau: float
    reference: tuple[str, ...] | None  # the texts against which the scalars place a profile

    def __post_init__(self) -> None:
        if not 0 < self.tau < 1:
            raise InputError(f"tau must lie strictly between 0 and 1, not {self.tau}")
        object.__setattr__(self, "tau", float(self.tau))
        object.__setattr__(self, "baseline", _texts(self.baseline, "baseline sentence"))
        if (count := len(set(self.baseline))) < MIN_BASELINE:
            raise InputError(
                f"a baseline needs at least {MIN_BASELINE} different sentences, not {count}"
            )
        if self.reference is not None:
            object.__setattr__(self, "reference", _texts(self.reference, "reference text"))
            if (count := len(self.reference)) < MIN_REFERENCE:
                raise InputError(
                    f"a reference set needs at least {MIN_REFERENCE} texts, not {count}"
                )

    @staticmethod
    @cache
    def default() -> "Frame":
        """all-mpnet-base-v2, sentences, tau 0.70, and the built-in baseline and reference set."""
        baseline = (_DATA / "baseline.txt").read_text(encoding="utf-8").splitlines()
        paths = sorted((_DATA / "reference").glob("*.txt"))
        reference = tuple(path.read_text(encoding="utf-8").strip() for path in paths)
        # Breadth grows with length, so runs of the texts stand in for long documents. They add no
        # sentence to embed.
        runs = tuple("\n\n".join(reference[start:]) for start in (-2, -4, -10, 0))
        return Frame(DEFAULT_MODEL, Segmenter(), tuple(baseline), DEFAULT_TAU, reference + runs)

    @staticmethod
    def built_in(hash: str) -> "Frame | None":
        """The frame with this hash, if it is the default of this release or of an earlier one."""
        default = Frame.default()
        frames = (default, replace(default, segmenter=Segmenter("sentencex")))
        return next((frame for frame in frames if frame.hash == hash), None)

    @staticmethod
    def named(name: str | Path) -> "Frame":
        """From a command line: the word `default`, or a frame file."""
        return Frame.default() if name == "default" else Frame.load(name)

    @staticmethod
    def new(
        *,
        model: Model | Function | str | Path = DEFAULT_MODEL,
        prompt: str | None = None,
        precision: str | None = None,
        segmenter: Segmenter | str = "default",
        baseline: Iterable[str] | None = None,
        tau: float | Literal["auto"] = DEFAULT_TAU,
        reference: Iterable[str] | EllipsisType | None = ...,
    ) -> "Frame":
        """Each part that is left out is the default frame's. `reference=None` means no scalars.

        `tau="auto"` loads the model, and finds the tau that does for it what 0.70 does for the
        default one. `prompt` is put before each segment; left out, it is the one that the model
        was trained to expect, such as "query: " for e5. `model` can also be an `Embedder`, or a
        function from a list of texts to their vectors. `precision` is float32 or bfloat16.
        """
        from semgauge.text.measuring.resolution import calibrated_tau  # It needs the default frame.

        pinned = prompted(model, prompt)
        pinned = replace(pinned, precision=precision or pinned.precision)
        default = Frame.default()
        sentences = default.baseline if baseline is None else _texts(baseline, "baseline sentence")
        texts = default.reference if isinstance(reference, EllipsisType) else reference
        frame = Frame(
            pinned,
            segmenter if isinstance(segmenter, Segmenter) else Segmenter(segmenter),
            tuple(map(normalise, sentences)),
            calibrated_tau(pinned) if tau == "auto" else tau,
            None
            if texts is None
            else tuple(tidy(text).strip() for text in _texts(texts, "reference text")),
        )
        if reference is not ...:
            for n, text in enumerate(frame.reference or (), 1):
                frame.segmenter.checked_split(text, f"reference text {n}")
        return frame

    def _members(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "format_version": 1,
            "model": model_json(self.model),
            "segmenter": asdict(self.segmenter),
            "tau": self.tau,
            "baseline": list(self.baseline),
            "reference": None if self.reference is None else list(self.reference),
        }

    @cached_property
    def hash(self) -> str:
        """Covers texts and settings, never computed vectors, so it is the same on every machine."""
        return canonical_hash(self._members())

    def to_json(self) -> dict[str, Any]:
        return {**self._members(), "hash": self.hash}

    @staticmethod
    def from_json(document: dict[str, Any]) -> "Frame":
        """From a document that fits the schema."""
        segmenter = document["segmenter"]
        return Frame(
            model_from_json(document["model"]),
            Segmenter(**{**segmenter, "words": int(segmenter["words"])}),
            document["baseline"],
            document["tau"],
            document["reference"],
        )

    @staticmethod
    def load(path: str | Path, embedder: Embedder | Function | str | None = None) -> "Frame":
        """From a frame file, which must be valid and match its own hash.

        A file holds no code and no address. If the frame was made with a function or an endpoint,
        `embedder` is that function, that endpoint's URL, or the `Embedder`.
        """
        document = load_document(path, "frame")
        try:
            frame = Frame.from_json(document)
            if embedder is None:
                return frame
            if not isinstance(frame.model, Embedder):
                raise InputError(f"its model is {frame.model.name}, so it takes no embedder")
            return replace(frame, model=frame.model.served_by(embedder))
        except InputError as error:
            raise InputError(f"{source_name(path)}: {error}") from None

    def dumps(self) -> str:
        return strict_json.dumps(self.to_json(), indent=2) + "\n"

    def save(self, path: str | Path) -> None:
        """Writes the frame, with its baseline and reference texts in full, as JSON."""
        write_text(path, self.dumps())


def read_baseline(path: str | Path, column: str = "text") -> list[str]:
    """One sentence for each line of a text file, or for each row of a table."""
    lines = Segmenter("lines")
    rows = read_rows(path, kind="text" if str(path) == "-" else None)
    sentences = [line for row in rows for line in lines.split(row.text(column))]
    if len(set(sentences)) < MIN_BASELINE:
        raise InputError(
            f"{source_name(path)}: a baseline needs at least {MIN_BASELINE} different sentences,"
            " one a line"
        )
    return sentences


def require_same_frame(first: str, second: str, what: str = "results") -> None:
    """Takes two frame hashes. A number means nothing outside the frame that it was measured in."""
    if first != second:
        raise InputError(
            f"cannot compare {what} from different frames ({first[:19]} and {second[:19]});"
            " measure both with the same frame"
        )
