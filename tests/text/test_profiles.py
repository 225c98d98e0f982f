from dataclasses import replace
from itertools import count, islice

import pytest

from semgauge.reference import ops
from semgauge.spec.documents import validate_document
from semgauge.spec.errors import InputError
from semgauge.text import (
    Profile,
    profile,
    profile_batch,
    profile_many,
    profile_rows,
    read_rows,
    segment,
)
from semgauge.text.measuring import profiles

pytestmark = pytest.mark.usefixtures("fake_model")

TEXT = "The ferry has left the port. Nobody knew. The ferry has left the harbour. Ice came early."
TEXTS = [TEXT, "One sentence.", "Bees dance. Wasps sting. Ants march. Moths fly."]


def test_a_profile_is_the_references_result_on_its_vectors(fake_model, small_frame):
    def by_reference(text):
        rows = {"embeddings": segment(text), "baseline": small_frame.baseline}
        args = {name: [fake_model.vector(s).tolist() for s in rows[name]] for name in rows}
        return ops.profile_op({**args, "tau": 0.7})

    expected = by_reference(TEXT)
    reference = [by_reference(text) for text in small_frame.reference]
    scalars = ops.scalars_op({"profile": expected, "reference": reference})
    expected |= {"s_minmax": scalars["minmax"], "s_rank": scalars["rank"]}
    result = profile(TEXT, small_frame)
    assert {name: getattr(result, name) for name in expected} == pytest.approx(expected, abs=1e-6)
    assert result.members() == [[0, 2], [1], [3]]


@pytest.mark.parametrize("times", [1, 2, 300])
def test_one_idea(times, small_frame):
    result = profile("The ferry has left. " * times, small_frame)
    assert (result.segments, result.quanta, result.breadth, result.integration) == (times, 1, 0, 1)
    assert validate_document(result.to_json(), "") == "profile"


def test_without_a_reference_set_there_is_no_scalar(small_frame):
    result = profile(TEXT, replace(small_frame, reference=None))
    assert (result.s_minmax, result.s_rank) == (None, None)
    assert Profile.from_json(result.to_json()) == result


def test_cached_results_belong_to_their_frame(small_frame):
    first = profile(TEXT, small_frame)
    assert profile(TEXT, replace(small_frame, tau=0.99)).quanta == first.quanta + 1
    other = replace(small_frame, baseline=small_frame.baseline[1:])
    assert profile(TEXT, other).novelty != first.novelty


def test_profiles_from_different_frames_cannot_be_compared(small_frame):
    first, second = profile_many(TEXTS[:2], small_frame)
    assert first.minus(second) == (
        first.novelty - second.novelty,
        first.breadth,
        first.integration - 1,
    )
    with pytest.raises(InputError, match="different frames"):
        first.minus(profile(TEXT, replace(small_frame, tau=0.6)))


def test_an_endless_corpus_is_streamed(small_frame, monkeypatch):
    monkeypatch.setattr(profiles, "GROUP_SEGMENTS", 5)
    numbers = count(1)
    rows = read_rows({"text": "Again. " * n} for n in numbers)
    results = islice(profile_rows(rows, small_frame), 4)
    assert [(row.id, one.segments) for row, one in results] == [(n, n) for n in (1, 2, 3, 4)]
    assert next(numbers) < 8


def test_under_datasets_map(small_frame):
    dataset = pytest.importorskip("datasets").Dataset.from_dict({"text": TEXTS, "n": [0, 1, 2]})
    mapped = dataset.map(
        profile_batch, batched=True, batch_size=2, fn_kwargs={"frame": small_frame}
    )
    for n, row in enumerate(mapped):
        expected = {**profile(TEXTS[n], small_frame).to_json(), "text": TEXTS[n], "n": n}
        assert len(row) == 10
        assert row.items() <= expected.items()


def test_a_batch_keeps_the_users_columns(small_frame):
    batch = {"text": TEXTS[:1], "frame": ["mine"]}
    with pytest.raises(InputError, match="'frame' would be overwritten"):
        profile_batch(batch, small_frame)
    result = profile_batch(batch, small_frame, prefix="p_")
    assert (result["frame"], result["p_frame"]) == (["mine"], [small_frame.hash])
