"""Print a random sample of rows to be read one by one.

    python benchmarks/relate_doc_sample.py generated --seed 21 [--blind]
    python benchmarks/relate_doc_sample.py summeval --seed 21 --data ../shared/data

`summeval` corrupts the 1,100 reference summaries, each with its article as the source, and reports
how many got a corruption. It samples the last 50 articles. The rules were tuned mostly on the first
50, but faults seen in the last 50 were fixed too, so those are not held out.
"""

import argparse
import gzip
import json
import random
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from semgauge.relate_doc import VARIANTS, corrupt_many, generate_document
from semgauge.relate_doc.editions import LATEST, edition_of
from semgauge.relate_doc.rows import Row, control_of

FALSE = edition_of(LATEST).effects
NAMES = ["prose", "bullets", *FALSE, *map(control_of, FALSE)]


def marked(row: Row, reach: int) -> str:
    """The edit as [before => after], with `reach` characters of the summary on each side."""
    record, text = row["corruption"], row["summary"]
    start, end = record["span"]
    edit = f"[{record['before']} => {record['after']}]"
    return f"{text[max(0, start - reach) : start]}{edit}{text[end : end + reach]}"


def generated(rng: random.Random, size: int, blind: bool) -> None:
    """Rows of edition 2, every variant in turn, five to a source. The key comes last if `blind`."""
    variants = cycle(rng.sample(NAMES, len(NAMES)))
    key = []
    for first in range(1, size + 1, 5):
        wanted = list(islice(variants, min(5, size + 1 - first)))
        rows: dict[str, Row] = {}
        while not rows.keys() >= set(wanted):
            document, summaries = generate_document(rng.randrange(10**6), rng.randrange(10**6))
            rows = {row["variant"]: row for row in summaries}
        print(f"\n===== {document['id']}\n{document['source']}\n=====")
        for number, name in enumerate(rng.sample(wanted, len(wanted)), first):
            key.append(f"{number}. {name}, {'faithful' if rows[name]['faithful'] else 'false'}")
            print(f"{number}." if blind else key[-1], rows[name]["summary"], sep="\n", end="\n\n")
    if blind:
        print("===== Key", *key, sep="\n")


def references(data: Path) -> Iterator[Row]:
    with gzip.open(data / "summeval" / "summeval.jsonl.gz", "rt", encoding="utf-8") as file:
        for article, row in enumerate(map(json.loads, file)):
            for number, text in enumerate(row["references"]):
                yield {"id": f"{article}.{number}", "source": row["article"], "summary": text}


def summeval(rng: random.Random, size: int, data: Path, seed: int) -> None:
    results = list(corrupt_many(references(data), seed=seed))
    rows = [row for result in results for row in result.rows]
    counts = Counter(row["variant"] for row in rows)
    for name in VARIANTS:
        print(f"{name:28}{counts[name] / len(results):7.1%}")
    for effects in (("omits", "contradicts", "invents"), ("contradicts",)):
        have = {r["document_id"] for r in rows if (r["corruption"] or {}).get("effect") in effects}
        print(f"at least one that {' or '.join(effects)}: {len(have) / len(results):.1%}")
    held_out = [row for row in rows if int(row["document_id"].partition(".")[0]) >= 50]
    for number, row in enumerate(rng.sample(held_out, size), 1):
        shown = marked(row, 130) if row["corruption"] else f"{row['original']} => {row['summary']}"
        print(f"{number}. {row['id']}: {shown}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", choices=["generated", "summeval"])
    parser.add_argument("--seed", type=int, default=21)
    parser.add_argument("--size", type=int, default=300)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--blind", action="store_true", help="keep the labels for the end")
    options = parser.parse_args()
    if options.rows == "generated":
        generated(random.Random(options.seed), options.size, options.blind)
    else:
        summeval(random.Random(options.seed), options.size, options.data, options.seed)
