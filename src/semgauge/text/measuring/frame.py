"""The frame: everything apart from the text that a profile depends on."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from types import EllipsisType
from typing import Any, Literal

from semgauge.reference.inputs import MIN_REFERENCE
from semgauge.reference.text.like_length import MIN_EXCERPTS, MIN_SEGMENTS, excerpts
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
# For each of a frame's lists of texts, so that a frame that was saved can be loaded.
MAX_STORED_CHARACTERS = 5_000_000
MIN_BASELINE = 3  # Ledoit-Wolf is singular for two samples.

DATA = Path(__file__).parent / "data"


def _texts_in(folder: str) -> tuple[str, ...]:
    paths = sorted((DATA / folder).glob("*.txt"))
    return tuple(path.read_text(encoding="utf-8").strip() for path in paths)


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
    # Whole texts. Summary loss is measured against them, and so are a profile's scalars unless
    # there are like-length texts, whose excerpts of the profile's own length then take their place.
    reference: tuple[str, ...] | None
    like_length_texts: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        if not 0 < self.tau < 1:
            raise InputError(f"tau must lie strictly between 0 and 1, not {self.tau}")
        object.__setattr__(self, "tau", float(self.tau))
        object.__setattr__(self, "baseline", _texts(self.baseline, "baseline sentence"))
        if (count := len(set(self.baseline))) < MIN_BASELINE:
            raise InputError(
                f"a baseline needs at least {MIN_BASELINE} different sentences, not {count}"
            )
        for part in ("reference", "like_length_texts"):
            if (given := getattr(self, part)) is not None:
                object.__setattr__(self, part, texts := _texts(given, "reference text"))
                if len(texts) < MIN_REFERENCE:
                    raise InputError(
                        f"a reference set needs at least {MIN_REFERENCE} texts, not {len(texts)}"
                    )

    @staticmethod
    @cache
    def default() -> "Frame":
        """all-mpnet-base-v2, sentences, tau 0.70, and the built-in baseline and reference set."""
        baseline = tuple((DATA / "baseline.txt").read_text(encoding="utf-8").splitlines())
        short, long = _texts_in("reference"), _texts_in("long")
        # Breadth grows with length, so runs of the texts stand in for long documents. They add no
        # sentence to embed.
        runs = tuple("\n\n".join(short[start:]) for start in (-2, -4, -10, 0))
        return Frame(DEFAULT_MODEL, Segmenter(), baseline, DEFAULT_TAU, short + runs, short + long)

    @staticmethod
    def built_in(hash: str) -> "Frame | None":
        """The frame with this hash, if it is the default of this release or of an earlier one."""
        default = Frame.default()
        former = replace(default, segmenter=Segmenter("sentencex"), like_length_texts=None)
        return next((frame for frame in (default, former) if frame.hash == hash), None)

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
        like_length: bool | None = None,
    ) -> "Frame":
        """Each part that is left out is the default frame's. `reference=None` means no scalars.

        With `like_length` a text is ranked among excerpts of its own length, and without it among
        the whole reference texts. Left out, it is true unless a `reference` is given.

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
        if reference is ...:
            like = None if like_length is False else default.like_length_texts
            return replace(frame, like_length_texts=like)
        segments = [
            frame.segmenter.checked_split(text, f"reference text {n}")
            for n, text in enumerate(frame.reference or (), 1)
        ]
        if not like_length:
            return frame
        if (count := len(excerpts(segments, MIN_SEGMENTS))) < MIN_EXCERPTS:
            raise InputError(
                f"ranking by length needs at least {MIN_EXCERPTS} excerpts of {MIN_SEGMENTS}"
                f" segments, and the reference texts give {count}; give more texts, or longer ones"
            )
        return replace(frame, like_length_texts=frame.reference)

    def _members(self) -> dict[str, Any]:
        like = self.like_length_texts
        return {
            "format": FORMAT,
            "format_version": 1,
            "model": model_json(self.model),
            "segmenter": asdict(self.segmenter),
            "tau": self.tau,
            "baseline": list(self.baseline),
            "reference": None if self.reference is None else list(self.reference),
            **({} if like is None else {"like_length_texts": list(like)}),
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
            document.get("like_length_texts"),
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
