"""`profile` and `checksum` as whole processes, beside sentence-transformers or an earlier release.

Usage: python benchmarks/processes.py profile NOVEL.txt SENTENCES [SIDE...]
       python benchmarks/processes.py checksum PAIRS.jsonl PAIRS [SIDE...]

A side is `earlier=PYTHON`, with another release of semgauge; `bfloat16`; or a backend of
sentence-transformers: `torch`, `onnx=PYTHON` or `openvino=PYTHON`. The sides take turns. Each run
of semgauge starts from a cache that holds its frame's own texts and nothing else.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from timing import print_load, write_rows

from semgauge.text import Frame, embed, read_rows, read_text, segment
from semgauge.text.batching import groups
from semgauge.text.models.encoder import folder_of
from semgauge.text.models.loading import DEFAULT_MODEL

PEER = Path(__file__).with_name("peer.py")
BACKENDS = ("torch", "onnx", "openvino")
SENTENCES_A_TEXT = 40
LONGEST = 1000  # characters. The peer would cut off a sentence that is much longer.


class Cost(NamedTuple):
    wall: float
    cpu: float
    gigabytes: float


Side = Callable[[], Cost]


def cost(words: Sequence[object], cache: Path | None = None) -> Cost:
    environment = os.environ | ({"SEMGAUGE_CACHE_DIR": str(cache)} if cache else {})
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(
            [*map(str, words)], env=environment, stdout=subprocess.DEVNULL, stderr=errors
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1 if "checksum" in words else 0):  # 1 is a verdict.
            errors.seek(0)
            raise SystemExit(errors.read().decode())
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e9)


def semgauge(name: str, python: str, words: Sequence[object], folder: Path) -> Side:
    """Each call leaves its cache in the folder of that name."""
    command, primed = [python, "-m", "semgauge"], folder / f"{name}.primed"
    frame: list[object] = []
    if name == "bfloat16":
        Frame.new(precision="bfloat16", reference=None).save(folder / "bfloat16.json")
        frame = ["--frame", folder / "bfloat16.json"]
    cost([*command, "profile", folder / "first.txt", *frame], primed)

    def run() -> Cost:
        shutil.rmtree(folder / name, ignore_errors=True)
        return cost([*command, *words, *frame], shutil.copytree(primed, folder / name))

    return run


def peer(backend: str, python: str, folder: Path) -> Side:
    """Its export is made beforehand, and is not timed."""
    command = [python, PEER, folder / backend, backend]
    if not (first := folder / f"{backend}.first.npy").exists():
        shutil.copytree(folder_of(DEFAULT_MODEL), folder / backend, dirs_exist_ok=True)
        cost([*command, folder / "first.txt", first])
    return partial(cost, [*command, folder / "lines.txt", folder / f"{backend}.npy"])


def race(sides: dict[str, str], words: Sequence[object], folder: Path, rounds: int) -> None:
    (folder / "first.txt").write_text("This measures the frame.", encoding="utf-8")
    runs = [
        peer(name, python, folder) if name in BACKENDS else semgauge(name, python, words, folder)
        for name, python in sides.items()
    ]
    found = [[run() for run in runs] for _ in range(rounds)]
    print("| Side | Seconds | CPU seconds | Peak GB |\n" + "|---" * 4 + "|")
    for name, costs in zip(sides, zip(*found, strict=True), strict=True):
        medians = (statistics.median(values) for values in zip(*costs, strict=True))
        print(f"| {name} | " + " | ".join(f"{value:.2f}" for value in medians) + " |", flush=True)


def profile(options: argparse.Namespace, sides: dict[str, str], folder: Path) -> None:
    distinct = dict.fromkeys(segment(read_text(options.file))[500:])  # past the front matter
    sentences = [text for text in distinct if len(text) <= LONGEST][: options.count]
    texts = ("\n\n".join(text) for text in groups(sentences, SENTENCES_A_TEXT))
    (folder / "lines.txt").write_text("\n".join(sentences), encoding="utf-8")
    write_rows(folder / "texts.jsonl", ({"text": text} for text in texts))
    race(sides, ["profile", folder / "texts.jsonl", "--json"], folder, options.rounds)

    def rows(name: str) -> Any:
        if name in BACKENDS:
            return np.load(folder / f"{name}.npy")
        os.environ["SEMGAUGE_CACHE_DIR"] = str(folder / name)
        return embed(sentences, Frame.new(precision=name if name == "bfloat16" else None).model)

    for name in sides.keys() - {"semgauge", "earlier"}:
        found, ours = rows(name), rows("semgauge")
        print(
            f"{name}: largest difference {np.abs(found - ours).max():.0e},"
            f" least cosine {(found * ours).sum(axis=1).min():.6f}"
        )


def checksum(options: argparse.Namespace, sides: dict[str, str], folder: Path) -> None:
    """Rows of `article` and `summary` are taken at even steps, so that their sources differ."""
    rows = [row.fields for row in read_rows(options.file)]
    chosen = rows[:: len(rows) // options.count][: options.count]
    pairs = folder / "pairs.jsonl"
    write_rows(pairs, ({"source": row["article"], "summary": row["summary"]} for row in chosen))
    quick = ["--faithful-only"] * options.faithful_only
    race(sides, ["checksum", "--pairs", pairs, "--json", *quick], folder, options.rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["profile", "checksum"])
    parser.add_argument("file")
    parser.add_argument("count", type=int)
    parser.add_argument("sides", nargs="*")
    parser.add_argument("--faithful-only", action="store_true")
    parser.add_argument("--rounds", type=int, default=1, help="The median is given.")
    parser.add_argument("--keep", help="A folder that keeps exports and caches for the next run.")
    options = parser.parse_args()
    named = (side.partition("=") for side in ("semgauge", *options.sides))
    sides = {name: python or sys.executable for name, _, python in named}
    with tempfile.TemporaryDirectory() as scratch:
        job = profile if options.job == "profile" else checksum
        job(options, sides, Path(options.keep or scratch))
    print_load()


if __name__ == "__main__":
    main()
