"""What a detector is shown, and how its predictions are measured."""

from semgauge.relate_doc.scoring.pairs import read_pairs
from semgauge.relate_doc.scoring.report import score, wilson

__all__ = ["read_pairs", "score", "wilson"]
