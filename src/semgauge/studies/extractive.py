"""Extractive summaries by DPP, MMR, centroid, chance and Lead-3, scored by ROUGE (E.1)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from semgauge.reference.vectors import Array
from semgauge.spec.errors import InputError
from semgauge.studies.kit.claims import Claim, Finding, figure
from semgauge.studies.kit.data import MissingData, Row
from semgauge.studies.kit.lab import Lab
from semgauge.studies.kit.measure import Measurement, measure_segmented
from semgauge.studies.kit.result import Result, Table
from semgauge.studies.kit.stats import ALPHA, wilcoxon
from semgauge.studies.paper import author
from semgauge.studies.paper.corpora import FRANK, XSUM
from semgauge.studies.paper.extracts import METHODS, ROUGE, extracts, rouge
from semgauge.studies.paper.passages import paper_rows

AUTHOR_SAMPLE = 200
AUTHOR_CUT = 80  # sentences
MIN_SENTENCES = 4
SIZES = {"DPP's own size": None, "3 sentences": 3}
PRINTED = {  # for each of METHODS, ROUGE-1, ROUGE-2 and ROUGE-L
    "DPP's own size": (
        (0.1448, 0.0265, 0.0948),
        (0.1393, 0.0268, 0.0885),
        (0.1315, 0.0259, 0.0890),
        (0.1424, 0.0246, 0.0921),
        (0.1921, 0.0295, 0.1227),
    ),
    "3 sentences": (
        (0.1754, 0.0265, 0.1147),
        (0.1779, 0.0293, 0.1145),
        (0.1679, 0.0285, 0.1116),
        (0.1682, 0.0224, 0.1066),
        (0.1921, 0.0295, 0.1227),
    ),
}
DPP, MMR, CENTROID, RANDOM, LEAD = range(len(METHODS))


@dataclass(frozen=True)
class Trial:
    scores: Array  # (methods, ROUGE, articles)
    words: Array  # (methods,), the mean length of a summary
    size: float  # the mean number of sentences that DPP takes

    def versus(self, other: int, metric: int = 2) -> tuple[float, float]:
        """DPP's lead over another method, and Wilcoxon's p."""
        ours, theirs = self.scores[[DPP, other], metric]
        return float(np.mean(ours - theirs)), wilcoxon(ours, theirs)


def _trial(texts: Sequence[Measurement], references: Sequence[str], size: int | None) -> Trial:
    rng = np.random.default_rng(0)
    picks = [extracts(text, size, rng) for text in texts]
    summaries = [
        [" ".join(text.sentences[i] for i in chosen) for chosen in row]
        for text, row in zip(texts, picks, strict=True)
    ]
    return Trial(
        np.stack([*map(rouge, references, summaries)], axis=-1),
        np.mean([[len(summary.split()) for summary in row] for row in summaries], axis=0),
        float(np.mean([len(row[DPP]) for row in picks])),
    )


def _trials(lab: Lab, articles: Sequence[Row], by_author: bool) -> list[Trial]:
    """One for each of SIZES."""
    baseline = [row["text"] for row in paper_rows(lab, "baseline")]
    frame = lab.frame("articles", baseline=baseline, reference=None)
    split, cut = (
        (author.loose_sentences, AUTHOR_CUT) if by_author else (frame.segmenter.split, None)
    )
    pairs = [(split(str(row.get("article") or ""))[:cut], row["reference"]) for row in articles]
    pairs = [pair for pair in pairs if len(pair[0]) >= MIN_SENTENCES]
    if not pairs:
        raise InputError(f"{lab.data}: no XSum article has {MIN_SENTENCES} sentences")
    texts = measure_segmented([sentences for sentences, _ in pairs], frame, lab.progress)
    return [_trial(texts, [reference for _, reference in pairs], size) for size in SIZES.values()]


def _table_claims(spec: list[Trial], by_author: list[Trial]) -> list[Claim]:
    """The printed tables belong to one sample of XSum, so only that sample can test them."""
    cause = (
        "The notebook splits at every stop, drops sentences under three words and keeps 80."
        if by_author
        else "XSum is not in the data folder; --download fetches it. The tables use a stand-in."
    )

    def means(trials: list[Trial], i: int) -> Array | None:
        return trials[i].scores.mean(axis=2).ravel() if by_author else None

    def sizes(trials: list[Trial]) -> list[float] | None:
        return [trials[0].scores.shape[2], trials[0].size] if by_author else None

    return [
        figure(
            "E.1",
            "Articles, and DPP's mean size",
            "{186}, {7.4}",
            sizes(spec),
            sizes(by_author),
            cause,
        ),
        *(
            figure(
                "E.1",
                f"ROUGE-1, 2 and L at {size}: {'; '.join(METHODS)}",
                "; ".join(", ".join(f"{{{v:.4f}}}" for v in row) for row in table),
                means(spec, i),
                means(by_author, i),
                cause,
            )
            for i, (size, table) in enumerate(PRINTED.items())
        ),
    ]


def _beats(trial: Trial, other: int) -> Finding:
    lead, p = trial.versus(other)
    return Finding(lead > 0 and p < ALPHA, f"{lead:+.4f}, p = {p:.3f}", (lead, p))


def _findings(trials: list[Trial]) -> list[Finding]:
    own, three = trials
    least = min(three.versus(MMR, metric)[1] for metric in range(len(ROUGE)))
    rouge_l = three.scores[:, 2].mean(axis=1)
    margin = rouge_l[LEAD] - rouge_l[[DPP, MMR, CENTROID]].max()
    return [
        _beats(own, MMR),
        Finding(least >= ALPHA, f"least p = {least:.3f}", (least,)),
        _beats(three, RANDOM),
        Finding(margin > 0, f"{margin:+.4f} over the best", (margin,)),
    ]


def _comparison_claims(spec: list[Trial], by_author: list[Trial]) -> list[Claim]:
    statements = {
        "At its own size DPP beats MMR on ROUGE-L": "+0.0063, p = 0.005",
        "At 3 sentences DPP and MMR are tied (no p under 0.05)": "all p > 0.25",
        "At 3 sentences DPP beats chance on ROUGE-L": "+0.008, p = 0.024",
        "Lead-3 beats DPP, MMR and centroid on ROUGE-L": "by about 0.008",
    }
    others = _findings(by_author) if by_author else [None] * len(statements)
    cause = f"Measured on {spec[0].scores.shape[2]} articles, not the paper's 186."
    return [
        Claim("E.1", claim, printed, found, other, cause)
        for (claim, printed), found, other in zip(
            statements.items(), _findings(spec), others, strict=True
        )
    ]


def _table(size: str, trial: Trial) -> Table:
    return Table(
        f"At {size}, by the spec",
        ["method", "words", *ROUGE, *(f"p, {metric}" for metric in ROUGE)],
        [
            [
                method,
                round(trial.words[i]),
                *trial.scores[i].mean(axis=1),
                *(None if i == DPP else trial.versus(i, m)[1] for m in range(len(ROUGE))),
            ]
            for i, method in enumerate(METHODS)
        ],
        f"DPP takes {trial.size:.1f} sentences on average. p is Wilcoxon's, against DPP.",
        digits=4,
    )


def run(lab: Lab) -> Result:
    try:
        xsum = lab.rows(XSUM)
    except MissingData:
        bbc = {row["article"]: row for row in lab.rows(FRANK) if row["dataset"] == "bbc"}
        articles, by_author = lab.sample(list(bbc.values())), []
        source = "the BBC articles of FRANK, which come from XSum but are not the paper's sample"
    else:
        articles = lab.sample([xsum[i] for i in author.sampled_rows(len(xsum), AUTHOR_SAMPLE)])
        by_author, source = _trials(lab, articles, by_author=True), "the paper's sample of XSum"
    spec = _trials(lab, articles, by_author=False)
    return Result(
        [*_table_claims(spec, by_author), *_comparison_claims(spec, by_author)],
        [*map(_table, SIZES, spec)],
        [
            f"{spec[0].scores.shape[2]} articles: {source}. They are measured with the default "
            "segmenter and the paper's baseline. ROUGE is F1 with stemming, against a reference of "
            "one sentence, so a shorter summary tends to score higher."
        ],
    )
