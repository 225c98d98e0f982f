"""What survives compression to 50, 25, 10 and 5% (Lab 22 A, which the chapter only proposes)."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from semgauge.reference import checksum
from semgauge.reference.vectors import Array
from semgauge.studies.kit.claims import Claim, Finding
from semgauge.studies.kit.lab import Lab
from semgauge.studies.kit.result import Result, Table
from semgauge.studies.kit.stats import interval_of_mean
from semgauge.summaries import Compressed, Settings, compress, compress_many
from semgauge.summaries.records import samples
from semgauge.summaries.records.calibration import held_out_gate
from semgauge.summaries.records.settings import Document
from semgauge.text.models.abstractive import resolve_summariser
from semgauge.text.models.embedding import embed

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DOCUMENTS, SEED, WORDS, K = 100, 22, 500, 10
SUMMARISER = "google-t5/t5-small"
RATIOS = (0.5, 0.25, 0.1, 0.05)
CURVES = ("centroid", "abstractive")
EXTRACTIVE = ("tuned", "lead", "centroid", "mmr")
MEASURES = ("cosine", f"overlap@{K}", f"Recall@{K}")


def measures(sources: Array, summaries: Array, queries: Sequence[Array]) -> Array:
    """(n, MEASURES). Recall is for a document's own queries, in an index of summaries."""
    rows = []
    for n, (u, v, asked) in enumerate(zip(sources, summaries, queries, strict=True)):
        others = np.delete(sources, n, axis=0)
        ranks = checksum.ranks(asked @ v, asked @ np.delete(summaries, n, axis=0).T)
        rows.append([u @ v, checksum.overlap(others @ u, others @ v, K), np.mean(ranks <= K)])
    return np.array(rows, dtype=float)


def knee(ratios: Sequence[float], values: Sequence[float]) -> float | None:
    """The ratio whose value is furthest above the line between the ends, if any is above it."""
    x, y = np.array(ratios), np.array(values)
    height = y - (y[0] + (y[-1] - y[0]) * (x - x[0]) / (x[-1] - x[0]))
    return float(x[height.argmax()]) if height.max() > 1e-9 else None


def kept(document: Document, extract: str) -> tuple[float, float]:
    """The shares of all its claims, and of its salient ones, that an extract has word for word."""
    found = np.array([claim["text"] in extract for claim in document["claims"]])
    return float(found.mean()), float(found[[c["salient"] for c in document["claims"]]].mean())


def shown(values: Array) -> str:
    return "{:.2f} [{:.2f}, {:.2f}]".format(*interval_of_mean(values))


def draw(curves: dict[str, Array], figure: "Figure") -> None:
    """`curves` has (ratios from 1 down, documents, MEASURES) for each method."""
    figure.set_size_inches(10, 3.4)
    percent = [100 * ratio for ratio in (1, *RATIOS)]
    for column, axes in enumerate(figure.subplots(1, len(MEASURES), sharey=True)):
        for method, curve in curves.items():
            mean, low, high = np.array([interval_of_mean(row) for row in curve[:, :, column]]).T
            axes.plot(percent, mean, marker="o", label=method)
            axes.fill_between(percent, low, high, alpha=0.2)
        axes.set(title=MEASURES[column], xlabel="words allowed, %", xticks=percent, ylim=(0, 1.03))
    figure.axes[0].legend(loc="lower right")


def _claims_kept(
    sample: Sequence[Document], made: dict[tuple[str, float], list[Compressed]], settings: Settings
) -> Table:
    def row(column: int, name: str, ratio: float) -> list[object]:
        wanted = ([c["text"] for c in d["claims"] if name == "all" or c[name]] for d in sample)
        told = [
            compress(d["source"], "tuned", ratio, settings, claims=claims)
            for d, claims in zip(sample, wanted, strict=True)
        ]
        shares = (
            [kept(d, one.text)[column] for d, one in zip(sample, extracts, strict=True)]
            for extracts in (told, *(made[method, ratio] for method in EXTRACTIVE))
        )
        return [name, ratio, *(shown(np.array(found)) for found in shares)]

    return Table(
        "Claims kept by extraction",
        ["claims", "ratio", "tuned, given them", *EXTRACTIVE],
        [row(*kind, ratio) for kind in enumerate(("all", "salient")) for ratio in RATIOS],
        "Unless given claims, `tuned` aims at the salient ones. RELATE-DOC opens each paragraph"
        " with one.",
    )


def run(lab: Lab) -> Result:
    sample = [
        d for d, _ in samples.documents(max(3, lab.limit or DOCUMENTS), seed=SEED, words=WORDS)
    ]
    texts, ids = [d["source"] for d in sample], [d["id"] for d in sample]
    frame, model = lab.frame("default"), resolve_summariser(SUMMARISER)
    lab.record("models", model.name, model.revision)
    vectors = partial(embed, model=frame.model, progress=lab.progress)
    sources, asked = vectors(texts), vectors([q["text"] for d in sample for q in d["queries"]])
    queries = np.split(asked, np.cumsum([len(d["queries"]) for d in sample])[:-1])
    settings = Settings.new(frame=frame)
    made = {
        (method, ratio): compress_many(
            texts, method, ratio, settings, model=model, progress=lab.progress
        )
        for method in dict.fromkeys((*EXTRACTIVE, *CURVES))
        for ratio in RATIOS
    }

    curves, rows, gates = {}, [], []
    for method in CURVES:
        compressed = [vectors([one.text or "." for one in made[method, ratio]]) for ratio in RATIOS]
        curves[method] = np.array([measures(sources, x, queries) for x in (sources, *compressed)])
        for ratio, x, found in zip(RATIOS, compressed, curves[method][1:], strict=True):
            actual = np.mean([one.ratio for one in made[method, ratio]])
            rows.append([method, ratio, actual, *map(shown, found.T)])
            own = list(zip(ids, found[:, 0].tolist(), strict=True))
            cells: list[object] = [method, ratio]
            # Half the sample away is another topic; the other of a pair is a near neighbour.
            places = np.arange(len(ids))
            for others in (np.roll(places, len(ids) // 2), np.minimum(places ^ 1, len(ids) - 1)):
                cosines = np.sum(sources * x[others], axis=1)
                gate = held_out_gate(own, [(ids[n], cosines[n]) for n in places[others != places]])
                cells += [gate["threshold"], gate["far"], gate["frr"]]
            gates.append(cells)
    whole = ["whole text", 1.0, 1.0, *map(shown, curves[CURVES[0]][0].T)]
    knees = {
        method: [knee((1, *RATIOS), values) for values in curve.mean(axis=1).T]
        for method, curve in curves.items()
    }
    by_recall = {method: found[2] for method, found in knees.items()}
    text = ", ".join(
        f"{name} {'none' if at is None else f'{at:.0%}'}" for name, at in by_recall.items()
    )
    finding = Finding(None not in by_recall.values(), text)
    tables = [
        Table(
            "Retention, with 95% intervals",
            ["method", "ratio", "as made", *MEASURES],
            [whole, *rows],
            digits=2,
        ),
        Table(
            "The knee", ["method", *MEASURES], [[m, *found] for m, found in knees.items()], digits=2
        ),
        Table(
            "A layer-1 gate against other documents' summaries, cross-validated",
            [
                "method",
                "ratio",
                "other topic: threshold",
                "FAR",
                "FRR",
                "same topic: threshold",
                "FAR ",
                "FRR ",
            ],
            gates,
            digits=2,
        ),
        _claims_kept(sample, made, settings),
    ]
    method = (
        f"{len(sample)} RELATE-DOC documents of about {np.mean([d['words'] for d in sample]):.0f}"
        f" words (seed {SEED}), in runs of four on one topic, with {len(asked)} labelled queries."
        f" The embedding model is {frame.model.name}, and the abstractive one is {SUMMARISER},"
        " which is far smaller than the default of `compress`."
    )
    second = "The cheapest layer for each corruption, Lab 22 B, is in the study blind-spots."
    claim = Claim(
        "Lab 22", f"Recall@{K} against the ratio has a knee", "proposed, not run", finding
    )
    return Result([claim], tables, [method, second], partial(draw, curves))
