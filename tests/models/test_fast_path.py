"""The fast path gives the library's results, or gives way to the library."""

import math
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from semgauge.reference.vectors import unit_rows
from semgauge.text import Frame, Model, embed
from semgauge.text.models import encoder
from semgauge.text.models.encoder import LibraryEncoder, folder_of, load_encoder
from semgauge.text.models.fast import choice, layers, threads
from semgauge.text.models.fast.runners import FastEncoder, FastScorer
from semgauge.text.models.judges import nli_network
from semgauge.text.models.judges.library_scorer import LibraryScorer
from semgauge.text.models.judges.nli import DEFAULT_NLI
from semgauge.text.models.judges.nli_network import Classifier, load_classifier
from semgauge.text.models.loading import DEFAULT_MODEL, downloaded, resolve_model

models = pytest.mark.models

LABELS = {0: "entailment", 1: "neutral", 2: "contradiction"}
DEBERTA_V3 = {
    "relative_attention": True,
    "share_att_key": True,
    "pos_att_type": ["p2c", "c2p"],
    "position_buckets": 16,
    "norm_rel_ebd": "layer_norm",
    "position_biased_input": False,
    "pooler_hidden_size": 16,
}
SHAPE = {"num_hidden_layers": 2, "max_position_embeddings": 200, "initializer_range": 0.3}
FAMILIES = {"Bert": {}, "Roberta": {}, "XLMRoberta": {}, "MPNet": {}, "DebertaV2": DEBERTA_V3}
# Of many lengths, some of them equal, and with the padding token's own mark.
TEXTS = [("Ice came, and [PAD] left. " * 7)[n % 3 :][: 1 + n * n // 9].strip() for n in range(38)]
MINILM = Model("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41")


@pytest.fixture(autouse=True)
def _on_a_cpu(monkeypatch):
    monkeypatch.setattr(choice, "has_accelerator", lambda: False)


def test_gelu_is_as_exact_as_float32():
    x = np.concatenate([np.linspace(-12, 12, 99_996), [-1e30, -50, 50, 1e30]]).astype(np.float32)
    expected = np.array([v * math.erfc(-v / math.sqrt(2)) / 2 for v in x.tolist()])
    found = layers.gelu(x.reshape(-1, 100).copy()).ravel()
    assert (np.abs(found - expected) <= 2e-7 * np.maximum(1, np.abs(expected))).all()


def test_bfloat16_keeps_eight_bits_and_a_tie_goes_to_the_even():
    given = np.array([1 + 2**-8, 1 + 3 * 2**-8, 1 + 2**-8 + 2**-20, -2 + 2**-9, 0], np.float32)
    assert layers.to_bfloat16(given).tolist() == [1, 1 + 2**-6, 1 + 2**-7, -2, 0]


def test_the_callers_blas_threads_are_put_back():
    from threadpoolctl import threadpool_limits

    with threadpool_limits(2):
        before = threads.usable_cores()
        assert list(threads.on_cores(lambda _: threads.usable_cores(), range(4))) == [1] * 4
        with pytest.raises(ZeroDivisionError):
            list(threads.on_cores(lambda n: 1 / n, range(4)))
        assert threads.usable_cores() == before


def test_the_default_models_are_proven():
    assert {DEFAULT_MODEL.revision, DEFAULT_NLI.revision} <= set(choice.PROVEN)


def with_biases(tiny):
    """A new network's biases are 0 and its gains 1, which would hide their neglect."""
    import torch

    def change(weights):
        return {k: w + 0.2 * torch.randn_like(w) * (w.ndim == 1) for k, w in weights.items()}

    tiny.change_weights(change)
    return resolve_model(tiny.folder)


def embedder(tiny, family="Bert", pooling="mean", **settings):
    from sentence_transformers.sentence_transformer import modules

    bare = type(tiny)(tiny.folder.with_suffix(".bare"))
    bare.transformer(f"{family}Model", **SHAPE | FAMILIES[family] | settings)
    steps = modules.Transformer(str(bare.folder)), modules.Pooling(16, pooling)
    tiny.saved(*steps, prompts={"query": "q: "}, default_prompt_name="query")
    return with_biases(tiny)


def librarys(model, texts=TEXTS):
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(str(folder_of(model))).encode(texts, normalize_embeddings=True)


@models
@pytest.mark.parametrize("pooling", ["mean", "cls"])
@pytest.mark.parametrize("family", FAMILIES)
def test_each_family_embeds_as_the_library_does(family, pooling, tiny):
    model = embedder(tiny, family, pooling)
    tiny.edit("tokenizer_config.json", model_max_length=190)
    assert isinstance(load_encoder(model := resolve_model(tiny.folder)), FastEncoder)
    assert embed(TEXTS, model) == pytest.approx(librarys(model), abs=1e-5)


@models
@pytest.mark.parametrize("family", FAMILIES)
def test_each_family_classifies_as_the_library_does(family, tiny):
    names = ["input_ids", "attention_mask", *["token_type_ids"] * (family == "Bert")]
    settings = SHAPE | FAMILIES[family] | {"id2label": LABELS, "type_vocab_size": 2}
    if family != "Bert":
        settings["type_vocab_size"] = int("Roberta" in family)
    tokenizer = tiny.tokenizer(model_input_names=names)
    if "Roberta" in family:
        from tokenizers.processors import RobertaProcessing

        tokenizer.backend_tokenizer.post_processor = RobertaProcessing(("[SEP]", 2), ("[CLS]", 0))
    tiny.transformer(f"{family}ForSequenceClassification", tokenizer, **settings)
    model, pairs = with_biases(tiny), [(text, "It froze.") for text in TEXTS]
    plain = Classifier(tiny.folder, model, LibraryScorer(tiny.folder, model))
    assert isinstance(load_classifier(model).scorer, FastScorer)
    assert load_classifier(model).classify(pairs) == pytest.approx(plain.classify(pairs), abs=1e-5)


@models
@pytest.mark.parametrize(
    "difference",
    [
        {"hidden_act": "gelu_new"},
        {"pooling": "max"},
        {"is_decoder": True},
        {"family": "DebertaV2", "conv_kernel_size": 3},
        {"family": "DebertaV2", "share_att_key": False},
    ],
)
def test_a_model_that_differs_goes_to_the_library(difference, tiny):
    model = embedder(tiny, **difference)
    assert isinstance(load_encoder(model), LibraryEncoder)
    assert embed(TEXTS, model) == pytest.approx(librarys(model), abs=1e-5)


@models
def test_the_library_is_asked_only_the_first_time(tiny, monkeypatch):
    load_encoder(model := embedder(tiny))
    load_encoder.cache_clear()
    monkeypatch.setattr(encoder, "LibraryEncoder", lambda *given: pytest.fail("asked again"))
    assert isinstance(load_encoder(model), FastEncoder)


@models
@pytest.mark.parametrize(("revision", "name"), choice.PROVEN.items())
def test_a_proven_model_agrees_with_the_library(revision, name):
    model = Model(name, revision)
    if name.startswith("sentence-transformers/"):
        fast, plain = load_encoder(model), LibraryEncoder(folder_of(model), model)
        assert isinstance(fast, FastEncoder)
        assert choice.agrees(encoder.probe(fast), encoder.probe(plain))
    else:
        fast, folder = load_classifier(model), downloaded(model)
        plain = Classifier(folder, model, LibraryScorer(folder, model))
        assert isinstance(fast.scorer, FastScorer)
        assert choice.agrees(nli_network.probe(fast), nli_network.probe(plain))
        for text in Frame.default().reference:
            assert fast.scorer.read(text, text).ids == plain.scorer.read(text, text).ids


@models
def test_a_proven_model_needs_no_torch():
    program = (
        "import sys; sys.modules.update(torch=None, transformers=None);"
        "from semgauge.text import Model, embed;"
        "from semgauge.text.models.fast import choice; choice.has_accelerator = bool;"
        f"print(embed(['The harbour froze.'], {MINILM!r})[0, :3].round(4))"
    )
    # The standard's worked example.
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == [
        "[0.0253",
        "0.0807",
        "0.0205]",
    ]


@models
@pytest.mark.parametrize("way", ["numpy", "torch", "library"])
def test_bfloat16_is_near_float32_and_not_the_same(way, monkeypatch):
    for module in ("layers", "network"):
        monkeypatch.setattr(
            f"semgauge.text.models.fast.{module}.has_bfloat16", lambda: way == "torch"
        )
    monkeypatch.setattr(choice, "has_accelerator", lambda: way == "library")
    texts = Frame.default().baseline
    exact, rough = embed(texts, MINILM), embed(texts, replace(MINILM, precision="bfloat16"))
    assert 1e-4 < np.abs(rough - exact).max() < 1e-2
    assert (unit_rows(rough) * exact).sum(axis=1).min() > 0.9995
