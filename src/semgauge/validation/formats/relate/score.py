"""A RELATE-DOC score: its rates from its counts, and its totals from its parts, and its measures
from its rates."""

from collections.abc import Iterator

from semgauge.relate_doc.layout import SPLITS
from semgauge.relate_doc.rows import EFFECTS, verdicts
from semgauge.relate_doc.scoring.labels import DIFFICULTIES, UNFAITHFUL
from semgauge.relate_doc.scoring.measures import MIN_DOCUMENTS
from semgauge.relate_doc.scoring.rates import SECTIONS
from semgauge.spec.documents import Fault
from semgauge.validation.formats.intervals import interval_faults
from semgauge.validation.rules import (
    Context,
    Faults,
    Json,
    among,
    close,
    equal,
    holds,
    member,
    within,
)

_COUNTS = ("rows", "flagged")


def _rate(rate: Json, path: str) -> Faults:
    rows, flagged = rate["rows"], rate["flagged"]
    if flagged > rows:
        yield Fault("DOC-21", f"{path}.flagged", f"there are only {rows} rows")
        return
    yield from close("DOC-21", f"{path}.rate", rate["rate"], flagged / rows, "flagged / rows is")
    paths, ends = (f"{path}.low", f"{path}.high"), (rate["low"], rate["high"])
    yield from interval_faults("DOC-21", paths, ends, flagged / rows, (1, rows))


def _totals(score: Json) -> Faults:
    for section in SECTIONS:
        owner = "detection" if section == "by_difficulty" else section
        for count in _COUNTS:
            total = sum(rate[count] for name, rate in score[section].items() if name != "all")
            if section == "by_difficulty":
                total += score["detection"].get(UNFAITHFUL, {}).get(count, 0)
            stated = score[owner].get("all", {}).get(count, 0)
            yield from equal(
                "DOC-21", f"$.{owner}.all.{count}", stated, total, f"the parts of {section} sum to"
            )
    for name, rate in score["located"].items():
        for count in _COUNTS:
            most = score["detection"].get(name, {}).get(count, 0)
            path = f"{member('$.located', name)}.{count}"
            yield from holds("DOC-21", path, rate[count] <= most, f"detection has only {most}")


def _names(score: Json) -> Faults:
    every = score["target"] == "corrupted"
    wanted = {UNFAITHFUL, *(name for name in EFFECTS if every or not verdicts(name)["faithful"])}
    yield from among(
        "DOC-21", "$.detection", score["detection"], {*wanted, "all"}, "a corruption to flag"
    )
    yield from among(
        "DOC-21",
        "$.false_alarms",
        score["false_alarms"],
        score["false_alarms"].keys() - wanted,
        "a variant that should pass",
    )
    yield from among(
        "DOC-21", "$.by_difficulty", score["by_difficulty"], DIFFICULTIES, "a difficulty"
    )
    yield from among("DOC-21", "$.auc", score["auc"], score["detection"], "in detection")
    splits = (None, *SPLITS) if score["corpus_hash"] else (None,)
    yield from among(
        "DOC-21", "$.split", [score["split"]], splits, "a split of a corpus that it names"
    )


def _estimates(measures: Json, path: str) -> Iterator[tuple[str, str, Json, str]]:
    for measure, slices in measures.items():
        for name, estimate in slices.items():
            yield measure, name, estimate, member(f"{path}.{measure}", name)


def _interval(estimate: Json, path: str, documents: int, least: float) -> Faults:
    value, low, high = estimate["value"], estimate["low"], estimate["high"]
    yield from within("DOC-21", f"{path}.value", value, least, 1, "as a share")
    if low is None or high is None:
        yield from holds("DOC-21", path, low == high, "its interval has only one end")
        return
    enough = documents >= MIN_DOCUMENTS
    yield from holds("DOC-21", path, enough, f"{documents} documents give no interval")
    yield from within("DOC-21", f"{path}.low", low, least, value, "as the lower end")
    yield from within("DOC-21", f"{path}.high", high, value, 1, "as the upper end")


def _balanced_accuracy(score: Json, name: str) -> float | None:
    """None where the rates do not give it: a difficulty that may have controls of its own."""
    alarms = score["false_alarms"]
    twinned = any(each.endswith("_control") for each in alarms)
    found = score["detection"].get(name) or (None if twinned else score["by_difficulty"].get(name))
    passing = alarms.get(f"{name}_control") or alarms.get("all")
    return (found["rate"] + 1 - passing["rate"]) / 2 if found and passing else None


def _measures(score: Json) -> Faults:
    measures, slices = score["measures"], score["detection"] | score["by_difficulty"]
    rows = sum(
        score[section].get("all", {}).get("rows", 0) for section in ("detection", "false_alarms")
    )
    documents = score["documents"]
    yield from within("DOC-21", "$.documents", documents, min(rows, 1), rows, "by its rows")
    for measure, name, estimate, path in _estimates(measures, "$.measures"):
        yield from holds("DOC-21", path, name in slices, "no row to flag is of this kind")
        yield from _interval(estimate, path, documents, 0)
        value, path = estimate["value"], f"{path}.value"
        if measure == "balanced_accuracy" and (due := _balanced_accuracy(score, name)) is not None:
            yield from close("DOC-21", path, value, due, "its rates give")
        if measure == "auc" and name in score["auc"]:
            yield from close("DOC-21", path, value, score["auc"][name], "the member auc has")
    differences = score.get("against", {}).get("differences", {})
    for measure, name, estimate, path in _estimates(differences, "$.against.differences"):
        yield from _interval(estimate, path, documents, -1)
        own = measures.get(measure, {}).get(name)
        yield from holds("DOC-21", path, own, "it is not among the measures")
        if own:
            bounds = own["value"] - 1, own["value"]
            yield from within("DOC-21", f"{path}.value", estimate["value"], *bounds, "less a share")


def faults(score: Json, context: Context) -> Faults:
    for section in SECTIONS:
        for name, rate in score[section].items():
            yield from _rate(rate, member(f"$.{section}", name))
    yield from _totals(score)
    yield from _names(score)
    if "measures" in score:
        yield from _measures(score)
