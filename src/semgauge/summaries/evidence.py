"""Finding the sentences of a text that bear on a statement.

Retrieval is by shared words. Embedding a source would cost more than verifying its summary does,
and vectors are blind to the names and numbers that tell two like sentences apart.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np

from semgauge.reference.vectors import Array
from semgauge.summaries.spelling import respelt
from semgauge.summaries.statements import Statement, count_words, has_stop
from semgauge.text.layout import UNSPACED

# Stored in records and calibrations. Change it whenever the model would be shown other passages.
METHOD = "anchored/1"

MAX_SINGLES = 2
MAX_COVER = 3
MIN_GAIN = 0.1  # of the first sentence's score, for another to join it
MIN_SHARE = 0.25  # of a statement's wording, for a sentence to be on the same point
CONTEXT_WORDS = 130

_STEM = 5
_PAIR_WEIGHT = 0.5
_ANCHOR_WEIGHT = 2.0
_TOKEN = re.compile(rf"[{UNSPACED}]|\d+(?:[.,]\d+)*|[^\W{UNSPACED}]+")
_ENDING = re.compile(r"(?<=...)(?:ing|ed|es|s|e)$")
_COMMON_WORDS = """a an the and or but of to in on at for by with from as is are was were be been
being has have had it its this that these those he she they his her their them him s will would may
who which said says i"""
_COMMON = frozenset(_COMMON_WORDS.split())

# A stem, two stems in a row with a space between, or "=" and a whole word.
Term = str
Passage = tuple[int, ...]  # sentences, in the text's order


def _whole(word: str) -> Term:
    return "=" + word.lower().removesuffix("s")


def _stems(words: Iterable[str]) -> list[Term]:
    kept = (word for word in map(str.lower, words) if word not in _COMMON)
    return [word if word[0].isdigit() else _ENDING.sub("", word)[:_STEM] for word in kept]


def _pairs(stems: Sequence[Term]) -> set[Term]:
    return set(map(" ".join, pairwise(stems)))


def _terms(sentence: str) -> set[Term]:
    words = _TOKEN.findall(sentence)
    stems = _stems(words)
    return {*stems, *_pairs(stems), *map(_whole, words)}


def _wording(sentence: str) -> str:
    return sentence.removesuffix(".").casefold()


@dataclass(frozen=True)
class Leads:
    """Where to look for one statement. Each list is in the order in which to try it."""

    singles: list[Passage]  # sentences that hold all of its names and numbers
    joined: list[Passage]  # sentences that hold it between them, and then with their context
    rivals: list[Passage]  # sentences on the same point, which may say otherwise


class Evidence:
    """A text, indexed."""

    def __init__(self, sentences: Sequence[Statement]) -> None:
        self.sentences = sentences
        self._texts = [respelt(s.text) for s in sentences]
        self._words = np.array([count_words(text) for text in self._texts])
        self._verbatim = {_wording(text): n for n, text in reversed(list(enumerate(self._texts)))}
        places = defaultdict(list)
        spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for n, text in enumerate(self._texts):
            for term in _terms(text):
                places[term].append(n)
            for word in _TOKEN.findall(text)[1:]:  # The first is a capital whatever it is.
                spellings[word.lower()][word] += 1
        self._places = {term: np.array(found) for term, found in places.items()}
        self._cased = {
            word: seen.most_common(1)[0][0]
            for word, seen in spellings.items()
            if word not in _COMMON
        }

    def hypothesis(self, statement: str) -> str:
        """A statement as the model reads it. Lower-cased text gets this text's capitals back."""
        if statement[1:].islower():
            statement = _TOKEN.sub(lambda word: self._cased.get(word[0], word[0]), statement)
        return respelt(statement[:1].upper() + statement[1:])

    def premise(self, passage: Passage) -> str:
        texts = (self._texts[n] for n in passage)
        return " ".join(text if has_stop(text) else text + "." for text in texts)

    def verbatim(self, hypothesis: str) -> int | None:
        """The sentence that the hypothesis repeats whole, if there is one."""
        return self._verbatim.get(_wording(hypothesis))

    def _weight(self, term: Term) -> float:
        kind = _ANCHOR_WEIGHT if term[0] == "=" else _PAIR_WEIGHT if " " in term else 1.0
        return kind * math.log1p(len(self._texts) / len(self._places[term]))

    def _known(self, terms: Iterable[Term]) -> list[Term]:
        """Sorted, so that sums do not vary from run to run."""
        return sorted(term for term in terms if term in self._places)

    def _scores(self, terms: Iterable[Term]) -> Array:
        scores = np.zeros(len(self._texts))
        for term in self._known(terms):
            scores[self._places[term]] += self._weight(term)
        return scores

    def _held(self, terms: Iterable[Term]) -> Array:
        """How many of the terms each sentence has."""
        counts = np.zeros(len(self._texts))
        for term in self._known(terms):
            counts[self._places[term]] += 1
        return counts

    def _parts(self, hypothesis: str) -> tuple[set[Term], set[Term], set[Term]]:
        """Its anchors, which are its numbers and the rarest word of each name; its other stems;
        and its pairs of stems."""
        anchors, plain = set(), []
        for phrase in re.split(r"[,;:] ", hypothesis):
            words = _TOKEN.findall(phrase)
            if not (anchors or plain) and words:
                words[0] = self._cased.get(words[0].lower(), words[0].lower())
            for is_name, run in groupby(
                words, lambda w: w[0].isupper() and w.lower() not in _COMMON
            ):
                group = list(run)
                if is_name:
                    known = self._known(map(_whole, group)) or [_whole(group[0])]
                    anchors.add(min(known, key=lambda term: len(self._places.get(term, ()))))
                else:
                    anchors |= {_whole(word) for word in group if word[0].isdigit()}
                    plain += [word for word in group if not word[0].isdigit()]
        return anchors, set(_stems(plain)), _pairs(_stems(_TOKEN.findall(hypothesis)))

    def _best(self, scores: Array, allowed: Array, count: int) -> list[int]:
        """Of equals, the shortest: it has the least that could mislead."""
        among = np.flatnonzero(allowed)
        order = np.lexsort((self._words[among], -scores[among]))
        return list(among[order[:count]].tolist())

    def _cover(self, first: int, terms: set[Term], allowed: Array) -> list[int]:
        """The first sentence, and then those that hold most of what is still missing."""
        least = MIN_GAIN * self._scores(terms)[first]
        chosen = [first]
        while len(chosen) < MAX_COVER:
            terms = terms - _terms(self._texts[chosen[-1]])
            gains = self._scores(terms)
            if not (found := self._best(gains, allowed * (gains > least), 1)):
                break
            chosen += found
        return chosen

    def _with_context(self, cover: list[int], matches: list[int]) -> set[int]:
        """The sentence before and the opening say who "he" is; other matches fill what is left."""
        chosen = set(cover)
        for n in (max(cover[0] - 1, 0), 0, *matches):
            if self._words[list(chosen | {n})].sum() > CONTEXT_WORDS:
                break
            chosen.add(n)
        return chosen

    def leads(self, hypothesis: str) -> Leads:
        """Given two like sentences, an NLI model will take a name from one and a fact from the
        other. So one sentence is tried first, and what joins it must be about the same things."""
        anchors, stems, pairs = self._parts(hypothesis)
        terms = anchors | stems | pairs
        scores, held = self._scores(terms), self._held(anchors)
        share = self._scores(stems) / (sum(map(self._weight, self._known(stems))) or 1)
        whole = self._best(share, (held == len(anchors)) & (share >= MIN_SHARE), MAX_SINGLES)
        allowed = np.ones(len(scores))
        first = int(scores.argmax())
        if anchors and whole:
            first = whole[0]
            allowed = np.minimum(held, 1)
            allowed[max(first - 1, 0) : first + 2] = 1
        cover = self._cover(first, terms, allowed)
        matches = self._best(scores, allowed * (scores > 0), CONTEXT_WORDS // 10)
        singles = [(n,) for n in whole if anchors]
        joined = [tuple(sorted(found)) for found in (cover, self._with_context(cover, matches))]
        rivals = self._best(share, (held > 0) & (share >= MIN_SHARE), MAX_SINGLES)
        return Leads(
            singles,
            [passage for passage in dict.fromkeys(joined) if passage not in singles],
            [(n,) for n in rivals],
        )

    def grounds(self, hypothesis: str) -> Passage:
        """The fewest sentences that a statement seems to rest on, found without a model."""
        if (same := self.verbatim(hypothesis)) is not None:
            return (same,)
        leads = self.leads(hypothesis)
        return (leads.singles or leads.joined)[0]
