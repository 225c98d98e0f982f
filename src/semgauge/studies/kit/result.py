"""What a study returns."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from semgauge.studies.kit.claims import Claim

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def _cell(value: Any) -> Any:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        return float(f"{value:.6g}") if math.isfinite(value) else None
    return value


@dataclass(frozen=True)
class Table:
    """A cell is a string, a number, a truth value, or None or NaN where there is no figure."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    note: str = ""
    digits: int = 3  # decimals shown; six significant figures are stored

    def to_json(self) -> dict[str, Any]:
        if any(len(row) != len(self.columns) for row in self.rows):
            raise ValueError(f"a row of {self.title!r} does not fit its columns")
        return {
            "title": self.title,
            "columns": list(self.columns),
            "rows": [[_cell(value) for value in row] for row in self.rows],
            "note": self.note,
            "digits": self.digits,
        }


@dataclass(frozen=True)
class Result:
    """`notes` state the method, and any sample or stand-in. `plot` draws on an empty figure."""

    claims: Sequence[Claim] = ()
    tables: Sequence[Table] = ()
    notes: Sequence[str] = ()
    plot: "Callable[[Figure], None] | None" = None
