"""Scores as tables for a terminal."""

from collections.abc import Iterator, Sequence

from semgauge.relate_doc.rows import Row
from semgauge.relate_doc.scoring.measures import MEASURES, MIN_DOCUMENTS
from semgauge.relate_doc.scoring.rates import in_order
from semgauge.spec.printable import printable

HEADLINES = ("balanced_accuracy", "auc", "span_f1")
_WIDTH = 100
_RATES = {
    "detection": "Detected",
    "by_difficulty": "Detected, by difficulty",
    "located": "Detected, naming the right claim",
    "false_alarms": "False alarms",
}
Table = list[list[str]]


def name_of(report: Row) -> str:
    return printable(report.get("detector", ""))


def estimate_of(report: Row, measure: str, name: str = "all") -> Row | None:
    found: Row | None = report.get("measures", {}).get(measure, {}).get(name)
    return found


def difference_of(report: Row, measure: str, name: str = "all") -> Row | None:
    found: Row | None = report.get("against", {}).get("differences", {}).get(measure, {}).get(name)
    return found


def slices_of(reports: Sequence[Row], measure: str) -> list[str]:
    return in_order(name for each in reports for name in each.get("measures", {}).get(measure, {}))


def baseline_of(reports: Sequence[Row]) -> str | None:
    return next((printable(r["against"]["detector"]) for r in reports if "against" in r), None)


def _cell(estimate: Row | None, form: str = ".3f") -> str:
    if estimate is None:
        return ""
    if estimate["low"] is None:
        return f"{estimate['value']:{form}}"
    return f"{estimate['value']:{form}} ({estimate['low']:{form}} to {estimate['high']:{form}})"


def _laid_out(table: Table) -> str:
    """The first row is the heading."""
    rows = [table[0], *([f"  {row[0]}", *row[1:]] for row in table[1:])]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _rates(report: Row) -> Iterator[str]:
    for section, title in _RATES.items():
        aucs = report["auc"] if section == "detection" else {}
        lines = [f"{title:<34}{'rows':>7}{'rate':>8}{'95% interval':>18}{'    AUC' * bool(aucs)}"]
        for name, rate in report[section].items():
            interval = f"{rate['low']:.1%} to {rate['high']:.1%}"
            auc = f"{aucs[name]:7.3f}" if name in aucs else ""
            lines.append(f"  {name:<32}{rate['rows']:>7}{rate['rate']:>8.1%}{interval:>18}{auc}")
        if report[section]:
            yield "\n".join(lines)


def _one(report: Row) -> Iterator[str]:
    yield from _rates(report)
    whether = [measure for measure in report["measures"] if not measure.startswith("span")]
    where = [measure for measure in report["measures"] if measure not in whether]
    for title, measures in (("Told from rows that pass", whether), ("Marked", where)):
        if measures:
            rows = (
                [name, *(_cell(estimate_of(report, measure, name)) for measure in measures)]
                for name in slices_of([report], measures[-1])
            )
            yield _laid_out([[title, *map(MEASURES.__getitem__, measures)], *rows])


def _mark(difference: Row | None) -> str:
    if difference is None or difference["low"] is None:
        return ""
    return "+" if difference["low"] > 0 else "-" if difference["high"] < 0 else ""


def _by_slice(reports: Sequence[Row], measure: str) -> str:
    """Detectors go by their numbers where their names would not fit."""
    shown = {n: report for n, report in enumerate(reports, 1) if estimate_of(report, measure)}
    rows = []
    for name in slices_of(reports, measure):
        found = ((estimate_of(r, measure, name), r) for r in shown.values())
        cells = (
            f"{e['value']:.3f}{_mark(difference_of(r, measure, name))}" if e else ""
            for e, r in found
        )
        rows.append([name, *cells])
    named = _laid_out([[MEASURES[measure], *map(name_of, shown.values())], *rows])
    if max(map(len, named.splitlines())) <= _WIDTH:
        return named
    return _laid_out([[MEASURES[measure], *map(str, shown)], *rows])


def _several(reports: Sequence[Row]) -> Iterator[str]:
    measures = [measure for measure in HEADLINES if slices_of(reports, measure)]
    if not measures:
        # With rows of only one kind, there are only rates.
        yield from (f"{name_of(report)}\n{block}" for report in reports for block in _rates(report))
        return
    baseline = baseline_of(reports)
    for title, of, form in (
        ("Detector", estimate_of, ".3f"),
        (f"Difference from {baseline}", difference_of, "+.3f"),
    ):
        rows = [
            [f"{n:>{len(str(len(reports)))}} {name_of(report)}", *cells]
            for n, report in enumerate(reports, 1)
            if any(cells := [_cell(of(report, measure), form) for measure in measures])
        ]
        yield _laid_out([[title, *map(MEASURES.__getitem__, measures)], *rows])
    yield from (_by_slice(reports, measure) for measure in measures)
    yield f"+ and - mark a paired interval that lies wholly above or below {baseline}."


def scores_text(reports: Sequence[Row]) -> str:
    """One detector in full, or several side by side."""
    blocks = list(_one(reports[0]) if len(reports) == 1 else _several(reports))
    if any(report["measures"] for report in reports):
        blocks.append(
            f"95% intervals in brackets resample the {reports[0]['documents']:,} documents."
            f" A figure that rests on fewer than {MIN_DOCUMENTS} has none."
        )
    return "\n\n".join(blocks)
