"""Time and peak memory of `semgauge relate-doc generate`, workers included.

    python benchmarks/relate_doc_scale.py 10000 100000

Both formats are written, about 70 MB for each thousand documents, to a temporary directory.
"""

import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(documents: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        words = ["relate-doc", "generate", "--documents", documents, "--seed", "41", "-o", folder]
        started, cpu, memory = time.perf_counter(), cpu_seconds(), []
        with psutil.Popen(
            [sys.executable, "-m", "semgauge", *words], stdout=subprocess.PIPE
        ) as run:
            while run.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    memory.append(sum(each.memory_info().rss for each in (run, *run.children())))
                time.sleep(0.25)
        if run.returncode:
            sys.exit(run.returncode)
        wall, size = time.perf_counter() - started, len(memory)
        disk = sum(path.stat().st_size for path in Path(folder).rglob("*"))
        peaks = [
            max(memory[size * i // 4 : size * (i + 1) // 4], default=0) >> 20 for i in range(4)
        ]
        print(
            f"{int(documents):,} documents: {wall:.1f} s, {cpu_seconds() - cpu:.1f} s of CPU,"
            f" {disk / 1e9:.2f} GB; peak MiB in each quarter of the run: {peaks}"
        )


if __name__ == "__main__":
    for argument in sys.argv[1:] or ["10000"]:
        measure(argument)
