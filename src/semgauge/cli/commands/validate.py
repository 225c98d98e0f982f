import sys
from pathlib import Path
from typing import Annotated

import typer

from semgauge.spec.errors import InputError, describe
from semgauge.spec.printable import printable


def validate(
    files: Annotated[list[str], typer.Argument(help="JSON or JSONL files, corpus folders, or -.")],
) -> None:
    """Check frames, profiles, records, corpora, cases and reports against the standard.

    Exits 1 if a document breaks its schema or its hash, and 2 if a file cannot be read as JSON.
    """
    from semgauge.spec.documents import Invalid, validate_file

    status = 0
    for file in files:
        try:
            if Path(file).is_dir():
                from semgauge.relate_doc import validate_corpus

                found = {"corpus row": validate_corpus(Path(file))}
            else:
                found = validate_file(file)
        except (InputError, OSError) as error:
            verdict = isinstance(error, Invalid) or Path(file).is_dir()
            status = max(status, 1 if verdict else 2)
            print(f"semgauge: {describe(error)}", file=sys.stderr)
        else:
            counts = ", ".join(f"{n} {kind}{'s' * (n != 1)}" for kind, n in found.items())
            print(printable(f"{file}: valid ({counts})"))
    raise typer.Exit(status)


def register(app: typer.Typer) -> None:
    app.command()(validate)
