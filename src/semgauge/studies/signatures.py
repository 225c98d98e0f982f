"""The four signatures of summary loss (D.1)."""

import numpy as np

from semgauge.reference.scalars import s_minmax
from semgauge.reference.summary_loss import SummaryLoss, summary_loss
from semgauge.studies.kit.claims import Claim, Finding
from semgauge.studies.kit.lab import Lab
from semgauge.studies.kit.measure import Measurement, coordinate_table
from semgauge.studies.kit.result import Result, Table
from semgauge.studies.kit.stats import defined_mean
from semgauge.studies.paper.written import KINDS, sources_and_summaries
from semgauge.text.measuring.profiles import fitted_baseline, reference_set

PRINTED = {
    "faithful": "loss about 0, cosine above 0.9",
    "partial": "loss about 0.5, cosine above 0.8",
    "lossy": "loss about 1, cosine above 0.4",
    "off_topic": "loss about 1, cosine below 0",
}
CAUSES = {
    "faithful": "S_minmax moves by more than a quarter, or the mean turns, under mere rewording.",
    "partial": "How far the scalar falls depends on the reference set.",
    "lossy": "A vague sentence can point away from its source.",
    "off_topic": "Unrelated texts have cosines near 0 and often above it, so the sign is no test.",
}
COLUMNS = ("delta_novelty", "delta_breadth", "delta_integration", "delta_quanta", "delta_scalar")


def _loss(source: Measurement, summary: Measurement) -> SummaryLoss:
    frame = source.frame
    return summary_loss(
        source.for_loss, summary.for_loss, fitted_baseline(frame), reference_set(frame)
    )


def _mean(losses: list[SummaryLoss], field: str) -> float:
    return defined_mean(np.array([getattr(loss, field) for loss in losses], dtype=float))


def _claim(kind: str, losses: list[SummaryLoss]) -> Claim:
    right = sum(loss.signature == kind for loss in losses)
    lost, cosine = _mean(losses, "relative_delta_scalar"), _mean(losses, "direction")
    text = f"{right} of {len(losses)}; mean loss {lost:.2f}, mean cosine {cosine:.2f}"
    return Claim(
        "D.1",
        f"The signature picks out {kind.replace('_', '-')} summaries (3 in 4 at least)",
        PRINTED[kind],
        Finding(4 * right >= 3 * len(losses), text, (right, lost, cosine)),
        cause=CAUSES[kind],
    )


def _pair_local(texts: dict[str, list[Measurement]]) -> Claim:
    pairs = [
        coordinate_table(p) for k in KINDS for p in zip(texts["source"], texts[k], strict=True)
    ]
    falls = [s_minmax(pair[0], pair) - s_minmax(pair[1], pair) for pair in pairs]
    extreme = sum(fall in (-1, 0, 1) for fall in falls)
    return Claim(
        "D.1",
        "Normalising a pair against itself degenerates",
        "no figure",
        Finding(
            extreme == len(falls),
            f"the loss is -1, 0 or 1 in {extreme} of {len(falls)}",
            (extreme,),
        ),
    )


def run(lab: Lab) -> Result:
    texts = sources_and_summaries(lab, lab.frame("default"))
    losses = {kind: list(map(_loss, texts["source"], texts[kind])) for kind in KINDS}
    fields = (*COLUMNS, "relative_delta_scalar", "direction", "drift")
    verdicts = (*KINDS, "unclassified")
    return Result(
        [*(_claim(kind, losses[kind]) for kind in KINDS), _pair_local(texts)],
        [
            Table(
                "Mean of each measure",
                ["summary", "ΔN", "ΔB", "ΔI", "ΔQ", "ΔS", "ΔS_rel", "cos_dir", "M_drift"],
                [[kind, *(_mean(losses[kind], field) for field in fields)] for kind in KINDS],
            ),
            Table(
                "The signature given to each kind of summary",
                ["summary", *verdicts],
                [
                    [kind, *(sum(loss.signature == v for loss in losses[kind]) for v in verdicts)]
                    for kind in KINDS
                ],
            ),
        ],
        [
            "The paper's labelled summaries are not published. These are model-written and "
            "model-labelled: eight sources of six sentences, each with a summary that rewords "
            "all six, one that keeps four, one vague sentence, and a sentence on another topic. "
            "They are measured in the default frame. The loss is the relative fall in S_minmax."
        ],
    )
