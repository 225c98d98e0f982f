from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from semgauge.cli import checksum_options as shared


def _lines(calibration: dict[str, Any]) -> Iterator[str]:
    def rate(gate: dict[str, Any], name: str) -> str:
        return "{:4.0%} [{:.0%}, {:.0%}]".format(gate[name], *gate[f"{name}_interval"])

    yield f"{calibration['pairs']} good summaries of {calibration['sources']} sources\n"
    yield f"{'layer':<7}{'against':<22}{'threshold':<11}{'FAR':<20}FRR"
    for gate in calibration["gates"]:
        against = f"{gate['negatives']} {gate['against'].replace('_', ' ')}s"
        errors = f"{rate(gate, 'far'):<20}{rate(gate, 'frr')}"
        yield f"{gate['layer']:<7}{against:<22}{gate['threshold']:<11.3f}{errors}"
    yield "\nFAR: bad summaries accepted. FRR: good ones refused. Cross-validated by source."
    levels = calibration["thresholds"]
    named = ", ".join(f"{name} {levels[name]:.3f}" for name in ("bar", "match", "support"))
    low, high = levels["band"]
    yield f"Thresholds: band {low:.3f} to {high:.3f}, {named}"


def calibrate(
    pairs: Annotated[
        str, Option(help="Rows of source and a good summary. Mark bad ones with faithful: false.")
    ],
    output: Annotated[
        Path | None, Option("--output", "-o", help="Write the calibration here.")
    ] = None,
    corpus: shared.CorpusFile = None,
    corrupt: Annotated[
        bool, Option(help="Make corruptions if no row is marked bad. English only.")
    ] = True,
    seed: Annotated[int, Option(help="For the corruptions.")] = 0,
    json: shared.AsJson = False,
    frame: shared.FrameFile = None,
    judge: shared.JudgeName = None,
    judge_model: shared.JudgeModel = None,
    judge_timeout: shared.JudgeTimeout = None,
    k: shared.Neighbours = None,
    salience: shared.Salience = None,
    source_column: shared.SourceColumn = "source",
    summary_column: shared.SummaryColumn = "summary",
) -> None:
    """Fit the checksum's thresholds to your own pairs, and measure how often each layer errs."""
    from semgauge import summaries
    from semgauge.cli.output import refuse_to_overwrite
    from semgauge.cli.progress import progress_bar

    shared.one_standard_input(pairs, corpus, frame)
    chosen = shared.judge_from(judge, judge_model, judge_timeout)
    refuse_to_overwrite([pairs, corpus, frame, judge], output)
    settings = shared.settings_from(frame, corpus, chosen, source_column, k=k, salience=salience)
    columns = summaries.Columns(source_column, summary_column)
    with progress_bar("Calibrating") as progress:
        calibration = summaries.calibrate(
            pairs, settings, columns=columns, corrupt=corrupt, seed=seed, progress=progress
        )
    shared.deliver(calibration, _lines(calibration), json, output)


def register(app: typer.Typer) -> None:
    app.command()(calibrate)
