import json
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from semgauge import validate_file
from semgauge.spec.errors import InputError
from semgauge.spec.hashing import canonical_hash
from semgauge.text import Frame, Model, Segmenter


def test_the_default_frame_never_changes_by_accident():
    """Users compare stored profiles by this hash."""
    frame = Frame.default()
    assert (len(set(frame.baseline)), len(frame.reference), frame.tau) == (40, 30, 0.7)
    assert (
        frame.hash
        == Frame.new().hash
        == ("sha256:da9ab1fcd0f510909b10704691cb6dfe68c20cbae2d2ac7193bc6faac3473b97")
    )


@pytest.mark.parametrize("reference", [None, ["Un café.", "Two.", "Three."]])
def test_a_saved_frame_is_valid_and_loads_as_it_was(reference, tmp_path):
    frame = Frame.new(tau=0.55, segmenter=Segmenter("chunks", words=9), reference=reference)
    frame.save(tmp_path / "f.json")
    assert validate_file(tmp_path / "f.json") == {"frame": 1}
    assert Frame.load(tmp_path / "f.json") == frame


def test_each_part_is_in_the_hash(small_frame):
    changes = [
        {},
        {"model": Model("other/model", small_frame.model.revision)},
        {"model": Model(small_frame.model.name, "0" * 40)},
        {"segmenter": Segmenter("paper")},
        {"segmenter": Segmenter(language="de")},
        {"segmenter": Segmenter(version="0")},
        {"baseline": small_frame.baseline[1:]},
        {"tau": 0.71},
        {"reference": small_frame.reference[1:]},
        {"reference": None},
    ]
    assert len({replace(small_frame, **change).hash for change in changes}) == len(changes)


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"tau": 1}, "tau must lie"),
        ({"tau": float("nan")}, "tau must lie"),
        ({"baseline": ["A.", "B.", "A."]}, "at least 3 different sentences"),
        ({"baseline": ["A.", "B.", " "]}, "baseline sentence 3: no text"),
        ({"reference": ["A.", "B."]}, "at least 3 texts"),
        ({"reference": ["a" * 2_000_000] * 3}, "over the limit"),
        ({"reference": ["A.", "B.", "```\ncode\n```"]}, "reference text 3: no text"),
        ({"segmenter": "words"}, "unknown segmenter"),
    ],
)
def test_a_frame_that_cannot_work_is_refused(parts, message):
    with pytest.raises(InputError, match=message):
        Frame.new(**parts)


def test_an_edited_frame_is_refused(small_frame, tmp_path):
    (tmp_path / "f.json").write_text(json.dumps({**small_frame.to_json(), "tau": 0.5}))
    with pytest.raises(InputError, match=r"f\.json.*hash"):
        Frame.load(tmp_path / "f.json")


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 99) | st.floats(-9, 9) | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=5,
)


@settings(max_examples=120, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_any_altered_frame_loads_or_is_refused(data, small_frame, tmp_path):
    document = small_frame.to_json()
    del document["hash"]
    part = data.draw(st.sampled_from([document, document["model"], document["segmenter"]]))
    part[data.draw(st.sampled_from(sorted(part)))] = data.draw(VALUES)
    (tmp_path / "f.json").write_text(json.dumps({**document, "hash": canonical_hash(document)}))
    try:
        assert Frame.load(tmp_path / "f.json").hash == canonical_hash(document)
    except InputError as error:
        assert "f.json" in str(error)
