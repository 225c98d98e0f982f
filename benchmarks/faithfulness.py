"""How well `faithful` agrees with people, beside a simple baseline and published detectors.

    python benchmarks/faithfulness.py accuracy|baseline|rules|peers|pairs [--limit N] [--split S]

`accuracy` scores the checksum and the baseline, and any file given by `--records`, which another
release or judge has made from the output of `pairs`. `rules` takes each rule away in turn.
"""

import argparse
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np
from rated import DATA, SETS, Rated, baseline_pairs, digest, rates, sample, shown

from semgauge.reference.vectors import Array
from semgauge.summaries import Pair, Settings
from semgauge.summaries.verifying.assertions import assertions
from semgauge.summaries.verifying.evidence import Evidence
from semgauge.summaries.verifying.rules import RULES
from semgauge.summaries.verifying.verification import Job, Verifier
from semgauge.text import read_rows
from semgauge.text.english.tokens import stems
from semgauge.text.models.judges.nli import infer

T = TypeVar("T")
Sets = Mapping[str, Sequence[Rated]]


def name_of(r: Rated) -> str:
    return f"{digest(r.source + r.summary):064x}"[:16]


def all_pass(lists: list[list[T]], passes: Callable[[list[T]], Sequence[bool]]) -> list[bool]:
    """Whether every item of each list passes. A list is left at its first failure."""
    passed = list(map(bool, lists))
    while waiting := [n for n, items in enumerate(lists) if items and passed[n]]:
        for n, verdict in zip(waiting, passes([lists[n].pop() for n in waiting]), strict=True):
            passed[n] = verdict
    return passed


def novelty(passage: str, statement: str) -> int:
    """The likeliest failures are tried first, which saves time and changes no verdict."""
    return len(set(stems(statement)) - set(stems(passage)))


def ours(rated: Sequence[Rated], verifier: Verifier) -> list[bool]:
    def jobs(r: Rated) -> list[Job]:
        pair = Pair.new(r.source, r.summary)
        text = Evidence(pair.source_sentences)
        found = assertions(pair.summary_sentences, text)
        ordered = sorted(found, key=lambda a: novelty(text.premise(text.near(a.text)), a.text))
        return [(each, text) for each in ordered]

    def passes(some: list[Job]) -> list[bool]:
        return [verifier.status(check) == "supported" for check in verifier.verify(some)]

    return all_pass(list(map(jobs, rated)), passes)


def baseline(rated: Sequence[Rated]) -> list[bool]:
    pairs = [sorted(baseline_pairs(r.source, r.summary), key=lambda p: novelty(*p)) for r in rated]
    return all_pass(pairs, lambda some: (infer(some)[:, 0] >= 0.5).tolist())


def report(name: str, sets: Sets, verdicts: Callable[[Sequence[Rated]], Sequence[bool]]) -> Array:
    """Prints a row of the table, and gives the mean balanced accuracy with its resamplings."""
    true, false = np.array([rates(rated, verdicts(rated)) for rated in sets.values()]).swapaxes(
        0, 1
    )
    accuracy: Array = (true + false) / 2
    cells = [f"{a[0]:.2f} ({t[0]:.0%})" for a, t in zip(accuracy, true, strict=True)]
    print(name, *cells, shown(accuracy.mean(axis=0)), f"{true[:, 0].mean():.0%}", sep=" | ")
    return np.asarray(accuracy.mean(axis=0))


def peers(sets: Sets, data: Path) -> None:
    """A peer that gives scores gets the threshold that does best on the split for tuning."""
    for name, rated in sets.items():
        tune = sample(name, "tune", None, data)
        for peer in rated[0].peers:
            known, scores = (np.array([r.peers[peer] or 0 for r in rows]) for rows in (tune, rated))
            truth = np.array([r.faithful for r in tune])
            cuts = np.unique(known)[1:]
            worth = [(known[truth] >= c).mean() + (known[~truth] < c).mean() for c in cuts]
            true, false = rates(rated, scores >= cuts[np.argmax(worth)])
            print(name, peer, shown((true + false) / 2), f"{true[0]:.0%}", sep=" | ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=("accuracy", "baseline", "rules", "peers", "pairs"))
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--split", choices=("test", "tune"), default="test")
    parser.add_argument("--limit", type=int, help="summaries of each set, half of them faithful")
    parser.add_argument("--records", type=Path, nargs="*", default=[])
    options = parser.parse_args()
    sets = {name: sample(name, options.split, options.limit, options.data) for name in SETS}
    verifier = Settings.new().verifier
    assert verifier
    if options.task == "pairs":
        for r in (r for rated in sets.values() for r in rated):
            print(json.dumps({"id": name_of(r), "source": r.source, "summary": r.summary}))
        return
    if options.task == "peers":
        peers(sets, options.data)
        return
    print("", *(f"{name}, n = {len(sets[name])}" for name in SETS), "mean", "true pass", sep=" | ")
    others: dict[str, Callable[[Sequence[Rated]], list[bool]]] = {"baseline": baseline}
    if options.task == "baseline":
        report("baseline", sets, baseline)
        return
    if options.task == "rules":
        rest = {name: replace(verifier, rules=[r for r in RULES if r != name]) for name in RULES}
        others = {f"without {name}": partial(ours, verifier=v) for name, v in rest.items()}
    for path in options.records:
        said = {row.get("source_doc_id"): row.get("faithful") for row in read_rows(path)}
        others[path.stem] = partial(lambda said, rated: [said[name_of(r)] for r in rated], said)
    mine = report("checksum", sets, partial(ours, verifier=verifier))
    for name, verdicts in others.items():
        print("  the checksum's lead:", shown(mine - report(name, sets, verdicts)), flush=True)


if __name__ == "__main__":
    main()
