import json
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import numpy as np
import pytest

from semgauge import fixtures
from semgauge.reference import quanta
from semgauge.spec.errors import InputError
from semgauge.text import Frame, Model, embed, profile, profile_batch, profile_many
from semgauge.text.geometry import directions
from semgauge.text.measuring.frame import read_baseline
from semgauge.text.models.judges.nli import DEFAULT_NLI, resolve_nli
from semgauge.text.models.loading import downloaded, load_transformer, resolve_model

pytestmark = pytest.mark.models

SMALL = "sentence-transformers/all-MiniLM-L6-v2"
SMALL_COMMIT = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMGAUGE_CACHE_DIR", str(tmp_path / "cache"))


@pytest.fixture(scope="module")
def small():
    return Frame.new(model=Model(SMALL, SMALL_COMMIT), reference=None)


@pytest.fixture(scope="module")
def plain():
    from sentence_transformers import SentenceTransformer

    downloaded(Model(SMALL, SMALL_COMMIT))
    return SentenceTransformer(SMALL, revision=SMALL_COMMIT, local_files_only=True)


def test_a_name_is_pinned_to_a_commit():
    assert resolve_model(f"all-MiniLM-L6-v2@{SMALL_COMMIT}") == Model(SMALL, SMALL_COMMIT)
    assert len(resolve_model("all-MiniLM-L6-v2").revision) == 40


def test_the_fast_path_gives_the_librarys_vectors(small, plain, empty_cache):
    texts = Frame.default().reference[:22]
    texts = [text[:end] for text in texts for end in (30, 200, 700)]
    assert embed(texts, small.model) == pytest.approx(plain.encode(texts), abs=1e-5)


def test_alone_or_in_a_batch(small, tmp_path, monkeypatch):
    texts = Frame.default().reference[:16]
    monkeypatch.setenv("SEMGAUGE_CACHE_DIR", str(tmp_path / "together"))
    together = [one.geometry.coordinates for one in profile_many(texts, small)]
    monkeypatch.setenv("SEMGAUGE_CACHE_DIR", str(tmp_path / "alone"))
    alone = [profile(text, small).geometry.coordinates for text in texts]
    assert np.array(alone) == pytest.approx(np.array(together), abs=1e-5)


def test_under_datasets_map_in_two_forked_processes(small, tmp_path, monkeypatch):
    texts = list(Frame.default().reference[:8])
    monkeypatch.setenv("SEMGAUGE_CACHE_DIR", str(tmp_path / "here"))
    expected = [one.breadth for one in profile_many(texts, small)]
    monkeypatch.setenv("SEMGAUGE_CACHE_DIR", str(tmp_path / "workers"))
    dataset = pytest.importorskip("datasets").Dataset.from_dict({"text": texts})
    # `map` leaves a copy in place of os.environ, which would carry this cache into later tests.
    monkeypatch.setattr(os, "environ", os.environ)
    mapped = dataset.map(profile_batch, batched=True, num_proc=2, fn_kwargs={"frame": small})
    assert list(mapped["breadth"]) == pytest.approx(expected, abs=1e-5)


def test_a_fact_past_the_window_counts(small, plain):
    start = "and the meeting went on as before " * 45
    facts = ["a volcano buried the town in ash", "the violinist played a sonata"]
    texts = [start + fact for fact in facts]
    cut = plain.encode(texts)
    assert cut[0] == pytest.approx(cut[1], abs=1e-6)
    similarity = embed(texts, small.model) @ embed(facts, small.model).T
    assert similarity[0, 0] > similarity[1, 0] + 0.01
    assert similarity[1, 1] > similarity[0, 1] + 0.01


def test_a_wrapped_text_has_the_same_profile(small):
    text = "The harbour was closed for the\nwinter because of ice. Ships went to\nNarvik instead."
    assert profile(text, small) == profile(text.replace("\n", " "), small)


def test_a_folder_with_its_own_pooling_prompt_and_window(plain, tmp_path, empty_cache):
    from sentence_transformers import SentenceTransformer

    plain.save(str(tmp_path / "m"))
    changed = SentenceTransformer(str(tmp_path / "m"), prompts={"query": "a b c d e f g h: "})
    del changed[2]  # Its vectors are no longer of unit length.
    changed.default_prompt_name, changed.max_seq_length = "query", 16
    changed.save(str(tmp_path / "n"))
    model = resolve_model(tmp_path / "n")
    expected = changed.encode(["Ice came."], normalize_embeddings=True)
    assert embed(["Ice came."], model) == pytest.approx(expected, abs=1e-5)
    first, second = embed([f"one two three four five six {end}" for end in ("cat", "war")], model)
    assert first @ second < 0.999


def test_a_model_of_word_vectors(plain, tmp_path, empty_cache):
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.models import StaticEmbedding

    static = SentenceTransformer(modules=[StaticEmbedding(plain.tokenizer, embedding_dim=8)])
    static.save(str(tmp_path / "m"))
    texts = ["Ice came.", "ship " * 900 + "harbour " * 900]
    static[0].tokenizer.no_truncation()
    expected = static.encode(texts, normalize_embeddings=True)
    assert embed(texts, resolve_model(tmp_path / "m")) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("name", "head", "mark"),
    [
        (DEFAULT_NLI.name, "AutoModelForSequenceClassification", "[SEP]"),
        ("google-t5/t5-small", "AutoModelForSeq2SeqLM", "</s>"),
    ],
)
def test_a_mark_is_text_and_other_text_is_read_as_the_library_does(name, head, mark):
    from transformers import AutoTokenizer

    tokenizer, _ = load_transformer(resolve_nli(name), head)
    assert mark not in tokenizer.tokenize(f"a {mark} b")
    texts = [*Frame.default().reference, "x [1] <b> [SE] </ S>"]
    plain = AutoTokenizer.from_pretrained(tokenizer.name_or_path)
    assert tokenizer(texts)["input_ids"] == plain(texts)["input_ids"]


def test_a_models_own_code_is_never_run(tmp_path, empty_cache):
    (tmp_path / "m").mkdir()
    (tmp_path / "m" / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    modules = [{"idx": 0, "name": "0", "path": "", "type": "own.Module"}]
    (tmp_path / "m" / "modules.json").write_text(json.dumps(modules))
    with pytest.raises(InputError, match="code of its own"):
        embed(["Ice came."], resolve_model(tmp_path / "m"))
    assert not (tmp_path / "ran").exists()


@pytest.fixture
def dead_hub(monkeypatch):
    """A local hub that hangs up on every request, and lists them."""
    requests = []

    class HangUp(BaseHTTPRequestHandler):
        def handle(self):
            requests.append(self.rfile.readline())

    with HTTPServer(("127.0.0.1", 0), HangUp) as server:
        threading.Thread(target=server.serve_forever).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield requests
        server.shutdown()


def test_with_no_network_and_no_model(cli, dead_hub, tmp_path, monkeypatch, empty_cache):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    result = cli("profile", "-", stdin="Ice came.")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "connect to the network once" in result.stderr


def test_a_downloaded_model_needs_no_network(plain, small, cli, dead_hub, tmp_path, empty_cache):
    small.save(tmp_path / "f.json")
    result = cli("profile", "-", "--frame", "f.json", "--json", stdin="Ice came.")
    assert (result.returncode, result.stderr, dead_hub) == (0, "", [])


def test_the_stored_benchmark_vectors_are_the_models():
    folder = Path(fixtures.__file__).parent / "benchmark"
    benchmark = json.loads((folder / "benchmark.json").read_text())
    texts = {passage["id"]: passage["segments"] for passage in benchmark["passages"]}
    model = Model(benchmark["model"], benchmark["revision"])
    with np.load(folder / "embeddings.npz") as stored:
        for name, sentences in {**texts, "baseline": benchmark["baseline"]}.items():
            assert embed(sentences, model) == pytest.approx(stored[name], abs=1e-5)


def _lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def _breadth_with_ridge(result):
    c = quanta.centroids(directions(embed(result.sentences)), np.array(result.geometry.labels))
    if len(c) == 1:
        return 0
    spectrum = np.linalg.eigvalsh(np.cov(c.T)) + 1e-6
    p = spectrum / spectrum.sum()
    return np.exp(-p @ np.log(p)) * result.geometry.radial_spread


def test_the_papers_23_passages(shared_data):
    folder = shared_data / "paper_benchmark"
    passages = _lines(folder / "passages.jsonl")
    texts = [passage["text"] for passage in passages]
    baseline = read_baseline(folder / "baseline.txt")
    frame = Frame.new(baseline=baseline, segmenter="paper", reference=texts)
    results = dict(zip((p["id"] for p in passages), profile_many(texts, frame), strict=True))
    assert len(results) == 23
    for passage in passages:
        ours, printed = results[passage["id"]], passage["published"]
        assert ours.segments == printed["segments"]
        assert ours.novelty == pytest.approx(printed["novelty"], abs=1e-4)
        assert _breadth_with_ridge(ours) == pytest.approx(printed["breadth"], abs=1e-4)
        if ours.quanta >= 3:
            assert ours.integration == pytest.approx(printed["integration"], abs=1e-4)
    checks = _lines(folder / "checks.jsonl")
    passed = [results[c["higher"]].s_rank > results[c["lower"]].s_rank for c in checks]
    assert (sum(passed), len(passed)) == (25, 28)


def test_a_whole_novel(shared_data, cli):
    novel = shared_data / "gutenberg" / "Frankenstein.txt.gz"
    segments = json.loads(cli("segment", novel, "--json").stdout)
    assert any(segment.endswith("lost in darkness and distance.") for segment in segments)
    result = json.loads(cli("profile", novel, "--json").stdout)
    assert result["segments"] == len(segments) > 2900
    assert 2000 < result["quanta"] < result["segments"]
