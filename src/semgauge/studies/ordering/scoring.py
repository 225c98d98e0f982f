"""How many of the checks a measure passes, with intervals."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from semgauge.reference.vectors import TIE, Array
from semgauge.spec.errors import InputError
from semgauge.spec.storage import source_name
from semgauge.studies.kit.stats import interval_of_mean
from semgauge.studies.ordering.checks import FAMILIES, checks, texts
from semgauge.text.reading.rows import read_rows

Scores = Mapping[str, float]  # by the id of a text

_EXPORTED = ("id", "text", "sentences")


class Rate(NamedTuple):
    """A share of the checks, and its 95% interval."""

    rate: float
    low: float
    high: float


def _require_every_text(scores: Scores, where: str) -> None:
    if missing := [name for name in texts() if not math.isfinite(scores.get(name, math.nan))]:
        raise InputError(
            f"{where}: there is no score for {len(missing):,} of the {len(texts()):,} texts,"
            f" such as {missing[0]}"
        )


def _shares(scores: Scores) -> Array:
    """(subjects, families), the share of checks passed. A tie is worth a toss of a coin."""
    _require_every_text(scores, "the scores")
    credit: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for check in checks():
        higher, lower = scores[check.higher], scores[check.lower]
        is_tied = math.isclose(higher, lower, rel_tol=TIE)
        credit[check.subject][check.family].append(0.5 if is_tied else float(higher > lower))
    return np.array([[np.mean(each[family]) for family in FAMILIES] for each in credit.values()])


def score(scores: Scores, against: Scores | None = None) -> dict[str, Rate]:
    """The share of checks passed in each family, and under "all" in the five together.

    With `against`, each is that share less the other measure's. Intervals come from resampling
    the subjects, since one subject's checks share sentences.
    """
    shares = _shares(scores) - (0 if against is None else _shares(against))
    columns = {**dict(zip(FAMILIES, shares.T, strict=True)), "all": shares.mean(axis=1)}
    return {name: Rate(*interval_of_mean(column)) for name, column in columns.items()}


def read_scores(path: str | Path, columns: Sequence[str] = ()) -> dict[str, dict[str, float]]:
    """From a table with a row for each text: by column, and then by the text's `id`.

    Without `columns`, each column that the export did not have is a measure.
    """
    known, where = texts(), source_name(path)
    scores: dict[str, dict[str, float]] = {}
    places: dict[str, str] = {}
    for row in read_rows(path):
        name = str(row.required("id")).strip()
        if name not in known:
            raise InputError(f"{row.place}: no text of the benchmark has the id {name[:40]!r}")
        if name in places:
            raise InputError(f"{row.place}: {name} was already scored at {places[name]}")
        places[name] = row.place
        # pandas writes its index as a column with no name.
        columns = columns or [column for column in row.others(_EXPORTED) if column]
        if not columns:
            raise InputError(f"{row.place}: it has no column of scores")
        for column in columns:
            scores.setdefault(column, {})[name] = row.real(column)
    _require_every_text(next(iter(scores.values()), {}), where)
    return scores
