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

_LIGHT_WORDS = """we you me my our your us not no do does did done don t d ll m re ve can could
should might must if so then than there here what when where how why all any some each every other
another more most much many very just also only still already really quite about after before into
out up down over again now today well okay ok yes yeah please thanks like get got go going make made
take let want think know say see look come need thing things something anything one way good great
fine sure right long since because while"""
_LIGHT = frozenset(_LIGHT_WORDS.split())

_STEM = 5
_ENDING = re.compile(r"(?<=...)(?:ing|ed|es|s|e)$")
_WITHIN_A_SENTENCE = re.compile(r"(?<=[\w,] )[^\W\d_]{3,}")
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
    return [_ENDING.sub("", word)[:_STEM] if word.isalpha() else word for word in kept]


def content(text: str) -> set[str]:
    """The stems that say what it is about. "Okay, will do." has none."""
    return set(stems(" ".join(w for w in TOKEN.findall(text.lower()) if w not in _LIGHT)))


def has_grammar(text: str) -> bool:
    """Whether it is more than a row of names and nouns."""
    words = TOKEN.findall(text.lower())
    return any(word in COMMON or word in _LIGHT or word.endswith(("ed", "s")) for word in words)


def names(sentence: str) -> list[str]:
    """The words that have a capital although they open nothing."""
    return [word for word in _WITHIN_A_SENTENCE.findall(sentence) if word.istitle()]


def capitalised(text: str) -> str:
    """A word such as "iOS" keeps its own capitals."""
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]


def has_stop(sentence: str) -> bool:
    return sentence.rstrip(_CLOSERS).endswith(tuple(".!?…。！？"))


def is_question(sentence: str) -> bool:
    return sentence.rstrip(_CLOSERS).endswith(("?", "？"))


def introduces(text: str) -> bool:
    return text.endswith((":", "："))
