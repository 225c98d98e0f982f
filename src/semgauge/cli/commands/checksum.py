import sys
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from semgauge.cli import checksum_options as shared
from semgauge.cli.output import Faults, outliving_the_reader, output_stream, refuse_to_overwrite
from semgauge.spec.errors import InputError
from semgauge.spec.printable import printable

if TYPE_CHECKING:
    from semgauge.summaries import Gate

_EXIT = {True: 0, False: 1, None: 2}
_MOST_NAMED = 20


def _require_one_job(
    source: str | None, summary: str | None, pairs: str | None, against: Path | None, given: bool
) -> None:
    if not (summary if pairs is None else source is None):
        raise InputError("give a SOURCE and a SUMMARY, or else --pairs")
    if pairs and (against or given):
        raise InputError(
            "--claims, --queries and --against are for one pair; rows of --pairs can have the"
            " columns claims and queries"
        )
    if against and given:
        raise InputError("--against takes its claims and queries from the stored record")


def _show(
    records: Iterable[dict[str, Any]],
    json: bool,
    quiet: bool,
    html: Path | None,
    finish: bool,
    faults: Faults,
) -> None:
    """`finish`: go on to the end even if the reader of standard output leaves."""
    from semgauge.spec.strict_json import dumps
    from semgauge.summaries import record_text, records_html

    def printed() -> Iterator[dict[str, Any]]:
        for n, record in enumerate(records):
            if not quiet:
                text = dumps(record) if json else "\n" * (n > 0) + record_text(record)
                with outliving_the_reader() if finish else nullcontext():
                    print(text, flush=True)
            yield record

    stream = printed()
    if html and (first := next(stream, None)):  # An earlier page is worth more than an empty one.
        with output_stream(html, faults.none) as page:
            page.writelines(records_html(chain([first], stream)))
    deque(stream, maxlen=0)


def _sum_up(gate: "Gate", faults: Faults) -> None:
    counts, failed = gate.counts, [each for each in gate.failures if each.passed is False]
    lines = [f"not {gate.require}: {each.name}: {each.why}" for each in failed[:_MOST_NAMED]]
    lines += [f"and {len(failed) - _MOST_NAMED} more"] * (len(failed) > _MOST_NAMED)
    total = (
        f"{gate.require}: {counts[True]} true, {counts[False]} false, {counts[None]} not reached"
    )
    if gate.min_pass_rate < 1:
        total += f"; {gate.pass_rate:.1%} pass, and the least rate is {gate.min_pass_rate:g}"
    for line in (*lines, total + f"; bad rows: {faults.count}" * bool(faults.count)):
        print(f"semgauge: {printable(line)}", file=sys.stderr)


def checksum(
    source: Annotated[str | None, Argument(help="The document, or -.")] = None,
    summary: Annotated[str | None, Argument(help="Its summary, or -.")] = None,
    pairs: Annotated[
        str | None,
        Option(help="Rows of id, source and summary: JSONL, CSV, Parquet, a folder or a dataset."),
    ] = None,
    corpus: shared.CorpusFile = None,
    require: Annotated[
        str, Option(help="The verdict that sets the exit: faithful, complete or usable_as_standin.")
    ] = "faithful",
    min_pass_rate: Annotated[
        float, Option(help="The share of the rows of --pairs that must pass, from 0 to 1.")
    ] = 1,
    junit: Annotated[Path | None, Option(help="Also write JUnit XML, with a test a row.")] = None,
    json: shared.AsJson = False,
    html: Annotated[Path | None, Option(help="Also write a page with the evidence.")] = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="Write the records here as JSONL. A stopped run resumes."),
    ] = None,
    claims: shared.ClaimsFile = None,
    queries: Annotated[Path | None, Option(help="Queries that the source answers.")] = None,
    against: Annotated[
        Path | None, Option(help="A stored record. Exit 1 if the summary is worse than its own.")
    ] = None,
    faithful_only: Annotated[
        bool, Option("--faithful-only", help="Run nothing that `faithful` does not need.")
    ] = False,
    probe: Annotated[
        list[str] | None, Option(help="A topic to look for in the residual. Can be repeated.")
    ] = None,
    method: Annotated[str, Option(help="How the summary was made, for the record.")] = "unknown",
    frame: shared.FrameFile = None,
    judge: shared.JudgeName = None,
    judge_model: shared.JudgeModel = None,
    judge_timeout: shared.JudgeTimeout = None,
    calibration: shared.CalibrationFile = None,
    threshold: Annotated[
        float | None, Option(help="The entailment that counts as support.")
    ] = None,
    bar: Annotated[float | None, Option(help="The overlap that a stand-in needs.")] = None,
    min_coverage: Annotated[
        float | None, Option(help="The share of the source's main points that `complete` needs.")
    ] = None,
    k: shared.Neighbours = None,
    salience: shared.Salience = None,
    source_column: shared.SourceColumn = "source",
    summary_column: shared.SummaryColumn = "summary",
) -> None:
    """Check what a summary kept, lost and changed, and whether it can stand in for its source.

    Exits 0 if the required verdict is true, 1 if it is false, and 2 if it could not be reached.
    With --pairs every row must pass, or else --min-pass-rate of them. A bad row is reported, the
    rest are checked, and the exit is 2.
    """
    from semgauge import summaries
    from semgauge.cli.progress import progress_bar
    from semgauge.spec.storage import source_name
    from semgauge.spec.strict_json import dumps
    from semgauge.summaries.pairs import read_given
    from semgauge.summaries.records.journal import journal_path
    from semgauge.text import read_document

    _require_one_job(source, summary, pairs, against, bool(claims or queries))
    if against and (calibration or {threshold, bar, k, min_coverage} != {None}):
        raise InputError("--against takes its thresholds from the stored record")
    gate = summaries.Gate(require, min_pass_rate)
    inputs = [source, summary, pairs, corpus, claims, queries, against, frame, calibration]
    shared.one_standard_input(*inputs)
    if str(output) == "-":
        output, json = None, True
    chosen = shared.judge_from(judge, judge_model, judge_timeout)
    refuse_to_overwrite([*inputs, judge], output, html, junit, output and journal_path(output))
    faults = Faults()
    rows: Iterable[summaries.Pair]
    if source and summary:
        pair = summaries.Pair.new(
            read_document(source),
            read_document(summary),
            id=source_name(source),
            claims=read_given(claims, "c") if claims else None,
            queries=read_given(queries, "q") if queries else None,
            method=method,
            where=source_name(source),
        )
        rows = [pair]
    else:
        columns = summaries.Columns(source_column, summary_column, method)
        rows = summaries.read_pairs(pairs or "", columns, on_error=faults)
    levels = {"threshold": threshold, "bar": bar, "k": k, "calibration": calibration}
    levels["coverage"] = min_coverage
    asked = {"salience": salience, "probes": probe or (), "faithful_only": faithful_only}
    settings = shared.settings_from(frame, corpus, chosen, source_column, **levels, **asked)
    records: Iterable[dict[str, Any]]
    with progress_bar("Checking") as progress:
        if against:
            records = [
                summaries.check_regression(
                    against, pair.source, pair.summary, settings, method=method, progress=progress
                )
            ]
            if output:
                with output_stream(output) as out:
                    print(dumps(records[0]), file=out)
        elif output:
            records = summaries.checksum_to_file(rows, output, settings, progress=progress)
        else:
            records = summaries.checksum_many(rows, settings, progress=progress)
        finish = bool(html or output or junit or not pairs)
        quiet = bool(output and pairs)
        _show(map(gate.add, records), json, quiet, html, finish, faults)
    if pairs or gate.passed is None:
        _sum_up(gate, faults)
    if junit and gate.outcomes:
        with output_stream(junit, faults.none) as out:
            out.write(gate.junit())
    faults.exit_if_any()
    raise typer.Exit(_EXIT[gate.passed])


def register(app: typer.Typer) -> None:
    app.command()(checksum)
