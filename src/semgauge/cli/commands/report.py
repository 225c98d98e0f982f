from typing import Annotated

import typer


def report(
    file: Annotated[str, typer.Argument(help="A report from `check --report`, or -.")],
    form: Annotated[
        str, typer.Option("--as", help="text, markdown, html, junit or badge.")
    ] = "text",
) -> None:
    """Render a stored conformance report."""
    import sys

    from semgauge.conformance import render
    from semgauge.spec.documents import load_document

    sys.stdout.buffer.write(render(load_document(file, "report"), form).encode())


def register(app: typer.Typer) -> None:
    app.command()(report)
