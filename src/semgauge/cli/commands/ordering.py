"""`semgauge ordering`: the benchmark on which any measure of a text can be scored."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from semgauge.spec.printable import printable
from semgauge.spec.strict_json import dumps

if TYPE_CHECKING:
    from semgauge.studies.ordering import Rate


def texts() -> None:
    """Print the texts that are to be scored, as JSON lines of id, text and sentences."""
    from semgauge.studies import ordering

    for name, sentences in ordering.texts().items():
        print(dumps({"id": name, "text": " ".join(sentences), "sentences": list(sentences)}))


def checks() -> None:
    """Print the checks, as JSON lines of family, subject and the ids of two texts."""
    from semgauge.studies import ordering

    for check in ordering.checks():
        print(dumps(check._asdict()))


def measure(
    frame: Annotated[Path | None, Option(help="A frame file, in place of the default.")] = None,
) -> None:
    """Print the scores of the profile and of the usual simpler measures, as JSON lines."""
    from semgauge.cli.progress import progress_bar
    from semgauge.studies import ordering
    from semgauge.text import Frame

    with progress_bar("Embedding") as progress:
        scores = ordering.measure(Frame.load(frame) if frame else None, progress=progress)
    for name in ordering.texts():
        print(dumps({"id": name, **{column: found[name] for column, found in scores.items()}}))


def _table(rates: dict[str, dict[str, "Rate"]], sign: str) -> Iterator[str]:
    """Markdown, padded so that it can be read as it is."""

    def cell(rate: "Rate") -> str:
        share, low, high = (f"{round(100 * value):{sign}d}" for value in rate)
        return f"{share} ({low} to {high})"

    rows = [["measure", *next(iter(rates.values()))]]
    for name, found in rates.items():
        rows.append([printable(name).replace("|", r"\|"), *map(cell, found.values())])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    for row in rows:
        yield "| " + " | ".join(map(str.ljust, row, widths)) + " |"


def score(
    scores: Annotated[
        str, Argument(help="A table with the id of each text and a column for each measure, or -.")
    ],
    column: Annotated[
        list[str] | None, Option(help="A column to score; repeat it for more. All unless told.")
    ] = None,
    against: Annotated[
        str | None, Option(metavar="COLUMN", help="Give each measure's lead over this one.")
    ] = None,
    json: Annotated[bool, Option("--json", help="Print one JSON line a measure.")] = False,
) -> None:
    """Give the percentage of checks that each measure passes, with 95% intervals.

    A higher score must mean that a text says more. A tie counts as half, so chance is 50.
    """
    from semgauge.studies import ordering

    read = ordering.read_scores(scores, [*column, against] if column and against else column or ())
    if against is not None and against not in read:
        raise typer.BadParameter(f"the columns are {', '.join(read)}", param_hint="--against")
    other = None if against is None else read[against]
    rates = {name: ordering.score(read[name], other) for name in column or read}
    if json:
        for name, found in rates.items():
            print(dumps({"measure": name, **{key: rate._asdict() for key, rate in found.items()}}))
    else:
        print(*_table(rates, "+" if against else ""), sep="\n")


def register(app: typer.Typer) -> None:
    group = typer.Typer(
        no_args_is_help=True, help="Score any measure on pairs of texts whose order is known."
    )
    for command in (texts, checks, measure, score):
        group.command()(command)
    app.add_typer(group, name="ordering")
