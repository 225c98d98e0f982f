"""The default model in float32 under oneDNN, ONNX Runtime and OpenVINO, on the same batches.

Usage: python benchmarks/backends.py NOVEL.txt   (needs onnx, onnxruntime and openvino)
"""

import copy
import os
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from timing import best_of, chapters, print_load

from semgauge.text import segment
from semgauge.text.models.loading import DEFAULT_MODEL
from semgauge.text.models.tuning import side_by_side, token_batches, use_onednn

SENTENCES = 100


class Network(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: Any, mask: Any) -> Any:
        return self.model({"input_ids": ids, "attention_mask": mask})["sentence_embedding"]


def export(network: Network, example: Any, path: str) -> None:
    axes = {name: {0: "batch", 1: "tokens"} for name in ("ids", "mask")}
    torch.onnx.export(
        network, example, path, input_names=list(axes), dynamic_axes=axes, dynamo=False
    )


def main(novel: str) -> None:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is read on import.
    import onnxruntime
    import openvino

    model = SentenceTransformer(DEFAULT_MODEL.name, revision=DEFAULT_MODEL.revision, device="cpu")
    sentences = segment(" ".join(chapters(novel)[:4]))[:SENTENCES]
    lengths = [len(ids) for ids in model.tokenizer(sentences)["input_ids"]]
    batches = [
        model.tokenizer([sentences[n] for n in batch], padding=True, return_tensors="pt")
        for batch in token_batches(lengths)
    ]
    batches = [(batch["input_ids"], batch["attention_mask"]) for batch in batches]
    plain = Network(model).eval()
    tuned = copy.deepcopy(plain)
    use_onednn(tuned)
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder) / "model.onnx")
        export(plain, batches[-1], path)
        session = onnxruntime.InferenceSession(path, providers=["CPUExecutionProvider"])
        compiled = openvino.Core().compile_model(path, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})
        backends = {
            "torch": plain,
            "torch with oneDNN": tuned,
            "ONNX Runtime": lambda i, m: session.run(None, {"ids": i.numpy(), "mask": m.numpy()})[
                0
            ],
            "OpenVINO": lambda i, m: compiled([i.numpy(), m.numpy()])[0],
        }

        def run(backend: Any, mapper: Any = map) -> Any:
            return np.vstack(list(mapper(torch.inference_mode()(lambda b: backend(*b)), batches)))

        ways = {name: partial(run, backend) for name, backend in backends.items()}
        ways["oneDNN, a batch a core"] = partial(run, tuned, side_by_side)
        timings = best_of(2, *ways.values())
    print_load()
    for name, timing in zip(ways, timings, strict=True):
        print(
            f"{name:22} {sum(lengths) / timing.wall:5.0f} tokens/s"
            f" {sum(lengths) / timing.cpu:5.0f} tokens per CPU second"
            f"  largest error {np.abs(timing.result - timings[0].result).max():.0e}"
        )


if __name__ == "__main__":
    main(sys.argv[1])
