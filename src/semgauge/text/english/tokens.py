"""The words of a text, their stems, and the marks that end its sentences."""

import re
import unicodedata

from semgauge.reference.text.normal_form import UNSPACED

WORD = re.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}]+")  # with its punctuation
TOKEN = re.compile(rf"[{UNSPACED}]|\d+(?:[.,]\d+)*|[^\W{UNSPACED}]+")

_COMMON_WORDS = """a an the and or but of to in on at for by with from as is are was were be been
being has have had it its this that these those he she they his her their them him s will would may
who which said says i"""
COMMON = frozenset(_COMMON_WORDS.split())

_STEM = 5
_ENDING = re.compile(r"(?<=...)(?:ing|ed|es|s|e)$")
_CLOSERS = "\"'”’»)]」』 "


def count_words(text: str) -> int:
    return sum(1 for _ in WORD.finditer(text))


def _plain(text: str) -> str:
    """Without accents."""
    if text.isascii():
        return text
    # A character at a time, since sorting a pile of marks takes quadratic time.
    return "".join(unicodedata.normalize("NFD", character)[0] for character in text)


def stems(text: str) -> list[str]:
    """Of all but the commonest words, in order."""
    kept = (word for word in TOKEN.findall(_plain(text).lower()) if word not in COMMON)
    return [word if word[0].isdigit() else _ENDING.sub("", word)[:_STEM] for word in kept]


def has_stop(sentence: str) -> bool:
    return sentence.rstrip(_CLOSERS).endswith(tuple(".!?…。！？"))


def is_question(sentence: str) -> bool:
    return sentence.rstrip(_CLOSERS).endswith(("?", "？"))


def introduces(text: str) -> bool:
    return text.endswith((":", "："))
