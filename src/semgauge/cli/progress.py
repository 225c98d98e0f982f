"""A progress bar on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress


def _bar(label: str) -> "Progress":
    from rich.console import Console
    from rich.progress import Progress

    # Data that is printed meanwhile must reach standard output untouched.
    bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
    bar.add_task(label, total=None)
    return bar


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Gives `report(done, total)`. The bar shows on a terminal, and only while work is left."""
    shown: list[Progress] = []
    with ExitStack() as stack:

        def report(done: int, total: int) -> None:
            if not sys.stderr.isatty():
                return
            if 0 < total <= done:
                stack.close()
                shown.clear()
                return
            if not shown:
                shown.append(stack.enter_context(_bar(label)))
            shown[0].update(shown[0].task_ids[0], completed=done, total=total or None)

        yield report
