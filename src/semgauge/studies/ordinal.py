"""The 28 ordinal checks, their baselines and their significance (§8.2, §8.4, §8.5)."""

from dataclasses import dataclass
from functools import partial
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np

from semgauge.reference.scalars import s_minmax, s_rank
from semgauge.studies.kit.claims import Claim, Finding, figure
from semgauge.studies.kit.lab import Lab
from semgauge.studies.kit.result import Result, Table
from semgauge.studies.kit.stats import discoveries, mean_and_interval, survivors
from semgauge.studies.paper import author
from semgauge.studies.paper.baselines import MEASURES
from semgauge.studies.paper.passages import (
    CHECKED_KINDS,
    DRAWS,
    Outcomes,
    Passages,
    kind,
    own_passages,
    paper_passages,
)
from semgauge.studies.paper.significance import (
    SHUFFLES,
    author_outcomes,
    binomial_p,
    bootstrap_p,
    permutation_p,
)
from semgauge.text.measuring.frame import Frame
from semgauge.text.measuring.profiles import fitted_baseline, profile_many
from semgauge.text.models import bertscore

if TYPE_CHECKING:
    from matplotlib.figure import Figure

BERTSCORE = "1 - BERTScore F"
PRINTED = {
    "S_rank": 25,
    "S_minmax": 21,
    "breadth alone": 21,
    "novelty alone": 13,
    "integration alone": 7,
    "unigram entropy": 20,
    BERTSCORE: 19,
    "type-token ratio": 16,
    "mean sentence length": 16,
    "Euclidean novelty": 13,
    "norm of the mean embedding": 7,
}


@dataclass(frozen=True)
class Scored:
    passages: Passages
    scores: dict[str, dict[str, float]]  # by measure, then by passage
    draws: Outcomes  # S_rank's, by the spec
    author_draws: Outcomes

    def passed(self, measure: str, kinds: tuple[str, str] | None = None) -> int:
        checks = compress(self.passages.checks, self.passages.outcomes(self.scores[measure]))
        return sum(kinds in (None, (kind(high), kind(low))) for high, low in checks)


def score(passages: Passages) -> Scored:
    scores = {"S_rank": passages.scores(s_rank), "S_minmax": passages.scores(s_minmax)}
    for name, measure in MEASURES.items():
        scores[name] = {passage: measure(text) for passage, text in passages.texts.items()}
    neutral, core = " ".join(passages.frame.baseline), passages.core
    f1 = bertscore.bertscore_f1([(" ".join(t.sentences), neutral) for t in passages.pick(core)])
    scores[BERTSCORE] = {passage: 1 - f for passage, f in zip(core, f1, strict=True)}
    draws, author_draws = [], []
    for texts in passages.resampled(core, DRAWS):
        ranks = (s_rank(text.coordinates, passages.reference) for text in texts)
        draws.append(passages.outcomes_of(core, ranks))
        author_draws.append(author_outcomes(passages, texts))
    return Scored(passages, scores, np.array(draws), np.array(author_draws))


def _setup_claims(paper: Passages) -> list[Claim]:
    full = [t.geometry.rank == len(set(t.sentences)) - 1 for t in paper.texts.values()]
    return [
        figure(
            "§8.2",
            "The baseline's size and shrinkage",
            "{40} sentences, {0.66}",
            [len(paper.frame.baseline), fitted_baseline(paper.frame).shrinkage],
            cause="The baseline in the notebook is not the one described.",
        ),
        Claim(
            "§3.3",
            "SIL's rank saturates: it only counts distinct sentences, less one",
            "no figure",
            Finding(all(full), f"in {sum(full)} of {len(full)} passages", (sum(full),)),
        ),
    ]


def _lead(scored: Scored, wanted: int) -> Finding:
    rival = max((m for m in PRINTED if not m.startswith("S_")), key=scored.passed)
    ours, theirs = scored.passed("S_rank"), scored.passed(rival)
    return Finding(ours - theirs >= wanted, f"{ours} against {theirs} for {rival}", (ours, theirs))


def _count_claims(paper: Scored, ours: Scored) -> list[Claim]:
    passages = paper.passages
    table = author.table(passages.texts.values(), author.maximal_integration)
    columns = {"S_minmax": author.s_minmax(table), "breadth alone": table[:, 1]}
    by_author = {m: int(passages.outcomes_of(passages.texts, s).sum()) for m, s in columns.items()}
    by_author["S_rank"] = int(author_outcomes(passages, passages.pick(passages.core)).sum())
    causes = {
        "S_minmax": "The notebook gives the passage with two quanta an integration of 1, not "
        "their cosine as §5.1 says. multi_medicine then has the lowest integration, scores "
        "nearly 0, and fails its checks."
    }
    easy = [paper.passed(m, ("single", "filler")) for m in ("unigram entropy", "breadth alone")]
    return [
        *(
            figure(
                "§8.4" if measure.startswith(("S_", "integration")) else "§8.5",
                f"Checks passed by {measure}",
                f"{{{printed}}} of 28",
                paper.passed(measure),
                by_author.get(measure),
                causes.get(measure, ""),
            )
            for measure, printed in PRINTED.items()
        ),
        Claim(
            "§8.5",
            "S_rank beats every baseline by at least 4 checks",
            "by 4",
            _lead(paper, 4),
        ),
        Claim(
            "§8.5",
            "It also beats them on passages that it was not tuned on",
            "not tested",
            _lead(ours, 1),
            cause="The weights were chosen on the same 28 checks that the paper reports.",
        ),
        Claim(
            "§8.5",
            "Unigram entropy keeps up with breadth on single ideas against the filler",
            "nearly tied",
            Finding(easy[0] >= easy[1] - 1, f"{easy[0]} checks against {easy[1]}", tuple(easy)),
        ),
    ]


def _weak_checks(passages: Passages, draws: Outcomes) -> Finding:
    weak = list(compress(passages.checks, ~survivors(binomial_p(draws))))
    named = sum(kind(high) == "single" or low == "single_backprop" for high, low in weak)
    return Finding(2 * named > len(weak), f"{named} of {len(weak)}", (named, len(weak)))


def _significance_claims(paper: Scored) -> list[Claim]:
    both = paper.draws, paper.author_draws
    spec_rate, author_rate = (mean_and_interval(draws.mean(axis=1)) for draws in both)
    spec_printed, author_printed = (discoveries(binomial_p(draws)) for draws in both)
    spec_sound, author_sound = (discoveries(bootstrap_p(draws)) for draws in both)
    reranked = (
        "The notebook ranks the 16 resampled passages against each other in every draw. The spec "
        "ranks them against a fixed reference set."
    )
    return [
        figure(
            "§8.4",
            "S_rank's pass rate when sentences are resampled: mean and 95% interval",
            "{0.64} [{0.30}, {0.93}]",
            spec_rate,
            author_rate,
            reranked,
        ),
        figure(
            "§8.4",
            "Checks that survive Benjamini-Hochberg, with binomial tests as printed",
            "{21} of 28",
            spec_printed,
            author_printed,
            reranked,
        ),
        figure(
            "§8.4",
            "Those checks are significant, by a test that does not count draws as trials",
            "{21} of 28",
            spec_sound,
            author_sound,
            "The binomial test takes 300 resamplings of five sentences for 300 observations, so "
            "any pass rate above one half becomes significant with enough draws. Here p is the "
            "share of draws in which the check fails.",
        ),
        Claim(
            "§8.4",
            "Most checks that are not significant involve backpropagation, or a single idea "
            "against the filler",
            "7 cluster there",
            _weak_checks(paper.passages, paper.draws),
            _weak_checks(paper.passages, paper.author_draws),
            reranked,
        ),
    ]


def _tables(sets: list[Scored]) -> list[Table]:
    paper, ours = sets
    significance = [
        [
            s.passages.label,
            method,
            *mean_and_interval(draws.mean(axis=1)),
            *(discoveries(binomial_p(draws[:count])) for count in (DRAWS // 10, DRAWS)),
            discoveries(bootstrap_p(draws)),
            bootstrap_p(draws).min(),
        ]
        for s in sets
        for method, draws in (("spec", s.draws), ("author", s.author_draws))
    ]
    return [
        Table(
            "Checks passed by the spec",
            ["measure", "printed", "the paper's passages", "p", "ours", "p"],
            [
                [measure, PRINTED.get(measure)]
                + [
                    value
                    for s in sets
                    for value in (s.passed(measure), permutation_p(s.passages, s.scores[measure]))
                ]
                for measure in paper.scores
            ],
            f"p is the chance of as many passes when the scores are dealt to the passages at "
            f"random ({SHUFFLES} deals).",
            digits=4,
        ),
        Table(
            "Checks passed, by kind",
            ["higher > lower", "S_rank", "S_minmax", "S_rank on ours", "S_minmax on ours"],
            [
                [" > ".join(kinds)]
                + [s.passed(m, kinds) for s in (paper, ours) for m in ("S_rank", "S_minmax")]
                for kinds in CHECKED_KINDS
            ],
        ),
        Table(
            f"S_rank over {DRAWS} resamplings",
            [
                *("passages", "method", "pass rate", "2.5%", "97.5%"),
                *(f"binomial, {DRAWS // 10} draws", f"binomial, {DRAWS} draws"),
                *("bootstrap", "least bootstrap p"),
            ],
            significance,
            "The three counts are the checks that survive Benjamini-Hochberg at 0.05.",
        ),
    ]


def _passed_in(frame: Frame, passages: Passages, lab: Lab) -> list[int]:
    """By S_rank and by S_minmax. A passage that has no scalars fails its checks."""
    texts = (" ".join(text.sentences) for text in passages.texts.values())
    profiles = profile_many(texts, frame, progress=lab.progress)
    table = np.array([[one.s_rank, one.s_minmax] for one in profiles], dtype=float)
    return [int(passages.outcomes_of(passages.texts, column).sum()) for column in table.T]


def _by_default(sets: list[Scored], lab: Lab) -> Table:
    frames = {
        "excerpts of like length, as by default": lab.frame("default", like_length=True),
        "whole reference texts": lab.frame("default without like length"),
    }
    return Table(
        "Checks passed in the default frame",
        ["ranked among", "S_rank", "S_minmax", "S_rank on ours", "S_minmax on ours"],
        [
            [name, *(count for s in sets for count in _passed_in(frame, s.passages, lab))]
            for name, frame in frames.items()
        ],
        "The baseline and the reference texts are semgauge's own, and hold none of the passages.",
    )


def _plot(sets: list[Scored], figure: "Figure") -> None:
    axes = figure.subplots()
    measures = sorted(sets[0].scores, key=sets[0].passed)
    rows = np.arange(len(measures))
    for offset, s in zip((0.2, -0.2), sets, strict=True):
        counts = [s.passed(measure) for measure in measures]
        axes.bar_label(
            axes.barh(rows + offset, counts, 0.4, label=s.passages.label), fontsize=7, padding=2
        )
    axes.set_yticks(rows, measures)
    axes.set_xlabel("checks passed, of 28")
    axes.legend(title="passages", loc="lower right")


def run(lab: Lab) -> Result:
    sets = [score(passages) for passages in (paper_passages(lab), own_passages(lab))]
    lab.record("models", bertscore.MODEL.name, bertscore.MODEL.revision)
    paper = sets[0]
    return Result(
        [*_setup_claims(paper.passages), *_count_claims(*sets), *_significance_claims(paper)],
        [*_tables(sets), _by_default(sets, lab)],
        [
            "Except in the last table, each set of 23 passages is its own reference set. BERTScore "
            "compares a passage with the baseline joined into one text, using layer 17 of "
            "roberta-large."
        ],
        partial(_plot, sets),
    )
