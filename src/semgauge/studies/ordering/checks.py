"""The checks, built from the sentences in `subjects.json`.

No two subjects share a sentence, so a subject's checks are independent of every other's.
"""

import hashlib
import json
import random
import re
import string
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, combinations, islice, product, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

# Each names what should score higher, and then what should score lower.
FAMILIES = {
    "paraphrases": "distinct facts, against paraphrases of one fact",
    "topics": "several topics, against one topic",
    "platitudes": "prose, against platitudes",
    "gibberish": "prose, against gibberish",
    "figures": "different figures in like sentences, against the same figure in each",
}
LENGTHS = (3, 4, 5)  # in sentences
CHECKS_EACH = 2 * len(LENGTHS)  # for one subject in one family

_WORD = re.compile("[A-Za-z]+")

Text = tuple[str, ...]  # its sentences
Pair = tuple[Text, Text]


class Check(NamedTuple):
    """`higher` and `lower` are the ids of two texts."""

    family: str
    subject: str
    higher: str
    lower: str


def text_id(text: Text) -> str:
    """It tells nothing of the text's side, and no spreadsheet takes it for a number."""
    return "t" + hashlib.sha256(" ".join(text).encode()).hexdigest()[:10]


def _words(text: Text) -> int:
    return sum(len(sentence.split()) for sentence in text)


def _equally_long(higher: Sequence[str], lower: Sequence[str], length: int) -> Iterator[Pair]:
    """Selections with equally many words, the nearest in characters first. None is used twice."""

    def gap(pair: Pair) -> int:
        return abs(sum(map(len, pair[0])) - sum(map(len, pair[1])))

    pairs = product(combinations(higher, length), combinations(lower, length))
    used: set[Text] = set()
    for pair in sorted((p for p in pairs if _words(p[0]) == _words(p[1])), key=gap):
        if used.isdisjoint(pair):
            used.update(pair)
            yield pair


def _matched(higher: Sequence[str], lower: Sequence[str]) -> Iterator[Pair]:
    """One of each length in turn, for as long as a length has any."""
    turns = zip_longest(*(_equally_long(higher, lower, length) for length in LENGTHS))
    return islice(filter(None, chain.from_iterable(turns)), CHECKS_EACH)


def _aligned(higher: Sequence[str], *lowers: Sequence[str]) -> Iterator[Pair]:
    """The first sentences against their counterparts in one list, and the last in the other."""
    for length in LENGTHS:
        for part, lower in zip((slice(length), slice(-length, None)), lowers, strict=True):
            yield tuple(higher[part]), tuple(lower[part])


def _garbled(sentence: str, pieces: Callable[[int], list[Sequence[str]]]) -> str:
    """Each word is replaced with a draw from each of the lists that `pieces` has for its length."""
    rng = random.Random(sentence)  # Of its methods, only `random` is the same in every Python.

    def other(word: re.Match[str]) -> str:
        drawn = "".join(some[int(rng.random() * len(some))] for some in pieces(len(word[0])))
        return drawn.capitalize() if word[0][0].isupper() else drawn

    return _WORD.sub(other, sentence)


def _pairs(subject: dict[str, Any], vocabulary: dict[int, list[str]]) -> list[Iterator[Pair]]:
    """In the order of `FAMILIES`."""
    facts, figures = subject["facts"], subject["figures"]
    salad = [_garbled(fact, lambda size: [vocabulary[size]]) for fact in facts]
    letters = [_garbled(fact, lambda size: [string.ascii_lowercase] * size) for fact in facts]
    different, same = (
        [
            subject["template"].format(label=a, figure=b)
            for a, b in zip(subject["labels"], row, strict=True)
        ]
        for row in (figures, figures[:1] * len(figures))
    )
    return [
        _matched(facts, [facts[0], *subject["paraphrases"]]),
        _matched([facts[0], *subject["other_topics"]], facts),
        _matched(facts, subject["platitudes"]),
        _aligned(facts, salad, letters),
        _aligned(different, same, same),
    ]


@cache
def _built() -> list[tuple[str, str, Pair]]:
    subjects = json.loads(Path(__file__).with_name("subjects.json").read_text(encoding="utf-8"))
    prose = " ".join(fact for subject in subjects for fact in subject["facts"])
    vocabulary = defaultdict(list)
    for word in sorted(set(_WORD.findall(prose.lower()))):
        vocabulary[len(word)].append(word)
    return [
        (family, subject["name"], pair)
        for subject in subjects
        for family, pairs in zip(FAMILIES, _pairs(subject, vocabulary), strict=True)
        for pair in pairs
    ]


def checks() -> list[Check]:
    """A measure passes a check if it gives the text `higher` more than the text `lower`."""
    return [Check(family, subject, *map(text_id, pair)) for family, subject, pair in _built()]


def texts() -> dict[str, Text]:
    """The sentences of each text that is to be scored, by its id."""
    return dict(sorted((text_id(text), text) for _, _, pair in _built() for text in pair))
