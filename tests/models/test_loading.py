"""A model is loaded as its makers meant, and reads all of a text, or it is refused."""

import json
import unicodedata
from dataclasses import replace

import numpy as np
import pytest

from semgauge.spec.errors import InputError
from semgauge.text import embed
from semgauge.text.models.abstractive import load_writer, summarise
from semgauge.text.models.bertscore import bertscore_f1
from semgauge.text.models.encoder import load_encoder
from semgauge.text.models.judges.nli import infer
from semgauge.text.models.judges.nli_network import load_classifier
from semgauge.text.models.loading import load_transformer, resolve_model

pytestmark = pytest.mark.models

TEXT = "Ice came."
TEMPLATE = "{% for m in messages %}<turn of {{ m.role }}>{{ m.content }}<end>{% endfor %}"
# For each use: how its model is made, and a call of it.
USES = {
    "embedding": ("embedder", lambda model: embed([TEXT], model)),
    "nli": ("classifier", lambda model: infer([(TEXT, TEXT)], model)),
    "abstractive": ("writer", lambda model: summarise([([TEXT], 4)], model)),
    "bertscore": ("transformer", lambda model: bertscore_f1([(TEXT, "Go.")], model, 1)),
}


@pytest.fixture(params=USES)
def use(request, tiny):
    """Saves a model for each use in turn. Calling this runs what the folder then holds."""
    maker, call = USES[request.param]
    getattr(tiny, maker)()
    tiny.edit("tokenizer_config.json", model_max_length=64)
    return lambda: call(resolve_model(tiny.folder))


@pytest.fixture
def modules():
    from sentence_transformers.sentence_transformer import modules

    return modules


@pytest.fixture
def each_layer():
    """Calls a function with each module of any network, and its output, as it runs."""
    from torch.nn.modules.module import register_module_forward_hook

    hooks = []
    yield lambda see: hooks.append(register_module_forward_hook(lambda m, _, out: see(m, out)))
    for hook in hooks:
        hook.remove()


def test_a_missing_weight_is_refused(use, tiny):
    tiny.change_weights(lambda weights: {k: w for k, w in weights.items() if ".0." not in k})
    with pytest.raises(InputError, match=r"no weights that fit .*\.0\."):
        use()


def test_so_is_one_of_another_shape(use, tiny):
    tiny.edit("config.json", vocab_size=200)
    with pytest.raises(InputError, match="no weights that fit"):
        use()


def test_so_is_a_tokenizer_without_its_files(use, tiny):
    for file in tiny.folder.glob("tokenizer*"):
        file.unlink()
    with pytest.raises(InputError, match="no vocabulary"):
        use()


def test_so_is_a_copy_without_its_list_of_modules(tiny):
    (tiny.embedder() / "modules.json").unlink()
    with pytest.raises(InputError, match=r"lacks its modules\.json"):
        embed([TEXT], resolve_model(tiny.folder))


def test_so_is_a_missing_weight_in_a_routers_folder(tiny, modules):
    bare = str(type(tiny)(tiny.folder.with_suffix(".bare")).transformer())
    routes = ([modules.Transformer(bare), modules.Pooling(16)] for _ in range(2))
    folder = tiny.saved(modules.Router.for_query_document(*routes))
    route = type(tiny)(folder / "document_0_Transformer")
    route.change_weights(lambda weights: {k: w for k, w in weights.items() if ".0." not in k})
    with pytest.raises(InputError, match="no weights that fit"):
        embed([TEXT], resolve_model(folder))


def test_naming_labels_gives_no_model_a_head(tiny):
    tiny.transformer(id2label={0: "entailment", 1: "contradiction"})
    with pytest.raises(InputError, match=r"no weights that fit classifier\."):
        infer([(TEXT, TEXT)], resolve_model(tiny.folder))


def test_a_pooler_may_be_missing_unless_it_is_used(tiny):
    expected = embed([TEXT], resolve_model(tiny.embedder()))
    tiny.change_weights(lambda weights: {k: w for k, w in weights.items() if "pooler" not in k})
    assert (embed([TEXT], resolve_model(tiny.folder)) == expected).all()
    output = {"text": {"method": "forward", "method_output_name": "pooler_output"}}
    tiny.edit(
        "sentence_bert_config.json", modality_config=output, module_output_name="sentence_embedding"
    )
    steps = json.loads((tiny.folder / "modules.json").read_text())
    (tiny.folder / "modules.json").write_text(json.dumps(steps[:1]))
    with pytest.raises(InputError, match="gives no direction"):
        embed([TEXT], resolve_model(tiny.folder))


def test_the_callers_own_loading_is_left_as_it_was(tiny):
    from transformers import AutoModelForSequenceClassification

    embed([TEXT], resolve_model(tiny.transformer()))
    assert AutoModelForSequenceClassification.from_pretrained(tiny.folder).num_labels == 2


def test_a_frames_prompt_reaches_the_model(tiny):
    from sentence_transformers import SentenceTransformer

    plain, model = SentenceTransformer(str(tiny.embedder())), resolve_model(tiny.folder)
    for prompt, before in ((None, "q: "), ("", ""), ("query: ", "query: ")):
        expected = plain.encode([before + TEXT], prompt="", normalize_embeddings=True)
        found = embed([TEXT], replace(model, prompt=prompt))
        assert found == pytest.approx(expected, abs=1e-5)
    with pytest.raises(InputError, match="the prompt takes 23 of the model's 32 tokens"):
        embed([TEXT], replace(model, prompt="x" * 20))


def reads_it_all(model, lengths):
    """Whether the last letter counts, in texts of each of these lengths."""
    texts = [("ab " * n)[:n] + end for n in lengths for end in "xy"]
    vectors = embed(texts, model)
    return (np.abs(vectors[::2] - vectors[1::2]).max(axis=1) > 1e-5).all()


def test_static_embeddings_do_not_keep_their_tokenizers_limit(tiny, modules):
    tokenizer = tiny.tokenizer().backend_tokenizer
    tokenizer.enable_truncation(16)
    tiny.saved(modules.StaticEmbedding(tokenizer, embedding_dim=8))
    assert reads_it_all(resolve_model(tiny.folder), [10, 100])


@pytest.mark.parametrize("prompt", [None, "Say: "])
def test_a_chat_template_counts_towards_the_window(prompt, tiny):
    tokenizer = tiny.tokenizer(chat_template=TEMPLATE, model_max_length=100)
    tiny.transformer("LlamaModel", tokenizer, max_position_embeddings=100, initializer_range=0.1)
    model = replace(resolve_model(tiny.folder), prompt=prompt)
    rendered = "<turn of system>Say: <end>" * bool(prompt) + f"<turn of user>{TEXT}<end>"
    assert load_encoder(model).count([TEXT]) == [len("▁" + rendered)]
    assert reads_it_all(model, range(50, 105))


def test_a_length_among_the_processing_settings_is_the_window(tiny):
    tiny.embedder()
    tiny.edit("sentence_bert_config.json", processing_kwargs={"text": {"max_length": 20}})
    assert reads_it_all(resolve_model(tiny.folder), range(10, 35))


def test_a_router_has_the_window_of_the_route_that_is_taken(hub, tiny, modules):
    bare = str(type(tiny)(tiny.folder.with_suffix(".bare")).transformer())
    query, document = (
        [modules.Transformer(bare, max_seq_length=n), modules.Pooling(16)] for n in (60, 20)
    )
    tiny.saved(modules.Router.for_query_document(query, document))
    assert reads_it_all(hub.model, range(10, 65))


@pytest.mark.parametrize(("kind", "window"), [("RobertaModel", 64), ("BertModel", 66)])
def test_with_no_stated_length_the_window_is_what_the_network_takes(kind, window, tiny):
    model = resolve_model(tiny.transformer(kind))
    assert reads_it_all(model, range(58, 70))
    assert load_encoder(model).window == window
    fits = "a" * (window - 3)
    assert bertscore_f1([(fits, fits)], model, 1) == pytest.approx([1])
    with pytest.raises(InputError, match=f"reads {window} tokens"):
        bertscore_f1([(fits + "a", fits)], model, 1)


def test_bertscore_is_its_authors(tiny):
    from bert_score import BERTScorer

    folder = tiny.transformer(tokenizer=tiny.tokenizer(model_max_length=64), num_hidden_layers=3)
    expected = BERTScorer(model_type=str(folder), num_layers=2).score([TEXT], ["Go on."])[2]
    found = bertscore_f1([(TEXT, "Go on.")], resolve_model(folder), 2)
    assert found == pytest.approx(expected.tolist(), abs=1e-6)


def test_a_bfloat16_checkpoint_does_not_round_its_dense_layer(tiny):
    tiny.embedder()
    tiny.change_weights(lambda weights: {k: w.bfloat16().float() for k, w in weights.items()})
    expected = embed([TEXT], resolve_model(tiny.folder))
    tiny.change_weights(lambda weights: {k: w.bfloat16() for k, w in weights.items()})
    tiny.edit("config.json", dtype="bfloat16")
    assert embed([TEXT], resolve_model(tiny.folder)) == pytest.approx(expected, abs=1e-6)


def test_all_is_float32_whatever_the_checkpoint_and_the_caller_say(use, tiny, each_layer):
    import torch

    tiny.edit("config.json", dtype="bfloat16")
    matmuls, seen = (torch.backends.cuda.matmul, torch.backends.mkldnn.matmul), set()

    def see(module, output):
        if isinstance(module, torch.nn.Linear):
            switches = (switch.fp32_precision for switch in matmuls)
            seen.add((output.dtype, torch.is_autocast_enabled("cpu"), *switches))

    each_layer(see)
    torch.set_float32_matmul_precision("medium")
    try:
        with torch.autocast("cpu"):
            use()
        assert [switch.fp32_precision for switch in matmuls] == ["tf32", "bf16"]
    finally:
        torch.set_float32_matmul_precision("highest")
    assert seen == {(torch.float32, False, "ieee", "ieee")}


@pytest.mark.parametrize("mark", ["[SEP]", "［SEP］", "a[SEP][CLS]b", "[PAD]"])
def test_a_mark_in_a_text_is_plain_characters(mark, tiny):
    model = resolve_model(tiny.classifier())
    tokenizer, _ = load_transformer(model, "AutoModelForSequenceClassification")
    tokens = tokenizer(f"Go {mark} on", mark).tokens()
    plain = unicodedata.normalize("NFKC", mark)
    assert tokens == ["[CLS]", *f"▁Go▁{plain}▁on", "[SEP]", *f"▁{plain}", "[SEP]"]


def test_an_embedding_reads_a_mark_as_its_tokenizer_does(tiny):
    assert load_encoder(resolve_model(tiny.transformer())).count(["[SEP]"]) == [3]


def test_every_model_goes_to_the_same_device(tiny, monkeypatch):
    import torch

    makers = {load_encoder: tiny.embedder, load_classifier: tiny.classifier}
    places = []
    for load, make in (makers | {load_writer: tiny.writer}).items():
        model = resolve_model(make())
        with monkeypatch.context() as patch:
            patch.setattr("semgauge.text.models.devices._DRIVERS", ["null"])
            patch.setattr("semgauge.text.models.devices.installed", lambda package: "2+gpu")
            patch.setattr("platform.machine", lambda: "arm64")
            patch.setattr(torch.cuda, "is_available", lambda: False)
            patch.setattr(torch.backends.mps, "is_available", lambda: True)
            patch.setattr(torch.nn.Module, "to", lambda self, to: places.append(to) or self)
            load(model)
    assert [place for place in places if isinstance(place, str)] == ["mps"] * 3
