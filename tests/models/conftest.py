"""Tiny models with random weights, a hub that serves them, and mock endpoints, on loopback."""

import hashlib
import json
import string
import threading
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from semgauge.text import Model
from semgauge.text.models.abstractive import load_writer
from semgauge.text.models.encoder import load_encoder
from semgauge.text.models.judges.nli_network import load_classifier

COMMIT = "c" * 40
MARKS = {"cls_token": "[CLS]", "pad_token": "[PAD]", "sep_token": "[SEP]", "unk_token": "[UNK]"}
LABELS = {0: "entailment", 1: "neutral", 2: "contradiction"}


def forget_models():
    for loader in (load_encoder, load_classifier, load_writer):
        loader.cache_clear()


@pytest.fixture(autouse=True)
def _afresh(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMGAUGE_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("SENTENCE_TRANSFORMERS_HOME", raising=False)
    yield
    forget_models()


class Tiny:
    """Each method saves a model in `folder`, and returns the folder."""

    def __init__(self, folder):
        self.folder = folder

    @staticmethod
    def tokenizer(**options):
        """A token a character. As in DeBERTa and T5, the marks are pieces of the vocabulary."""
        from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
        from transformers import PreTrainedTokenizerFast

        pieces = [(mark, 0.0) for mark in MARKS.values()]
        pieces += [(c, -5.0) for c in "▁" + string.ascii_letters + string.punctuation]
        backend = Tokenizer(models.Unigram(pieces, unk_id=3))
        backend.normalizer = normalizers.NFKC()
        backend.pre_tokenizer = pre_tokenizers.Metaspace()
        backend.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 0))
        return PreTrainedTokenizerFast(tokenizer_object=backend, **MARKS, **options)

    def transformer(self, kind="BertModel", tokenizer=None, **settings):
        import torch
        import transformers

        torch.manual_seed(0)
        tokenizer = tokenizer or self.tokenizer()
        shape = {
            "vocab_size": len(tokenizer),
            "hidden_size": 16,
            "intermediate_size": 16,
            "num_hidden_layers": 1,
            "num_attention_heads": 2,
            "max_position_embeddings": 66,
            "pad_token_id": 1,
            "initializer_range": 0.5,
        }
        network = getattr(transformers, kind)
        network(network.config_class(**shape | settings)).save_pretrained(self.folder)
        tokenizer.save_pretrained(self.folder)
        return self.folder

    def classifier(self):
        return self.transformer("BertForSequenceClassification", id2label=LABELS)

    def writer(self):
        decoder = {"decoder_layers": 1, "decoder_attention_heads": 2, "decoder_ffn_dim": 16}
        return self.transformer("BartForConditionalGeneration", encoder_ffn_dim=16, **decoder)

    def saved(self, *modules, **options):
        from sentence_transformers import SentenceTransformer

        network = SentenceTransformer(modules=list(modules), device="cpu", **options)
        network.save(str(self.folder), create_model_card=False)
        return self.folder

    def embedder(self):
        """With a pooling, a prompt, a window and a dense layer that no default would give."""
        from sentence_transformers.sentence_transformer import modules

        reader = modules.Transformer(str(Tiny(self.folder.with_suffix(".bare")).transformer()))
        steps = reader, modules.Pooling(16, "cls"), modules.Dense(16, 8)
        self.saved(*steps, prompts={"query": "q: "}, default_prompt_name="query")
        self.edit("sentence_bert_config.json", max_seq_length=32)
        return self.folder

    def edit(self, name, **members):
        file = self.folder / name
        file.write_text(json.dumps(json.loads(file.read_text()) | members))

    def change_weights(self, change):
        from safetensors.torch import load, save_file

        file = self.folder / "model.safetensors"
        save_file(change(load(file.read_bytes())), file, {"format": "pt"})


@pytest.fixture
def tiny(tmp_path):
    return Tiny(tmp_path / "model")


class Hub(BaseHTTPRequestHandler):
    """`faults` gives a fault for a file's name, for "list", or for "" (every request)."""

    def log_message(self, *arguments):
        pass

    def do_GET(self):
        hub, path = self.server.state, urlsplit(self.path).path
        name = "list" if "/tree/" in path else path.partition("/resolve/")[2].partition("/")[2]
        hub.asked.append(name)
        fault = hub.faults.get(name) or hub.faults.get("")
        if fault == "silence":
            hub.closing.wait()
        if fault in ("silence", "hang-up"):
            return
        files = {
            file.relative_to(hub.folder).as_posix(): file.read_bytes()
            for file in hub.folder.rglob("*")
            if file.is_file()
        }
        rows = [{"type": "file", "path": n, "size": len(b), "oid": "0"} for n, b in files.items()]
        body = None if fault == "404" else (files | {"list": json.dumps(rows).encode()}).get(name)
        self.send_response(503 if fault == "503" else 404 if body is None else 200)
        if body is None and "/resolve/" in path:
            self.send_header("X-Error-Code", "EntryNotFound")
        body = b"" if body is None or fault == "503" else body
        sent = body[: len(body) // 2] if fault in ("cut", "short") else body
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("Content-Length", str(len(sent if fault == "short" else body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(sent)

    do_HEAD = do_GET


@pytest.fixture
def hub(tiny, tmp_path, monkeypatch):
    """Serves `tiny`'s folder as `hub.model`, to a client with an empty cache and no patience."""
    from huggingface_hub import constants, hf_api

    state = SimpleNamespace(
        folder=tiny.folder,
        model=Model("owner/tiny", COMMIT),
        cache=tmp_path / "hub",
        faults={},
        asked=[],
        closing=threading.Event(),
        forget=forget_models,
    )
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.state = state
        address = f"http://127.0.0.1:{server.server_port}"
        settings = {
            "ENDPOINT": address,
            "HUGGINGFACE_CO_URL_TEMPLATE": address + "/{repo_id}/resolve/{revision}/{filename}",
            "HF_HUB_CACHE": str(state.cache),
            "HF_HUB_OFFLINE": False,
            "HF_HUB_ETAG_TIMEOUT": 10,
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": True,
        }
        for name, value in settings.items():
            monkeypatch.setattr(constants, name, value)
        monkeypatch.setattr(hf_api.api, "endpoint", address)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr("time.sleep", lambda seconds: None)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield state
        state.closing.set()
        server.shutdown()


class Api(BaseHTTPRequestHandler):
    """Answers with `reply(request)`: JSON, or (status, body, headers), or a function to run."""

    def log_message(self, *arguments):
        pass

    def do_POST(self):
        api = self.server.state
        request = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        api.asked.append(SimpleNamespace(path=self.path, headers=self.headers, body=request))
        reply = api.reply(request)
        with suppress(ConnectionError):
            if callable(reply):
                return reply(self)
            status, body, headers = reply if isinstance(reply, tuple) else (200, reply, {})
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
            self.send_response(status)
            for name, value in {"Content-Length": len(body), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

    do_GET = do_CONNECT = do_POST


@pytest.fixture
def serve(monkeypatch):
    """Starts an endpoint with a function for its replies. `serve.waits` lists the pauses."""
    for name in ("EMBEDDER_URL", "EMBEDDER_KEY", "JUDGE_KEY"):
        monkeypatch.delenv(f"SEMGAUGE_{name}", raising=False)
    with ExitStack() as servers:

        def start(reply):
            server = servers.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Api))
            address = f"http://127.0.0.1:{server.server_port}"
            server.state = SimpleNamespace(reply=reply, asked=[], url=f"{address}/v1")
            threading.Thread(target=server.serve_forever, args=[0.01]).start()
            servers.callback(server.shutdown)
            return server.state

        start.waits = []
        monkeypatch.setattr("time.sleep", start.waits.append)
        yield start
