"""The checksum on RELATE-DOC's first edition: what it catches, and its false alarms.

Usage: python benchmarks/corruptions.py [DOCUMENTS]

A corruption counts as caught if the very sentence that was edited is refused or, for an omission,
if the claim that was left out is missed. Nothing else of a corrupted summary is read.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator

from semgauge.summaries import Pair, Settings
from semgauge.summaries.records import samples
from semgauge.summaries.records.checking import sentence_checks

SEED = 43
WORDS = 900


def trials(sample: samples.Sample) -> Iterator[tuple[str, Pair]]:
    """Each kind, with a text and the statements that it should refuse. A control's should pass."""
    document, rows = sample
    read = {row["id"]: Pair.new(document["source"], row["summary"]) for row in rows}
    yield "reworded control", read[f"{document['id']}-reworded"]
    for row in (row for row in rows if row["corruption"]):
        pair, edit = read[row["id"]], row["corruption"]
        if edit["effect"] == "omits":
            [claim] = (c["text"] for c in document["claims"] if c["id"] == edit["claim_id"])
            yield row["variant"], Pair.new(row["summary"], claim)
        else:
            base = {s.text for s in read[edit["base_id"]].summary_sentences}
            new = (s.text for s in pair.summary_sentences if s.text not in base)
            yield row["variant"], pair.with_summary(next(new))


def main(count: str = "24") -> None:
    step = samples.TOPIC_SIZE  # One from each topic, since neighbours are alike.
    sample = samples.documents(step * int(count), seed=SEED, words=WORDS, split="test")[::step]
    found = [trial for each in sample for trial in trials(each)]
    verifier = Settings.new().verifier
    assert verifier
    checks = sentence_checks([pair for _, pair in found], verifier)
    refused = defaultdict(list)
    for kind, pair in found:
        statuses = [verifier.status(next(checks)) for _ in pair.summary_sentences]
        refused[kind].append(set(statuses) != {"supported"})
    for kind, flags in refused.items():
        print(f"{kind} | {sum(flags)} of {len(flags)} refused")


if __name__ == "__main__":
    main(*sys.argv[1:])
