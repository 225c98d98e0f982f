"""Telling texts apart."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from semgauge.text.measuring.measurement import Measurement

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Named = Sequence[tuple[str, Measurement]]

MAX_NAMED = 15
MAX_NAME = 32
# Okabe and Ito's colours, which stay distinct to colour-blind readers.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00")


def line_style(index: int, count: int) -> dict[str, Any]:
    if count > MAX_NAMED:
        return {"color": COLOURS[0], "linewidth": 0.6, "alpha": 0.4}
    turn, colour = divmod(index, len(COLOURS))
    return {"color": COLOURS[colour], "linestyle": ("-", "--", ":")[turn], "linewidth": 1.3}


def point_style(index: int, count: int) -> dict[str, Any]:
    if count > MAX_NAMED:
        return {"color": COLOURS[0], "marker": "o", "markersize": 3, "alpha": 0.5}
    turn, colour = divmod(index, len(COLOURS))
    return {"color": COLOURS[colour], "marker": "o^s"[turn], "markersize": 7}


def shortened(names: Sequence[str]) -> list[str]:
    """Without their folder, if they share one. The end of a path says more than its start."""
    folder = names[0][: names[0].rfind(os.sep) + 1]
    start = len(folder) if all(name.startswith(folder) for name in names) else 0
    tails = (name[start:] or name for name in names)
    return [tail if len(tail) <= MAX_NAME else f"…{tail[1 - MAX_NAME :]}" for tail in tails]


def add_legend(
    figure: "Figure", artists: Sequence[Any], names: Sequence[str], *others: tuple[Any, str]
) -> None:
    """Too many texts to name get one entry. Each of `others` is an artist and its label."""
    labels = [f"{len(names):,} texts"] if len(names) > MAX_NAMED else shortened(names)
    entries = [*zip(artists[: len(labels)], labels, strict=True), *others]
    figure.legend(*zip(*entries, strict=True), loc="outside right upper")
