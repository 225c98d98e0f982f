"""`semgauge profile` on one very long text or on a corpus, embedding aside.

Usage: python benchmarks/profile_scale.py SHAPE SEGMENTS
       python benchmarks/profile_scale.py corpus ROWS

A scratch cache is filled with made-up vectors of 768 dimensions for all the lines but one. In a
long text that one makes the command load the real model, so the peak of memory includes it.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from timing import print_load

from semgauge.reference.vectors import Array, unit_rows
from semgauge.text import Frame, embed
from semgauge.text.models.embedding import vector_cache

DIMENSIONS = 768
rng = np.random.default_rng(0)


def noise(count: int) -> Array:
    return rng.standard_normal((count, DIMENSIONS), np.float32)


def prose(k: int) -> Array:
    """As in a novel: most segments stand alone, and a tenth have close kin."""
    x = noise(k) + 0.5 * noise(1)
    x[: k // 10] = x[rng.integers(k // 10, k // 7, k // 10)] + 0.7 * noise(k // 10)
    return x


SHAPES: dict[str, Callable[[int], Array]] = {
    "prose": prose,
    # Every segment is in a quantum of about fifty.
    "topics": lambda k: noise(k // 50)[rng.integers(k // 50, size=k)] + 0.55 * noise(k),
    # All pairs lie close to tau, on either side: one component, with hundreds of millions of edges.
    "one-component": lambda k: noise(1) + 0.65 * noise(k),
    "repeats": lambda k: noise(20)[rng.integers(20, size=k)],
}


def prepare(shape: str, count: int, folder: Path) -> None:
    frame = Frame.new(segmenter="lines", reference=None)
    frame.save(folder / "frame.json")
    lines = [f"This is line {n}." for n in range(2000 if shape == "corpus" else count)]
    if shape == "corpus":  # Eight lines a row, all of them cached, so that no model is loaded.
        texts = [[lines[n] for n in picks] for picks in rng.integers(1, 2000, (count, 8))]
        embed(frame.baseline, frame.model)
    else:
        texts = [lines]
    with (folder / "texts.jsonl").open("w") as file:
        file.writelines(json.dumps({"text": "\n".join(text)}) + "\n" for text in texts)
    rows = unit_rows(SHAPES.get(shape, prose)(len(lines) - 1)).astype("<f4")
    vector_cache(frame.model).put(dict(zip(lines[1:], map(bytes, rows), strict=True)))


def main(shape: str, count: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["SEMGAUGE_CACHE_DIR"] = name
        # In a process of its own, or the command would inherit its peak of memory.
        with get_context("spawn").Pool(1) as pool:
            pool.apply(prepare, (shape, int(count), folder))
        words = ["profile", "texts.jsonl", "--frame", "frame.json", "--json", "-o", "out.json"]
        start = time.perf_counter()
        child = subprocess.Popen([sys.executable, "-m", "semgauge", *words], cwd=folder)
        _, child.returncode, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        results = (folder / "out.json").read_text().splitlines()
    first = json.loads(results[0])
    print(
        f"{shape}: {len(results)} x {first['segments']} segments, {first['quanta']} quanta,"
        f" {wall:.0f} s"
        f" ({usage.ru_utime + usage.ru_stime:.0f} s of CPU), peak {usage.ru_maxrss / 2**20:.2f} GiB"
    )
    print_load()


if __name__ == "__main__":
    main(*sys.argv[1:])
