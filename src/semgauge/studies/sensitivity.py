"""How much the segmenter, the baseline and the reference set matter (§11)."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from semgauge.reference.scalars import s_minmax, s_rank
from semgauge.reference.vectors import Array
from semgauge.spec.errors import InputError
from semgauge.studies.kit.claims import Claim, Finding
from semgauge.studies.kit.lab import Lab
from semgauge.studies.kit.measure import coordinate_table, measure
from semgauge.studies.kit.result import Result, Table
from semgauge.studies.kit.stats import drift, spearman
from semgauge.studies.paper.corpora import SUMMEVAL
from semgauge.studies.paper.passages import Passages, own_passages, paper_passages
from semgauge.text.measuring.frame import Frame
from semgauge.text.measuring.profiles import segment

ARTICLES = 20
SEGMENTERS = ("paper", "clauses", "chunks")
LARGE = 0.10  # a median change above this counts as substantial


def change(before: Array, after: Array) -> tuple[float, float]:
    """The median relative change, and the Spearman correlation."""
    return float(np.median([*map(drift, before, after)])), spearman(before, after)


def _profiles(lab: Lab, texts: Iterable[str], frame: Frame) -> Array:
    return coordinate_table(measure(texts, frame, lab.progress))


def _checks_passed(passages: Passages, table: Array, reference: Array) -> list[int]:
    scores = ([scalar(p, reference) for p in table] for scalar in (s_rank, s_minmax))
    return [int(passages.outcomes_of(passages.texts, row).sum()) for row in scores]


def _segmenters(lab: Lab, articles: Sequence[str], usual: Array) -> tuple[Claim, Table]:
    rows = {}
    for name in SEGMENTERS:
        table = _profiles(lab, articles, lab.frame(f"segmenter {name}", segmenter=name))
        rows[name] = [figure for i in range(3) for figure in change(usual[:, i], table[:, i])]
    moved, rho = rows["chunks"][2:4]
    claim = Claim(
        "§11",
        f"Fixed chunks move breadth by over {LARGE:.0%}, yet keep its order (Spearman above 0.5)",
        "no figure",
        Finding(moved > LARGE and rho > 0.5, f"by {moved:.0%}, Spearman {rho:.2f}", (moved, rho)),
        cause="Breadth follows the number of segments, which the segmenter sets.",
    )
    columns = [
        f"{c} {what}" for c in ("novelty", "breadth", "integration") for what in ("change", "ρ")
    ]
    return claim, Table(
        "The articles under other segmenters",
        ["segmenter", *columns],
        [[name, *row] for name, row in rows.items()],
        "Chunks have 40 words.",
        digits=2,
    )


def _baselines(
    lab: Lab, articles: Sequence[str], usual: Array, paper: Passages, news: Sequence[str]
) -> tuple[Claim, Table]:
    default = Frame.default().baseline
    baselines = {
        "the default": default,
        "half of the default": default[::2],
        "the paper's": paper.frame.baseline,
        "news": news,
    }
    rows, agreement = [], []
    for name, sentences in baselines.items():
        frame = lab.frame(f"baseline: {name}", baseline=sentences)
        moved, rho = change(usual[:, 0], _profiles(lab, articles, frame)[:, 0])
        table = coordinate_table(replace(text, frame=frame) for text in paper.texts.values())
        rows.append([name, len(sentences), moved, rho, *_checks_passed(paper, table, table)])
        agreement.append(rho)
    least = float(np.min(agreement))
    claim = Claim(
        "§11",
        "The baseline changes which texts count as novel (Spearman below 0.9 for some baseline)",
        "no figure",
        Finding(least < 0.9, f"down to {least:.2f}", (least,)),
    )
    return claim, Table(
        "Other baselines: the articles' novelty, and the checks passed on the paper's passages",
        ["baseline", "sentences", "change", "ρ", "S_rank", "S_minmax"],
        rows,
        "The news baseline is the first sentence of each of the articles that are not measured.",
        digits=2,
    )


def _references(paper: Passages, references: dict[str, Array]) -> tuple[Claim, Table]:
    core = coordinate_table(paper.pick(paper.core))
    rows, changes = [], []
    for name, reference in references.items():
        moves = [
            change(*(np.array([scalar(p, r) for p in core]) for r in (paper.reference, reference)))
            for scalar in (s_rank, s_minmax)
        ]
        passed = _checks_passed(paper, paper.reference, reference)
        rows.append([name, len(reference), *moves[0], passed[0], *moves[1], passed[1]])
        changes.append(moves[0][0])
    claim = Claim(
        "§11",
        f"Scalars from different reference sets are not comparable (S_rank moves over {LARGE:.0%})",
        "no figure",
        Finding(max(changes) > LARGE, f"by up to {max(changes):.0%}", (max(changes),)),
    )
    return claim, Table(
        "The paper's 16 passages against other reference sets",
        [
            "reference set",
            "texts",
            "S_rank change",
            "ρ",
            "passed",
            "S_minmax change",
            "ρ",
            "passed",
        ],
        rows,
        digits=2,
    )


def run(lab: Lab) -> Result:
    everything = [row["article"] for row in lab.rows(SUMMEVAL)]
    paper, frame = paper_passages(lab), lab.frame("default")
    count = min(lab.limit or ARTICLES, ARTICLES, len(everything) // 2)
    if count < 3:
        raise InputError(f"{SUMMEVAL.file}: this study needs 6 articles, not {len(everything)}")
    articles, others = everything[:count], everything[count : count + len(frame.baseline)]
    usual = _profiles(lab, articles, frame)
    # Novelty depends on the baseline, so every reference set is measured with the paper's.
    shared = replace(frame, baseline=paper.frame.baseline)
    references = {
        "the paper's 23": paper.reference,
        "the paper's 16": coordinate_table(paper.pick(paper.core)),
        "our 23": coordinate_table(
            replace(t, frame=shared) for t in own_passages(lab).texts.values()
        ),
        "the default frame's": _profiles(lab, frame.reference or (), shared),
        "the articles": _profiles(lab, articles, shared),
    }
    parts = (
        _segmenters(lab, articles, usual),
        _baselines(lab, articles, usual, paper, [segment(text, frame)[0] for text in others]),
        _references(paper, references),
    )
    return Result(
        [claim for claim, _ in parts],
        [table for _, table in parts],
        [
            f"One part of the frame changes at a time. The articles are a sample: SummEval's "
            f"first {count}. A change is the median relative change from the first "
            "setting (for the "
            "articles, the default frame), and ρ is the Spearman correlation with it."
        ],
    )
