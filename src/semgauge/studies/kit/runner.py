"""Finding a study, running it, and storing what it found."""

import importlib
import pkgutil
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from types import ModuleType
from typing import Any

from semgauge.plots.figures import can_plot, save_figure
from semgauge.spec import strict_json
from semgauge.spec.errors import InputError
from semgauge.spec.hashing import sealed
from semgauge.spec.storage import write_text
from semgauge.studies.kit.lab import PAPER_MODEL, Lab, short_name
from semgauge.studies.kit.result import Result

_PACKAGE = "semgauge.studies"


@dataclass(frozen=True)
class Report:
    """`document` is the result as JSON values, in the format `semgauge.study`."""

    result: Result
    document: dict[str, Any]

    def save(self, folder: str | Path) -> list[Path]:
        """Write NAME.json and, if the study has a plot and matplotlib is installed, NAME.png."""
        path = Path(folder) / f"{self.document['study']}.json"
        write_text(path, strict_json.dumps(self.document, indent=1) + "\n")
        if self.result.plot is None or not can_plot():
            return [path]
        save_figure(self.result.plot, path.with_suffix(".png"))
        return [path, path.with_suffix(".png")]


def _names() -> list[str]:
    modules = pkgutil.iter_modules(importlib.import_module(_PACKAGE).__path__)
    return [module.name.replace("_", "-") for module in modules if not module.ispkg]


def _module(name: str) -> ModuleType:
    return importlib.import_module(f"{_PACKAGE}.{name.replace('-', '_')}")


def _title(name: str) -> str:
    return (_module(name).__doc__ or name).partition("\n")[0].rstrip(".")


def study_titles() -> dict[str, str]:
    """The name of each study, and what it is about."""
    return {name: _title(name) for name in _names()}


def _command(name: str, lab: Lab) -> str:
    words = ["semgauge reproduce", name]
    if "data" in lab.used and lab.data:
        words.append("--data DATA --download" if lab.download else "--data DATA")
    if lab.model != PAPER_MODEL:
        words.append(f"--model {short_name(lab.model) if Path(lab.model).is_dir() else lab.model}")
    if lab.limit is not None:
        words.append(f"--limit {lab.limit}")
    return " ".join(words)


def _departures(lab: Lab) -> list[str]:
    notes = []
    if lab.model != PAPER_MODEL:
        notes.append(
            f"This run uses {short_name(lab.model)}. The printed figures are for "
            f"{short_name(PAPER_MODEL)}, so they are not expected to match to the digit."
        )
    if lab.limit is not None:
        notes.append(f"This run uses a sample: at most {lab.limit} documents of each set.")
    return notes


def reproduce(name: str, lab: Lab | None = None) -> Report:
    """Run one study. Raises `InputError` if its data is missing."""
    name = name.replace("_", "-")
    if name not in _names():
        raise InputError(f"there is no study named {name!r}; choose from {', '.join(_names())}")
    lab = replace(lab or Lab())  # so that its record starts empty
    if lab.data is not None and not lab.data.is_dir():
        raise InputError(f"{lab.data}: there is no such data folder")
    result: Result = _module(name).run(lab)
    document = {
        "format": "semgauge.study",
        "format_version": 1,
        "study": name,
        "title": _title(name),
        "command": _command(name, lab),
        "semgauge": version("semgauge"),
        **{kind: lab.used.get(kind, {}) for kind in ("data", "models", "frames")},
        "notes": [*_departures(lab), *result.notes],
        "claims": [claim.to_json() for claim in result.claims],
        "tables": [table.to_json() for table in result.tables],
    }
    return Report(result, sealed(document))
