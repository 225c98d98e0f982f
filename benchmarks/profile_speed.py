"""Text to profile beside the usual way, on the chapters of a novel, with an empty cache.

Usage: python benchmarks/profile_speed.py NOVEL.txt [CHAPTERS]
"""

import os
import subprocess
import sys
import tempfile
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import usual
from sentence_transformers import SentenceTransformer
from timing import Timing, best_of, chapters, print_load, timed

from semgauge.reference import dpp
from semgauge.reference.baseline import distances
from semgauge.reference.vectors import Array
from semgauge.text import Frame, embed, profile, profile_many, segment
from semgauge.text.geometry import directions, geometry, measure
from semgauge.text.measuring.profiles import fitted_baseline
from semgauge.text.models.encoder import load_encoder

FRAME = Frame.default()
ROUNDS = 2


def compare(name: str, slow: Timing, fast: Timing) -> None:
    error = np.abs(np.array(slow.result) - fast.result).max()
    print(
        f"{name:32} usual {slow.wall:7.3f} s, ours {fast.wall:7.4f} s:"
        f" {slow.wall / fast.wall:5.1f}x"
        f" ({slow.cpu / fast.cpu:.1f}x in CPU time), largest difference {error:.0e}",
        flush=True,
    )


def text_to_profile(texts: list[str], model: Any, baseline: usual.Baseline) -> None:
    """Both models are loaded already. The two ways take turns, on a share of the texts."""

    def slow(share: list[str]) -> list[tuple[float, float, float]]:
        return [usual.coordinates(model.encode(segment(t)), baseline, FRAME.tau) for t in share]

    def fast(share: list[str]) -> list[tuple[float, float, float]]:
        return [one.geometry.coordinates for one in profile_many(share)]

    shares = [texts[n::ROUNDS] for n in range(ROUNDS)]
    turns = [[timed(partial(way, share)) for way in (slow, fast)] for share in shares]
    compare(
        f"{len(texts)} chapters", *(sum(side[1:], side[0]) for side in zip(*turns, strict=True))
    )


def short_passages(vectors: Array, baseline: usual.Baseline) -> None:
    passages = np.split(vectors[:400], 50)
    ours = fitted_baseline(FRAME)
    slow, three, everything = best_of(
        3,
        lambda: [usual.coordinates(x, baseline, FRAME.tau) for x in passages],
        lambda: [measure(x, ours, FRAME.tau).coordinates for x in passages],
        lambda: [geometry(x, ours, FRAME.tau).coordinates for x in passages],
    )
    compare("geometry, 50 x 8 segments", slow, three)
    compare("  with every other quantity too", slow, everything)


def greedy_dpp(vectors: Array) -> None:
    x = directions(vectors[:150])
    g, q = dpp.similarity(x), dpp.qualities(distances(x, fitted_baseline(FRAME)))
    kernel = dpp.kernel(g, q)
    slow, fast = best_of(7, lambda: usual.greedy_map(kernel), lambda: dpp.greedy_map(g, q))
    compare(f"greedy DPP, {len(fast.result)} of 150", slow, fast)


def commands(texts: list[str], folder: Path) -> None:
    for n, text in enumerate(texts):
        (folder / f"{n}.txt").write_text(text, encoding="utf-8")
    (folder / ".new").write_text("A sentence that is not in the cache.", encoding="utf-8")
    for name, rounds, words in [
        ("--help", 5, ["--help"]),
        ("segment, one chapter", 5, ["segment", f"{folder}/0.txt"]),
        ("profile, all chapters, cached", 5, ["profile", str(folder)]),
        ("profile, one new sentence", 1, ["profile", f"{folder}/.new"]),
    ]:
        command = [sys.executable, "-m", "semgauge", *words]
        [best] = best_of(rounds, partial(subprocess.run, command, capture_output=True, check=True))
        print(f"semgauge {name:32}{best.wall:5.2f} s", flush=True)


def fits(text: str) -> bool:
    """The usual way cuts off a sentence that is past the model's window, and so gives another
    result."""
    encoder = load_encoder(FRAME.model)
    return max(encoder.count(segment(text))) <= encoder.window


def main(novel: str, count: str = "10") -> None:
    with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryDirectory() as folder:
        os.environ["SEMGAUGE_CACHE_DIR"] = cache
        profile("This loads the model and measures the frame's own texts.")
        model = SentenceTransformer(FRAME.model.name, revision=FRAME.model.revision)
        baseline = usual.fit_baseline(model.encode(list(FRAME.baseline)))
        texts = list(islice(filter(fits, chapters(novel)), int(count)))
        sentences = [sentence for text in texts for sentence in segment(text)]
        print(f"{len(sentences)} sentences, {sum(len(text.split()) for text in texts)} words")
        text_to_profile(texts, model, baseline)
        print_load()
        vectors = embed(sentences)
        short_passages(vectors, baseline)
        greedy_dpp(vectors)
        commands(texts, Path(folder))
    print_load()


if __name__ == "__main__":
    main(*sys.argv[1:])
