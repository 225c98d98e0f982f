"""Texts as points in profile space."""

from typing import TYPE_CHECKING

from semgauge.plots.legend import MAX_NAMED, Named, add_legend, point_style
from semgauge.text.measuring.measurement import coordinate_table
from semgauge.text.measuring.profiles import reference_set

if TYPE_CHECKING:
    from matplotlib.figure import Figure

BREADTH_TICKS = (0, 1, 2, 5, 10, 20, 50, 100, 200, 500)


def draw(named: Named, figure: "Figure") -> None:
    table = coordinate_table(text for _, text in named)
    reference = reference_set(named[0][1].frame)
    groups = [table] if len(table) > MAX_NAMED else [row[None] for row in table]
    panels = figure.subplots(1, 2, sharex=True)
    for axes, column, label in zip(panels, (2, 0), ("integration", "novelty"), strict=True):
        others = []
        if reference is not None:
            [dots] = axes.plot(reference[:, 1], reference[:, column], ".", color="0.75")
            others.append((dots, "reference set"))
        points = [
            axes.plot(rows[:, 1], rows[:, column], linestyle="", **point_style(i, len(table)))[0]
            for i, rows in enumerate(groups)
        ]
        axes.set(xlabel="breadth", ylabel=label)
    # Breadth runs from 0 for one sentence to over 100 for a novel.
    axes.set_xscale("symlog", linthresh=1, linscale=0.3)
    axes.autoscale_view()
    low, high = axes.get_xlim()
    if len(ticks := [tick for tick in BREADTH_TICKS if low <= tick <= high]) >= 3:
        axes.set_xticks(ticks, map(str, ticks))
        axes.set_xticks([], minor=True)
    else:
        axes.set_xscale("linear")
    add_legend(figure, points, [name for name, _ in named], *others)
