"""A printed claim beside what was measured. Its status is always computed, never stated."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

STATUSES = {
    "reproduced": "reproduced",
    "author_only": "reproduced only by the author's method",
    "not_reproduced": "not reproduced",
    "not_run": "not run for want of data",
}

_SLOT = re.compile(r"\{([-+]?\d+(?:\.(\d+))?)\}")

Values = float | Iterable[Any] | None


@dataclass(frozen=True)
class Finding:
    """What one method gave, and whether that bears the claim out."""

    holds: bool | np.bool_
    text: str
    values: tuple[float, ...] = ()

    def to_json(self) -> dict[str, Any]:
        values = [float(f"{v:.6g}") if math.isfinite(v) else None for v in self.values]
        return {"holds": bool(self.holds), "text": self.text, "values": values}


@dataclass(frozen=True)
class Claim:
    """`author` is None where the author's method is the spec's, or is not known."""

    where: str
    claim: str
    printed: str
    spec: Finding | None = None
    author: Finding | None = None
    cause: str = ""

    @property
    def status(self) -> str:
        if self.spec is None and self.author is None:
            return "not_run"
        if self.spec and self.spec.holds:
            return "reproduced"
        return "author_only" if self.author and self.author.holds else "not_reproduced"

    def to_json(self) -> dict[str, Any]:
        findings = [finding for finding in (self.spec, self.author) if finding]
        has_gap = not findings or not all(finding.holds for finding in findings)
        return {
            "where": self.where,
            "claim": self.claim,
            "printed": self.printed,
            "spec": self.spec and self.spec.to_json(),
            "author": self.author and self.author.to_json(),
            "status": self.status,
            "cause": self.cause if has_gap else "",
        }


def _at_printed_digits(printed: str, measured: Values) -> Finding | None:
    if measured is None:
        return None
    values = tuple(map(float, measured if isinstance(measured, Iterable) else np.ravel(measured)))
    shown, holds = [], True
    for (number, decimals), value in zip(_SLOT.findall(printed), values, strict=True):
        rounded = round(value, len(decimals)) + 0.0  # adding 0.0 turns -0.0 into 0.0
        sign = "+" if number.startswith("+") else ""
        shown.append(f"{rounded:{sign}.{len(decimals)}f}" if math.isfinite(value) else "undefined")
        holds = holds and rounded == float(number)
    return Finding(holds, _SLOT.sub("{}", printed).format(*shown), values)


def figure(
    where: str, claim: str, printed: str, spec: Values, author: Values = None, cause: str = ""
) -> Claim:
    """A claim that is a figure. It holds when each value rounds to the digits printed.

    Braces mark the figures in `printed`: "{25} of 28", or "{0.64} [{0.30}, {0.93}]" for three.
    """
    findings = _at_printed_digits(printed, spec), _at_printed_digits(printed, author)
    return Claim(where, claim, _SLOT.sub(r"\1", printed), *findings, cause)
