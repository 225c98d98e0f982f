"""A stored result, as Markdown for the docs and as text for the terminal."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table

from semgauge.spec.printable import printable
from semgauge.studies.kit.claims import STATUSES

Document = Mapping[str, Any]

_COLOURS = {"reproduced": "green", "author_only": "yellow", "not_reproduced": "red", "not_run": ""}


def cell_text(value: Any, digits: int) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{round(value, digits) + 0.0:.{digits}f}"  # adding 0.0 turns -0.0 into 0.0
    return "–" if value is None else printable(str(value))


def _cells(table: Document) -> list[list[str]]:
    return [[cell_text(value, table["digits"]) for value in row] for row in table["rows"]]


def _figures(claim: Document) -> dict[str, str]:
    found = {"by the spec": claim["spec"], "by the author's method": claim["author"]}
    return {
        "printed": claim["printed"],
        **{label: finding["text"] if finding else "" for label, finding in found.items()},
        "cause": claim["cause"],
    }


def _escaped(text: str) -> str:
    return re.sub(r"[\\|*<`]|(?<!\w)_|_(?!\w)|\](?=\()", r"\\\g<0>", text)


def markdown_table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells are Markdown already."""
    return "\n".join(f"| {' | '.join(row)} |" for row in [columns, ["---"] * len(columns), *rows])


def markdown_blocks(document: Document) -> Iterator[str]:
    yield f"`{document['command']}`"
    yield from map(_escaped, document["notes"])
    if document["claims"]:
        columns = ["Where", "Claim", "Status", "Printed", "By the spec", "By the author's method"]
        rows = [
            [c["where"], c["claim"], STATUSES[c["status"]], *_figures(c).values()]
            for c in document["claims"]
        ]
        yield markdown_table([*columns, "Cause"], ([*map(_escaped, row)] for row in rows))
    for table in document["tables"]:
        yield f"**{_escaped(table['title'])}.** {_escaped(table['note'])}".rstrip()
        header, *body = ([*map(_escaped, row)] for row in [table["columns"], *_cells(table)])
        yield markdown_table(header, body)


def print_study(document: Document) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(document["title"], style="bold")
    for note in document["notes"]:
        console.print(printable(note))
    for claim in document["claims"]:
        console.print(f"\n{claim['where']}  {printable(claim['claim'])}", style="bold")
        lines = Table.grid(padding=(0, 2))
        lines.add_column(width=22)
        lines.add_column(overflow="fold")
        lines.add_row("status", STATUSES[claim["status"]], style=_COLOURS[claim["status"]])
        for label, text in _figures(claim).items():
            if text:
                lines.add_row(label, printable(text))
        console.print(Padding(lines, (0, 0, 0, 2), expand=False))
    for table in document["tables"]:
        console.print(f"\n{table['title']}", style="bold")
        if table["note"]:
            console.print(printable(table["note"]))
        grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for name, first in zip(
            table["columns"], [*table["rows"], table["columns"]][0], strict=True
        ):
            side: Any = "left" if isinstance(first, str) else "right"
            grid.add_column(printable(name), justify=side, overflow="fold")
        for row in _cells(table):
            grid.add_row(*row)
        console.print(grid)
