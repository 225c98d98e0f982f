"""Whatever the hub does, a model gives its own numbers or an error."""

import os
import shutil

import numpy as np
import pytest

from semgauge.spec.errors import InputError
from semgauge.text import embed
from semgauge.text.models.encoder import load_encoder
from semgauge.text.models.judges.nli import infer
from semgauge.text.models.loading import resolve_model

pytestmark = pytest.mark.models

TEXTS = ["Ice came.", "Ships left."]
SILENT = ["modules.json", "sentence_bert_config.json", "config_sentence_transformers.json"]
FILES = [
    *SILENT,
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "model.safetensors",
    "1_Pooling/config.json",
    "2_Dense/config.json",
    "2_Dense/model.safetensors",
]


@pytest.fixture
def is_right(tiny, hub):
    """Loads the hub's model anew, and compares it with what the library makes of its folder."""
    from sentence_transformers import SentenceTransformer

    expected = SentenceTransformer(str(tiny.embedder())).encode(TEXTS)

    def compare():
        hub.forget()
        encoder = load_encoder(hub.model)
        [found] = encoder.encode_all([TEXTS])
        return encoder.window == 32 and np.allclose(found, expected, atol=1e-5)

    return compare


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_ETAG_TIMEOUT", 0.2)
    monkeypatch.setattr("huggingface_hub.file_download._ETAG_RETRY_TIMEOUT", 0.02)


def left_by_the_library(hub):
    """The download as 0.5.0 made it: file by file as the library asks, with no list."""
    from sentence_transformers import SentenceTransformer

    SentenceTransformer(hub.model.name, revision=hub.model.revision)
    return next(hub.cache.glob("*/snapshots/*"))


@pytest.mark.parametrize("fault", ["503", "silence", "cut", "short"])
@pytest.mark.parametrize("name", FILES)
def test_a_file_that_fails_is_an_error_until_it_arrives(name, fault, hub, is_right, request):
    if fault == "silence":
        request.getfixturevalue("impatient")
    hub.faults = {name: fault}
    with pytest.raises(InputError, match="cannot load the model owner/tiny"):
        embed(TEXTS, hub.model)
    hub.faults = {"": "hang-up"}
    with pytest.raises(InputError, match="cannot be reached"):
        embed(TEXTS, hub.model)
    hub.faults = {}
    assert is_right()


@pytest.mark.parametrize("fault", ["404", "503", "silence", "cut", "short"])
def test_without_the_list_each_file_is_asked_for(fault, hub, is_right, monkeypatch):
    monkeypatch.setattr("semgauge.text.models.hub.LISTING_PATIENCE", 1)
    hub.faults = {"list": fault}
    assert is_right()
    hub.faults = {"": "hang-up"}
    assert is_right()


@pytest.mark.parametrize("fault", ["503", "cut"])
@pytest.mark.parametrize("name", FILES)
def test_and_one_that_fails_is_still_an_error(name, fault, hub, is_right):
    hub.faults = {"list": "404", name: fault}
    with pytest.raises(InputError, match="cannot load the model owner/tiny"):
        embed(TEXTS, hub.model)
    del hub.faults[name]
    assert is_right()


def test_a_model_that_the_hub_lacks(hub):
    hub.faults = {"": "404"}
    with pytest.raises(InputError, match="no such model"):
        embed(TEXTS, hub.model)


def test_a_whole_download_asks_the_hub_nothing(hub, is_right, tmp_path, monkeypatch):
    assert is_right()
    hub.asked.clear()
    monkeypatch.setenv("SEMGAUGE_CACHE_DIR", str(tmp_path / "another"))
    assert is_right()
    assert hub.asked == []


def test_only_what_is_needed_is_downloaded(hub, is_right):
    for name in ("pytorch_model.bin", "tf_model.h5", "onnx/model.onnx", "old/model.safetensors"):
        (hub.folder / name).parent.mkdir(exist_ok=True)
        (hub.folder / name).write_text("large")
    assert is_right()
    assert set(hub.asked) == {"", "list", *FILES}


def test_weights_in_shards(hub, is_right):
    from transformers import AutoModel

    network = AutoModel.from_pretrained(hub.folder)
    (hub.folder / "model.safetensors").unlink()
    network.save_pretrained(hub.folder, max_shard_size="8KB")
    assert len(list(hub.folder.glob("*.safetensors"))) > 1
    assert is_right()


def test_weights_in_the_older_format(hub, is_right):
    import torch
    from safetensors.torch import load_file

    file = hub.folder / "2_Dense" / "model.safetensors"
    torch.save(load_file(file), file.with_name("pytorch_model.bin"))
    file.unlink()
    assert is_right()


@pytest.mark.parametrize("name", [*SILENT, "tokenizer_config.json", "tokenizer.json"])
def test_an_incomplete_download_of_0_5_0_is_refused_and_then_healed(name, hub, is_right):
    (left_by_the_library(hub) / name).unlink()
    hub.faults = {"": "hang-up"}
    with pytest.raises(InputError, match=f"lacks {name}"):
        embed(TEXTS, hub.model)
    hub.faults = {}
    assert is_right()


def test_a_file_that_was_cut_short_on_disk_is_fetched_again(hub, is_right):
    (left_by_the_library(hub) / "model.safetensors").write_text("half")
    assert is_right()


@pytest.mark.parametrize("faults", [{"": "hang-up"}, {"": "503"}])
def test_a_whole_download_of_0_5_0_needs_no_hub(faults, hub, is_right):
    left_by_the_library(hub)
    hub.faults = faults
    assert is_right()


def test_nor_does_one_of_a_model_with_no_modules(hub, tiny):
    expected = embed(TEXTS, resolve_model(tiny.transformer()))
    left_by_the_library(hub)
    hub.faults = {"": "hang-up"}
    assert embed(TEXTS, hub.model) == pytest.approx(expected)


def test_an_nli_model_waits_for_its_tokenizers_settings(hub, tiny):
    expected = infer([("Ice came.", "It froze.")], resolve_model(tiny.classifier()))
    hub.faults = {"tokenizer_config.json": "503"}
    with pytest.raises(InputError, match=r"tokenizer_config\.json did not download"):
        infer([("Ice came.", "It froze.")], hub.model)
    hub.faults = {}
    assert infer([("Ice came.", "It froze.")], hub.model) == pytest.approx(expected)


def test_a_model_that_is_not_for_nli_is_refused_before_its_weights(hub, tiny):
    tiny.transformer()
    with pytest.raises(InputError, match="not an NLI model"):
        infer([("a", "b")], hub.model)
    assert "model.safetensors" not in hub.asked


def test_sentence_transformers_home_holds_it_all(hub, is_right, tmp_path, monkeypatch):
    monkeypatch.setenv("SENTENCE_TRANSFORMERS_HOME", str(tmp_path / "home"))
    assert resolve_model(hub.model.name) == hub.model
    assert is_right()
    assert not hub.cache.exists()
    hub.faults = {"": "hang-up"}
    assert resolve_model(hub.model.name) == hub.model
    assert is_right()


def test_the_hubs_own_cache_is_still_read(hub, is_right, tmp_path, monkeypatch):
    assert resolve_model(hub.model.name) == hub.model
    assert is_right()
    monkeypatch.setenv("SENTENCE_TRANSFORMERS_HOME", str(tmp_path / "home"))
    hub.faults = {"": "hang-up"}
    assert resolve_model(hub.model.name) == hub.model
    assert is_right()


def test_a_folder_named_like_the_model_is_not_taken_for_it(hub, is_right, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(hub.folder.with_suffix(".bare"), hub.model.name)
    assert is_right()


def test_a_timeout_that_means_never(hub, is_right, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_ETAG_TIMEOUT", 10**9)
    assert is_right()


def test_what_a_killed_download_left_is_removed(hub, is_right):
    blobs = hub.cache / "models--owner--tiny" / "blobs"
    blobs.mkdir(parents=True)
    for name in ("killed", "running"):
        (blobs / f"{name}.incomplete").touch()
    os.utime(blobs / "killed.incomplete", (0, 0))
    assert is_right()
    assert [file.stem for file in blobs.glob("*.incomplete")] == ["running"]
