"""The checksum as a user runs it, with no claims given, on RELATE-DOC documents of every length.

Usage: python benchmarks/every_length.py [DOCUMENTS]

The study `blind-spots` keeps to short documents. A longer summary has more sentences that could be
refused, and may be too brief beside its source to be held to every paragraph.
"""

import sys

import numpy as np

from semgauge.relate_doc import CORRUPTIONS
from semgauge.studies.blind_spots import caught, false_alarms, trials
from semgauge.studies.kit.lab import Lab
from semgauge.summaries import Settings
from semgauge.summaries.records import samples

SEED = 41


def main(count: str = "60") -> None:
    step = samples.TOPIC_SIZE  # One from each topic, since neighbours are of one length.
    sample = samples.documents(step * int(count), seed=SEED, words=10**6, split="test")[::step]
    words = np.quantile([document["words"] for document, _ in sample], [0, 0.5, 1])
    print(f"{len(sample)} documents; least, median and most words: {words}")
    found = trials(sample, Settings.new(), Lab(), claims_given=False)
    for kind in CORRUPTIONS:
        print(kind, caught(found, kind))
    print("false alarms", caught(found, "faithful"))
    for row in false_alarms("control", found):
        print(*row, sep=" | ")


if __name__ == "__main__":
    main(*sys.argv[1:])
