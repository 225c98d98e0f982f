"""sentence-transformers at its best: one `encode` for all the lines of a file. It saves the rows.

Usage: python benchmarks/peer.py MODEL_FOLDER BACKEND LINES.txt OUT.npy

For the backends onnx and openvino, the first run leaves an export in the folder. It imports nothing
of semgauge, so that it can run in an environment of its own.
"""

import os
import sys
from pathlib import Path

import numpy as np


def main(folder: str, backend: str, lines: str, out: str) -> None:
    # Both runtimes report their use to their makers, unless told not to when they are imported.
    os.environ.update(ORT_DISABLE_TELEMETRY="1", CI="true", HF_HUB_OFFLINE="1")
    from sentence_transformers import SentenceTransformer

    options = {"ov_config": {"INFERENCE_PRECISION_HINT": "f32"}} if backend == "openvino" else {}
    model = SentenceTransformer(folder, device="cpu", backend=backend, model_kwargs=options)
    if backend != "torch" and not Path(folder, backend).exists():
        model.save(folder, create_model_card=False)
    np.save(out, model.encode(Path(lines).read_text(encoding="utf-8").splitlines()))


if __name__ == "__main__":
    main(*sys.argv[1:])
