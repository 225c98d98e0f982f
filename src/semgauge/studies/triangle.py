"""The trade-off triangle, and agreement between three models (§6, C.1)."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np

from semgauge.reference.profile import Coordinates
from semgauge.reference.scalars import minmax_coordinates, s_minmax, s_rank
from semgauge.reference.vectors import Array
from semgauge.studies.kit.claims import Claim, Finding, figure
from semgauge.studies.kit.lab import Lab, short_name
from semgauge.studies.kit.result import Result, Table
from semgauge.studies.kit.stats import drift, linear_cka
from semgauge.studies.paper import author, corners
from semgauge.studies.paper.corners import Corners, agreements
from semgauge.studies.paper.passages import SMALL_MODELS, Passages, own_passages, paper_passages
from semgauge.studies.paper.written import sources_and_summaries
from semgauge.text.segmenting.segmenters import Segmenter

TWO_QUANTA = (
    "The notebook gives the passage with two quanta an integration of 1, not their cosine as "
    "§5.1 says. Without that, no checked passage is at the bottom of the min-max range of "
    "integration."
)


def _author_table(passages: Passages) -> Array:
    return author.table(passages.texts.values(), author.maximal_integration)


def _author_minmax(table: Array, column: int) -> Array:
    return np.array([minmax_coordinates(p, table)[column] for p in table])


def _author_corners(by_model: Sequence[Passages], scalar: Callable[[Array], Array]) -> str:
    """The notebook compares models only after refitting, and never uses a shared reference."""
    passages = by_model[0]
    columns = [scalar(_author_table(p)) for p in by_model]
    scores = dict(zip(passages.texts, columns[0], strict=True))
    return corners.tabled_corners(
        drift(*(scores[name] for name in passages.variant("paraphrase"))),
        int(passages.outcomes(scores).sum()),
        float(agreements(columns).min()),
    )


def _reaches(expected: str, reached: str) -> Finding:
    return Finding(reached == expected, " and ".join(reached) or "none")


def _at_most_one(reached: dict[str, str]) -> Finding:
    several = [f"{name}: {' and '.join(found)}" for name, found in reached.items() if found[1:]]
    return Finding(not several, "; ".join(several) or "none reaches two", (len(several),))


def _corner_claims(by_model: Sequence[Passages], measured: dict[str, Corners]) -> list[Claim]:
    by_author = {
        "S_minmax": _author_corners(by_model, author.s_minmax),
        "S_rank": _author_corners(by_model, author.s_rank),
        **{
            f"{name} (min-max)": _author_corners(by_model, partial(_author_minmax, column=i))
            for i, name in enumerate(Coordinates._fields)
        },
    }
    tabled = {name: found.as_tabled for name, found in measured.items()}
    sil = tabled["SIL (min-max)"]
    rank, smooth = measured["S_rank"], measured["S_interpolated"]
    stable = {
        label: ["A" in tabled[f"{c} ({label})"] for c in Coordinates._fields]
        for label in ("min-max", "rank")
    }
    counts = sum(stable["min-max"]), sum(stable["rank"])
    return [
        *(
            Claim(
                "§6.1",
                f"The corners that {name} reaches",
                corner,
                _reaches(corner, tabled[name]),
                _reaches(corner, by_author[name]),
                cause,
            )
            for name, corner, cause in (
                ("S_minmax", "A", TWO_QUANTA),
                ("S_rank", "O", "See the table of corners."),
            )
        ),
        Claim(
            "§6.1",
            "Min-max SIL reaches neither O nor R",
            "A in part",
            Finding(sil in ("", "A"), " and ".join(sil) or "none"),
            cause="SIL mostly counts sentences, which every model agrees on.",
        ),
        Claim(
            "§6.1",
            "A single coordinate is stable under min-max, and not under ranks",
            "3 and 0 of 3",
            Finding(counts == (3, 0), "{} and {} of 3".format(*counts), counts),
            cause="One paraphrase decides it, and a small change need not cross many ranks.",
        ),
        Claim(
            "§6.1",
            "No scalar reaches more than one corner",
            "none reaches two",
            _at_most_one({k: v for k, v in tabled.items() if k != "S_interpolated"}),
            _at_most_one(by_author),
            "Single coordinates agree well across models, in the notebook too, though §6.1 fails "
            "them on R. For S_minmax, see above.",
        ),
        Claim(
            "§6",
            "A Lipschitz normalisation cannot be ordinally robust: tried with interpolated ranks",
            "A excludes O",
            Finding(
                not {"A", "O"} <= set(smooth.as_tabled),
                f"drift {smooth.drift:.0%}, {smooth.passed} of 28",
                (smooth.drift, smooth.passed),
            ),
            cause="Min-max is not the only Lipschitz normalisation, as the proof assumes.",
        ),
        Claim(
            "§6",
            "S_rank is ordinally robust as §6 defines it, for some tolerance",
            "passes",
            Finding(
                "O" in rank.as_defined,
                f"pass rate {rank.pass_rate:.2f}, {rank.survivors} of 28 survive",
                (rank.pass_rate, rank.survivors),
            ),
            cause="The definition needs a delta below the pass rate less 0.5, with 28 (1 - delta) "
            "checks surviving. The printed 0.64 would need 25 to survive, and 21 are printed.",
        ),
    ]


def _spec_columns(passages: Passages) -> Array:
    scores = [list(passages.scores(scalar).values()) for scalar in (s_minmax, s_rank)]
    return np.column_stack([passages.reference, *scores])


def _author_columns(passages: Passages) -> Array:
    table = _author_table(passages)
    return np.column_stack([table, author.s_minmax(table)])


def _agreement(tables: Sequence[Array]) -> Array:
    """-> (pairs of models, columns)."""
    return np.column_stack([agreements(columns) for columns in np.transpose(tables, (2, 0, 1))])


def _ahead(ranges: Sequence[tuple[float, float]]) -> Finding:
    (coordinate, _), (_, scalar) = ranges
    return Finding(
        coordinate > scalar, f"{coordinate:.2f} against {scalar:.2f}", (coordinate, scalar)
    )


def _model_claims(by_model: Sequence[Passages]) -> list[Claim]:
    both = [_agreement([f(p) for p in by_model]) for f in (_spec_columns, _author_columns)]
    spec, by_author = (
        [(float(r.min()), float(r.max())) for r in (rho[:, :3], rho[:, 3])] for rho in both
    )
    cause = "The notebook's ridge on breadth, and its integration of 1 for two quanta."
    return [
        figure(
            "C.1",
            "Coordinates agree across models (Spearman)",
            "{0.92} to {0.98}",
            spec[0],
            by_author[0],
            cause,
        ),
        figure(
            "C.1",
            "S_minmax agrees across models (Spearman)",
            "{0.79} to {0.84}",
            spec[1],
            by_author[1],
            cause,
        ),
        Claim(
            "§10",
            "Every coordinate agrees across models better than the scalar does",
            "0.92 against 0.84",
            _ahead(spec),
            _ahead(by_author),
            cause,
        ),
    ]


def _sentence_vectors(passages: Passages) -> Array:
    rows = {s: x for t in passages.texts.values() for s, x in zip(t.sentences, t.x, strict=True)}
    return np.array(list(rows.values()))


def _model_rows(by_model: Sequence[Passages]) -> list[list[object]]:
    rho = _agreement([_spec_columns(passages) for passages in by_model])
    return [
        [
            a.label,
            " and ".join(short_name(p.frame.model.name) for p in (a, b)),
            linear_cka(_sentence_vectors(a), _sentence_vectors(b)),
            *row,
        ]
        for (a, b), row in zip(combinations(by_model, 2), rho, strict=True)
    ]


def _corner_table(label: str, measured: dict[str, Corners]) -> Table:
    return Table(
        f"Corners by the spec, passages: {label}",
        [
            "scalar",
            "drift",
            "worst drift",
            "join error",
            "passed",
            "pass rate",
            "survive",
            "ρ refitted",
            "ρ shared",
            "as tabled",
            "as defined",
        ],
        [
            [
                name,
                c.drift,
                c.worst_drift,
                c.composition,
                c.passed,
                c.pass_rate,
                c.survivors,
                c.refitted,
                c.shared,
                c.as_tabled or "none",
                c.as_defined or "none",
            ]
            for name, c in measured.items()
        ],
        digits=2,
    )


def run(lab: Lab) -> Result:
    models = (lab.model, *SMALL_MODELS)
    sets = [[load(lab, model) for model in models] for load in (paper_passages, own_passages)]
    measured = []
    for by_model in sets:
        frame = replace(by_model[0].frame, segmenter=Segmenter("paper"))
        written = sources_and_summaries(lab, frame)
        pairs = list(zip(written["source"], written["faithful"], strict=True))
        measured.append(corners.corners(by_model, pairs))
    return Result(
        [*_corner_claims(sets[0], measured[0]), *_model_claims(sets[0])],
        [
            *(_corner_table(s[0].label, found) for s, found in zip(sets, measured, strict=True)),
            Table(
                "Linear CKA of the sentence embeddings, and Spearman over the 23 passages",
                [
                    "passages",
                    "models",
                    "CKA",
                    "novelty",
                    "breadth",
                    "integration",
                    "S_minmax",
                    "S_rank",
                ],
                [row for by_model in sets for row in _model_rows(by_model)],
                digits=2,
            ),
        ],
        [
            "The theorem gives no tolerances. As tabled, in the manner of §6.1: A is a drift of "
            f"at most {corners.MAX_DRIFT:.0%} on the set's one paraphrase; O is at least "
            f"{corners.MIN_PASSED} checks passed; R is a Spearman of at least "
            f"{corners.MIN_AGREEMENT} for every pair of models that share one set of reference "
            "values. The claims are judged so.",
            "As defined in §6: A must also hold on eight model-written paraphrases, and the score "
            "of two passages joined must be predictable from theirs to within "
            f"{corners.MAX_COMPOSITION_ERROR}; O uses the resampled pass rate and the printed "
            "binomial tests. S_interpolated is S_rank with straight lines between the ranks. "
            "Joined passages often pass the top of the reference set, so some scores are trivial "
            "to predict.",
        ],
    )
