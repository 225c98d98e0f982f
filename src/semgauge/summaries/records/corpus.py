"""The index of full documents among which a summary must stand in for its source."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from semgauge.reference.vectors import Array
from semgauge.spec.errors import InputError
from semgauge.spec.hashing import canonical_hash
from semgauge.summaries.chunks import source_of
from semgauge.summaries.statements import text_hash
from semgauge.text.batching import groups
from semgauge.text.measuring.frame import Frame
from semgauge.text.models.embedding import Progress, embed
from semgauge.text.models.loading import Model
from semgauge.text.reading.files import check_text
from semgauge.text.reading.rows import Source, read_rows


def corpus_hash(text_hashes: Iterable[str]) -> str:
    """Neither order nor repeats change an index."""
    return canonical_hash(sorted(set(text_hashes)))


def replaced_hash(corpus: str, replacements: Iterable[tuple[str, str]]) -> str:
    """The hash of a corpus in which each (source, summary) of text hashes has been swapped."""
    return canonical_hash({"corpus": corpus, "replaced": sorted(set(replacements))})


def space_hash(frame: Frame) -> str:
    """The embedding pipeline alone. The frame's own hash covers more."""
    return canonical_hash(frame.to_json()["model"])


@dataclass(frozen=True, eq=False)
class Corpus:
    """The documents of an index, as one vector each. Make one with `of` or `read`."""

    model: Model
    hash: str
    places: dict[str, int]  # by text hash
    vectors: Array

    @staticmethod
    def of(
        texts: Iterable[str], frame: Frame | None = None, *, progress: Progress | None = None
    ) -> "Corpus":
        if isinstance(texts, str):
            raise TypeError("give a list of texts, not one text")
        model = (frame or Frame.default()).model
        rows: dict[str, Array] = {}
        checked = (check_text(text, f"corpus text {n}") for n, text in enumerate(texts, 1))
        for group in groups(checked):
            rows |= zip(map(text_hash, group), embed(group, model, progress=progress), strict=True)
        if not rows:
            raise InputError("the corpus has no documents")
        order = sorted(rows)  # So that ties between neighbours fall alike for equal hashes.
        places = {digest: n for n, digest in enumerate(order)}
        return Corpus(model, corpus_hash(order), places, np.array([rows[d] for d in order]))

    @staticmethod
    def read(
        source: Source,
        frame: Frame | None = None,
        *,
        column: str = "source",
        progress: Progress | None = None,
    ) -> "Corpus":
        """A folder, table or dataset. Each row's document is `column`, or failing that `text`."""
        texts = (source_of(row, column if row.has(column) else "text") for row in read_rows(source))
        return Corpus.of(texts, frame, progress=progress)

    def cosines(self, vectors: Array, without: str) -> Array:
        """(m, d) -> (m, n), with every document but the one whose text hash is `without`."""
        scores: Array = (vectors @ self.vectors.T).astype(float)
        place = self.places.get(without)
        if place is not None:
            scores = np.delete(scores, place, axis=1)
        return scores
