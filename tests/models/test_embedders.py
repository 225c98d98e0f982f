"""A function or an endpoint in place of a local embedding model."""

import json
import pickle
import zlib

import numpy as np
import pytest

from semgauge import validate_file
from semgauge.spec.errors import InputError
from semgauge.text import Embedder, Frame, embed, profile

TEXT = "The harbour froze. Ships went to Narvik. The fishermen mended their nets."
TEXTS = ["Ice came.", "Nobody knew.", "The ferry has left the quay."]
SMALL = {"baseline": Frame.default().baseline[:6], "reference": None}


def vectors(texts, seed=0):
    return [np.random.default_rng([seed, zlib.crc32(t.encode())]).normal(size=9) for t in texts]


def unit(rows):
    return np.array(rows) / np.linalg.norm(rows, axis=-1, keepdims=True)


def embeddings(request):
    rows = enumerate(vectors(request["input"]))
    return {"data": [{"index": n, "embedding": row.tolist()} for n, row in rows][::-1]}


def test_a_function_and_an_endpoint_give_their_own_vectors(serve):
    api = serve(embeddings)
    texts = [f"Ship {n} left." for n in range(100)]
    for model in (Embedder.function(vectors), Embedder.endpoint(api.url, "m")):
        assert embed(texts, model) == pytest.approx(unit(vectors(texts)), abs=1e-6)
    assert {(a.path, a.body["model"]) for a in api.asked} == {("/v1/embeddings", "m")}
    assert max(len(a.body["input"]) for a in api.asked) == 32


def test_each_has_a_frame_of_its_own(serve):
    first, second = serve(embeddings), serve(embeddings)
    models = [
        vectors,
        Embedder.function(lambda texts: vectors(texts, 1), "vectors"),
        Embedder.function(vectors, version="1"),
        Embedder.function(vectors, window=100),
        Embedder.endpoint(first.url, "m"),
        Embedder.endpoint(first.url, "n"),
        Embedder.endpoint(second.url, "m"),
    ]
    hashes = [Frame.new(model=model).hash for model in models]
    assert len({*hashes, Frame.default().hash}) == len(models) + 1
    assert Frame.new(model=vectors).hash == hashes[0]
    assert Frame.new(model=Embedder.endpoint(f"{first.url}/embeddings", "m")).hash == hashes[4]
    assert not first.asked


def test_bfloat16_is_another_frame(tmp_path, run):
    assert run("frame", "new", "--precision", "bfloat16", "-o", "f.json").status == 0
    frame = Frame.load(tmp_path / "f.json")
    assert frame == Frame.new(precision="bfloat16")
    assert frame.hash != Frame.default().hash == Frame.new(precision="float32").hash
    assert repr(frame.model) != repr(Frame.default().model)  # So the cache keeps them apart.
    with pytest.raises(InputError, match="float32 or bfloat16"):
        Frame.new(precision="int8")
    with pytest.raises(InputError, match="for its function to choose"):
        Frame.new(model=vectors, precision="bfloat16")


def test_a_frame_file_sends_nothing_until_the_user_names_its_endpoint(
    serve, run, tmp_path, monkeypatch
):
    api, other = serve(embeddings), serve(embeddings)
    made = run("frame", "new", "--endpoint", api.url, "--model", "m", "--no-reference", "-o", "f")
    assert made.status == 0
    assert "127.0.0.1" not in (tmp_path / "f").read_text()
    assert validate_file(tmp_path / "f") == {"frame": 1}

    def measure():
        return run("profile", "-", "--frame", "f", "--json", stdin=TEXT.encode())

    assert "set SEMGAUGE_EMBEDDER_URL" in measure().err
    monkeypatch.setenv("SEMGAUGE_EMBEDDER_URL", other.url)
    assert "another endpoint" in measure().err
    assert api.asked == other.asked == []
    monkeypatch.setenv("SEMGAUGE_EMBEDDER_URL", api.url)
    expected = profile(TEXT, Frame.new(model=vectors, reference=None))
    assert json.loads(measure().out)["novelty"] == pytest.approx(expected.novelty)


def test_a_stored_frame_takes_back_its_function_and_no_other(tmp_path):
    frame = Frame.new(model=vectors, **SMALL)
    frame.save(path := tmp_path / "f.json")
    assert profile(TEXT, Frame.load(path, vectors)) == profile(TEXT, frame)
    with pytest.raises(InputError, match=r"Frame\.load\(path, embedder"):
        profile(TEXT, Frame.load(path))
    with pytest.raises(InputError, match="another function"):
        Frame.load(path, lambda texts: vectors(texts, 1))
    Frame.default().save(path)
    with pytest.raises(InputError, match="takes no embedder"):
        Frame.load(path, vectors)


def test_a_function_is_cached_between_uses_only_under_a_version():
    def edited(texts):
        return [vectors([text], int(text in TEXTS))[0] for text in texts]

    first, second = (Embedder.function(f, "f") for f in (vectors, edited))
    assert first.revision == second.revision
    assert embed(TEXTS, first) == pytest.approx(unit(vectors(TEXTS)), abs=1e-6)
    assert embed(TEXTS, second) == pytest.approx(unit(vectors(TEXTS, 1)), abs=1e-6)
    expected = embed(TEXTS, Embedder.function(vectors, "f", "1"))
    assert (embed(TEXTS, Embedder.function(pytest.fail, "f", "1")) == expected).all()


def test_a_long_text_is_divided_by_bytes_with_its_prompt(serve):
    api = serve(embeddings)
    frame = Frame.new(model=Embedder.endpoint(api.url, "e5-small", window=40))
    found = embed(["港" * 8 + " " + "a" * 20], pickle.loads(pickle.dumps(frame)).model)
    parts = [text for asked in api.asked for text in asked.body["input"]]
    assert parts == ["query: " + "港" * 8, "query: " + "a" * 20]
    assert found[0] == pytest.approx(unit([31, 27] @ unit(vectors(parts))), abs=1e-6)


@pytest.mark.parametrize(
    "reply",
    [
        [],
        {"data": None},
        {"data": [{"embedding": [1, 2]}]},
        {"data": [{"embedding": [1, 2]}] * 3},
        {"data": [{"index": 0, "embedding": [1, 2]}] * 2},
        {"data": [{"embedding": [1, 2]}, {"embedding": [1]}]},
        {"data": [{"embedding": ["1", "2"]}] * 2},
        {"data": [{"embedding": [[1, 2]]}] * 2},
        {"data": [{"embedding": [0, 0]}] * 2},
        {"data": [{"embedding": []}] * 2},
        {"data": [{"embedding": [1, float("nan")]}] * 2},
    ],
)
def test_nonsense_is_an_error_and_is_not_cached(reply, serve):
    api = serve(lambda request: reply)
    model = Embedder.endpoint(api.url, "m")
    with pytest.raises(InputError):
        embed(TEXTS[:2], model)
    api.reply = embeddings
    assert embed(TEXTS[:2], model) == pytest.approx(unit(vectors(TEXTS[:2])), abs=1e-6)


def test_a_model_that_changes_its_dimension_is_an_error(serve):
    api = serve(embeddings)
    embed(TEXTS[:1], model := Embedder.endpoint(api.url, "m"))
    api.reply = lambda request: {"data": [{"embedding": [1, 2, 3]}]}
    with pytest.raises(InputError, match="differ in length"):
        embed(TEXTS[:2], model)
