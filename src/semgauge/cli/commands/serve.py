import typer


def serve() -> None:
    """Run the reference implementation, speaking the protocol on standard input and output."""
    from semgauge import conformance

    conformance.serve()


def register(app: typer.Typer) -> None:
    app.command()(serve)
