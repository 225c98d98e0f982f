"""Summary loss against experts' ratings: as the author did it, and on every summary (D.1)."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from semgauge.reference.summary_loss import direction, summary_loss
from semgauge.reference.vectors import Array, mean_row
from semgauge.studies.kit.claims import Claim, Finding, figure
from semgauge.studies.kit.data import MissingData, Row
from semgauge.studies.kit.lab import Lab
from semgauge.studies.kit.measure import Measurement, measure
from semgauge.studies.kit.result import Result, Table
from semgauge.studies.kit.stats import interval_of_mean, spearman
from semgauge.studies.paper import author
from semgauge.studies.paper.corpora import AXES, SUMMEVAL
from semgauge.studies.paper.passages import paper_frame
from semgauge.studies.paper.rated import CREDIT, Rated, rated
from semgauge.text.measuring.profiles import fitted_baseline, reference_set

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PRINTED = {
    "cos_dir": "{0.46}, {0.37}, {0.23}, {0.52}",
    "ΔN": "{-0.01}, {-0.04}, {0.05}, {0.03}",
    "ΔB": "{0.01}, {-0.02}, {-0.06}, {-0.03}",
    "ΔI": "{0.06}, {-0.01}, {0.03}, {0.20}",
}
FIELDS = {
    "cos_dir": "direction",
    "ΔN": "delta_novelty",
    "ΔB": "delta_breadth",
    "ΔI": "delta_integration",
    "ΔQ": "delta_quanta",
    "ΔS": "delta_scalar",
    "ΔS_rel": "relative_delta_scalar",
    "M_drift": "drift",
}
# The notebook takes the first summary in the Hub's copy. In other copies, this one stands for it.
FIRST_SYSTEM = "M11"
AUTHOR_CHARACTERS = 5000, 2000  # of an article, and of a summary


def losses(sources: Iterable[Measurement], summaries: Iterable[Measurement]) -> dict[str, Array]:
    found = [
        summary_loss(a.for_loss, b.for_loss, fitted_baseline(a.frame), reference_set(a.frame))
        for a, b in zip(sources, summaries, strict=True)
    ]
    return {
        name: np.array([getattr(loss, field) for loss in found], dtype=float)
        for name, field in FIELDS.items()
    }


def _first_summary(article: Row) -> str:
    named = [row for row in article["summaries"] if row["system"] == FIRST_SYSTEM]
    return str((named or article["summaries"])[0]["summary"].lower())


def author_correlations(lab: Lab, articles: Sequence[Row]) -> dict[str, list[float]]:
    """One summary of each article, against the mean rating of all of that article's summaries."""
    frame = paper_frame(lab)
    long, short = AUTHOR_CHARACTERS
    sources = measure((row["article"].strip()[:long] for row in articles), frame, lab.progress)
    firsts = measure((_first_summary(row).strip()[:short] for row in articles), frame, lab.progress)
    before, after = (author.table(texts, author.halved_integration) for texts in (sources, firsts))
    turns = [direction(mean_row(a.x), mean_row(b.x)) for a, b in zip(sources, firsts, strict=True)]
    means = [[np.mean([s[axis] for s in row["summaries"]]) for row in articles] for axis in AXES]
    columns = zip(PRINTED, [turns, *(before - after).T], strict=True)
    return {name: [spearman(column, mean) for mean in means] for name, column in columns}


def _dominates(table: dict[str, list[float]]) -> Finding:
    best = np.nan_to_num(np.abs([table[name] for name in PRINTED])).argmax(axis=0)
    text = ", ".join(list(PRINTED)[i] for i in best)
    return Finding(not best.any(), f"the strongest: {text}")


def _weak(table: dict[str, list[float]]) -> Finding:
    largest = float(np.nan_to_num(np.abs([table[name] for name in PRINTED][1:])).max())
    return Finding(largest < 0.3, f"at most {largest:.2f}", (largest,))


def _claims(
    pooled: dict[str, list[float]], by_author: dict[str, list[float]] | None
) -> list[Claim]:
    cause = (
        "The notebook correlates one summary of each article with the mean rating of all 16 "
        "systems, which measures the article. It also reads another copy of the data: see above."
    )
    return [
        *(
            figure(
                "D.1",
                f"Spearman of {name} with {', '.join(AXES)}",
                printed,
                pooled[name],
                by_author[name] if by_author else None,
                cause,
            )
            for name, printed in PRINTED.items()
        ),
        Claim(
            "D.1",
            "cos_dir predicts each of the four ratings better than ΔN, ΔB and ΔI do",
            "on all four",
            _dominates(pooled),
            _dominates(by_author) if by_author else None,
            "On the summaries that were rated, see the tables.",
        ),
        Claim(
            "D.1",
            "ΔN, ΔB and ΔI correlate weakly with the ratings (under 0.3)",
            "at most 0.20",
            _weak(pooled),
            _weak(by_author) if by_author else None,
            "They follow a summary's length, and so do the ratings.",
        ),
    ]


def _plot(within: dict[str, Array], figure: "Figure") -> None:
    rows = np.arange(len(within))
    for i, axes in enumerate(figure.subplots(1, len(AXES), sharex=True, sharey=True)):
        mean, low, high = np.array([values[i] for values in within.values()]).T
        axes.axvline(0, color="0.8", linewidth=1)
        axes.hlines(rows, low, high)
        axes.plot(mean, rows, "o", markersize=4)
        axes.set_title(AXES[i])
    axes.set_yticks(rows, list(within))
    axes.invert_yaxis()
    figure.supxlabel("mean Spearman within an article, with its 95% interval", fontsize=9)


def _table(title: str, rows: dict[str, list[float]], note: str = "") -> Table:
    return Table(title, ["measure", *AXES], [[k, *v] for k, v in rows.items()], note, digits=2)


def _measures(lab: Lab, articles: Sequence[Row]) -> tuple[Rated, dict[str, Array]]:
    frame = lab.frame("default")
    data = rated(lab, articles, frame)
    sources = measure((row["article"] for row in articles), frame, lab.progress)
    found = losses((sources[i] for i in data.articles), data.summaries)
    words = [sum(len(s.split()) for s in text.sentences) for text in data.summaries]
    return data, {**found, "length in words": np.array(words, dtype=float)}


def run(lab: Lab) -> Result:
    articles = lab.sample(lab.rows(SUMMEVAL))
    data, found = _measures(lab, articles)
    notes = [
        f"By the spec: all {len(data.summaries):,} summaries of {len(articles)} articles, each "
        f"against its own ratings, in the default frame. {CREDIT}"
    ]
    try:
        by_author = author_correlations(lab, articles)
        notes.append(
            "The notebook takes the first summary in the Hub's copy of SummEval, and does not name "
            f"its system. In a copy that names them, {FIRST_SYSTEM} in lower case stands for it. "
            "Such a copy may also be tokenised, so the author's figures are only approached."
        )
    except MissingData:
        by_author = None
        notes.append("The author's method was not run: the data lacks the paper's baseline.")
    pooled = {k: [spearman(v, data.ratings[axis]) for axis in AXES] for k, v in found.items()}
    within = {
        k: np.array([interval_of_mean(data.within_articles(v, axis)) for axis in AXES])
        for k, v in found.items()
    }
    systems = {k: [data.across_systems(v, axis) for axis in AXES] for k, v in found.items()}
    return Result(
        _claims(pooled, by_author),
        [
            _table("Spearman over all summaries", pooled),
            _table(
                "Mean Spearman within an article",
                {name: list(values[:, 0]) for name, values in within.items()},
                "An article whose summaries all have one rating is left out.",
            ),
            _table("Spearman over the systems' means", systems),
        ],
        notes,
        partial(_plot, within),
    )
