"""`faithful` on compound sentences, which written summaries have and RELATE-DOC's do not.

Usage: python benchmarks/compounds.py [DOCUMENTS]

Each summary is two sentences joined into one: both from the reworded control, or one from there and
one corrupted.
"""

import random
import re
import sys
from collections.abc import Iterator

from semgauge.relate_doc.scoring import wilson
from semgauge.summaries import Pair, Settings, checksum_many
from semgauge.summaries.records import samples
from semgauge.summaries.statements import sentences

SEED = 51
FAITHFUL_EACH = 6
JOINTS = (", and ", ", and ", ", while ", "; ")


def joined(first: str, second: str, source: str, dice: random.Random) -> str:
    opening = re.split(r"\W", second)[0].lower()
    if re.search(rf"\b{opening}\b", source):  # It is no name.
        second = second[0].lower() + second[1:]
    return first.removesuffix(".") + dice.choice(JOINTS) + second


def compounds(sample: samples.Sample, dice: random.Random) -> Iterator[tuple[Pair, bool]]:
    """Each with whether it is faithful."""
    document, rows = sample
    source = document["source"]
    texts = {row["id"]: [s.text for s in sentences(row["summary"])] for row in rows}
    true = texts[f"{document['id']}-reworded"]
    parts = [(dice.sample(true, 2), True) for _ in range(FAITHFUL_EACH)]
    for row in rows:
        if row["corruption"] and row["corruption"]["effect"] != "omits":
            base, edited = texts[row["corruption"]["base_id"]], texts[row["id"]]
            wrong = next(text for text in edited if text not in base)
            others = [text for text, twin in zip(true, base, strict=True) if twin in edited]
            parts.append((dice.sample([wrong, dice.choice(others)], 2), False))
    for (first, second), faithful in parts:
        yield Pair.new(source, joined(first, second, source, dice)), faithful


def main(count: str = "30") -> None:
    step = samples.TOPIC_SIZE
    sample = samples.documents(step * int(count), seed=SEED, words=10**6, split="test")[::step]
    dice = random.Random(SEED)
    cases = [case for each in sample for case in compounds(each, dice)]
    records = checksum_many((pair for pair, _ in cases), Settings.new(faithful_only=True))
    verdicts = [record["faithful"] for record in records]
    for label, name in ((True, "faithful, but refused"), (False, "corrupted, but passed")):
        wrong = [
            v != label for (_, truth), v in zip(cases, verdicts, strict=True) if truth == label
        ]
        low, high = wilson(sum(wrong) / len(wrong), len(wrong))
        print(f"{name}: {sum(wrong)} of {len(wrong)} [{low:.3f}, {high:.3f}]")


if __name__ == "__main__":
    main(*sys.argv[1:])
