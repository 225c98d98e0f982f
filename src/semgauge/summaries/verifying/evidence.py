"""The passages of a text that bear on a statement, found by their words and by their meaning."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import pairwise, takewhile

import numpy as np
from numpy.typing import NDArray

from semgauge.reference.vectors import Array
from semgauge.summaries.statements import Statement, own_labels, stopped, under
from semgauge.text.english.clauses import leans
from semgauge.text.english.numbers import numbers_in
from semgauge.text.english.spelling import respelt
from semgauge.text.english.tokens import COMMON, TOKEN, content, count_words, stems

Passage = tuple[int, ...]  # sentences, in the text's order
Embed = Callable[[Sequence[str]], Array]

MAX_COVER = 3  # sentences
MIN_GAIN = 0.15  # of the first sentence's score, for another to join it
MIN_DEED = 2  # words besides its names, for one sentence to hold what a statement says of them
MIN_COSINE = 0.4  # with some sentence, for a statement that shares no word with the text
MAX_REMARK = 12  # words, in a sentence such as "That is a myth."
SHORT_BLOCK = 4  # sentences of an item or a turn that are read together
NEIGHBOUR = 0.5  # of a sentence's score goes to those beside it
WHOLE = 1.5  # A text within this factor of the words asked for is read whole.


_WITHHELD = re.compile(
    r"\b(?:false(?! alarm| positive| negative)|untrue|not true|incorrect|myths?|misconceptions?"
    r"|debunked|disproved|retracted|rumou?rs?|unconfirmed|unproven|alleg\w+|hypothetical|fiction"
    r"|rejected|declined|abandoned|discarded|withdrawn|superseded|obsolete|outdated|none of"
    r"|out of scope|non-goals|not (?:adopted|approved|done|pursued|supported)|wish ?list"
    r"|scams?|hoax|fake|phishing|we dropped|(?:never|not) to|to avoid|don['’]ts"
    r"|(?:alternatives|options) considered)\b|^(?:if|suppose|imagine)\b"
    r"|^(?!.* and ).*\b(?:proposals|proposed|ideas)\b",  # but not "Proposals and decisions"
    re.IGNORECASE,
)
_SPACED_THOUSANDS = re.compile(r"(?<=\d),? (?=\d{3}\b)")
_POINTS_ON = re.compile(r"(?i:\b(?:the following|the next|follows|below)\b)")
_POINTS_BACK = re.compile(
    r"(?i:(?:but |however, )?(?:none of )?(?:this|that|it)(?: \w+)? (?:is|was|turned out)\b)"
)


def is_withheld(words: str) -> bool:
    """Whether they say that something is false, turned down, or no more than supposed."""
    return bool(_WITHHELD.search(words))


def _terms(text: str) -> set[str]:
    found = stems(text)
    return {*found, *map(" ".join, pairwise(found))}


def context_of(s: Statement) -> list[str]:
    """The words outside a sentence that hold for it."""
    return [*s.block.headings[-2:], *s.block.lead_ins, *own_labels(s.block)]


class Evidence:
    """A text, indexed. What it has withdrawn is no evidence, and a heading is only context."""

    def __init__(self, sentences: Sequence[Statement]) -> None:
        self.sentences = [s for s in sentences if s.block.kind != "withdrawn"]
        self.texts = [respelt(s.text) for s in self.sentences]
        self._words = np.array([count_words(text) for text in self.texts])
        self._in_context = [self.premise((n,)) for n in range(len(self.texts))]
        self._terms = list(map(_terms, self._in_context))
        places = defaultdict(list)
        for n, terms in enumerate(self._terms):
            for term in terms:
                places[term].append(n)
        self.places = dict(places)
        self._covers: dict[str, list[int]] = {}
        self._vectors: Array | None = None

    @cached_property
    def usual_case(self) -> dict[str, str]:
        """How each word is mostly written. A sentence's first word is no witness."""
        seen = Counter(word for text in self.texts for word in TOKEN.findall(text)[1:])
        return {w.lower(): w for w, _ in reversed(seen.most_common()) if w.lower() not in COMMON}

    @cached_property
    def values(self) -> set[Decimal]:
        """Its numbers, without their signs. "12 500" may be one number or two."""
        both = (t for text in self._in_context for t in {text, _SPACED_THOUSANDS.sub("", text)})
        return {abs(number.value) for text in both for number in numbers_in(text)}

    def has_heading(self, text: str) -> bool:
        return any(s.text == text for s in self.sentences if s.block.kind == "heading")

    def is_disowned(self, n: int) -> bool:
        """Whether a sentence is unticked, or what it stands under or beside withholds it."""
        block = self.sentences[n].block
        beside = [
            *filter(_POINTS_ON.search, self.texts[max(n - 1, 0) : n]),
            *filter(_POINTS_BACK.match, self.texts[n + 1 : n + 2]),
        ]
        short = (text for text in beside if count_words(text) <= MAX_REMARK)
        around = (*block.headings[-1:], *block.lead_ins, *short)
        return block.ticked is False or any(map(is_withheld, around))

    def premise(self, passage: Passage) -> str:
        """As the judge reads it: each sentence after the context that the one before lacked."""
        parts: list[str] = []
        said: list[str] = []
        for n in passage:
            s = self.sentences[n]
            context = context_of(s)
            if s.block.kind == "heading" and n + 1 in passage:
                continue
            shared = len(list(takewhile(bool, map(str.__eq__, context, said))))
            new = context[shared:] if s.block.ticked is not False else context[-2:]
            parts.append(under(list(map(respelt, new)), stopped(self.texts[n])))
            said = context
        return " ".join(parts)

    def quoted(self, passage: Passage) -> tuple[Statement, ...]:
        return tuple(self.sentences[n] for n in passage)

    def _scores(self, terms: Iterable[str]) -> Array:
        scores = np.zeros(len(self.texts))
        for term in sorted(term for term in terms if term in self.places):
            weight = math.log1p(len(self.texts) / len(self.places[term]))
            scores[self.places[term]] += weight / 2 if " " in term else weight
        return scores

    def _cosines(self, statement: str, embed: Embed) -> Array:
        """The text is embedded only once some statement needs it."""
        if self._vectors is None:
            self._vectors = embed([s.text for s in self.sentences])
        return np.asarray(self._vectors @ embed([statement])[0])

    def _with_setting(self, n: int) -> Collection[int]:
        """A sentence with the rest of a short item or turn, or with what its pronoun points at."""
        block = self.sentences[n].block
        around = range(max(n - SHORT_BLOCK, 0), min(n + SHORT_BLOCK + 1, len(self.texts)))
        mates = [m for m in around if self.sentences[m].block is block]
        if block.kind in ("item", "turn") and len(mates) <= SHORT_BLOCK:
            return mates
        return [n - 1, n] if n and leans(self.texts[n]) else [n]

    def _about_others(self, statement: str) -> NDArray[np.bool_]:
        """Sentences that say much the same, but have fewer of its names than one that is on the
        point. A report says like things of each of its subjects."""
        deed = self._deed(statement)
        names, words = np.zeros((2, len(self.texts)))
        for stem in content(statement):
            (words if stem in deed else names)[self.places.get(stem, [])] += 1
        most = names[words >= max(1, len(deed) / 3)].max(initial=0)
        return np.asarray((words >= len(deed) / 2) & (names < most))

    def cover(self, statement: str) -> list[int]:
        """The sentence that shares most with it, and then those with most of what is missing."""
        if statement in self._covers:  # Each rule and each passage asks for it.
            return self._covers[statement]
        missing, allowed = _terms(statement), ~self._about_others(statement)
        chosen = self._covers[statement] = []
        least = MIN_GAIN * (self._scores(missing) * allowed).max(initial=0)
        while len(chosen) < MAX_COVER:
            if (gains := self._scores(missing) * allowed).max(initial=0) <= least:
                break
            chosen.append(int(np.argmax(gains - 1e-6 * self._words)))  # of equals, the shortest
            missing -= self._terms[chosen[-1]]
        return chosen

    def _deed(self, statement: str) -> set[str]:
        """What a statement says, without the names that it says it of."""
        words = (self.usual_case.get(word.lower(), word) for word in TOKEN.findall(statement))
        return content(" ".join(word for word in words if not word.istitle()))

    def sole(self, statement: str) -> list[int]:
        """The sentence that has all its words but for names, if just one has."""
        deed = self._deed(statement)
        whole = [n for n in self.cover(statement) if deed <= self._terms[n]]
        return whole if len(whole) == 1 and len(deed) >= MIN_DEED else []

    def near(self, statement: str) -> Passage:
        """The few sentences that hold its words. A sole one stands alone: shown a second, a judge
        takes the name from there."""
        chosen = self.sole(statement) or self.cover(statement)
        return tuple(sorted({m for n in chosen for m in self._with_setting(n)}))

    def _could_only_mislead(self, statement: str, near: Passage) -> bool:
        """Whether it is about rows that hold all its words, or about an item that lacks only a name
        from another. More of the list would only lend the judge figures and names."""

        def kinds(places: Iterable[int]) -> set[str]:
            return {self.sentences[n].block.kind for n in places}

        missing = content(statement).difference(stems(self.premise(near)))
        if not missing:
            return kinds(near) == {"row"}
        is_lent = all(kinds(self.places.get(stem, ())) & kinds(near) for stem in missing)
        return is_lent and kinds(near) <= {"item", "row"} and not missing & self._deed(statement)

    def wide(self, statement: str, words: int, embed: Embed) -> Passage:
        """Those, and then the best by words and by meaning with their neighbours, up to `words`."""
        near = self.near(statement)
        if not self.sentences or self._could_only_mislead(statement, near):
            return ()
        is_short = self._words.sum() <= WHOLE * words
        cosines = np.ones(1) if near and is_short else self._cosines(statement, embed)
        if not near and cosines.max() < MIN_COSINE:
            return ()  # Shown anything at all, a judge may agree that water is wet.
        if is_short:
            return tuple(range(len(self.texts)))
        kinds = self._scores(_terms(statement)), cosines.clip(0) ** 2
        scores = np.pad(sum(kind / (kind.max() or 1) for kind in kinds), 1)
        scores = scores[1:-1] + NEIGHBOUR * np.maximum(scores[:-2], scores[2:])
        chosen = set(near)
        left = words - self._words[list(chosen)].sum()
        for n in np.argsort(-scores, kind="stable")[:words].tolist():
            if n not in chosen and self._words[n] <= left:
                chosen.add(n)
                left -= self._words[n]
        return tuple(sorted(chosen))
