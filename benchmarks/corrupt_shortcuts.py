"""Can the false rows of `corrupt` be told from true texts without the source?

    python benchmarks/corrupt_shortcuts.py --data ../shared/data
    python benchmarks/corrupt_shortcuts.py --sample 300 --seed 5 > rows.jsonl

The texts are summaries that people wrote or labelled faithful. Their sources are divided in two by
a hash. The operators were tuned on the half `tuning`, and figures are reported on `held-out`.
"""

import argparse
import gzip
import hashlib
import json
import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_union

from semgauge.relate_doc import VARIANTS, corrupt_many
from semgauge.relate_doc.rows import EFFECTS, Row, control_of

PER_SOURCE = 4
MIN_SOURCES = 10
COLUMNS = ("Texts", "Original", "Own control", "Any control", "Length", "Place")
HALVES = ("tuning", "held-out")


def _faithful(data: Path) -> Iterator[tuple[str, str]]:
    def read(name: str) -> Iterator[Row]:
        with gzip.open(data / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
            yield from map(json.loads, file)

    for name in ("bump", "summedits", "faithbench"):
        yield from ((r["source"], r["summary"]) for r in read(f"{name}/rated") if r["faithful"])
    for row in read("frank/validation"):
        yield from [(row["article"], row["summary"])] if row["factuality"] == 1 else []
    for row in chain(read("qags/cnndm"), read("qags/xsum")):
        yield from [(row["article"], row["summary"])] if row["consistent"] else []
    for row in read("summeval/summeval"):
        yield from ((row["article"], text) for text in row["references"])


def pairs(data: Path, half: str) -> Iterator[Row]:
    summaries: dict[str, dict[str, None]] = defaultdict(dict)
    for source, summary in _faithful(data):
        summaries[source][summary] = None
    for source, texts in summaries.items():
        if HALVES[hashlib.sha256(source.encode()).digest()[0] % 2] == half:
            yield from ({"source": source, "summary": each} for each in islice(texts, PER_SOURCE))


def _either_way(labels: Sequence[bool], values: Sequence[float]) -> float:
    auc = float(roc_auc_score(labels, values))
    return max(auc, 1 - auc)


def _learned(texts: Sequence[str], labels: Sequence[bool], sources: Sequence[str]) -> float:
    """The AUC of the better of two models, each tested on sources that it has not seen."""
    words = r"\w+|[^\w\s]"
    weighted = make_union(
        TfidfVectorizer(ngram_range=(1, 2), token_pattern=words, sublinear_tf=True),
        TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4), sublinear_tf=True),
    )
    counted = TfidfVectorizer(ngram_range=(1, 2), token_pattern=words, use_idf=False, norm=None)
    model = LogisticRegression(class_weight="balanced", max_iter=300)

    def auc(features: Any) -> float:
        scores = cross_val_predict(
            model, features, labels, groups=sources, cv=GroupKFold(5), method="decision_function"
        )
        return float(roc_auc_score(labels, scores))

    return max(auc(each.fit_transform(texts)) for each in (weighted, counted))


def _against(false: Sequence[Row], true: Sequence[Row], member: str = "summary") -> float:
    """Only texts that have both kinds of row count, or a classifier could go by the genre."""
    paired = {row["document_id"] for row in true}
    false = [row for row in false if row["document_id"] in paired]
    if len({row["source"] for row in false}) < MIN_SOURCES:
        return math.nan
    texts = [*(row["summary"] for row in false), *(row[member] for row in true)]
    labels = [n < len(false) for n in range(len(texts))]
    return _learned(texts, labels, [row["source"] for row in (*false, *true)])


def shortcuts(texts: Sequence[Sequence[Row]]) -> Iterator[tuple[str, list[float]]]:
    """Each false variant, with a figure for each of `COLUMNS`."""
    rows = [row for each in texts for row in each]
    for name in (each for each in VARIANTS if EFFECTS.get(each, "omits") != "omits"):
        if not (false := [row for row in rows if row["variant"] == name]):
            yield name, [0, *[math.nan] * (len(COLUMNS) - 1)]
            continue
        edited = {row["document_id"] for row in false}
        controls = [r for r in rows if r["kind"] == "control" and r["document_id"] in edited]
        own = [row for row in controls if row["variant"] == control_of(name)]
        lengths = [len(row[key].split()) for key in ("summary", "original") for row in false]
        figures = [
            100 * len(false) / len(texts),
            _against(false, false, "original"),
            _against(false, own),
            _against(false, controls),
            _either_way([n < len(false) for n in range(len(lengths))], lengths),
            np.mean([row["corruption"]["span"][0] / len(row["original"]) for row in false]),
        ]
        yield name, list(map(float, figures))


def report(runs: Sequence[Sequence[Sequence[Row]]]) -> None:
    """Means over the runs, which have one seed each."""
    faithful = [row["faithful"] for run in runs for each in run for row in each]
    ids = [int(row["id"], 16) / 2**64 for run in runs for each in run for row in each]
    order = [(n + 0.5) / len(each) for run in runs for each in run for n in range(len(each))]
    covered = np.mean([not all(row["faithful"] for row in each) for run in runs for each in run])
    print(f"{len(runs[0])} texts, of which {covered:.0%} get a false edit")
    print(f"By id: {_either_way(faithful, ids):.2f}. By order: {_either_way(faithful, order):.2f}.")
    print("| Variant |", *(f"{name} |" for name in COLUMNS))
    tables = [dict(shortcuts(run)) for run in runs]
    for name in tables[0]:
        share, *figures = np.mean([table[name] for table in tables], axis=0)
        cells = ("|" if np.isnan(each) else f"{each:.2f} |" for each in figures)
        print(f"| `{name}` | {share:.0f}% |", *cells)


def sample(texts: Sequence[Sequence[Row]], size: int, seed: int) -> list[Row]:
    """Variants take turns, so that each is read."""
    rng = random.Random(seed)
    rows = [row for each in texts for row in each]
    rng.shuffle(rows)
    piles = ([row for row in rows if row["variant"] == name] for name in VARIANTS)
    chosen = list(islice(filter(None, chain.from_iterable(zip_longest(*piles))), size))
    return rng.sample(chosen, len(chosen))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--half", choices=HALVES, default="held-out")
    parser.add_argument("--seed", type=int, nargs="+", default=[2, 3])
    parser.add_argument("--sample", type=int, help="print this many rows to read, not figures")
    options = parser.parse_args()
    data = list(pairs(options.data, options.half))
    made = ([each.rows for each in corrupt_many(data, seed=seed)] for seed in options.seed)
    if options.sample:
        print(*map(json.dumps, sample(next(made), options.sample, options.seed[0])), sep="\n")
    else:
        report(list(made))
