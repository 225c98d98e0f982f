"""What a detector is shown, and how its predictions are measured."""

from semgauge.relate_doc.scoring.pairs import read_pairs
from semgauge.relate_doc.scoring.plot import plot_scores
from semgauge.relate_doc.scoring.rates import wilson
from semgauge.relate_doc.scoring.report import compare, score

__all__ = ["compare", "plot_scores", "read_pairs", "score", "wilson"]
