from pathlib import Path
from typing import Annotated

import typer


def export(
    folder: Annotated[Path, typer.Option("--output", "-o", help="Where to write.")] = Path(
        "semgauge-cases"
    ),
) -> None:
    """Write the cases as plain JSON, with the standard's text and schemas."""
    from semgauge.conformance import export_cases

    print(f"{export_cases(folder)} cases written to {folder}")


def register(app: typer.Typer) -> None:
    cases = typer.Typer(no_args_is_help=True, help="The conformance cases, as data.")
    cases.command()(export)
    app.add_typer(cases, name="cases")
