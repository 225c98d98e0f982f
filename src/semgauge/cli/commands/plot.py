"""`semgauge plot`: pictures of users' own texts."""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option


def plot(
    kind: Annotated[str, Argument(metavar="KIND", help="space, tau, spectrum or trajectory.")],
    files: Annotated[
        list[str],
        Argument(
            metavar="FILE...", help="Text, Markdown or HTML, JSONL, CSV, Parquet, folders, or -."
        ),
    ],
    output: Annotated[Path, Option("--output", "-o", help="A .png, .svg or .pdf file to write.")],
    frame: Annotated[Path | None, Option(help="A frame file, in place of the default.")] = None,
    column: Annotated[str, Option(help="The column of a table that holds the text.")] = "text",
    window: Annotated[
        int | None,
        Option(help="Segments in each step of a trajectory; by default a tenth, up to 100."),
    ] = None,
) -> None:
    """Draw texts in profile space, their tau-curves, their spectra, or a path through each."""
    from semgauge import plots
    from semgauge.cli.output import refuse_to_overwrite
    from semgauge.cli.progress import progress_bar
    from semgauge.text import Frame, read_rows

    refuse_to_overwrite([*files, frame], output)
    chosen = Frame.load(frame) if frame else None
    rows = (r for f in files for r in read_rows(f, [column], piped="txt"))
    texts: dict[str, str] = {}
    for number, row in enumerate(islice(rows, plots.MAX_TEXTS + 1), 1):
        name = row.place if row.get("id") in (None, "", "-") else str(row.id)
        while name in texts:  # Two rows with one id are still two texts.
            name = f"{name} ({number})"
        texts[name] = row.text(column)
    with progress_bar("Embedding") as progress:
        plots.plot(kind, texts, output, chosen, window=window, progress=progress)


def register(app: typer.Typer) -> None:
    app.command()(plot)
