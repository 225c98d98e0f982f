"""How well `faithful` agrees with people, and what it costs, beside sentence-by-sentence NLI.

    python benchmarks/faithfulness.py accuracy|baseline|time [--data DIR] [--limit N ...]

Two thirds of FRANK's articles and a third of the others', by hash, chose the model, the evidence
and the thresholds. Figures come from the rest. `--limit` takes the first N summaries of each set in
an order fixed by hash, so a larger run extends a smaller one, and the cache lets a stopped run go
on.
"""

import argparse
import hashlib
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from semgauge.summaries import Pair, Settings, checksum_many
from semgauge.text import read_rows
from semgauge.text.models.judges.nli import infer

TUNED_THIRDS = {"FRANK": 2, "QAGS": 1, "SummEval": 1}
SETS = tuple(TUNED_THIRDS)


@dataclass(frozen=True)
class Rated:
    article: str
    part: str
    pair: Pair
    faithful: bool


def digest(text: str) -> int:
    return int(hashlib.sha256(text.encode()).hexdigest(), 16)


def rows(name: str, data: Path) -> Iterator[tuple[str, str, str, str, bool]]:
    if name == "FRANK":
        for row in read_rows(data / "frank/validation.jsonl.gz"):
            r = row.fields
            yield r["id"], r["dataset"], r["article"], r["summary"], r["factuality"] == 1
    elif name == "QAGS":
        for part in ("cnndm", "xsum"):
            for row in read_rows(data / f"qags/{part}.jsonl.gz"):
                r = row.fields
                yield r["id"], part, r["article"], r["summary"], r["consistent"]
    else:
        for row in read_rows(data / "summeval/summeval.jsonl.gz"):
            r = row.fields
            for one in r["summaries"]:
                yield r["id"], "cnndm", r["article"], one["summary"], one["consistency"] == 5


def sample(name: str, data: Path, split: str, limit: int | None, balanced: bool) -> list[Rated]:
    """Balanced accuracy does not depend on the share of each label, so a sample may even them."""
    thirds = TUNED_THIRDS[name]
    kept = [r for r in rows(name, data) if (digest(r[0]) % 3 < thirds) == (split == "tune")]
    kept.sort(key=lambda r: digest(r[0] + r[3]))
    if balanced and limit:
        kept = [
            r for label in (True, False) for r in [k for k in kept if k[4] == label][: limit // 2]
        ]
    return [Rated(a, part, Pair.new(x, y), label) for a, part, x, y, label in kept[:limit]]


def ours(rated: Sequence[Rated]) -> list[bool]:
    records = checksum_many((r.pair for r in rated), Settings.new(faithful_only=True))
    return [record["faithful"] for record in records]


def plain(rated: Sequence[Rated]) -> list[float]:
    """The baseline: each summary sentence against each source sentence; the lowest best."""
    scores = []
    for r in rated:
        source, summary = r.pair.source_sentences, r.pair.summary_sentences
        found = infer([(a.text, b.text) for b in summary for a in source])[:, 0]
        scores.append(float(found.reshape(len(summary), -1).max(axis=1).min()))
    return scores


def plain_verdicts(rated: Sequence[Rated], threshold: float) -> list[bool]:
    """`plain` >= threshold, exactly, from fewer calls: a sentence is done at its first support, and
    a summary at its first sentence with none. Likely pairs go first."""

    def order(r: Rated) -> list[list[tuple[str, str]]]:
        def common(a: str, b: str) -> float:
            return len(set(a.lower().split()) & set(b.lower().split())) / len(b.split())

        sources = [s.text for s in r.pair.source_sentences]
        lists = [
            sorted(((a, s.text) for a in sources), key=lambda pair: -common(*pair))
            for s in r.pair.summary_sentences
        ]
        return sorted(lists, key=lambda pairs: common(*pairs[0]))

    waiting = {n: order(r) for n, r in enumerate(rated)}
    verdicts = [True] * len(rated)
    while waiting:
        size = {
            n: 1 if len(w[0]) == len(rated[n].pair.source_sentences) else 6
            for n, w in waiting.items()
        }
        found = iter(infer([p for n, w in waiting.items() for p in w[0][: size[n]]])[:, 0])
        for n, lists in list(waiting.items()):
            tried, lists[0] = lists[0][: size[n]], lists[0][size[n] :]
            if max([next(found) for _ in tried]) >= threshold:
                lists.pop(0)
            elif not lists[0]:
                verdicts[n] = False
            if not (lists and verdicts[n]):
                del waiting[n]
    return verdicts


def accuracies(rated: Sequence[Rated], verdicts: Sequence[bool]) -> np.ndarray:
    """Balanced accuracy, and then the same for 2,000 resamplings of the articles."""
    _, article = np.unique([r.article for r in rated], return_inverse=True)
    count = article.max() + 1
    draws = np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), 2000)
    weights = np.vstack([np.ones(count), draws])[:, article]
    truth = np.array([r.faithful for r in rated])
    right = truth == np.array(verdicts)
    with np.errstate(invalid="ignore"):
        return np.asarray(
            sum(weights @ (right & kind) / (weights @ kind) for kind in (truth, ~truth)) / 2
        )


def shown(values: np.ndarray) -> str:
    return "{:.3f} [{:.3f}, {:.3f}]".format(values[0], *np.nanquantile(values[1:], [0.025, 0.975]))


def accuracy(name: str, rated: Sequence[Rated]) -> None:
    verdicts = ours(rated)
    for part in ("", *sorted({r.part for r in rated})):
        some, said = zip(
            *((r, v) for r, v in zip(rated, verdicts, strict=True) if part in r.part), strict=True
        )
        good = [v for r, v in zip(some, said, strict=True) if r.faithful]
        counts = f"n {len(some)}, {len(good)} faithful, of which {np.mean(good):.2f} pass"
        print(f"{name} {part}: {counts}; balanced accuracy {shown(accuracies(some, said))}")


def baseline(name: str, rated: Sequence[Rated]) -> None:
    mine = accuracies(rated, ours(rated))
    for threshold in (0.5, 0.7):
        theirs = accuracies(rated, plain_verdicts(rated, threshold))
        print(f"{name}: n {len(rated)}; ours {shown(mine)}; baseline at {threshold}", shown(theirs),
              "difference", shown(mine - theirs))  # fmt: skip


def timing(name: str, rated: Sequence[Rated]) -> None:
    """Both sides use one runner, with its models loaded and an empty cache, and take turns."""
    spent = np.zeros((2, 2))
    sides: list[Callable[[Sequence[Rated]], object]] = [ours, plain]
    for half in (rated[::2], rated[1::2]):
        for side, work in enumerate(sides):
            with tempfile.TemporaryDirectory() as os.environ["SEMGAUGE_CACHE_DIR"]:
                infer([("It rained.", "It was wet.")])
                start = np.array([time.perf_counter(), time.process_time()])
                work(half)
                spent[side] += [time.perf_counter(), time.process_time()] - start
    wall, cpu = spent[0] / spent[1]
    print(f"{name}: n {len(rated)}; ours {spent[0, 0]:.1f} s, baseline {spent[1, 0]:.1f} s;",
          f"ratio {wall:.2f}, of CPU time {cpu:.2f}")  # fmt: skip


def main() -> None:
    tasks = {"accuracy": accuracy, "baseline": baseline, "time": timing}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=tasks)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    parser.add_argument("--split", choices=("test", "tune"), default="test")
    parser.add_argument("--limit", type=int)
    parser.add_argument("--even", action="store_true", help="as many faithful summaries as not")
    options = parser.parse_args()
    for name in options.sets:
        rated = sample(name, options.data, options.split, options.limit, options.even)
        tasks[options.task](name, rated)
        sys.stdout.flush()


if __name__ == "__main__":
    main()
