"""Which earlier sentence says who "he" or "she" is.

A sentence that is taken from its place gives its pronoun to whoever now stands before it. That
happens in a summary, and in the passages that are put together for the NLI model.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from semgauge.summaries.words import TOKEN, is_name

MAX_REACH = 4  # sentences
MAX_INTRODUCTION = 3  # words, as in "Early last week he"

_QUOTED = re.compile(r"[\"“].*?(?:[\"”]|$)|(?<!\S)['‘`].*?(?:[,.?!] ?['’]|$)")
_PERSONAL = frozenset(("he", "she"))
_SUBJECTS = _PERSONAL | {"it", "they"}
_THIRD_PERSON = _SUBJECTS | {"him", "her", "them", "his", "its", "their"}
_POSSESSIVE = re.compile(r"\W*(?:His|Her|Its|Their)\b")


def unquoted(sentence: str) -> str:
    """The writer's own words, each in its place."""
    return _QUOTED.sub(lambda quotation: " " * len(quotation[0]), sentence)


def _early(pronouns: frozenset[str], sentence: str) -> re.Match[str] | None:
    """The first of them, if it comes soon and before any name."""
    for n, word in enumerate(islice(TOKEN.finditer(unquoted(sentence)), MAX_INTRODUCTION + 1)):
        if (word[0] if n else word[0][0].lower() + word[0][1:]) in pronouns:
            return word
        if n and is_name(word[0]):
            break
    return None


def he_or_she(sentence: str) -> re.Match[str] | None:
    return _early(_PERSONAL, sentence)


def has_pronoun(sentence: str) -> bool:
    return not _THIRD_PERSON.isdisjoint(TOKEN.findall(sentence.lower()))


def _leans(sentence: str) -> bool:
    return bool(_early(_SUBJECTS, sentence) or _POSSESSIVE.match(unquoted(sentence)))


def antecedent(sentences: Sequence[str], n: int) -> int | None:
    """The last sentence before the nth that has a subject of its own, if the nth needs one."""
    if n == 0 or not _leans(sentences[n]):
        return None
    earlier = range(n - 1, max(n - MAX_REACH, 0) - 1, -1)
    own = (m for m in earlier if TOKEN.search(unquoted(sentences[m])) and not _leans(sentences[m]))
    return next(own, n - 1)


def with_antecedents(sentences: Sequence[str], chosen: Iterable[int]) -> tuple[int, ...]:
    """In the text's order."""
    found = {m for n in chosen for m in (n, antecedent(sentences, n)) if m is not None}
    return tuple(sorted(found))
