"""The protocol's operations for segments and excerpts, and the reading of text arguments."""

import re
from typing import Any

from semgauge.reference.inputs import Args, is_numbers, read, require
from semgauge.reference.text import like_length, segments
from semgauge.reference.text.normal_form import is_blank
from semgauge.reference.text.segments import DEFAULT_WORDS, MAX_WORDS, Rule

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def is_text(value: Any) -> bool:
    return isinstance(value, str) and not _NOT_TEXT.search(value)


def is_texts(value: Any) -> bool:
    return isinstance(value, list) and all(map(is_text, value))


def text(value: Any) -> str:
    """TEXT-3."""
    require(is_text(value), "malformed")
    require(not is_blank(value), "empty")
    return str(value)


def texts(value: Any) -> list[str]:
    """TEXT-3."""
    require(is_texts(value), "malformed")
    require(value, "empty")
    return list(map(text, value))


def segmented_texts(value: Any) -> list[list[str]]:
    """LEN-5."""
    require(isinstance(value, list) and all(map(is_texts, value)), "malformed")
    require(value, "empty")
    return list(map(texts, value))


def segmenter(value: Any) -> Rule:
    """TEXT-3. Only the standard's own: other languages and versions are not of its type."""
    require(value is None or isinstance(value, dict), "malformed")
    given = {key: member for key, member in (value or {}).items() if member is not None}
    name, words = given.get("name", "default"), given.get("words", DEFAULT_WORDS)
    require(isinstance(name, str) and name in segments.rules() and is_numbers([words]), "malformed")
    rule = segments.rules(words)[name]
    require(given.get("version", segments.version(rule)) == segments.version(rule), "malformed")
    require(given.get("language", "en") == "en" or not rule.by_sentence, "malformed")
    require(1 <= words <= MAX_WORDS and words % 1 == 0, "out_of_range")
    return rule


def segment_op(args: Args) -> dict[str, Any]:
    found = segments.segments(*read(args, {"text": text, "segmenter": segmenter}))
    require(found, "empty")
    return {"segments": found}


def like_length_op(args: Args) -> dict[str, Any]:
    own, others = read(args, {"segments": texts, "texts": segmented_texts})
    n = like_length.length(own)
    found = like_length.excerpts(others, n)
    return {"length": n, "excerpts": found, "ranked": like_length.is_ranked(n, len(found))}


OPS = {"segment": segment_op, "like_length": like_length_op}
