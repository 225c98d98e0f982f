"""The ops that run a model, which the reference leaves to `semgauge.text`."""

from dataclasses import replace
from importlib.util import find_spec
from typing import Any

from semgauge.conformance.protocol.implementation import InProcess, Json
from semgauge.reference.inputs import read, require
from semgauge.reference.text.ops import text, texts
from semgauge.spec.hashing import sealed
from semgauge.spec.schema import schema_fault


def _model(value: Any) -> Any:
    from semgauge.text.measuring.frame import model_from_json

    require(not schema_fault(value, "frame#/properties/model"), "malformed")
    return model_from_json(value)


def _frame(value: Any) -> Any:
    from semgauge.text import Frame

    require(not schema_fault(value, "frame") and sealed(value) == value, "malformed")
    return Frame.from_json(value)


def embed_op(args: Json) -> Json:
    from semgauge.text import embed

    return {"embeddings": embed(*read(args, {"texts": texts, "model": _model})).tolist()}


def profile_text_op(args: Json) -> Json:
    from semgauge.text import profile

    given, frame = read(args, {"text": text, "frame": _frame})
    require(frame.segmenter.split(given), "empty")
    return profile(given, frame).to_json()


def with_model_ops(implementation: InProcess) -> InProcess:
    if not find_spec("sentence_transformers"):
        return implementation
    ops = {**implementation.ops, "embed": embed_op, "profile_text": profile_text_op}
    return replace(implementation, ops=ops)
