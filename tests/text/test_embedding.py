import sqlite3
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semgauge.spec.errors import InputError
from semgauge.text import Model, embed
from semgauge.text.models.cache import Cache, cache_folder
from semgauge.text.models.encoder import load_encoder
from semgauge.text.models.loading import DEFAULT_MODEL, resolve_model
from semgauge.text.models.tuning import token_batches

TEXTS = ["The ferry has left.", "Nobody knew.", "The harbour was closed for the winter."]


def unit(vector):
    return vector / np.linalg.norm(vector)


def test_rows_are_in_order_and_of_unit_length(fake_model):
    texts = TEXTS + TEXTS[:1]
    assert embed(texts) == pytest.approx(np.array([unit(fake_model.vector(t)) for t in texts]))
    assert sorted(fake_model.seen) == sorted(TEXTS)


def test_the_cache_ignores_white_space_but_not_the_model(fake_model):
    first = embed(TEXTS)
    assert (embed([text.replace(" ", " \n") for text in TEXTS]) == first).all()
    assert len(fake_model.seen) == 3
    embed(TEXTS, Model(DEFAULT_MODEL.name, "0" * 40))
    assert len(fake_model.seen) == 6


def test_a_long_text_is_the_weighted_mean_of_even_parts(fake_model):
    first, second = " ".join(["aaaaaaa"] * 15), " ".join(["bbb"] * 30)
    expected = unit(15 * unit(fake_model.vector("aaaaaaa")) + 30 * unit(fake_model.vector("bbb")))
    assert embed([f"{first} {second}"])[0] == pytest.approx(expected, abs=1e-6)
    assert sorted(fake_model.seen) == [first, second]


def test_every_word_past_the_window_reaches_the_model(fake_model):
    words = [f"w{n}" + "x" * (n % 13) for n in range(700)]
    embed([" ".join(words)])
    assert sorted(" ".join(fake_model.seen).split()) == sorted(words)
    assert max(fake_model.count(fake_model.seen)) <= fake_model.window


@pytest.mark.parametrize("unit", ["word ", "港"])
def test_a_megabyte_without_a_stop_is_tokenised_a_few_times(unit, fake_model):
    count, sizes = fake_model.count, []
    fake_model.window = 384
    fake_model.count = lambda texts: sizes.extend(map(len, texts)) or count(texts)
    assert embed([unit * (1_000_000 // len(unit))]).shape == (1, 48)
    assert max(sizes) <= 100_000
    assert sum(sizes) < 4_000_000


def test_a_vector_with_no_direction_is_an_error(fake_model):
    fake_model.encode_all = lambda batches: (np.full((len(b), 4), np.nan) for b in batches)
    with pytest.raises(InputError, match="gives no direction for 'Nobody knew"):
        embed(["Nobody knew."])


@given(st.lists(st.integers(1, 600), max_size=80), st.integers(1, 2000))
def test_batches_cover_everything_within_the_budget(lengths, budget):
    batches = token_batches(lengths, budget)
    assert sorted(n for batch in batches for n in batch) == list(range(len(lengths)))
    for batch in batches:
        assert len(batch) == 1 or len(batch) * max(lengths[n] for n in batch) <= budget


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE Cache SET value = zeroblob(length(value))",
        "UPDATE Cache SET value = (SELECT value FROM Cache ORDER BY key LIMIT 1)",
        "UPDATE Cache SET value = 7, mode = 4",
        "DROP TABLE Cache",
    ],
)
def test_a_damaged_entry_is_computed_again(damage, fake_model):
    expected = embed(TEXTS)
    database = sqlite3.connect(next(cache_folder().rglob("cache.db")), isolation_level=None)
    database.execute(damage)
    database.close()
    assert (embed(TEXTS) == expected).all()
    assert len(fake_model.seen) > 3
    fake_model.seen.clear()
    embed(TEXTS)
    assert not fake_model.seen


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path, monkeypatch, caplog):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SEMGAUGE_CACHE_DIR", str(tmp_path / "file"))
    Cache("test").put({"key": b"value"})
    assert Cache("test").get(["key"]) == [None]
    assert len(caplog.records) == 1


def test_the_cache_holds_no_text_and_is_private(fake_model):
    embed(["A confidential sentence."])
    [store] = cache_folder().iterdir()
    assert store.stat().st_mode & 0o077 == 0
    assert not any(b"confidential" in file.read_bytes() for file in store.iterdir())


def test_without_the_extra_the_error_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "huggingface_hub", None)
    with pytest.raises(InputError, match=r"extra \[models\]"):
        load_encoder(Model("some/model", "0" * 40))


def test_a_folder_is_pinned_by_its_content(tmp_path):
    (tmp_path / "weights").write_text("one")
    model = resolve_model(tmp_path)
    (tmp_path / "weights").write_text("two")
    assert resolve_model(tmp_path) != model
    with pytest.raises(InputError, match="have changed"):
        load_encoder(model)
