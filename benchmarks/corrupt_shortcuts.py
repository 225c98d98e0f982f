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


def against(false: Sequence[Row], true: Sequence[tuple[Row, str]]) -> str:
    rows = [*((row, row["summary"]) for row in false), *true]
    sources = [row["source"] for row, _ in rows]
    if len({row["source"] for row, _ in true}) < MIN_SOURCES:
        return ""
    labels = [n < len(false) for n in range(len(rows))]
    return f"{_learned([text for _, text in rows], labels, sources):.2f}"


def shortcuts(texts: Sequence[Sequence[Row]]) -> None:
    rows = [row for each in texts for row in each]
    order = {row["id"]: (n + 0.5) / len(each) for each in texts for n, row in enumerate(each)}
    ids = {row["id"]: int(row["id"], 16) / 2**64 for row in rows}
    for name, values in (("id", ids), ("order", order)):
        auc = _either_way([row["faithful"] for row in rows], [values[row["id"]] for row in rows])
        print(f"All {len(rows)} rows, by {name}: {auc:.2f}")
    print(
        "| Variant | Texts | Original | Own control | Any control | Length | Id | Order | Place |"
    )
    for name in (each for each in VARIANTS if EFFECTS.get(each, "omits") != "omits"):
        false = [row for row in rows if row["variant"] == name]
        if len({row["source"] for row in false}) < MIN_SOURCES:
            print(f"| `{name}` | {len(false)} | too few |")
            continue
        edited = {row["document_id"] for row in false}
        controls = [r for r in rows if r["kind"] == "control" and r["document_id"] in edited]
        own = [row for row in controls if row["variant"] == control_of(name)]
        paired = {row["document_id"] for row in own}
        twins = [row for row in false if row["document_id"] in paired]
        cells = [
            against(false, [(row, row["original"]) for row in false]),
            against(twins, [(row, row["summary"]) for row in own]),
            against(
                [r for r in false if r["document_id"] in {c["document_id"] for c in controls}],
                [(row, row["summary"]) for row in controls],
            ),
        ]
        lengths = [len(row[key].split()) for key in ("summary", "original") for row in false]
        labels = [row["kind"] == "corruption" for row in (*false, *controls)]
        places = [row["corruption"]["span"][0] / len(row["original"]) for row in false]
        figures = (
            _either_way([n < len(false) for n in range(len(lengths))], lengths),
            _either_way(labels, [ids[row["id"]] for row in (*false, *controls)]),
            _either_way(labels, [order[row["id"]] for row in (*false, *controls)]),
            np.mean(places),
        )
        print(
            f"| `{name}` | {len(false)} |",
            *(f"{c} |" for c in (*cells, *(f"{x:.2f}" for x in figures))),
        )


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
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--sample", type=int, help="print this many rows to read, not figures")
    options = parser.parse_args()
    made = [
        each.rows for each in corrupt_many(pairs(options.data, options.half), seed=options.seed)
    ]
    if options.sample:
        print(*map(json.dumps, sample(made, options.sample, options.seed)), sep="\n")
    else:
        print(
            f"{len(made)} texts of {len({row['source'] for each in made for row in each})} sources"
        )
        shortcuts(made)
