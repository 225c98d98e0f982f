"""The profile of a window as it moves through a text."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from semgauge.plots.legend import Named, add_legend, line_style
from semgauge.reference.profile import Coordinates
from semgauge.reference.vectors import Array
from semgauge.spec.errors import InputError
from semgauge.text.measuring.measurement import Measurement, coordinate_table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MIN_WINDOW = 3  # the fewest segments whose three coordinates can vary freely
USUAL_WINDOW = 100


def window_for(sizes: Mapping[str, int], asked: int | None) -> int:
    """One size for every text, since breadth grows with it. By default, a tenth of the shortest."""
    shortest = min(sizes, key=sizes.__getitem__)
    tenth = max(MIN_WINDOW, min(USUAL_WINDOW, sizes[shortest] // 10))
    window = tenth if asked is None else asked
    if window < MIN_WINDOW:
        raise InputError(f"a window needs at least {MIN_WINDOW} segments, not {window}")
    if sizes[shortest] <= window:
        raise InputError(
            f"{shortest}: a trajectory needs more segments than its window of {window}, "
            f"and this text has {sizes[shortest]}"
        )
    return window


def path(text: Measurement, window: int) -> tuple[Array, Array]:
    """Each window's middle, in percent of the text, and its profile. No segment is left out."""
    last = len(text.x) - window
    starts = np.array([*range(0, last, window // 2), last])
    table = coordinate_table(text.take(range(start, start + window)) for start in starts)
    return 100 * (starts + window / 2) / len(text.x), table


def draw(named: Named, figure: "Figure", window: int) -> None:
    figure.set_size_inches(8, 4.8)
    panels = figure.subplots(3, sharex=True)
    lines = []
    for i, (_, text) in enumerate(named):
        places, table = path(text, window)
        for axes, values in zip(panels, table.T, strict=True):
            [line] = axes.plot(places, values, **line_style(i, len(named)))
        lines.append(line)
    for axes, label in zip(panels, Coordinates._fields, strict=True):
        axes.set_ylabel(label)
    axes.set(xlabel=f"place in the text (%), in windows of {window} segments", xlim=(0, 100))
    figure.align_ylabels()
    add_legend(figure, lines, [name for name, _ in named])
