"""The studies of data that people rated, against the same figures computed with scikit-learn."""

import random
import shutil

import numpy as np
import pytest
from pytest import approx
from scipy.stats import spearmanr
from sklearn.metrics import balanced_accuracy_score

from semgauge.studies import calibration
from semgauge.text.measuring.frame import Frame

AXES = ["coherence", "consistency", "fluency", "relevance"]


def pair_cosines(oracle, pairs, **model):
    first, second = (oracle.vectors([p[f"sentence{n}"] for p in pairs], **model) for n in (1, 2))
    return np.sum(first * second, axis=1), np.array([pair["score"] for pair in pairs])


def direction(oracle, source, summary):
    u, v = (oracle.vectors(text).mean(axis=0) for text in (source, summary))
    return u @ v / np.sqrt(u @ u * (v @ v))


def test_similarity(study, oracle):
    found = study("similarity")
    cosines, scores = pair_cosines(oracle, oracle.rows("stsb/validation.jsonl"))
    assert found.values("STS-B") == approx([spearmanr(cosines, scores)[0]], abs=1e-4)
    random.seed(0)
    drawn = random.sample(range(320), 300)
    expected = spearmanr(cosines[drawn], scores[drawn])[0]
    assert found.values("STS-B", "author") == approx([expected], abs=1e-4)


def test_summeval(study, oracle, tmp_path):
    found, articles = study("summeval"), oracle.rows("summeval/summeval.jsonl")
    pairs = [(a["article"], s["summary"]) for a in articles for s in a["summaries"]]
    cosines = np.array([direction(oracle, *pair) for pair in pairs])
    ratings = np.array([[s[axis] for a in articles for s in a["summaries"]] for axis in AXES])
    baseline = Frame.default().baseline
    deltas = np.array([oracle.profile(a, baseline) - oracle.profile(b, baseline) for a, b in pairs])
    for name, values in zip(["cos_dir", "ΔN", "ΔB", "ΔI"], [cosines, *deltas.T], strict=True):
        expected = [spearmanr(values, axis)[0] for axis in ratings]
        assert found.values(f"Spearman of {name}") == approx(expected, abs=1e-5)

    cosines, ratings = cosines.reshape(8, 5), ratings.reshape(4, 8, 5)
    within = [np.mean([spearmanr(cosines[i], axis[i])[0] for i in range(8)]) for axis in ratings]
    assert found.row("within an article", "cos_dir") == approx(within, abs=1e-5)
    systems = [spearmanr(cosines.mean(axis=0), axis.mean(axis=0))[0] for axis in ratings]
    assert found.row("systems", "cos_dir") == approx(systems, abs=1e-5)
    # In lower case the paper's rule leaves a summary as one segment.
    firsts = [direction(oracle, a["article"], [a["summaries"][2]["summary"]]) for a in articles]
    expected = [spearmanr(firsts, axis.mean(axis=1))[0] for axis in ratings]
    assert found.values("Spearman of cos_dir", "author") == approx(expected, abs=1e-5)
    assert len(found.report.save(tmp_path)) == 2


def test_summeval_runs_by_the_spec_without_the_papers_baseline(study, data, tmp_path):
    shutil.copytree(data / "summeval", tmp_path / "summeval")
    found = study("summeval", tmp_path)
    assert all(claim["spec"] and not claim["author"] for claim in found.document["claims"])
    assert "was not run" in found.document["notes"][-1]


def test_coherence(study, oracle):
    found, articles = study("coherence"), oracle.rows("summeval/summeval.jsonl")
    values = np.array([[oracle.profile(s["summary"])[2] for s in a["summaries"]] for a in articles])
    ratings = np.array([[s["coherence"] for s in a["summaries"]] for a in articles])
    mean, low, high = found.values("more coherent")
    assert mean == approx(
        np.mean([spearmanr(values[i], ratings[i])[0] for i in range(8)]), abs=1e-5
    )
    assert low < mean < high
    pooled = spearmanr(values.ravel(), ratings.ravel())[0]
    assert found.row("Spearman", "integration")[0] == approx(pooled, abs=1e-5)


def test_sensitivity(study, oracle):
    found = study("sensitivity")
    articles = [row["article"] for row in oracle.rows("summeval/summeval.jsonl")[:4]]
    usual = np.array([oracle.profile(text, Frame.default().baseline) for text in articles])
    words = [text.split() for text in articles]
    chunks = [[" ".join(w[i : i + 40]) for i in range(0, len(w), 40)] for w in words]
    breadth = np.array([oracle.profile(text)[1] for text in chunks])
    expected = [np.median(abs(breadth / usual[:, 1] - 1)), spearmanr(breadth, usual[:, 1])[0]]
    assert found.values("Fixed chunks") == approx(expected, abs=1e-4)

    novelty = np.array([oracle.profile(text)[0] for text in articles])
    expected = [
        12,
        np.median(abs(novelty / usual[:, 0] - 1)),
        spearmanr(novelty, usual[:, 0])[0],
        oracle.passed(oracle.s_rank(oracle.table())),
        oracle.passed(oracle.s_minmax(oracle.table())),
    ]
    assert found.row("Other baselines", "the paper's") == approx(expected, abs=1e-4)

    core = [not name.startswith(("stress", "triplication")) for name in oracle.passages]
    before, after = oracle.s_rank(oracle.table())[core], oracle.s_rank(oracle.table()[core])
    expected = [16, np.median(abs(after / before - 1)), spearmanr(before, after)[0]]
    assert found.row("other reference sets", "the paper's 16")[:3] == approx(expected, abs=1e-4)


@pytest.mark.slow
def test_calibration_fits_on_one_half_and_scores_on_the_other(study, oracle):
    found, pairs = study("calibration"), oracle.rows("stsb/validation.jsonl")
    model = {"model": calibration.NARROW_MODEL}
    rows = {r[1]: r[2:] for r in found.rows("Held-out") if r[0] == "e5-small-v2"}
    train, test = (pair_cosines(oracle, pairs[start::2], **model) for start in (0, 1))

    def accuracy(split, tau):
        return balanced_accuracy_score(split[1] >= 4, split[0] > tau)

    for tau, held_out, *_ in rows.values():
        assert held_out == approx(accuracy(test, tau), abs=1e-5)
    best = max(accuracy(train, tau) for tau in np.arange(0.2, 1, 0.01))
    assert accuracy(train, rows["fitted"][0]) >= best - 1e-9
    assert rows["fixed"][0] == 0.7


@pytest.mark.parametrize(
    ("accuracies", "checks", "wins"),
    [
        ((0.7, 0.8), 20, True),
        ((0.68, 0.9), 20, False),
        ((0.7, 0.8), 19, False),
        ((0.7, 0.7), 28, False),
    ],
)
def test_a_rule_wins_only_if_it_helps_and_never_hurts(accuracies, checks, wins):
    trials = [calibration.Trial(model, "fixed", 0.7, 0.7, 0.7, 20, 1) for model in "ab"]
    trials += [calibration.Trial("", "rule", 0.8, a, a, checks, 1) for a in accuracies]
    assert calibration.verdict(trials, "rule")[-1] is wins
