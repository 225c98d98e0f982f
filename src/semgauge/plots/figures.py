"""One look for every plot, and one way to save it."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from semgauge.spec.errors import InputError
from semgauge.spec.storage import replacing

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SUFFIXES = (".png", ".svg", ".pdf")

_STYLE: dict[Any, Any] = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10,
    "font.size": 9,
    "legend.frameon": False,
    "svg.hashsalt": "semgauge",  # so that the same plot gives the same bytes
    "text.parse_math": False,  # a file named $5-$6.txt is not a formula
}


def can_plot() -> bool:
    return find_spec("matplotlib") is not None


def require_plotting(path: str | Path) -> None:
    """Refuse before the work, not after it."""
    if Path(path).suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: a plot's name must end in one of {', '.join(SUFFIXES)}")
    if not can_plot():
        raise InputError("plots need matplotlib; install semgauge with the extra [plot]")


def save_figure(draw: "Callable[[Figure], None]", path: str | Path) -> None:
    """Give `draw` an empty figure, 8 by 3.6 inches unless it sets another size, and save it."""
    require_plotting(path)
    from matplotlib import style
    from matplotlib.figure import Figure

    with style.context(["default", "tableau-colorblind10", _STYLE]):
        figure = Figure(figsize=(8, 3.6), dpi=110, layout="constrained")
        draw(figure)
        with replacing(path) as partial:
            figure.savefig(partial)
