"""How well `coverage` agrees with the people who labelled REALSumm, beside length alone.

    python benchmarks/completeness.py [--articles N] [--each N] [--data DIR]

People wrote each article's main points, and marked those that each summary kept. The share kept
is set against coverage of their own points, and of those that the checksum takes from the source.
"""

import argparse
from pathlib import Path

import numpy as np
from rated import DATA, digest, shown, split_of
from scipy.stats import spearmanr

from semgauge.reference.vectors import Array
from semgauge.summaries import Pair, Settings
from semgauge.summaries.claims import Point, main_points
from semgauge.summaries.records.checking import checked_claims
from semgauge.text import embed, read_rows


def kept(pairs: list[Pair]) -> list[list[bool]]:
    """As in a record, but without the time that `faithful` takes."""
    settings = Settings.new()
    assert settings.verifier
    claims = [
        [Point(claim, 0, claim.text) for claim in pair.claims]
        or main_points(pair.source, pair.points, embed([p.piece for p in pair.points]), None)
        for pair in pairs
    ]
    found = checked_claims(pairs, claims, settings.verifier, settings.frame.tau)
    return [[claim.kept for claim in each] for each in found]


def correlations(scores: Array, truth: Array) -> Array:
    """(articles, systems), twice -> Spearman's rho, and that for resamplings of the articles."""
    count = len(truth)
    draws = [np.arange(count), *np.random.default_rng(0).integers(count, size=(1000, count))]
    return np.array([spearmanr(scores[d].ravel(), truth[d].ravel()).statistic for d in draws])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--articles", type=int)
    parser.add_argument("--each", type=int, help="summaries of each article")
    options = parser.parse_args()
    rows = [row.fields for row in read_rows(options.data / "realsumm/rated.jsonl.gz")]
    sources = sorted({r["source"] for r in rows if split_of(r["source"]) == "test"}, key=digest)
    sources = sources[: options.articles]
    rows.sort(key=lambda r: digest(r["summary"]))
    rows = [r for s in sources for r in [r for r in rows if r["source"] == s][: options.each]]
    given = kept([Pair.new(r["source"], r["summary"], claims=r["claims"]) for r in rows])
    taken = kept([Pair.new(r["source"], r["summary"]) for r in rows])
    shares = [list(map(np.mean, flags)) for flags in ([r["kept"] for r in rows], given, taken)]
    lengths = [len(r["summary"].split()) for r in rows]
    truth, *scores = np.reshape([*shares, lengths], (4, len(sources), -1))
    print(f"{len(rows)} summaries of {len(sources)} articles")
    for name, each in zip(("people's claims", "main points", "length"), scores, strict=True):
        print(name, shown(correlations(each, truth)), sep=" | ")
    said, true = np.concatenate(given), np.concatenate([r["kept"] for r in rows])
    print(f"Of {len(true)} claims, found {said[true].mean():.0%} of those kept,", end=" ")
    print(f"and {1 - said[~true].mean():.0%} of those lost")


if __name__ == "__main__":
    main()
