"""RELATE-DOC: summaries that are wrong in exactly one known way."""

from pathlib import Path

from semgauge import fixtures
from semgauge.relate_doc.corpus import (
    join_corpora,
    read_corpus,
    read_manifest,
    validate_corpus,
)
from semgauge.relate_doc.corrupting import VARIANTS, Corrupted, corrupt, corrupt_many
from semgauge.relate_doc.editions import generate_document
from semgauge.relate_doc.generating import generate_corpus
from semgauge.relate_doc.rows import CORRUPTIONS, EFFECTS
from semgauge.relate_doc.scoring import compare, plot_scores, read_pairs, score

FROZEN_CORPUS = Path(fixtures.__file__).parent / "relate_doc"

__all__ = [
    "CORRUPTIONS",
    "EFFECTS",
    "FROZEN_CORPUS",
    "VARIANTS",
    "Corrupted",
    "compare",
    "corrupt",
    "corrupt_many",
    "generate_corpus",
    "generate_document",
    "join_corpora",
    "plot_scores",
    "read_corpus",
    "read_manifest",
    "read_pairs",
    "score",
    "validate_corpus",
]
