"""Every command and its Python call, on a small input and on one ten times as large.

Usage: python benchmarks/commands.py NOVEL.txt [PATTERN]

The Python call and the usual way have their models loaded. The command starts a new process, and is
then run again on the cache that it left. Each starts from a cache of the default frame's own texts.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir
from functools import partial
from pathlib import Path

from jobs import JOBS, Job, Material
from timing import print_load, timed

from semgauge.summaries import checksum
from semgauge.text import read_text, segment


def command(words: str) -> None:
    done = subprocess.run(
        [sys.executable, "-m", "semgauge", *words.split()], capture_output=True, text=True
    )
    if done.returncode not in (0, 1):  # 1 is a verdict.
        raise SystemExit(f"semgauge {words}: {done.stderr}")


def times(job: Job, primed: Path) -> list[float | None]:
    def start(cache: str | None) -> None:
        shutil.rmtree("out", ignore_errors=True)
        if cache:
            os.environ["SEMGAUGE_CACHE_DIR"] = str(Path(shutil.copytree(primed, cache)).resolve())

    found = [timed(job.usual).wall if job.usual else None]
    run = partial(command, job.words)
    for cache, work in (("python", job.call), ("command", run), (None, run)):
        start(cache)
        found.append(timed(work).wall)
    return found


def main(novel: str, pattern: str = "") -> None:
    material = Material(segment(read_text(novel))[500:])  # past the front matter
    with tempfile.TemporaryDirectory() as primed:
        os.environ["SEMGAUGE_CACHE_DIR"] = primed
        checksum("This loads the models. It measures the frame too.", "Models are loaded.")
        print("| Command | Input | Usual | Python | Command | Again |\n" + "|---" * 6 + "|")
        for name, (make, size, unit) in JOBS.items():
            for count in (size, 10 * size)[: 1 + bool(size)] if re.search(pattern, name) else ():
                with tempfile.TemporaryDirectory() as folder, chdir(folder):
                    found = times(make(material, count), Path(primed))
                cells = " | ".join("" if t is None else f"{t:.2f}" for t in found)
                shown = f"{count:,} {unit}" if size else unit
                print(f"| `{name}` | {shown} | {cells} |", flush=True)
    print_load()


if __name__ == "__main__":
    main(*sys.argv[1:])
