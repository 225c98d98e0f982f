"""`relate-doc corrupt`."""

import sys
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

import typer

from semgauge.cli.output import refuse_to_overwrite
from semgauge.cli.progress import progress_bar
from semgauge.spec import strict_json


def _print_row(row: dict[str, Any]) -> None:
    print(strict_json.dumps(row))


def corrupt(
    file: Annotated[
        str, typer.Argument(help="Text, JSONL, CSV, Parquet, a folder, a saved dataset or hf:NAME.")
    ],
    source: Annotated[str | None, typer.Option(help="A text file that FILE summarises.")] = None,
    column: Annotated[
        str | None, typer.Option(help="The text's column: summary, highlights or text unless told.")
    ] = None,
    source_column: Annotated[
        str | None, typer.Option(help="A summary's source: article, document, source or text.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .jsonl or .parquet file.")
    ] = None,
    skips: Annotated[
        Path | None, typer.Option(help="A file for every skip and its reason.")
    ] = None,
    only: Annotated[str | None, typer.Option(help="These variants alone, with commas.")] = None,
    kind: Annotated[
        str | None, typer.Option("--format", help="text, jsonl, csv...; else by FILE's ending.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same edits.")] = 0,
    parser: Annotated[str, typer.Option(help="A spaCy pipeline or its folder.")] = "en_core_web_sm",
) -> None:
    """Corrupt and reword your own English texts. Prints one JSON line for each edit."""
    from semgauge.relate_doc import VARIANTS, corrupt_many
    from semgauge.relate_doc.corrupting import NO_CORRUPTION
    from semgauge.relate_doc.tables import row_file
    from semgauge.text import read_text

    refuse_to_overwrite([file, source, parser], output, skips)
    results = corrupt_many(
        file,
        column=column,
        source_column=source_column,
        source=read_text(source) if source else None,
        kind=kind,
        seed=seed,
        variants=[name.strip() for name in only.split(",")] if only else VARIANTS,
        parser=parser,
    )
    texts = rows = 0
    reasons: Counter[tuple[str, str]] = Counter()
    with ExitStack() as stack:
        write = stack.enter_context(row_file(output, "relate-edit")) if output else _print_row
        write_skip = stack.enter_context(row_file(skips, "relate-skip")) if skips else None
        progress = stack.enter_context(progress_bar("Corrupting"))
        for texts, result in enumerate(results, 1):
            rows += len(result.rows)
            for row in result.rows:
                write(row)
            for skip in result.skips:
                reasons[skip["variant"], skip["reason"]] += 1
                if write_skip:
                    write_skip(skip)
            progress(texts, 0)
    print(f"Texts: {texts:,}. Rows: {rows:,}. Skipped: {reasons.total():,}.", file=sys.stderr)
    for (variant, reason), count in sorted(reasons.items()):
        if reason != NO_CORRUPTION:
            print(f"{count:>7,}  {variant}: {reason}", file=sys.stderr)
