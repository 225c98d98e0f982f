"""The 720 configurations, chosen on one set of passages and scored on the other (§7.3)."""

from functools import partial
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from semgauge.reference.scalars import WEIGHTS, geometric_mean, rank_coordinates
from semgauge.reference.vectors import Array, Indices
from semgauge.studies.kit.claims import Claim, Finding
from semgauge.studies.kit.lab import Lab
from semgauge.studies.kit.result import Result, Table
from semgauge.studies.kit.stats import spearman
from semgauge.studies.paper.passages import Outcomes, Passages, kind, own_passages, paper_passages
from semgauge.text.measuring.frame import DEFAULT_TAU

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Configuration(NamedTuple):
    alpha: float
    beta: float
    gamma: float
    neighbour: int
    tau: float


AXES = (
    (0.0, 0.5, 1.0, 2.0, 3.0),
    (0.0, 0.5, 1.0, 2.0, 3.0, 4.0),
    (0.5, 1.0, 2.0, 3.0),
    (1, 2),
    (0.6, 0.7, 0.8),
)
GRID = [Configuration(*values) for values in product(*AXES)]
RECOMMENDED = GRID.index(Configuration(*WEIGHTS, 2, DEFAULT_TAU))


def _ranked(passages: Passages, neighbour: int, tau: float) -> list[Array]:
    measured = [text.geometry for text in passages.at(tau).texts.values()]
    table = np.array(
        [
            [g.novelty, g.breadth, g.integration if neighbour == 2 else g.integration_1nn]
            for g in measured
        ]
    )
    return [rank_coordinates(p, table) for p in table]


def search(passages: Passages) -> Outcomes:
    """(configurations, checks), for S_rank."""
    ranked = {key: _ranked(passages, *key) for key in product(*AXES[3:])}
    scores = ([geometric_mean(z, c[:3]) for z in ranked[c[3:]]] for c in GRID)
    return np.array([passages.outcomes_of(passages.texts, row) for row in scores])


def transfer(chosen_on: Indices, scored_on: Indices) -> list[float]:
    """The best score, how many share it, and their mean, least and greatest on the other set."""
    held_out = scored_on[chosen_on == chosen_on.max()]
    best, worst, most = (int(n) for n in (chosen_on.max(), held_out.min(), held_out.max()))
    return [best, len(held_out), held_out.mean(), worst, most]


def _claims(paper: Passages, outcomes: Outcomes) -> list[Claim]:
    passed = outcomes.sum(axis=1)
    better = int(np.sum(passed > passed[RECOMMENDED]))
    wanted = [kind(high) == "coherent" for high, _ in paper.checks]
    coherent = np.array([row[wanted].all() for row in outcomes])
    with_1nn = sum(c.neighbour == 1 for c, passes in zip(GRID, coherent, strict=True) if passes)
    unknown = "The author's grid is in neither the paper nor the notebook, so it may lack these."
    return [
        Claim(
            "§7.3, §12",
            "Weights (0.5, 3, 1) with 2-NN are the best of 720 configurations",
            "25 of 28, the best",
            Finding(
                better == 0,
                f"{passed[RECOMMENDED]} of 28; {better} configurations pass more, up to "
                f"{passed.max()}",
                (passed[RECOMMENDED], better, int(passed.max())),
            ),
            cause=unknown,
        ),
        Claim(
            "§4.3",
            "No other configuration puts the coherent passage above the bags of facts",
            "1 of 720",
            Finding(
                coherent[RECOMMENDED] and coherent.sum() == 1,
                f"{coherent.sum()} of {len(GRID)} do, {with_1nn} of them with 1-NN",
                (coherent.sum(), with_1nn),
            ),
            cause=unknown,
        ),
    ]


def _plot(paper: Indices, ours: Indices, figure: "Figure") -> None:
    figure.set_size_inches(5, 4)
    axes = figure.subplots()
    points, counts = np.unique(np.column_stack([paper, ours]), axis=0, return_counts=True)
    x, y = points.T
    axes.scatter(x, y, s=6 * counts, alpha=0.5, label="configurations (area is their number)")
    axes.scatter(paper[RECOMMENDED], ours[RECOMMENDED], marker="*", s=120, label="recommended")
    axes.set(xlabel="checks passed on the paper's passages", ylabel="checks passed on ours")
    axes.legend(markerscale=0.6)


def run(lab: Lab) -> Result:
    sets = paper_passages(lab), own_passages(lab)
    outcomes = [search(passages) for passages in sets]
    paper, ours = (table.sum(axis=1) for table in outcomes)
    leaders = sorted(range(len(GRID)), key=lambda i: -paper[i] - ours[i])[:5]
    axes = "; ".join(
        f"{name} in {', '.join(f'{v:g}' for v in values)}"
        for name, values in zip(Configuration._fields, AXES, strict=True)
    )
    return Result(
        _claims(sets[0], outcomes[0]),
        [
            Table(
                "Chosen on one set, scored on the other",
                [
                    "chosen on",
                    "best",
                    "tied for best",
                    "held out: mean",
                    "least",
                    "most",
                    "recommended, held out",
                ],
                [
                    [sets[0].label, *transfer(paper, ours), ours[RECOMMENDED]],
                    [sets[1].label, *transfer(ours, paper), paper[RECOMMENDED]],
                ],
                f"Across the grid the two scores have Spearman {spearman(paper, ours):.2f}.",
                digits=1,
            ),
            Table(
                "The best on both sets together",
                [*Configuration._fields, "the paper's", "ours"],
                [[*GRID[i], paper[i], ours[i]] for i in leaders],
                "These are chosen on both sets, so no figure here is held out.",
                digits=1,
            ),
        ],
        [f"The paper does not list its grid. Ours, for S_rank, has the same size: {axes}."],
        partial(_plot, paper, ours),
    )
