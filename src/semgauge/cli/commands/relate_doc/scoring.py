"""`relate-doc pairs` and `score`: what a detector reads, and how well it did."""

from pathlib import Path
from typing import Annotated

import typer

from semgauge.spec import strict_json

Split = Annotated[str | None, typer.Option(help="train, validation or test. All unless told.")]

_SECTIONS = {
    "detection": "Detected",
    "by_difficulty": "Detected, by difficulty",
    "located": "Detected, naming the right claim",
    "false_alarms": "False alarms",
}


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
