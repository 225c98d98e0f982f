"""What the speed benchmarks share."""

import json
import os
import re
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from semgauge.text import read_text


@dataclass(frozen=True)
class Timing:
    wall: float
    cpu: float
    result: Any

    def __add__(self, other: "Timing") -> "Timing":
        return Timing(self.wall + other.wall, self.cpu + other.cpu, self.result + other.result)


def timed(work: Callable[[], Any]) -> Timing:
    wall, cpu = time.perf_counter(), time.process_time()
    result = work()
    return Timing(time.perf_counter() - wall, time.process_time() - cpu, result)


def best_of(rounds: int, *sides: Callable[[], Any]) -> list[Timing]:
    """Each side's fastest round. The sides take turns, so that other load falls on all alike."""
    timings = [[timed(side) for side in sides] for _ in range(rounds)]
    return [min(side, key=lambda timing: timing.wall) for side in zip(*timings, strict=True)]


def print_load() -> None:
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}")


def write_rows(name: str | Path, rows: Iterable[dict[str, Any]]) -> None:
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")


def chapters(novel: str) -> list[str]:
    """The chapters of a Project Gutenberg novel, without its table of contents."""
    parts = re.split(r"(?im)^ *chapter [0-9ivxlc]+\b.*$", read_text(novel))[1:-1]
    return [part for part in parts if len(part) > 2000]
