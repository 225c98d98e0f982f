"""A text is ranked among excerpts of its own length."""

import json
import runpy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from semgauge import validate_file
from semgauge.reference import ops
from semgauge.spec.errors import InputError
from semgauge.summaries import Settings, checksum
from semgauge.text import Frame, profile, profile_batch, profile_many
from semgauge.text.measuring import shipped
from semgauge.text.measuring.excerpts import excerpt_count, ranked_lengths
from semgauge.text.measuring.profiles import fitted_baseline, reference_set

ROOT = Path(__file__).parents[2]
TEXT = "The ferry has left the port. Nobody knew. Ice came early."
# Five texts of six sentences give 15 excerpts of length 2, ten of length 3, and five of length 4.
OWN = [[f"Ship {t} has {'ice ' * (n * t % 4)}w{t}{n}." for n in range(6)] for t in range(5)]


def numbered(count):
    return " ".join(f"Word{n} again." for n in range(count))


@pytest.fixture
def frame(fake_model, small_frame):
    return Frame.new(baseline=small_frame.baseline, reference=map(" ".join, OWN), like_length=True)


@pytest.fixture
def by_reference(fake_model, frame):
    def measured(sentences):
        rows = {"embeddings": sentences, "baseline": frame.baseline}
        args = {name: [fake_model.vector(s).tolist() for s in rows[name]] for name in rows}
        return ops.profile_op({**args, "tau": 0.7})

    return measured


def test_the_scalars_are_against_the_excerpts(frame, by_reference):
    halves = [by_reference(half) for text in OWN for half in (text[:3], text[3:])]
    for text in (TEXT, " ".join(OWN[1][1:4]), " ".join(OWN[2][:3])):
        result = profile(text, frame)
        placed = ops.scalars_op({"profile": by_reference(result.sentences), "reference": halves})
        expected = pytest.approx([placed["minmax"], placed["rank"]], abs=1e-5)
        assert [result.s_minmax, result.s_rank] == expected


def test_repetition_changes_nothing(frame):
    once, often = profile_many([TEXT, f"{TEXT} " * 50], frame)
    assert often.segments == 150
    assert (often.s_rank, often.s_minmax) == pytest.approx((once.s_rank, once.s_minmax))


def test_a_length_that_is_not_ranked_has_no_scalars(frame):
    texts = ["Go on. " * 3, *map(numbered, range(1, 8))]
    ranked = [(p.s_rank is not None, p.s_minmax is not None) for p in profile_many(texts, frame)]
    assert ranked == [(n in (2, 3),) * 2 for n in range(8)]
    assert ranked_lengths(frame) == range(2, 4)


def test_a_column_that_begins_with_no_scalars_still_takes_numbers(frame):
    texts = ["One.", numbered(9), TEXT]
    dataset = pytest.importorskip("datasets").Dataset.from_dict({"text": texts})
    mapped = dataset.map(profile_batch, batched=True, batch_size=2, fn_kwargs={"frame": frame})
    assert list(mapped["s_rank"]) == [None, None, profile(TEXT, frame).s_rank]


def test_which_frames_rank_by_length(tmp_path):
    default, own = Frame.default(), [" ".join(text) for text in OWN]
    assert Frame.new(tau=0.5).like_length_texts == default.like_length_texts
    for whole in (Frame.new(like_length=False), Frame.new(reference=own)):
        assert "like_length_texts" not in whole.to_json()
    assert Frame.new(reference=None).like_length_texts is None
    frame = Frame.new(reference=own, like_length=True)
    frame.save(tmp_path / "f.json")
    assert validate_file(tmp_path / "f.json") == {"frame": 1}
    assert Frame.load(tmp_path / "f.json") == frame != Frame.new(reference=own)
    with pytest.raises(
        InputError, match="10 excerpts of 2 segments, and the reference texts give 9"
    ):
        Frame.new(reference=own[:3], like_length=True)


@pytest.mark.parametrize("segmenter", ["default", "lines"])
def test_the_default_texts_serve_each_length_up_to_a_hundred(segmenter):
    frame = Frame.new(segmenter=segmenter)
    assert ranked_lengths(frame) == range(2, 101)
    assert excerpt_count(frame, 100) == 28


def test_the_readable_output_says_what_the_numbers_mean(run, frame, by_reference):
    def shown(text, *words):
        return " ".join(run("profile", "-", *words, stdin=text.encode()).out.split())

    frame.save("f.json")
    text = OWN[3][2:5]
    ours, theirs = by_reference(text), [by_reference(h) for t in OWN for h in (t[:3], t[3:])]
    novelty, breadth, integration = (
        10 * sum(other[name] < ours[name] - 1e-5 for other in theirs)
        for name in ("novelty", "breadth", "integration")
    )
    assert (
        f"It is broader than {breadth}% of the frame's excerpts of this length, more novel than"
        f" {novelty}% and more integrated than {integration}%."
    ) in shown(" ".join(text), "--frame", "f.json")
    assert "% of ordinary texts of this length" in shown(TEXT)
    long = shown(numbered(101) + " Word0 again.")
    assert "ranks texts of up to 100 distinct segments, and this has 101" in long
    assert "S_rank" not in long
    assert "no combined scores for fewer than 2 distinct segments" in shown("Go on. Go on.")


def test_summary_loss_is_still_against_the_whole_texts(frame):
    like, whole = (
        checksum(" ".join(OWN[1]), " ".join(OWN[1][:3]), Settings.new(frame=each, nli=None))
        for each in (frame, replace(frame, like_length_texts=None))
    )
    assert like["summary_loss"] == whole["summary_loss"]
    assert like["summary_loss"]["delta_scalar"] is not None


def test_a_first_profile_in_the_default_frame_embeds_only_its_text(monkeypatch):
    seen = []

    def embed(texts, model, progress=None):
        seen.extend(texts)
        return np.random.default_rng(0).normal(size=(len(texts), 768))

    monkeypatch.setattr("semgauge.text.measuring.profiles.embed", embed)
    fitted_baseline.cache_clear()
    result = profile(TEXT)
    assert reference_set(Frame.default()).shape == (30, 3)
    assert (seen, result.s_rank > 0) == (list(result.sentences), True)


def test_what_is_shipped_has_each_set_and_serves_no_other_frame():
    default = Frame.default()
    sizes = {length: len(table) for length, table in shipped.reference_sets(default).items()}
    assert sizes == {None: 30} | {n: excerpt_count(default, n) for n in ranked_lengths(default)}
    assert shipped.reference_sets(replace(default, tau=0.6)) == {}
    assert shipped.baseline_rows(replace(default, tau=0.6)).shape == (40, 768)
    for change in (
        {"baseline": default.baseline[1:]},
        {"prompt": "a: "},
        {"precision": "bfloat16"},
    ):
        assert shipped.baseline_rows(Frame.new(**change)) is None


@pytest.mark.models
def test_what_is_shipped_is_what_the_model_gives():
    measured = runpy.run_path(str(ROOT / "tools" / "freeze_default_frame.py"))["measured"]
    with np.load(shipped.FILE) as stored:
        for name, array in measured(Frame.default()).items():
            np.testing.assert_allclose(stored[name], array, rtol=1e-5, atol=1e-6, err_msg=name)


def passed(texts, checks):
    ranks = {name: p.s_rank for name, p in zip(texts, profile_many(texts.values()), strict=True)}
    return sum(ranks[check["higher"]] > ranks[check["lower"]] + 1e-5 for check in checks)


@pytest.mark.models
def test_the_default_frame_on_our_passages():
    stored = json.loads((ROOT / "fixtures/benchmark/benchmark.json").read_bytes())
    texts = {passage["id"]: " ".join(passage["segments"]) for passage in stored["passages"]}
    assert passed(texts, stored["checks"]) >= 22


@pytest.mark.models
def test_the_default_frame_on_the_papers_passages(shared_data):
    passages, checks = (
        list(map(json.loads, (shared_data / "paper_benchmark" / name).read_bytes().splitlines()))
        for name in ("passages.jsonl", "checks.jsonl")
    )
    assert passed({passage["id"]: passage["text"] for passage in passages}, checks) >= 22
