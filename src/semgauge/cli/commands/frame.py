from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from semgauge.spec.errors import InputError


def _tau(word: str) -> float | Literal["auto"]:
    try:
        return "auto" if word == "auto" else float(word)
    except ValueError:
        raise InputError(f"--tau must be a number such as 0.7, or auto, not {word!r}") from None


def new(
    output: Annotated[Path, Option("--output", "-o", help="The frame file to write, or -.")],
    model: Annotated[
        str | None, Option(help="A sentence-transformers model: NAME, NAME@REVISION or a folder.")
    ] = None,
    endpoint: Annotated[
        str | None,
        Option(
            metavar="URL",
            help="An OpenAI-compatible server that runs --model. Commands that use the frame need"
            " this URL in SEMGAUGE_EMBEDDER_URL, and any key in SEMGAUGE_EMBEDDER_KEY.",
        ),
    ] = None,
    window: Annotated[
        int | None, Option(help="The most bytes of one text for --endpoint; 500 unless given.")
    ] = None,
    precision: Annotated[
        str, Option(help="float32, or bfloat16, which some processors run faster.")
    ] = "float32",
    prompt: Annotated[
        str | None,
        Option(help="Put before each segment; '' for none. By default, what the model expects."),
    ] = None,
    baseline: Annotated[
        Path | None, Option(help="Neutral sentences, one a line, or a table of them.")
    ] = None,
    tau: Annotated[
        str, Option(help="Segments merge above this mean cosine; auto suits it to the model.")
    ] = "0.7",
    segmenter: Annotated[
        str, Option(help="default, paper, clauses, lines, chunks or sentencex.")
    ] = "default",
    language: Annotated[str, Option(help="Whose abbreviations the segmenter knows.")] = "en",
    words: Annotated[int, Option(help="The size of a chunk.")] = 40,
    reference: Annotated[
        list[str] | None,
        Option(metavar="FILE...", help="Texts to score against: files, folders or tables."),
    ] = None,
    more: Annotated[
        list[str] | None, Argument(metavar="FILE", help="Further reference texts.")
    ] = None,
    no_reference: Annotated[
        bool, Option("--no-reference", help="Have no reference set, and so no scalars.")
    ] = False,
    like_length: Annotated[
        bool | None,
        Option(
            help="Rank a text among excerpts of its own length, not among whole texts. That is"
            " done unless --reference is given.",
            show_default=False,
        ),
    ] = None,
    column: Annotated[str, Option(help="The column of a table that holds the text.")] = "text",
) -> None:
    """Write a frame. Each part that is left out is the default frame's.

    The file holds the baseline and reference texts in full.
    """
    import sys

    from semgauge.cli.output import output_stream, refuse_to_overwrite
    from semgauge.text import Embedder, Frame, Segmenter, read_rows
    from semgauge.text.measuring.frame import read_baseline
    from semgauge.text.models.embedders import DEFAULT_WINDOW

    # An option takes one value, so the rest of `--reference FILE...` arrives as arguments.
    if more and not reference:
        raise InputError(f"{more[0]}: a reference text must follow --reference")
    if no_reference and (reference or like_length):
        given = "--reference" if reference else "--like-length"
        raise InputError(f"give {given} or --no-reference, not both")
    if window is not None and endpoint is None:
        raise InputError("--window is for --endpoint; a local model states its own")
    size = DEFAULT_WINDOW if window is None else window
    served = None if endpoint is None else Embedder.endpoint(endpoint, model or "", window=size)
    sources = [*(reference or ()), *(more or ())]
    refuse_to_overwrite([baseline, *sources], output)
    texts = (row.text(column) for source in sources for row in read_rows(source))
    frame = Frame.new(
        model=served or model or Frame.default().model,
        precision=precision,
        prompt=prompt,
        segmenter=Segmenter(segmenter, language, words),
        baseline=read_baseline(baseline, column) if baseline else None,
        tau=_tau(tau),
        reference=None if no_reference else texts if sources else ...,
        like_length=like_length,
    )
    with output_stream(output) as out:
        out.write(frame.dumps())
    print(f"frame {frame.hash}", file=sys.stderr)


def register(app: typer.Typer) -> None:
    group = typer.Typer(no_args_is_help=True, help="Make frames: the apparatus of a measurement.")
    group.command()(new)
    app.add_typer(group, name="frame")
