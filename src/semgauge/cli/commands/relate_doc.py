"""`semgauge relate-doc`: make corruption data, and score detectors on it."""

import os
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from semgauge.cli.progress import progress_bar
from semgauge.spec import strict_json

Directory = Annotated[Path, typer.Option("--output", "-o", help="A new or empty directory.")]
Formats = Annotated[str, typer.Option("--format", help="jsonl, parquet, or both with a comma.")]
Split = Annotated[str | None, typer.Option(help="train, validation or test. All unless told.")]

_SECTIONS = {
    "detection": "Detected",
    "by_difficulty": "Detected, by difficulty",
    "located": "Detected, naming the right claim",
    "false_alarms": "False alarms",
}


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _announce(manifest: dict[str, Any]) -> None:
    summaries = sum(part["rows"] for part in manifest["parts"] if part["table"] == "summaries")
    print(
        f"Wrote {manifest['documents']:,} documents and {summaries:,} summaries.", file=sys.stderr
    )
    print(manifest["corpus_hash"])


def generate(
    output: Directory,
    documents: Annotated[int, typer.Option(help="How many; each has 17 summaries.")] = 1000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same corpus.")] = 0,
    start: Annotated[int, typer.Option(help="The first document's index, for a shard.")] = 0,
    workers: Annotated[int | None, typer.Option(help="One for each core unless told.")] = None,
    formats: Formats = "jsonl,parquet",
) -> None:
    """Generate documents with faithful and corrupted summaries. Prints the corpus hash."""
    from semgauge.relate_doc import generate_corpus

    with progress_bar("Generating") as progress:
        manifest = generate_corpus(
            output,
            documents,
            seed,
            start=start,
            # One process writes, and it cannot keep up with more than this.
            workers=min(_cores(), 8) if workers is None else workers,
            formats=formats.split(","),
            progress=progress,
        )
    _announce(manifest)


def join(
    shards: Annotated[list[Path], typer.Argument(help="Corpora of one seed, with no gap.")],
    output: Directory,
    formats: Formats = "jsonl,parquet",
) -> None:
    """Join shards into the corpus that one run would have made. Prints the corpus hash."""
    from semgauge.relate_doc import join_corpora

    _announce(join_corpora(shards, output, formats=formats.split(",")))


def pairs(corpus: Annotated[Path, typer.Argument()], split: Split = None) -> None:
    """Print a corpus as JSON lines of id, source and summary, for a detector to read."""
    from semgauge.relate_doc import read_pairs

    for pair in read_pairs(corpus, split):
        print(strict_json.dumps(pair))


def score(
    data: Annotated[str, typer.Argument(help="A corpus directory, or the output of `corrupt`.")],
    predictions: Annotated[
        str, typer.Argument(help="Rows of id, with flagged or score, and perhaps claim_id.")
    ],
    split: Split = None,
    target: Annotated[
        str, typer.Option(help="What a flag means: corrupted, or unfaithful (omissions may pass).")
    ] = "corrupted",
    threshold: Annotated[float, typer.Option(help="A score this high is a flag.")] = 0.5,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Measure a detector: detection by corruption, false alarms and 95% intervals."""
    from semgauge import relate_doc

    report = relate_doc.score(data, predictions, split=split, target=target, threshold=threshold)
    if as_json:
        print(strict_json.dumps(report))
        return
    blocks = []
    for section, title in _SECTIONS.items():
        aucs = report["auc"] if section == "detection" else {}
        lines = [f"{title:<34}{'rows':>7}{'rate':>8}{'95% interval':>18}{'    AUC' * bool(aucs)}"]
        for name, rate in report[section].items():
            interval = f"{rate['low']:.1%} to {rate['high']:.1%}"
            auc = f"{aucs[name]:7.3f}" if name in aucs else ""
            lines.append(f"  {name:<32}{rate['rows']:>7}{rate['rate']:>8.1%}{interval:>18}{auc}")
        if report[section]:
            blocks.append("\n".join(lines))
    print("\n\n".join(blocks))


def register(app: typer.Typer) -> None:
    group = typer.Typer(
        no_args_is_help=True, help="Make summaries that are wrong in one known way."
    )
    for command in (generate, join, pairs, score):
        group.command()(command)
    app.add_typer(group, name="relate-doc")
