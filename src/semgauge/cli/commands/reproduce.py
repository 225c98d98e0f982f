"""`semgauge reproduce`: rerun a published experiment."""

import sys
from pathlib import Path
from typing import Annotated

import typer


def reproduce(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="The study. Leave it out to list them.")
    ] = None,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder that holds the data sets.")
    ] = None,
    download: Annotated[
        bool,
        typer.Option(
            "--download", help="Fetch the sets that the folder lacks from the Hugging Face Hub."
        ),
    ] = False,
    model: Annotated[
        str | None, typer.Option(help="An embedding model to use in place of the paper's.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=10, help="Use at most this many documents of each set.")
    ] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="Where NAME.json and NAME.png go.")
    ] = Path("semgauge-results"),
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Rerun a published experiment: the printed figure, ours, and the cause of any gap."""
    from semgauge import studies
    from semgauge.cli.progress import progress_bar
    from semgauge.spec import strict_json
    from semgauge.spec.printable import printable
    from semgauge.studies.kit.render import print_study

    if name is None:
        titles = studies.study_titles()
        lines = [f"{study:<13}{title}" for study, title in titles.items()]
        print(strict_json.dumps(titles) if as_json else "\n".join(lines))
        return
    with progress_bar("Embedding") as progress:
        lab = studies.Lab(data, download, model or studies.Lab.model, limit, progress)
        report = studies.reproduce(name, lab)
    try:
        if as_json:
            print(strict_json.dumps(report.document))
        else:
            print_study(report.document)
    finally:  # If the reader leaves, rich exits by itself.
        for path in report.save(output):
            print(f"wrote {printable(str(path))}", file=sys.stderr)


def register(app: typer.Typer) -> None:
    app.command()(reproduce)
