"""Writes WORK/predictions, scores them with `semgauge relate-doc score`, and prints Markdown."""

import argparse
import math
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean

from rated import SETS
from scipy.stats import spearmanr

from detectors.lineup import EDITIONS, HELD_BACK, TESTS, UNTUNED, Row, for_tuning, read, write
from detectors.predicting import Detector, detectors, predictions

Scores = dict[str, dict[str, Row]]  # by set, and then by detector


def scored(work: Path, name: str, lineup: dict[str, Detector], title: str) -> dict[str, Row]:
    """The detectors that have finished a set, each against the first of them."""
    checks, files = read(work / f"checks/{name}.jsonl"), []
    for detector, predict in lineup.items():
        if said := predictions(predict, checks):
            files.append(work / "predictions" / name / f"{detector}.jsonl")
            write(files[-1], said)
    if not files:
        return {}
    stored = work / "scores" / f"{title}-{name}.jsonl"
    stored.parent.mkdir(exist_ok=True)
    words = [work / f"labels/{name}.jsonl", *files, "--against", files[0], "--json"]
    words += ["--target", "unfaithful", "--plot", stored.with_suffix(".png")]
    command = [sys.executable, "-m", "semgauge", "relate-doc", "score", *map(str, words)]
    stored.write_bytes(subprocess.check_output(command))
    return {report["detector"]: report for report in read(stored)}


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (heads, *rows)]
    return "\n".join([lines[0], "|---" * len(heads) + "|", *lines[1:]])


def auc(scores: Scores, detector: str, sets: Iterable[str]) -> float:
    return fmean(scores[name][detector]["measures"]["auc"]["all"]["value"] for name in sets)


def finished(scores: Scores, sets: Sequence[str]) -> list[str]:
    return [each for each in scores[sets[0]] if all(each in scores[name] for name in sets)]


def cell(report: Row, measure: str, name: str) -> str:
    found = report["measures"].get(measure, {}).get(name)
    if found is None:
        return ""
    interval = "" if found["low"] is None else " ({low:.2f} to {high:.2f})"
    return ("{value:.3f}" + interval).format(**found)


def ranking(scores: Scores) -> Iterator[str]:
    names = sorted(finished(scores, TESTS), key=lambda each: auc(scores, each, SETS))
    sizes = []
    for name in TESTS:
        report = scores[name][names[0]]
        rows = sum(report[section]["all"]["rows"] for section in ("detection", "false_alarms"))
        sizes.append(f"{name}, {rows:,} summaries of {report['documents']} sources")
    yield f"Samples: {'; '.join(sizes)}."
    columns = {name: [name] for name in SETS} | {"People, mean": list(SETS)}
    columns |= {name: [name] for name in EDITIONS}
    yield table(
        ["AUC", *columns],
        (
            [each, *(f"{auc(scores, each, sets):.3f}" for sets in columns.values())]
            for each in names
        ),
    )
    shown = {
        "AUC": ("auc", "all"),
        "Balanced accuracy": ("balanced_accuracy", "all"),
        "On the hard tier": ("balanced_accuracy", "hard"),
        "Span F1": ("span_f1", "all"),
    }
    for edition in EDITIONS:
        reports = scores[edition]
        yield table(
            [edition, *shown],
            ([each, *(cell(reports[each], *what) for what in shown.values())] for each in names),
        )

    def correlation(group: Sequence[str], edition: str) -> str:
        sides = ([auc(scores, each, sets) for each in group] for sets in ([edition], SETS))
        return f"{spearmanr(*sides).statistic:.2f}"

    groups = {"all": names, "held back": [each for each in names if each in HELD_BACK]}
    correlations = [
        [title, str(len(group)), *(correlation(group, edition) for edition in EDITIONS)]
        for title, group in groups.items()
        if len(group) > 2
    ]
    if correlations:
        yield table(["Rank correlation with people's mean", "Detectors", *EDITIONS], correlations)


def gain(scores: Scores, detector: str) -> str:
    """The sets are independent, so the reaches of their paired intervals add in squares."""
    found = [scores[name][detector]["against"]["differences"]["auc"]["all"] for name in SETS]
    mean = fmean(each["value"] for each in found)
    if any(each["low"] is None for each in found):
        return f"{mean:+.3f}"
    down, up = (
        math.hypot(*(each[end] - each["value"] for each in found)) / len(found)
        for end in ("low", "high")
    )
    return f"{mean:+.3f} ({mean - down:+.3f} to {mean + up:+.3f})"


def tuning(scores: Scores, runs: Sequence[Row]) -> Iterator[list[str]]:
    def aucs(group: Sequence[str]) -> list[str]:
        columns: list[Sequence[str]] = [*([name] for name in SETS), SETS]
        return [f"{fmean(auc(scores, each, sets) for each in group):.3f}" for sets in columns]

    yield ["untuned", *aucs([UNTUNED]), ""]
    for edition in EDITIONS:
        by_rate: dict[float, list[str]] = {}
        for run in (run for run in runs if run["tuning"]["examples"] == edition):
            by_rate.setdefault(run["tuning"]["rate"], []).append(run["name"])
        rate = next(iter(by_rate))
        if len(by_rate) > 1:
            others = [for_tuning(name) for name in SETS]
            rate = max(by_rate, key=lambda r: fmean(auc(scores, n, others) for n in by_rate[r]))
        group = by_rate[rate]
        for seed, each in enumerate(group):
            yield [f"{edition}, rate {rate:g}, seed {seed}", *aucs([each]), gain(scores, each)]
        mean = fmean(auc(scores, each, SETS) for each in group) - auc(scores, UNTUNED, SETS)
        yield [f"{edition}, mean of the seeds", *aucs(group), f"{mean:+.3f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    work = parser.parse_args().work
    lineup = detectors(work)
    runs = [run for run in read(work / "jobs/runs.jsonl") if "tuning" in run]
    tuned = {UNTUNED: lineup[UNTUNED]} | {run["name"]: lineup.pop(run["name"]) for run in runs}
    scores = {name: scored(work, name, lineup, "detectors") for name in TESTS}
    print(*ranking(scores), sep="\n\n")
    missing = [each for each in lineup if each not in finished(scores, TESTS)]
    if runs:
        scores = {name: scored(work, name, tuned, "tuned") for name in runs[0]["sets"]}
        waiting = [run["name"] for run in runs if run["name"] not in finished(scores, [*scores])]
        if not waiting and UNTUNED in finished(scores, SETS):
            heads = ["Tuned on", *SETS, "Mean AUC", "Gain (95% interval)"]
            print("\n" + table(heads, tuning(scores, runs)))
        missing += waiting
    if missing:
        print(f"\nNot finished, and so left out: {', '.join(missing)}.")


if __name__ == "__main__":
    main()
