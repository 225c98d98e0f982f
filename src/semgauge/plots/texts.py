"""Plots of users' own texts."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from semgauge.plots import curves, space, trajectory
from semgauge.plots.figures import require_plotting, save_figure
from semgauge.spec.errors import InputError
from semgauge.spec.printable import printable
from semgauge.text.measuring.frame import Frame
from semgauge.text.measuring.measurement import measure_segmented
from semgauge.text.measuring.profiles import segment
from semgauge.text.models.embedding import Progress

if TYPE_CHECKING:
    from matplotlib.figure import Figure

KINDS = ("space", "tau", "spectrum", "trajectory")
MAX_TEXTS = 10_000
MAX_LINES = 200  # texts in a plot that gives each a line
MAX_SEGMENTS = 200_000  # in all, since their vectors are held at once


def _segmented(kind: str, texts: Mapping[str, str], frame: Frame) -> dict[str, list[str]]:
    limit = MAX_TEXTS if kind == "space" else MAX_LINES
    if not texts:
        raise InputError("there is no text to plot")
    if len(texts) > limit:
        raise InputError(f"a {kind} plot takes at most {limit:,} texts")
    segmented, total = {}, 0
    for name, text in texts.items():
        segmented[name] = segment(text, frame, where=name)
        if (total := total + len(segmented[name])) > MAX_SEGMENTS:
            raise InputError(f"{name}: one plot takes at most {MAX_SEGMENTS:,} segments in all")
    return segmented


def plot(
    kind: str,
    texts: Mapping[str, str],
    output: str | Path,
    frame: Frame | None = None,
    *,
    window: int | None = None,
    progress: Progress | None = None,
) -> None:
    """Draw the texts, each under its name, into a .png, .svg or .pdf file.

    `kind` is one of KINDS. `window` is the number of segments in each step of a trajectory.
    """
    if kind not in KINDS:
        raise InputError(f"there is no plot named {kind!r}; choose from {', '.join(KINDS)}")
    if window is not None and kind != "trajectory":
        raise InputError("only a trajectory has a window")
    require_plotting(output)
    frame = frame or Frame.default()
    segmented = _segmented(kind, texts, frame)
    sizes = {name: len(segments) for name, segments in segmented.items()}
    if kind == "trajectory":
        draw = partial(trajectory.draw, window=trajectory.window_for(sizes, window))
    else:
        if kind == "tau":
            curves.require_sizes(sizes)
        draw = partial({"space": space.draw, "tau": curves.tau, "spectrum": curves.spectrum}[kind])
    measured = measure_segmented(list(segmented.values()), frame, progress)
    named = list(zip(map(printable, segmented), measured, strict=True))

    def signed(figure: "Figure") -> None:
        draw(named, figure)
        # A number means nothing outside its frame, and neither does a plot.
        figure.text(1, 0, f"frame {frame.hash[7:19]} ", ha="right", va="bottom", size=6, c="0.5")

    save_figure(signed, output)
