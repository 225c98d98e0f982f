"""What the checksum needs of a judge."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, runtime_checkable

from semgauge.reference.vectors import Array
from semgauge.text.models.embedding import Progress
from semgauge.text.models.judges.answers import Pair
from semgauge.text.models.judges.function import Function, FunctionJudge
from semgauge.text.models.judges.nli import infer, resolve_nli, revision_of
from semgauge.text.models.loading import Model


@runtime_checkable
class Judge(Protocol):
    """Says whether a passage supports a statement. A record holds its name and its revision."""

    @property
    def name(self) -> str: ...

    @property
    def revision(self) -> str: ...

    @property
    def words(self) -> int:
        """The most words of evidence that it should be shown at once."""

    def ask(self, pairs: Sequence[Pair], progress: Progress | None = None) -> Array:
        """(passage, statement) pairs -> (n, 2), the probabilities of support and contradiction."""


@dataclass(frozen=True)
class LocalJudge:
    model: Model
    words: int = 220

    @property
    def name(self) -> str:
        return self.model.name

    @property
    def revision(self) -> str:
        return revision_of(self.model)

    def ask(self, pairs: Sequence[Pair], progress: Progress | None = None) -> Array:
        return infer(pairs, self.model, progress=progress)


JudgeLike = Judge | Function | Model | str | Path


def resolve_judge(given: JudgeLike) -> Judge:
    if isinstance(given, str | Path):
        given = resolve_nli(given)
    if isinstance(given, Model):
        return LocalJudge(given)
    if isinstance(given, Judge):
        return given
    if callable(given):
        return FunctionJudge(given)
    raise TypeError(f"a judge is a model, a function or a Judge, not {type(given).__name__}")
