"""What a loaded network must be: its own weights, in float32, with a tokenizer that fits it."""

import math
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from semgauge.spec.errors import InputError


def _check_weights(network: Any, report: Any, name: str) -> None:
    absent = {*report["missing_keys"], *(key for key, *_ in report["mismatched_keys"])}
    # Checkpoints often leave out a bare encoder's pooler, which is seldom used. If it is used,
    # the result is then no number, and is refused.
    for key in [key for key in absent if key.startswith("pooler.")]:
        if network.base_model is network:
            network.get_parameter(key).data.fill_(math.nan)
            absent.remove(key)
    if absent:
        raise InputError(
            f"the model {name} has no weights that fit {min(absent)} ({len(absent)} such in all),"
            " and would give random results; it was not trained for this use, or its config.json"
            " is another model's"
        )


@contextmanager
def own_weights_only(name: str) -> Iterator[None]:
    """Each transformer that this thread loads meanwhile is in float32, and has all its weights.

    transformers makes up the missing ones at random. It tells only its direct caller, which is
    often another library.
    """
    import torch
    from transformers import PreTrainedModel

    original, thread = vars(PreTrainedModel)["from_pretrained"], threading.get_ident()

    def from_pretrained(cls: Any, /, *args: Any, **options: Any) -> Any:
        if threading.get_ident() != thread:
            return original.__func__(cls, *args, **options)
        options.pop("torch_dtype", None)
        options.update(dtype=torch.float32, output_loading_info=True, ignore_mismatched_sizes=True)
        network, report = original.__func__(cls, *args, **options)
        _check_weights(network, report, name)
        return network

    PreTrainedModel.from_pretrained = classmethod(from_pretrained)
    try:
        yield
    finally:
        PreTrainedModel.from_pretrained = original


def check_vocabulary(tokenizer: Any, name: str) -> None:
    """Without its files, a tokenizer still loads, and takes every word for an unknown one."""
    # Some of those empty tokenizers have one piece, for a space.
    if len(tokenizer) <= len(tokenizer.added_tokens_decoder) + 1:
        raise InputError(f"the model {name} has no vocabulary: its tokenizer's files are missing")


def read_marks_as_text(tokenizer: Any) -> None:
    """Makes "[SEP]" or "</s>" in a text plain characters, and not the end of a premise."""
    from tokenizers import Regex, pre_tokenizers

    tokenizer.split_special_tokens = True
    # That is not enough where the marks are also pieces of the vocabulary, as in DeBERTa and T5.
    # No piece spans two words, so a word is ended after a mark's first character.
    if tokenizer.is_fast and (marks := tokenizer.all_special_tokens):
        starts = "|".join(f"{re.escape(mark[0])}(?={re.escape(mark[1:])})" for mark in marks)
        backend = tokenizer.backend_tokenizer
        steps = backend.pre_tokenizer, pre_tokenizers.Split(Regex(starts), "merged_with_previous")
        backend.pre_tokenizer = pre_tokenizers.Sequence([s for s in steps if s is not None])


def positions(network: Any) -> int:
    """The most tokens that a network's table of positions has rows for, if it has such a table.

    RoBERTa and its kin number their positions from just after the padding token's.
    """
    rows = (
        len(table.weight) - (0 if table.padding_idx is None else table.padding_idx + 1)
        for name, table in network.named_modules()
        if name.endswith("embeddings.position_embeddings") and hasattr(table, "padding_idx")
    )
    return min(rows, default=sys.maxsize)
