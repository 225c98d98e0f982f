"""The sweep of tau, the knee of its curve, density and anisotropy (B.1, C.3)."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from semgauge.reference.tau_curve import knee
from semgauge.reference.vectors import Array, cosines
from semgauge.studies.kit.claims import Claim, Finding, figure
from semgauge.studies.kit.lab import Lab
from semgauge.studies.kit.measure import Measurement, measure_segmented
from semgauge.studies.kit.result import Result, Table
from semgauge.studies.paper import author, gutenberg
from semgauge.studies.paper.passages import Passages, own_passages, paper_passages
from semgauge.text.measuring.linkage import levels
from semgauge.text.measuring.resolution import anisotropy

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SWEEP = np.array([0.5, 0.6, 0.7, 0.8, 0.9])
FINE = np.linspace(0.2, 1, 81)[:-1]
AUTHOR_BOOKS = ("Pride and Prejudice", "Sherlock Holmes")
AUTHOR_CHAPTERS = 3  # of each
AUTHOR_CUT = 300
AUTHOR_PAIRS = 500


def counts(text: Measurement, taus: Array) -> Array:
    """The number of quanta at each tau."""
    return np.asarray(len(text.x) - np.sum(levels(text.x)[:, None] > taus, axis=0))


def densities(texts: Sequence[Measurement], taus: Array) -> Array:
    """-> (texts, taus)."""
    return np.array([counts(text, taus) / len(text.x) for text in texts])


def near_duplicate_share(texts: Sequence[Measurement]) -> float:
    """The share of sentences with a different one in the same text at cosine 0.9 or more."""
    near = []
    for text in texts:
        words = np.array(text.sentences, dtype=object)
        near += list(np.any((cosines(text.x) >= 0.9) & (words[:, None] != words), axis=1))
    return float(np.mean(near))


def author_anisotropy(x: Array) -> float:
    """From random pairs of rows, less those that drew one row twice."""
    i, j = np.random.default_rng(0).integers(0, len(x), (AUTHOR_PAIRS, 2)).T
    return float(cosines(x)[i, j][i != j].mean())


def _exact_knee(text: Measurement) -> float:
    return knee(levels(text.x)) or np.nan


def _grid_knee(text: Measurement) -> float:
    return author.grid_knee(counts(text, author.KNEE_GRID))


def _spread(knees: Iterable[float]) -> list[float]:
    """The least, greatest, median and mean of those that exist."""
    found = [value for value in knees if not np.isnan(value)] or [np.nan]
    return [min(found), max(found), float(np.median(found)), float(np.mean(found))]


def _flat(passages: Passages) -> int:
    return sum(np.ptp(counts(t, author.KNEE_GRID)) == 0 for t in passages.pick(passages.core))


def _knee_claims(paper: Passages) -> list[Claim]:
    core, rules = paper.pick(paper.core), (_exact_knee, _grid_knee)
    groups = paper.of_kind("single"), paper.of_kind("multi", "encyclopaedia", "bag")
    typical = [[_spread(map(rule, paper.pick(group)))[2] for group in groups] for rule in rules]
    cause = (
        f"The notebook looks only at tau from 0.50 up, where {_flat(paper)} of the "
        f"{len(paper.core)} curves are flat, and gives a flat curve the knee "
        f"{author.FLAT_KNEE}. The spec takes the knee of the whole curve."
    )
    return [
        figure(
            "C.3",
            "The knees of the 16 passages",
            "{0.55} to {0.75}, median {0.75}, mean {0.70}",
            _spread(map(_exact_knee, core)),
            _spread(map(_grid_knee, core)),
            cause,
        ),
        figure(
            "C.3",
            "The median knee of single ideas, and of multi-idea, encyclopaedic and bag passages",
            "{0.60} and {0.75}",
            typical[0],
            typical[1],
            cause,
        ),
    ]


def _prose_claims(chapters: list[Measurement], sweeps: dict[str, Array]) -> list[Claim]:
    everything, six = sweeps.values()
    near = near_duplicate_share(chapters)
    return [
        figure(
            "C.3",
            "Mean density of chapters at tau 0.5, 0.6, 0.7, 0.8 and 0.9",
            "{0.798}, {0.933}, {0.985}, {1.000}, {1.000}",
            everything.mean(axis=0),
            six.mean(axis=0),
            "The notebook uses six chapters: the first three of Pride and Prejudice and three "
            "pieces of Sherlock Holmes, without sentences under 30 characters.",
        ),
        Claim(
            "C.3",
            "Distinct sentences of a chapter reach cosine 0.9 in under 1% of cases",
            "almost never",
            Finding(near < 0.01, f"{near:.2%} of sentences", (near,)),
        ),
        figure(
            "B.1",
            "The range of density at tau 0.70 on natural prose",
            "{0.62} to {1.00}",
            [everything[:, 2].min(), everything[:, 2].max()],
            [six[:, 2].min(), six[:, 2].max()],
            f"The least density of the author's six chapters is {six[:, 0].min():.2f} at tau 0.50, "
            "so the printed figure seems to come from that column.",
        ),
    ]


def _plot(everything: Array, six: Array, figure: "Figure") -> None:
    figure.set_size_inches(5.5, 3.4)
    axes = figure.subplots()
    axes.fill_between(FINE, *np.quantile(everything, [0.05, 0.95], axis=0), alpha=0.2)
    axes.plot(FINE, everything.mean(axis=0), label="all chapters: mean, and 5% to 95%")
    axes.plot(SWEEP, six.mean(axis=0), "o", color="C1", label="the author's six")
    axes.set(xlabel="tau", ylabel="density (quanta per sentence)")
    axes.legend(loc="lower right")


def run(lab: Lab) -> Result:
    books = gutenberg.novels(lab)
    paper = paper_passages(lab)
    by_book = gutenberg.measured_chapters(lab, books, paper.frame)
    chapters = [chapter for book in by_book.values() for chapter in book]
    chosen = [c for b in books if b.title in AUTHOR_BOOKS for c in b.chapters[:AUTHOR_CHAPTERS]]
    segmented = [author.prose_sentences(text)[:AUTHOR_CUT] or [text] for text in chosen]
    baseline, *six = measure_segmented(
        [paper.frame.baseline, *segmented], paper.frame, lab.progress
    )
    sweeps = {"all": densities(chapters, SWEEP), "the author's six": densities(six, SWEEP)}
    exact, sampled = anisotropy(baseline.x), author_anisotropy(baseline.x)
    return Result(
        [
            *_prose_claims(chapters, sweeps),
            *_knee_claims(paper),
            figure(
                "C.3",
                "The baseline's mean cosine a, and the heuristic a + (1 - a) / 2",
                "{0.14} and {0.57}",
                [exact, (1 + exact) / 2],
                [sampled, (1 + sampled) / 2],
                f"The notebook draws {AUTHOR_PAIRS} random pairs rather than using every pair.",
            ),
        ],
        [
            Table(
                "Mean density of each novel's chapters, by the spec",
                ["novel", *(f"tau {tau}" for tau in SWEEP)],
                [[title, *densities(c, SWEEP).mean(axis=0)] for title, c in by_book.items()],
            ),
            Table(
                "Knees by the spec",
                ["texts", "least", "greatest", "median", "mean"],
                [
                    *(
                        [f"16 passages, {s.label}", *_spread(map(_exact_knee, s.pick(s.core)))]
                        for s in (paper, own_passages(lab))
                    ),
                    ["chapters", *_spread(map(_exact_knee, chapters))],
                ],
                digits=2,
            ),
        ],
        plot=partial(_plot, densities(chapters, FINE), sweeps["the author's six"]),
    )
