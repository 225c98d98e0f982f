import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from semgauge.cli import checksum_options as shared


def _ratio(text: str) -> float | str:
    try:
        return float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        return text


def compress(
    file: Annotated[str, Argument(help="A text, Markdown or HTML file, or -.")],
    method: Annotated[
        str, Option(help="truncation, lead, centroid, mmr, dpp, tuned or abstractive.")
    ] = "tuned",
    ratio: Annotated[
        str, Option(help="The most words to keep, as 0.25 or 25%; or auto, the fewest that pass.")
    ] = "0.1",
    output: Annotated[Path | None, Option("--output", "-o", help="Write the summary here.")] = None,
    record: Annotated[Path | None, Option(help="Also write its compression record here.")] = None,
    model: Annotated[str | None, Option(help="The abstractive model's name or folder.")] = None,
    claims: shared.ClaimsFile = None,
    corpus: shared.CorpusFile = None,
    frame: shared.FrameFile = None,
    judge: shared.JudgeName = None,
    judge_model: shared.JudgeModel = None,
    judge_timeout: shared.JudgeTimeout = None,
    calibration: shared.CalibrationFile = None,
    salience: shared.Salience = None,
) -> None:
    """Summarise a text within a share of its words.

    With --ratio auto the summary is the shortest that is usable as a stand-in or, without
    --corpus, faithful and complete. If only the whole text is, it is printed and the exit is 1.
    """
    from semgauge import summaries
    from semgauge.cli.output import outliving_the_reader, output_stream, refuse_to_overwrite
    from semgauge.cli.progress import progress_bar
    from semgauge.spec.printable import printable
    from semgauge.spec.storage import source_name, write_text
    from semgauge.spec.strict_json import dumps
    from semgauge.summaries.pairs import read_given
    from semgauge.text import read_text
    from semgauge.text.models.abstractive import DEFAULT_SUMMARISER

    inputs = [file, claims, corpus, frame, calibration]
    shared.one_standard_input(*inputs)
    chosen = shared.judge_from(judge, judge_model, judge_timeout)
    refuse_to_overwrite([*inputs, judge, model], output, record)
    text = read_text(file)
    with progress_bar("Compressing") as progress:
        result = summaries.compress(
            text,
            method,
            _ratio(ratio),
            shared.settings_from(frame, corpus, chosen, calibration=calibration, salience=salience),
            claims=read_given(claims, "c") if claims else None,
            model=model or DEFAULT_SUMMARISER,
            with_record=record is not None,
            id=source_name(file),
            where=source_name(file),
            progress=progress,
        )
    lines = result.text.replace("\t", " ").split("\n")
    summary = result.text if output and str(output) != "-" else "\n".join(map(printable, lines))
    with output_stream(output) as out:  # If either file cannot be written, neither is replaced.
        with outliving_the_reader() if record else nullcontext():
            print(summary, file=out, flush=True)
        if record:
            write_text(record, dumps(result.record) + "\n")
    if result.method == "none":
        print("semgauge: no shorter summary passes, so this is the whole text", file=sys.stderr)
        raise typer.Exit(1)
    print(f"semgauge: kept {result.ratio:.1%} of the words", file=sys.stderr)


def register(app: typer.Typer) -> None:
    app.command()(compress)
