"""The rules of each stored format: a module with `faults(document, context)`."""

from collections.abc import Callable
from functools import cache
from importlib import import_module

from semgauge.validation.rules import Context, Faults, Json

# Each is imported when its format is first met, so a file pays only for what it holds.
MODULES = {
    "calibration": "calibration",
    "cases": "cases",
    "compression-record": "record",
    "counterexample": "counterexample",
    "frame": "frame",
    "index-plan": "index_plan",
    "profile": "profile",
    "relate-corpus": "relate.corpus",
    "relate-document": "relate.document",
    "relate-edit": "relate.edit",
    "relate-score": "relate.score",
    "relate-skip": "relate.skip",
    "relate-summary": "relate.summary",
    "report": "report",
    "study": "study",
}

Rules = Callable[[Json, Context], Faults]


@cache
def rules_of(kind: str) -> Rules:
    rules: Rules = import_module(f"{__name__}.{MODULES[kind]}").faults
    return rules
