"""Draws the samples, and writes the work for each model as plain JSON Lines.

    WORK/labels/SET.jsonl   what `semgauge relate-doc score` takes
    WORK/checks/SET.jsonl   each summary with its source and its sentences
    WORK/jobs/              all that infer.py reads

A sentence's key is a hash of all that a model sees, so a larger sample reuses earlier results.
"""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, count, islice, product
from pathlib import Path

from rated import DATA, SETS, baseline_pairs, digest, sample

from detectors.lineup import EDITIONS, MODELS, TESTS, UNTUNED, Row, for_tuning, write
from semgauge.relate_doc import generate_document
from semgauge.text import Segmenter
from semgauge.text.reading.parsing import parse

FALSE_ROWS = 4  # taken from each document for training


def key_of(*parts: object) -> str:
    return f"{digest(json.dumps(parts)):064x}"[:12]


def to_check(source: str, summary: str) -> list[tuple[str, str]]:
    """Each sentence with its passage. A heading states nothing, and would always be the weakest."""
    stated = [block.prose for block in parse(summary).blocks if block.kind != "heading"]
    return baseline_pairs(source, "\n\n".join(stated) or summary)


def documents(edition: int, seed: int, split: str) -> Iterator[tuple[str, list[Row]]]:
    """Sources and their summaries. Edition 1's compressions, long and verbatim, are left out."""
    for index in count():
        document, rows = generate_document(seed, index, edition=edition)
        if document["split"] == split:
            yield document["source"], [row for row in rows if row["kind"] != "compression"]


def examples(edition: int, seed: int) -> Iterator[Row]:
    """False sentences, each followed by its twin or else by the true sentence that it replaced."""
    dice = random.Random(seed)
    for source, rows in documents(edition, seed, "train"):
        summaries = {row["id"]: row["summary"] for row in rows}
        for row in dice.sample([row for row in rows if not row["faithful"]], FALSE_ROWS):
            base_id = row["corruption"]["base_id"]
            base, false, twin = (
                to_check(source, summaries[each])
                for each in (base_id, row["id"], row.get("twin_id", base_id))
            )
            true = [p for p in twin if p not in base] or [p for p in base if p not in false] or base
            if wrong := [pair for pair in false if pair not in base]:
                for pairs, supported in ((wrong, False), (true, True)):
                    passage, sentence = dice.choice(pairs)
                    yield {"passage": passage, "sentence": sentence, "supported": supported}


def samples(options: argparse.Namespace) -> Iterator[tuple[str, list[tuple[str, Row]]]]:
    """Each set's labelled rows, with their sources."""
    for name, edition in EDITIONS.items():
        drawn = islice(documents(edition, options.seed, "test"), options.documents)
        yield name, [(source, row) for source, rows in drawn for row in rows]
    splits = {name: (name, options.split) for name in SETS}
    if options.seeds and len(options.rates) > 1:
        splits |= {for_tuning(name): (name, "tune") for name in SETS}
    for title, (name, split) in splits.items():
        rows = [
            {"id": str(n), "source": r.source, "summary": r.summary, "faithful": r.faithful}
            for n, r in enumerate(sample(name, split, options.limit, options.data))
        ]
        yield title, [(str(row["source"]), row) for row in rows]


def write_sets(options: argparse.Namespace) -> list[str]:
    # Sentences are grouped under what they are checked against, which is then written only once.
    jobs: dict[str, dict[tuple[str, str], Row]] = defaultdict(lambda: defaultdict(dict))
    names = []
    for name, rows in samples(options):
        checks = []
        for source, row in rows:
            sentences = {}
            for passage, sentence in to_check(source, row["summary"]):
                sentences[key := key_of(source, passage, sentence)] = sentence
                jobs["passages"][name, passage][key] = jobs["sources"][name, source][key] = sentence
            texts = {"source": source, "summary": row["summary"], "sentences": sentences}
            checks.append({"id": row["id"], "faithful": row["faithful"], **texts})
        write(options.work / f"labels/{name}.jsonl", (row for _, row in rows))
        write(options.work / f"checks/{name}.jsonl", checks)
        distinct = {key for check in checks for key in check["sentences"]}
        print(f"{name}: {len(rows):,} summaries, {len(distinct):,} sentences to check")
        names.append(name)
    for kind, parts in (("passages", lambda text: [text]), ("sources", Segmenter().split)):
        write(
            options.work / f"jobs/{kind}.jsonl",
            (
                {"set": name, "against": parts(text), "sentences": sentences}
                for (name, text), sentences in jobs[kind].items()
            ),
        )
    return names


def tuned_runs(options: argparse.Namespace, sets: list[str]) -> Iterator[Row]:
    method, model = MODELS[UNTUNED]
    for name, edition in EDITIONS.items():
        chosen = list(islice(examples(edition, options.seed), options.examples))
        write(options.work / f"jobs/{name}.jsonl", chosen)
        for rate, seed in product(options.rates, range(options.seeds)):
            yield {
                "name": f"tuned-{name}-rate-{rate:g}-seed-{seed}",
                "id": key_of(model, chosen, rate, seed),
                "method": method,
                "model": model,
                "sets": [each for each in sets if each not in EDITIONS],
                "tuning": {"examples": name, "rate": rate, "seed": seed},
            }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--limit", type=int, default=384, help="summaries of each rated set")
    parser.add_argument("--split", choices=("test", "tune"), default="test", help="of those sets")
    parser.add_argument("--documents", type=int, help="of each edition; a sixth of the limit")
    parser.add_argument("--seed", type=int, default=2027, help="of the generated documents")
    parser.add_argument("--examples", type=int, help="to tune on; ten times the limit")
    parser.add_argument("--rates", type=float, nargs="+", default=[5e-6, 2e-5], help="of learning")
    parser.add_argument("--seeds", type=int, default=3, help="tuned models for each rate; may be 0")
    options = parser.parse_args()
    options.documents = options.documents or max(2, options.limit // 6)
    options.examples = options.examples or 10 * options.limit
    sets = write_sets(options)
    plain = (
        {"name": name, "id": model, "method": method, "model": model, "sets": TESTS}
        for name, (method, model) in MODELS.items()
    )
    tuned = tuned_runs(options, sets) if options.seeds else ()
    write(options.work / "jobs/runs.jsonl", chain(plain, tuned))


if __name__ == "__main__":
    main()
