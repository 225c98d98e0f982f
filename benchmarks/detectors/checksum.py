"""Our own checker, at its defaults, on each set. Its cache lets a stopped run go on."""

import argparse
from pathlib import Path

from detectors.jobs import key_of
from detectors.lineup import TESTS, Row, read, write
from semgauge.summaries import Pair, Settings, checksum_many


def support(sentence: Row) -> float:
    """Its entailment, and 1 more if it passes, so that the order never goes against the verdict."""
    found = sentence["verification"]
    return float(max(found["direct"], found["joined"]) + (found["status"] == "supported"))


def weakest(check: Row, record: Row) -> Row:
    sentence = min(record["sentences"], key=support)
    key = key_of(check["source"], check["summary"])
    return {"key": key, "support": support(sentence), "sentence": sentence["text"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--sets", nargs="+", choices=TESTS, default=TESTS)
    options = parser.parse_args()
    for name in options.sets:
        checks = read(options.work / f"checks/{name}.jsonl")
        pairs = (Pair.new(check["source"], check["summary"]) for check in checks)
        records = checksum_many(pairs, Settings.new(faithful_only=True))
        write(options.work / f"checksum/{name}.jsonl", list(map(weakest, checks, records)))
        print(f"checksum: {name} is done", flush=True)


if __name__ == "__main__":
    main()
