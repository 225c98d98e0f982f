from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option


def profile(
    files: Annotated[
        list[str],
        Argument(
            metavar="FILE...",
            help="Text, Markdown or HTML files, JSONL, CSV, Parquet, folders, hf:NAME:SPLIT, or -.",
        ),
    ],
    frame: Annotated[Path | None, Option(help="A frame file, in place of the default.")] = None,
    json: Annotated[bool, Option("--json", help="Print one JSON line a text.")] = False,
    column: Annotated[str, Option(help="The column of a table that holds the text.")] = "text",
    kind: Annotated[
        str | None,
        Option("--format", help="text, markdown, html, jsonl, json, csv, tsv or parquet."),
    ] = None,
    against: Annotated[
        Path | None, Option(help="Also give the change from this stored profile.")
    ] = None,
    everything: Annotated[
        bool, Option("--all", help="List every quantum of a long text too.")
    ] = False,
    output: Annotated[
        Path | None, Option("--output", "-o", help="Write here, once the run is complete.")
    ] = None,
) -> None:
    """Measure the novelty, breadth and integration of texts.

    A bad file or row is reported and the rest are measured; the exit status is then 2. Work is
    cached, so running a stopped job again resumes it.
    """
    from semgauge.cli.output import Faults, output_stream, refuse_to_overwrite
    from semgauge.cli.profile_text import render
    from semgauge.cli.progress import progress_bar
    from semgauge.spec.strict_json import dumps
    from semgauge.text import Frame, Profile, profile_rows, read_rows, require_same_frame

    refuse_to_overwrite([*files, frame, against], output)
    earlier = Profile.load(against) if against else None
    built_in = earlier and Frame.built_in(earlier.frame)
    chosen = Frame.load(frame) if frame else built_in or Frame.default()
    if earlier:
        require_same_frame(earlier.frame, chosen.hash, f"{against} and new profiles")
    faults = Faults()
    rows = (
        row
        for file in files
        for row in read_rows(file, [column], kind=kind, piped="txt", on_error=faults)
    )
    with output_stream(output, faults.none) as out, progress_bar("Embedding") as progress:
        results = profile_rows(rows, chosen, column=column, on_error=faults, progress=progress)
        done = 0
        for done, (row, result) in enumerate(results, 1):
            change = result.minus(earlier) if earlier else None
            if json:
                extra = {"change": change._asdict()} if change else {}
                print(dumps({**result.to_json(row.id), "source": row.place, **extra}), file=out)
            else:
                named = row.id in (row.place, row.number, "-")
                text = render(
                    row.place if named else f"{row.id} ({row.place})",
                    result,
                    chosen,
                    change=change,
                    explain=done == 1,
                    everything=everything,
                )
                print(text if done == 1 else f"\n{text}", file=out)
        if not done:
            faults.exit_if_any()  # An earlier output is worth more than an empty one.
    faults.exit_if_any()


def register(app: typer.Typer) -> None:
    app.command()(profile)
