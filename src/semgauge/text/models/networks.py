"""What a loaded network must be: its own weights, in float32, with a tokenizer that fits it."""

import math
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from semgauge.spec.errors import InputError
from semgauge.text.models.hub import has_weights, settings

# A weight of the wrong shape is then reported, as a missing one is, for `check_weights` to refuse.
LOADING_OPTIONS = {"dtype": "float32", "ignore_mismatched_sizes": True}


class Tokens(NamedTuple):
    ids: list[int]
    types: list[int]  # which text of a pair each belongs to


def check_weights(network: Any, report: Any, name: str) -> None:
    """transformers makes up the weights that a checkpoint lacks, at random."""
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


def check_inner_weights(outer: Any, name: str) -> None:
    """The same for the transformers that another library has loaded, without their reports.

    So each is loaded once more, which only maps its files. One that lies in a subfolder does not
    know which, so every subfolder of its kind is checked.
    """
    from transformers import PreTrainedModel

    for network in outer.children():
        if not isinstance(network, PreTrainedModel):
            check_inner_weights(network, name)
            continue
        root = Path(network.name_or_path)
        kind = network.config.model_type
        folders = [
            file.parent
            for file in root.rglob("config.json")
            if settings(file.parent, file.name).get("model_type") == kind
            and has_weights(file.parent.iterdir())
        ]
        for folder in folders if folders and root not in folders else [root]:
            _, report = type(network).from_pretrained(
                folder, output_loading_info=True, ignore_mismatched_sizes=True
            )
            check_weights(network, report, name)


def check_vocabulary(tokenizer: Any, name: str) -> None:
    """Without its files, a tokenizer still loads, and takes every word for an unknown one."""
    # Some of those empty tokenizers have one piece, for a space.
    if len(tokenizer) <= len(tokenizer.added_tokens_decoder) + 1:
        raise InputError(f"the model {name} has no vocabulary: its tokenizer's files are missing")


def split_marks(backend: Any, marks: Sequence[str]) -> None:
    """For marks that are also pieces of the vocabulary, as in DeBERTa and T5.

    No piece spans two words, so a word is ended after a mark's first character.
    """
    from tokenizers import Regex, pre_tokenizers

    if marks:
        starts = "|".join(f"{re.escape(mark[0])}(?={re.escape(mark[1:])})" for mark in marks)
        steps = backend.pre_tokenizer, pre_tokenizers.Split(Regex(starts), "merged_with_previous")
        backend.pre_tokenizer = pre_tokenizers.Sequence([s for s in steps if s is not None])


def read_marks_as_text(tokenizer: Any) -> None:
    """Makes "[SEP]" or "</s>" in a text plain characters, and not the end of a premise."""
    tokenizer.split_special_tokens = True
    if tokenizer.is_fast:
        split_marks(tokenizer.backend_tokenizer, tokenizer.all_special_tokens)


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
