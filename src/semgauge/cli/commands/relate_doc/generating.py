"""`relate-doc generate` and `join`."""

import os
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from semgauge.cli.progress import progress_bar

Directory = Annotated[Path, typer.Option("--output", "-o", help="A new or empty directory.")]
Formats = Annotated[str, typer.Option("--format", help="jsonl, parquet, or both with a comma.")]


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
    documents: Annotated[int, typer.Option(help="How many; each has about 36 summaries.")] = 1000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same corpus.")] = 0,
    edition: Annotated[int, typer.Option(help="Of the generator: 1 or 2.")] = 2,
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
            edition=edition,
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
