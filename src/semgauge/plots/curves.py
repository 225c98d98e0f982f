"""The tau-curve, and the spectrum of distances between quanta."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from semgauge.plots.legend import Named, add_legend, line_style
from semgauge.reference.tau_curve import knee
from semgauge.reference.vectors import Array
from semgauge.spec.errors import InputError
from semgauge.text.measuring.linkage import MAX_LEVELS, levels, upper_tiles
from semgauge.text.measuring.measurement import Measurement

if TYPE_CHECKING:
    from matplotlib.figure import Figure

EDGES = np.linspace(0, 2, 51)
_GUIDE: dict[str, Any] = {"color": "0.6", "linewidth": 0.8}


def require_sizes(sizes: Mapping[str, int]) -> None:
    for name, size in sizes.items():
        if size > MAX_LEVELS:
            raise InputError(
                f"{name}: a tau-curve takes {MAX_LEVELS:,} segments at most, not {size:,}"
            )


def steps(merge_levels: Array) -> tuple[Array, Array]:
    """Each tau at which the density steps up, from 0 to 1, and the density from there on."""
    rising = np.sort(merge_levels)
    taus = np.concatenate([[0], rising[(rising > 0) & (rising < 1)], [1]])
    quanta = 1 + np.searchsorted(rising, taus, side="right")
    quanta[-1] = quanta[-2]  # The curve is not defined at 1.
    return taus, quanta / (len(rising) + 1)


def tau(named: Named, figure: "Figure") -> None:
    axes, frame = figure.subplots(), named[0][1].frame
    others = [(axes.axvline(frame.tau, **_GUIDE), f"the frame's tau, {frame.tau:g}")]
    lines, knees = [], []
    for i, (_, text) in enumerate(named):
        merges = levels(text.x)
        taus, density = steps(merges)
        lines += axes.step(taus, density, where="post", **line_style(i, len(named)))
        if (bend := knee(merges)) is not None:
            knees.append((bend, density[np.searchsorted(taus, bend, side="right") - 1]))
    if knees:
        [dots] = axes.plot(*np.transpose(knees), "ko", markersize=5, fillstyle="none")
        others.append((dots, "knee"))
    axes.set(xlabel="tau", ylabel="density (quanta per segment)", xlim=(0, 1), ylim=(0, 1.04))
    add_legend(figure, lines, [name for name, _ in named], *others)


def distance_shares(text: Measurement) -> Array:
    """The share of pairs of quanta in each bin of EDGES. One quantum has no pairs."""
    counts = np.zeros(len(EDGES) - 1)
    for rows, columns, tile in upper_tiles(text.quanta):
        cosines = tile[np.triu_indices(len(tile), 1)] if rows == columns else tile
        counts += np.histogram(np.clip(1 - cosines, 0, 2), len(counts), (0, 2))[0]
    shares: Array = counts / max(1, counts.sum())
    return shares


def spectrum(named: Named, figure: "Figure") -> None:
    axes, resolution = figure.subplots(), 1 - named[0][1].frame.tau
    guide = axes.axvline(resolution, **_GUIDE), f"1 - tau, {resolution:g}"
    shares = np.array([distance_shares(text) for _, text in named])
    lines = [axes.stairs(row, EDGES, **line_style(i, len(named))) for i, row in enumerate(shares)]
    names = [
        n if row.any() else f"{n} (one quantum)" for (n, _), row in zip(named, shares, strict=True)
    ]
    farthest = EDGES[1:][shares.any(axis=0)].max(initial=1)
    axes.set(xlabel="cosine distance between two quanta", ylabel="share of pairs")
    axes.set(xlim=(0, farthest + EDGES[1]), ylim=(0, None))
    add_legend(figure, lines, names, guide)
