from itertools import islice

import numpy as np
import pytest

from semgauge.reference import dpp
from semgauge.reference.vectors import unit_rows
from semgauge.summaries import METHODS, Corpus, Settings, checksum, compress
from semgauge.summaries.compressing import selection, tuned
from semgauge.summaries.compressing.compression import AUTO_RATIOS, passes
from semgauge.summaries.statements import sentences
from semgauge.text import parse

LONG = "\n\n".join(
    " ".join(f"Item{p}x{s} " + f"word{p} " * (1 + (p + s) % 5) + "ends." for s in range(6))
    for p in range(30)
)


def points(seed, k=25, d=40):
    return unit_rows(np.random.default_rng(seed).normal(size=(k, d)) + 0.3)


@pytest.mark.parametrize("seed", range(3))
def test_dpp_starts_with_the_standards_picks(seed):
    x, q = points(seed), np.random.default_rng(seed).uniform(0.5, 2, 25)
    picks = dpp.greedy_map(dpp.similarity(x), q)
    order = list(selection.dpp_order(x, q))
    assert order[: len(picks)] == picks
    assert len(set(order)) == len(order) > len(picks)


def test_mmr_passes_over_a_duplicate_that_the_centroid_takes():
    x = unit_rows(np.array([[1, 0.1], [1, 0.1], [1, 0.1], [0, 1.0]]))
    assert list(islice(selection.centroid_order(x), 2)) == [0, 1]
    assert list(selection.mmr_order(x)) == [0, 3, 1, 2]


def test_the_lazy_cover_equals_plain_greedy():
    x, words = points(0, 40, 4), np.random.default_rng(1).uniform(3, 30, 40)
    near, covered, taken = x @ x.T >= 0.8, np.zeros(40, dtype=bool), set()
    for [n] in tuned.widest_cover(x, words, 0.8, taken):
        assert n == np.argmax((near & ~covered).sum(axis=1) / words)
        taken.add(n)
        covered |= near[n]
    assert covered.all()


@pytest.mark.parametrize("method", METHODS)
def test_each_method_fills_its_budget_and_no_more(fakes, method):
    for ratio in (0.05, 0.5):
        result = compress(LONG, method, ratio)
        assert 0.75 * ratio <= len(result.text.split()) / len(LONG.split()) == result.ratio <= ratio
        if method not in ("truncation", "abstractive"):
            places = [LONG.index(s.text) for s in sentences(parse(result.text))]
            assert places == sorted(places)


@pytest.mark.parametrize("method", METHODS)
def test_a_summary_is_never_empty(fakes, method):
    assert compress("One short sentence here.", method, 0.01).text


@pytest.mark.parametrize("ratio", [0.02, 0.5])
def test_the_abstractive_model_reads_every_sentence(fakes, ratio):
    compress(LONG, "abstractive", ratio)
    read = " ".join(fakes.writer.seen)
    assert all(s.text in read for s in sentences(parse(LONG)))


def test_tuned_extraction_keeps_the_claims_that_it_is_given(fakes, source):
    claims = ["Residents objected.", "The deal cost 30 million dollars."]
    kept = {
        method: checksum(source, compress(source, method, 0.2, claims=claims).text, claims=claims)
        for method in ("tuned", "lead")
    }
    assert (kept["tuned"]["complete"], kept["lead"]["complete"]) == (True, False)


def test_auto_gives_the_first_ratio_that_passes(fakes, source):
    claims = ["Helios acquired Pine."]
    result = compress(source, "lead", "auto", claims=claims)
    assert passes(result.record)
    assert "Helios" in result.text
    shorter = max(ratio for ratio in AUTO_RATIOS if ratio < result.ratio)
    assert "Helios" not in compress(source, "lead", shorter).text


def test_auto_falls_back_on_the_whole_text(fakes, source, rows):
    settings = Settings.new(corpus=Corpus.of([row["source"] for row in rows]))
    result = compress(source, "lead", "auto", settings, claims=["Residents objected to the noise."])
    assert (result.method, result.text) == ("none", source.strip())
    assert result.record["usable_as_standin"]


def test_no_method_reads_what_was_struck_out(fakes):
    text = "~~The crane was approved.~~ The vote was put off. Nobody knew why."
    assert all("crane" not in compress(text, method, 1.0).text for method in METHODS)
