"""Everything apart from the pair that a record depends on."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from semgauge.reference.text.normal_form import normalise
from semgauge.spec.documents import load_document, validate_document
from semgauge.spec.errors import InputError
from semgauge.summaries.records.corpus import Corpus, space_hash
from semgauge.summaries.verifying.verification import (
    DEFAULT_THRESHOLD,
    DEFAULT_VETO,
    METHOD,
    Verifier,
)
from semgauge.text.measuring.frame import Frame, require_same_frame
from semgauge.text.models.embedding import embed
from semgauge.text.models.judges.judge import Judge, JudgeLike, resolve_judge
from semgauge.text.models.judges.nli import DEFAULT_NLI
from semgauge.text.models.loading import DEFAULT_MODEL
from semgauge.text.reading.files import check_text

Document = dict[str, Any]

# For the default embedding model alone: a cosine means something else in another space.
DEFAULT_BAND = (0.36, 0.67)


@dataclass(frozen=True)
class Thresholds:
    band: tuple[float, float] | None = None  # layer 1
    k: int = 10  # layer 2 compares this many neighbours
    bar: float = 0.6  # and this share of them must be the same
    match: float = 0.7  # layer 4
    support: float = DEFAULT_THRESHOLD  # layer 5
    veto: float = DEFAULT_VETO
    coverage: float = 0.5  # the share of a source's main points that a summary must keep

    def __post_init__(self) -> None:
        if not 1 <= self.k <= 1000:
            raise InputError(f"k must be from 1 to 1,000, not {self.k}")
        if not 0 <= self.bar <= 1:
            raise InputError(f"the bar must be from 0 to 1, not {self.bar}")
        if not 0 < self.coverage <= 1:
            raise InputError(f"the coverage must be above 0 and at most 1, not {self.coverage}")
        if not 0 < self.support <= 1:
            raise InputError(f"the threshold must be above 0 and at most 1, not {self.support}")

    def to_json(self) -> Document:
        return {**asdict(self), "band": self.band and list(self.band)}

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "Thresholds":
        band = stored["band"] and tuple(stored["band"])
        return Thresholds(**{**stored, "band": band, "k": int(stored["k"])})


@dataclass(frozen=True)
class Settings:
    """The models, corpus and thresholds of a checksum. Make one with `Settings.new`."""

    frame: Frame
    nli: Judge | None
    corpus: Corpus | None
    thresholds: Thresholds
    salience: float | None
    probes: tuple[str, ...]
    faithful_only: bool
    calibration: str | None  # its hash

    @staticmethod
    def new(
        *,
        frame: Frame | None = None,
        nli: JudgeLike | None = DEFAULT_NLI,
        judge: JudgeLike | None = None,
        corpus: Corpus | None = None,
        calibration: Document | str | Path | None = None,
        threshold: float | None = None,
        bar: float | None = None,
        k: int | None = None,
        coverage: float | None = None,
        salience: float | None = None,
        probes: Sequence[str] = (),
        faithful_only: bool = False,
    ) -> "Settings":
        """`nli=None` turns layer 5 off. `faithful_only` runs nothing that `faithful` does not need.

        `judge` takes the place of the NLI model. `threshold`, `bar`, `k` and `coverage` take that
        of the defaults, or of the calibration's. `salience` is the share of a source's words that
        its main points may take.
        """
        if judge is not None and nli is not DEFAULT_NLI:
            raise InputError("give an NLI model or another judge, not both")
        nli = nli if judge is None else judge
        stored = None if calibration is None else stored_document(calibration, "calibration")
        frame = frame or (stored and Frame.built_in(stored[1]["frame"])) or Frame.default()
        if corpus and corpus.model != frame.model:
            raise InputError(
                f"the corpus was embedded by {corpus.model.name}, not the frame's model"
            )
        if salience is not None and not 0 <= salience <= 1:
            raise InputError(f"the salience must be from 0 to 1, not {salience}")
        if faithful_only and nli is None:
            raise InputError("`faithful` needs layer 5, so there would be nothing left to check")
        settings = Settings(
            frame,
            None if nli is None else resolve_judge(nli),
            corpus,
            Thresholds(DEFAULT_BAND if frame.model == DEFAULT_MODEL else None, match=frame.tau),
            salience,
            tuple(normalise(check_text(probe, "a probe")) for probe in probes),
            faithful_only,
            None,
        )
        if stored:
            settings = settings._calibrated(*stored, k)
        chosen: Document = {"support": threshold, "bar": bar, "k": k, "coverage": coverage}
        changes = {name: value for name, value in chosen.items() if value is not None}
        return replace(settings, thresholds=replace(settings.thresholds, **changes))

    def _calibrated(self, where: str, stored: Document, k: int | None) -> "Settings":
        self.require_same(stored, where)
        thresholds = Thresholds.from_json(stored["thresholds"])
        if k not in (None, thresholds.k):
            raise InputError(f"{where}: its bar is for k = {thresholds.k}, not {k}")
        return replace(self, thresholds=thresholds, calibration=stored["hash"])

    @property
    def verifier(self) -> Verifier | None:
        if self.nli is None:
            return None
        levels, vectors = self.thresholds, partial(embed, model=self.frame.model)
        return Verifier(self.nli, vectors, levels.support, levels.veto)

    @cached_property
    def apparatus(self) -> Document:
        """The members that bind a record or a calibration to its models and its corpus."""
        nli = None
        if self.nli:
            model = {"name": self.nli.name, "revision": self.nli.revision}
            nli = {**model, "evidence": METHOD, "contradiction": model}
        return {
            "frame": self.frame.hash,
            "space_hash": space_hash(self.frame),
            "nli": nli,
            "corpus": self.corpus
            and {"hash": self.corpus.hash, "documents": len(self.corpus.places)},
        }

    def require_same(self, stored: Mapping[str, Any], where: str) -> None:
        """Refuses a record or a calibration that was made with other models or another corpus."""
        try:
            require_same_frame(stored["frame"], self.frame.hash)
        except InputError as error:
            raise InputError(f"{where}: {error}") from None
        for describe, theirs, ours in (
            (_nli_name, _judge_of(stored), _judge_of(self.apparatus)),
            (_corpus_name, stored["corpus"], self.apparatus["corpus"]),
        ):
            if theirs != ours:
                raise InputError(
                    f"{where}: made with {describe(theirs)}, but this run has {describe(ours)};"
                    " use the same, or make it again"
                )


def _judge_of(apparatus: Mapping[str, Any]) -> Document | None:
    """Without the method that chose its evidence, which an earlier release may have had."""
    nli = apparatus["nli"]
    return nli and {"name": nli["name"], "revision": nli["revision"]}


def _nli_name(nli: Document | None) -> str:
    if nli is None:
        return "layer 5 off"
    return f"the judge {nli['name']}@{nli['revision'][:12]}"


def _corpus_name(corpus: Document | None) -> str:
    if corpus is None:
        return "no corpus"
    return f"the corpus {corpus['hash'][:19]} of {corpus['documents']} documents"


def stored_document(value: Document | str | Path, kind: str) -> tuple[str, Document]:
    """A document, or the path of one -> what messages call it, and the document, validated."""
    if isinstance(value, str | Path):
        return str(value), load_document(value, kind)
    where = f"the {kind}"
    if (found := validate_document(value, where)) != kind:
        raise InputError(f"{where}: this is a {found}")
    return where, value
