"""Where a command's lines go: data to a file or standard output, faults to standard error."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import typer

from semgauge.spec.errors import InputError
from semgauge.spec.printable import printable
from semgauge.spec.storage import replacing


def refuse_to_overwrite(inputs: Iterable[str | Path | None], *outputs: Path | None) -> None:
    sources = [Path(path).resolve() for path in inputs if path]
    taken = set()
    for output in outputs:
        # A pipe or a device, such as /dev/null, holds nothing that could be lost.
        if output is None or (output.exists() and not output.is_file()):
            continue
        target = output.resolve()
        if output.is_file() and any(map(target.is_relative_to, sources)):
            raise InputError(f"{output}: it is also an input, and would be overwritten")
        if target in taken:
            raise InputError(f"{output}: it is named for two outputs, which need a file each")
        taken.add(target)


@contextmanager
def output_stream(path: Path | None) -> Iterator[TextIO]:
    """Standard output, or a file that replaces `path` only when the block ends well."""
    if path is None or str(path) == "-":
        yield sys.stdout
        return
    with replacing(path) as partial, partial.open("w", encoding="utf-8", newline="\n") as file:
        yield file


@contextmanager
def outliving_the_reader() -> Iterator[None]:
    """For printing while there are still files to write. If the reader of standard output leaves,
    the rest goes nowhere."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())


class Faults:
    """Reports each bad row as it is met, so that the command can go on and fail at the end."""

    def __init__(self) -> None:
        self.count = 0

    def __call__(self, error: InputError) -> None:
        self.count += 1
        print(f"semgauge: {printable(str(error))}", file=sys.stderr)

    def exit_if_any(self) -> None:
        if self.count:
            raise typer.Exit(2)
