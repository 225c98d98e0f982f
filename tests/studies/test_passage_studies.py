"""The studies of the 23 passages, against the same figures computed with scikit-learn."""

import math
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from pytest import approx
from scipy.stats import binomtest, spearmanr

from semgauge import Frame, segment
from semgauge.reference.scalars import rank_coordinates
from semgauge.studies import grid
from semgauge.studies.paper import corners, significance
from semgauge.studies.paper.passages import SMALL_MODELS

CORE = ("generic", "single", "paraphrase", "multi", "wiki", "coherent", "bag")


def row_of(oracle, name):
    return list(oracle.passages).index(name)


def rank_against(p, reference):
    same = np.abs(reference - p) <= 1e-5
    ranks = ((reference < p) & ~same).sum(axis=0) + (same.sum(axis=0) + 1) / 2
    z = 0.05 + 0.95 * np.minimum(1, ranks / len(reference))
    return (z[0] ** 0.5 * z[1] ** 3 * z[2]) ** (1 / 4.5)


def resampled_ranks(oracle, names, draws=12):
    rng, reference = np.random.default_rng(42), oracle.table()
    texts = [np.array(oracle.passages[name].split(". ")) for name in names]
    drawn = [[list(t[rng.integers(0, len(t), len(t))]) for t in texts] for _ in range(draws)]
    return np.array([[rank_against(oracle.profile(t), reference) for t in d] for d in drawn])


def test_stability(study, oracle):
    found, table = study("stability"), oracle.table()
    original, reworded = row_of(oracle, "single_0"), row_of(oracle, "paraphrase_0")
    for name, scores in [("S_minmax", oracle.s_minmax(table)), ("S_rank", oracle.s_rank(table))]:
        [claim] = [
            c for c in found.document["claims"] if c["claim"] == f"Paraphrase drift of {name}"
        ]
        expected = 100 * abs(scores[reworded] / scores[original] - 1)
        assert claim["spec"]["values"] == approx([expected], abs=1e-3)
    assert found.claim("Triplication leaves")["status"] == "reproduced"
    assert found.values("Triplication drift") == [0]
    assert found.values("Triplication drift", "author")[1] > 1
    pairs = resampled_ranks(oracle, ["single_0", "paraphrase_0"])
    gaps = 1 - pairs.min(axis=1) / pairs.max(axis=1)
    expected = [gaps.mean(), *np.percentile(gaps, [2.5, 97.5])]
    assert found.values("resampled") == approx(expected, abs=1e-5)


def test_ordinal(study, oracle, monkeypatch, tmp_path):
    references = set()

    def longer_is_closer(pairs):
        references.update(reference for _, reference in pairs)
        return [len(candidate) / 1000 for candidate, _ in pairs]

    monkeypatch.setattr("semgauge.text.models.bertscore.bertscore_f1", longer_is_closer)
    found, table, texts = study("ordinal"), oracle.table(), oracle.passages.values()
    counts = [Counter(text.lower().replace(".", "").split()) for text in texts]
    means = np.array([oracle.vectors(text).mean(axis=0) for text in texts])
    shifts = np.linalg.norm(means - oracle.vectors(oracle.baseline).mean(axis=0), axis=1)
    expected = {
        "S_rank": oracle.s_rank(table),
        "S_minmax": oracle.s_minmax(table),
        "novelty alone": table[:, 0],
        "breadth alone": table[:, 1],
        "integration alone": table[:, 2],
        "SIL": shifts * [text.count(".") - 1 for text in texts],
        "Euclidean novelty": shifts,
        "norm of the mean embedding": np.linalg.norm(means, axis=1),
        "type-token ratio": [len(c) / c.total() for c in counts],
        "unigram entropy": [
            -sum(n / c.total() * math.log(n / c.total()) for n in c.values()) for c in counts
        ],
        "mean sentence length": [len(text.split()) / text.count(".") for text in texts],
        "1 - BERTScore F": [-len(text) for text in texts],
    }
    assert " ".join(oracle.baseline) in references
    passed = {row[0]: row[2] for row in found.rows("Checks passed by the spec")}
    assert passed == {name: oracle.passed(scores) for name, scores in expected.items()}

    default = Frame.default()
    whole = np.array([oracle.profile(segment(t), default.baseline) for t in default.reference])
    ranks = [rank_against(oracle.profile(text, default.baseline), whole) for text in texts]
    assert found.rows("Checks passed in the default frame")[1][1] == oracle.passed(ranks)

    core = [name for kind in CORE for name in oracle.passages if name.startswith(kind)]
    draws = [dict(zip(core, ranks, strict=True)) for ranks in resampled_ranks(oracle, core)]
    rates = [oracle.passed([draw.get(name) for name in oracle.passages]) / 28 for draw in draws]
    expected = [np.mean(rates), *np.percentile(rates, [2.5, 97.5])]
    assert found.values("pass rate when") == approx(expected, abs=1e-5)
    assert [path.name for path in found.report.save(tmp_path)] == ["ordinal.json", "ordinal.png"]


def test_more_draws_shrink_the_printed_p_value_but_not_the_bootstrap_one():
    few = np.array([[True]] * 6 + [[False]] * 4)
    many = np.tile(few, (100, 1))
    assert significance.binomial_p(few) == approx([binomtest(6, 10, alternative="greater").pvalue])
    assert significance.binomial_p(many) < 1e-9
    assert significance.bootstrap_p(few) == approx([5 / 11])
    assert significance.bootstrap_p(many) == approx([401 / 1001])


def test_permutation_p_of_a_perfect_order_is_its_share_of_all_orders(toy_model):
    from semgauge.studies.paper.passages import Passages

    names = ["multi_a", "multi_b", "single_a", "filler"]
    passages = Passages("", None, dict.fromkeys(names))
    scores = dict(zip(names, [4, 3, 2, 1], strict=True))
    assert significance.permutation_p(passages, scores) == approx(2 / 24, abs=0.01)


def test_grid(study, oracle, tmp_path):
    assert len(set(grid.GRID)) == 720
    found = study("grid")
    tables = {(n, t): oracle.table(nearest=n, tau=t) for n in (1, 2) for t in (0.6, 0.7, 0.8)}
    passed = np.array([oracle.passed(oracle.s_rank(tables[c[3:]], c[:3])) for c in grid.GRID])
    recommended = oracle.passed(oracle.s_rank(tables[2, 0.7]))
    assert found.values("Weights") == [recommended, sum(passed > recommended), passed.max()]
    assert found.row("Chosen on", "the paper's")[:2] == [passed.max(), sum(passed == passed.max())]
    assert found.row("Chosen on", "ours")[-1] == recommended
    assert len(found.report.save(tmp_path)) == 2


def test_transfer_scores_every_tied_winner_on_the_other_set():
    assert grid.transfer(np.array([9, 3, 9, 8]), np.array([2, 28, 6, 27])) == [9, 2, 4, 2, 6]


@pytest.mark.slow
def test_triangle(study, oracle):
    found = study("triangle")
    models = ["sentence-transformers/all-mpnet-base-v2", *SMALL_MODELS]
    tables = [oracle.table(model=model).round(5) for model in models]
    rho = [spearmanr(a[:, i], b[:, i])[0] for a, b in combinations(tables, 2) for i in range(3)]
    assert found.values("Coordinates agree") == approx([min(rho), max(rho)], abs=1e-5)

    scores = [oracle.s_rank(table) for table in tables]
    shared = [[rank_against(p, oracle.table()) for p in oracle.table(model=m)] for m in models]
    drift = scores[0][row_of(oracle, "paraphrase_0")] / scores[0][row_of(oracle, "single_0")] - 1
    row = found.row("passages: the paper's", "S_rank")
    assert [row[0], row[3]] == approx([abs(drift), oracle.passed(scores[0])], abs=1e-5)
    least = [min(spearmanr(*pair)[0] for pair in combinations(s, 2)) for s in (scores, shared)]
    assert row[6:8] == approx(least, abs=1e-5)


def test_interpolated_ranks_meet_the_ranks_at_the_reference_and_are_straight_between():
    reference = np.array([[1, 10, 0], [2, 40, 0], [4, 20, 3], [8, 30, 1.0]])
    for p in reference:
        expected = rank_coordinates(p, reference)
        assert corners.interpolated_coordinates(p, reference) == approx(expected)
    between = corners.interpolated_coordinates(np.array([5, 99, 0.5]), reference)
    assert between == approx(0.05 + 0.95 * np.array([3.25, 4, 2.25]) / 4)


def test_composition_error_is_zero_for_a_law_and_the_size_of_an_exception():
    a, b = np.random.default_rng(0).random((2, 40))
    joined = a + b - a * b
    assert corners.composition_error(a, b, joined) == approx(0, abs=1e-9)
    joined[7] += 0.3
    assert corners.composition_error(a, b, joined) == approx(0.3)


@pytest.mark.parametrize(
    ("changes", "tabled", "defined"),
    [
        ({}, "AOR", "AOR"),
        ({"drift": 0.21, "worst_drift": 0.21}, "OR", "OR"),
        ({"worst_drift": 0.11}, "AOR", "OR"),
        ({"composition": 0.11}, "AOR", "OR"),
        ({"passed": 24}, "AR", "AOR"),
        ({"survivors": 24}, "AOR", "AR"),
        ({"shared": math.nan}, "AO", "AO"),
    ],
)
def test_corners(changes, tabled, defined):
    good = {"drift": 0.06, "worst_drift": 0.06, "composition": 0.05, "passed": 25}
    good |= {"pass_rate": 0.64, "survivors": 25, "checks": 28, "refitted": 0.9, "shared": 0.9}
    found = corners.Corners(**good | changes)
    assert (found.as_tabled, found.as_defined) == (tabled, defined)


def test_genres(study, oracle):
    found = study("genres")
    poems = [
        r["text"] for r in oracle.rows("paper_benchmark/genres.jsonl") if r["genre"] == "poetry"
    ]
    expected = np.mean([oracle.profile(poem) for poem in poems], axis=0)
    assert found.values("integration of poetry") == approx(expected, rel=1e-4)
    ridged = np.mean([oracle.profile(poem, ridge=1e-6)[1] for poem in poems])
    assert found.values("integration of poetry", "author")[1] == approx(ridged, rel=1e-5)
    assert found.values("density of arXiv")[0] == 4.5
    absent = found.claim("integration of EUR-Lex")
    assert (absent["status"], absent["spec"], absent["author"]) == ("not_run", None, None)


def test_signatures(study, oracle):
    from importlib.resources import files

    found = study("signatures")
    rows = oracle.rows(files("semgauge.studies.paper") / "summaries.jsonl")
    for kind, shift in [("faithful", 0), ("lossy", 0), ("off_topic", 1)]:
        summaries = [row.get(kind, row["lossy"]) for row in rows[shift:] + rows[:shift]]
        pairs = list(zip([row["source"] for row in rows], summaries, strict=True))
        baseline = Frame.default().baseline
        deltas = [oracle.profile(a, baseline) - oracle.profile(b, baseline) for a, b in pairs]
        means = [[oracle.vectors(text).mean(axis=0) for text in pair] for pair in pairs]
        cosines = [u @ v / np.sqrt(u @ u * (v @ v)) for u, v in means]
        row = found.row("Mean of each", kind)
        assert [*row[:3], row[6]] == approx([*np.mean(deltas, 0), np.mean(cosines)], abs=1e-4)
    assert found.values("against itself") == [32]
