"""`semgauge relate-doc`: make corruption data, and score detectors on it."""

import typer

from semgauge.cli.commands.relate_doc.corrupting import corrupt
from semgauge.cli.commands.relate_doc.generating import generate, join
from semgauge.cli.commands.relate_doc.scoring import pairs, score


def register(app: typer.Typer) -> None:
    group = typer.Typer(
        no_args_is_help=True, help="Make summaries that are wrong in one known way."
    )
    for command in (generate, corrupt, join, pairs, score):
        group.command()(command)
    app.add_typer(group, name="relate-doc")
