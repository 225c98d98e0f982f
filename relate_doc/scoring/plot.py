"""Scores as a picture."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from semgauge.relate_doc.rows import Row
from semgauge.relate_doc.scoring import text
from semgauge.relate_doc.scoring.labels import DIFFICULTIES
from semgauge.relate_doc.scoring.measures import MEASURES
from semgauge.spec.errors import InputError

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_DETECTORS = 100


def _dots(axes: "Axes", estimates: Sequence[Row | None], label: str, guide: float) -> None:
    axes.axvline(guide, color="0.6", linewidth=0.8)
    for place, each in enumerate(estimates):
        if each:
            axes.plot(each["value"], place, "o", color="C0", markersize=4)
        if each and each["low"] is not None:
            axes.hlines(place, each["low"], each["high"], color="C0")
    axes.set_xlabel(label)


def _grid(axes: "Axes", reports: Sequence[Row], measure: str) -> None:
    """The difficulties first, and then the variants."""
    slices = text.slices_of(reports, measure)[:-1]
    slices.sort(key=lambda name: name not in DIFFICULTIES)
    values = np.full((len(reports), len(slices)), np.nan)
    for row, column in np.ndindex(values.shape):
        if found := text.estimate_of(reports[row], measure, slices[column]):
            values[row, column] = value = found["value"]
            ink = "white" if value > 0.8 else "black"
            axes.text(column, row, f"{value:.2f}", ha="center", va="center", size=7, color=ink)
    axes.imshow(values, cmap="Blues", vmin=0.5, vmax=1, aspect="auto")
    axes.set_xticks(range(len(slices)), slices, rotation=40, ha="right", rotation_mode="anchor")
    axes.set_title(MEASURES[measure])


def _draw(reports: Sequence[Row], measures: Sequence[str], figure: "Figure") -> None:
    from semgauge.plots.legend import shortened

    baseline, names = text.baseline_of(reports), shortened([*map(text.name_of, reports)])
    everyone = [m for m in measures[:2] if all(text.estimate_of(each, m) for each in reports)]
    mosaic = [list(measures), [f"less {m}" for m in measures], ["grid"] * len(measures)]
    mosaic = mosaic if baseline else mosaic[::2]
    panels = figure.subplot_mosaic(mosaic)  # type: ignore[arg-type]
    for measure in measures:
        chance = 0 if measure == "span_f1" else 0.5
        estimates = [text.estimate_of(each, measure) for each in reports]
        _dots(panels[measure], estimates, MEASURES[measure], chance)
        if baseline:
            differences = [text.difference_of(each, measure) for each in reports]
            label = f"difference from\n{shortened([baseline])[0]}"
            _dots(panels[f"less {measure}"], differences, label, 0)
    _grid(panels["grid"], reports, (everyone or measures)[-1])
    leftmost = {row[0] for row in mosaic}
    for key, axes in panels.items():
        axes.set_yticks(range(len(names)), names if key in leftmost else [""] * len(names))
        axes.set_ylim(len(names) - 0.5, -0.5)
    columns = len(panels["grid"].get_xticks())
    figure.set_size_inches(max(8, 2 + 0.32 * columns), 1 + len(mosaic) * (0.7 + 0.2 * len(names)))


def plot_scores(reports: Sequence[Row], output: str | Path) -> None:
    """Draw the scores of `compare`, or a list of one `score`, into a .png, .svg or .pdf file."""
    from semgauge.plots.figures import save_figure

    if len(reports) > MAX_DETECTORS:
        raise InputError(f"one plot takes at most {MAX_DETECTORS} detectors")
    measures = [measure for measure in text.HEADLINES if text.slices_of(reports, measure)]
    if not measures:
        raise InputError("there is nothing to plot without both rows to flag and rows to pass")
    save_figure(partial(_draw, reports, measures), output)
