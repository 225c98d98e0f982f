"""Print a random sample of rows to be read one by one.

python benchmarks/relate_doc_sample.py --seed 21 [--blind]
"""

import argparse
import random
from itertools import cycle, islice

from semgauge.relate_doc import generate_document
from semgauge.relate_doc.editions import LATEST, edition_of
from semgauge.relate_doc.rows import Row, control_of

FALSE = edition_of(LATEST).effects
NAMES = ["prose", "bullets", *FALSE, *map(control_of, FALSE)]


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


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=21)
    parser.add_argument("--size", type=int, default=300)
    parser.add_argument("--blind", action="store_true", help="keep the labels for the end")
    options = parser.parse_args()
    generated(random.Random(options.seed), options.size, options.blind)
