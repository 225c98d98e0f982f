"""The options that the commands on summaries share."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

if TYPE_CHECKING:
    from semgauge.summaries import Settings
    from semgauge.text.models.judges.judge import JudgeLike

FrameFile = Annotated[Path | None, Option("--frame", help="A frame file, in place of the default.")]
CorpusFile = Annotated[
    str | None,
    Option(
        "--corpus",
        help="The documents of the index: a folder, table or dataset. For layers 2 and 3.",
    ),
]
JudgeName = Annotated[
    str | None,
    Option(
        "--judge",
        "--nli",
        help="Layer 5's judge: a model's name or folder, `off`, or the URL of an OpenAI-compatible"
        " server, to which the texts are then sent. Any key goes in SEMGAUGE_JUDGE_KEY.",
    ),
]
JudgeModel = Annotated[
    str | None, Option("--judge-model", help="The chat model at the URL of --judge.")
]
JudgeTimeout = Annotated[
    float | None,
    Option("--judge-timeout", help="Seconds to wait for its reply; 120 unless given."),
]
CalibrationFile = Annotated[
    Path | None, Option("--calibration", help="Thresholds from `semgauge calibrate`.")
]
Salience = Annotated[
    float | None,
    Option(
        "--salience",
        help="The share of a source's words that its main points may take. Unless given, 0.35, or"
        " less where that would be over 200 words.",
    ),
]
Neighbours = Annotated[int | None, Option("-k", help="Neighbours to compare; 10 unless given.")]
SourceColumn = Annotated[str, Option("--source-column", help="The column that holds the source.")]
SummaryColumn = Annotated[
    str, Option("--summary-column", help="The column that holds the summary.")
]
ClaimsFile = Annotated[
    Path | None,
    Option("--claims", help="The claims that matter: text, a JSON list, or a table with `text`."),
]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]


def one_standard_input(*paths: object) -> None:
    from semgauge.spec.errors import InputError

    if [str(path) for path in paths].count("-") > 1:
        raise InputError("standard input can be read only once, so only one file can be -")


def judge_from(judge: str | None, model: str | None, timeout: float | None) -> "JudgeLike | None":
    from semgauge.spec.errors import InputError
    from semgauge.text import EndpointJudge
    from semgauge.text.models.endpoint import TIMEOUT, is_url

    if not is_url(judge) and (model, timeout) == (None, None):
        return judge
    if judge is None:
        raise InputError("--judge-model and --judge-timeout need --judge with a server's URL")
    return EndpointJudge(judge, model or "", timeout=TIMEOUT if timeout is None else timeout)


def settings_from(
    frame: Path | None,
    corpus: str | None,
    judge: "JudgeLike | None",
    column: str = "source",
    **more: Any,
) -> "Settings":
    from semgauge.cli.progress import progress_bar
    from semgauge.summaries import Corpus, Settings
    from semgauge.text import Frame

    chosen = Frame.load(frame) if frame else None
    if judge is not None:
        more["nli"] = None if judge == "off" else judge
    if corpus:
        with progress_bar("Embedding the corpus") as progress:
            more["corpus"] = Corpus.read(corpus, chosen, column=column, progress=progress)
    return Settings.new(frame=chosen, **more)


def deliver(
    document: dict[str, Any], lines: Iterable[str], json: bool, output: Path | None
) -> None:
    """Stores a document if asked to, and prints it or its readable lines."""
    from semgauge.cli.output import output_stream
    from semgauge.spec.storage import write_text
    from semgauge.spec.strict_json import dumps

    if output and str(output) != "-":
        write_text(output, dumps(document, indent=2) + "\n")
    with output_stream(None) as out:
        print(dumps(document) if json or str(output) == "-" else "\n".join(lines), file=out)
