"""How the studies measure a text."""

from collections.abc import Iterable

from semgauge.text.measuring.frame import Frame
from semgauge.text.measuring.measurement import Measurement, coordinate_table, measure_segmented
from semgauge.text.measuring.profiles import segment
from semgauge.text.models.embedding import Progress

__all__ = ["Measurement", "coordinate_table", "measure", "measure_segmented"]


def measure(texts: Iterable[str], frame: Frame, progress: Progress | None) -> list[Measurement]:
    return measure_segmented([segment(text, frame) for text in texts], frame, progress)
