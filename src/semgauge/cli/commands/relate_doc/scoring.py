"""`relate-doc pairs` and `score`: what a detector reads, and how well it did."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from semgauge.spec import strict_json
from semgauge.spec.errors import InputError

Data = Annotated[
    str,
    typer.Argument(
        help="A corpus directory, the output of `corrupt`, or rows of source, summary and faithful."
    ),
]
Split = Annotated[str | None, typer.Option(help="train, validation or test. All unless told.")]


def pairs(data: Data, split: Split = None) -> None:
    """Print JSON lines of id, source and summary, for a detector to read. They tell no label."""
    from semgauge.relate_doc import read_pairs

    for pair in read_pairs(data, split):
        print(strict_json.dumps(pair))


def _named(files: Sequence[str]) -> dict[str, str]:
    """Each file under its name without folder or ending, or under its path if two are alike."""
    for file in files:
        if files.count(file) > 1:
            raise InputError(f"{file}: it is named twice")
    named = {Path(file.removesuffix(".gz")).stem or file: file for file in files}
    return named if len(named) == len(files) else {file: file for file in files}


def score(
    data: Data,
    predictions: Annotated[
        list[str],
        typer.Argument(help="For each detector, rows of id with flagged, score or spans."),
    ],
    split: Split = None,
    target: Annotated[
        str, typer.Option(help="What a flag means: corrupted, or unfaithful (omissions may pass).")
    ] = "corrupted",
    threshold: Annotated[float, typer.Option(help="A score this high is a flag.")] = 0.5,
    against: Annotated[
        str | None, typer.Option(help="The detector to compare with. The first unless told.")
    ] = None,
    plot: Annotated[Path | None, typer.Option(help="A .png, .svg or .pdf file to draw.")] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print JSON, a line for each detector.")
    ] = False,
) -> None:
    """Measure a detector, or compare several, by variant and difficulty, with 95% intervals."""
    from semgauge import relate_doc
    from semgauge.cli.output import outliving_the_reader, refuse_to_overwrite
    from semgauge.plots.figures import require_plotting
    from semgauge.relate_doc.scoring.text import scores_text

    if plot:
        require_plotting(plot)
        refuse_to_overwrite([data, *predictions], plot)
    options: dict[str, Any] = {"split": split, "target": target, "threshold": threshold}
    if len(predictions) == 1 and against is None:
        reports = [relate_doc.score(data, predictions[0], **options)]
    else:
        detectors = _named(predictions)
        against = next((name for name, file in detectors.items() if file == against), against)
        reports = relate_doc.compare(data, detectors, against=against, **options)
    with outliving_the_reader():
        print("\n".join(map(strict_json.dumps, reports)) if as_json else scores_text(reports))
    if plot:
        relate_doc.plot_scores(reports, plot)
