"""Finding the sentences of a text that bear on a statement.

Retrieval is by shared words. Embedding a source would cost more than verifying its summary does,
and vectors are blind to the names and numbers that tell two like sentences apart.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from semgauge.reference.vectors import Array
from semgauge.summaries import words
from semgauge.summaries.casing import Casing
from semgauge.summaries.extremes import Extremes
from semgauge.summaries.figures import Figures
from semgauge.summaries.lead_ins import completed, lead_ins
from semgauge.summaries.names import Names
from semgauge.summaries.pronouns import with_antecedents
from semgauge.summaries.sections import Sections
from semgauge.summaries.statements import Statement, count_words, has_stop
from semgauge.summaries.subjects import Subjects
from semgauge.summaries.words import TOKEN, Term
from semgauge.text.english.spelling import respelt

# Stored in records and calibrations. Change what follows the point whenever the model would be
# shown other passages, and what precedes it only if a fitted threshold would no longer hold.
METHOD = "anchored/3.2"

MAX_SINGLES = 2
MAX_COVER = 3
MIN_GAIN = 0.1  # of the first sentence's score, for another to join it
MIN_SHARE = 0.25  # of a statement's wording, for a sentence to be on the same point
CONTEXT_WORDS = 130

_PAIR_WEIGHT = 0.5
_ANCHOR_WEIGHT = 2.0

Anchor = frozenset[Term]  # a name, number or date, and the words that each stand for it
Passage = tuple[int, ...]  # sentences, in the text's order


def _wording(sentence: str) -> str:
    return sentence.removesuffix(".").casefold()


@dataclass(frozen=True)
class Leads:
    """Where to look for one statement. Each list is in the order in which to try it."""

    singles: list[Passage]  # sentences that hold all of its names and numbers
    joined: list[Passage]  # sentences that hold it between them, and then with their context
    rivals: list[Passage]  # sentences on the same point, which may say otherwise
    related: bool = False  # the text shares some word with it


class Evidence:
    """A text, indexed."""

    def __init__(self, sentences: Sequence[Statement]) -> None:
        self.sentences = sentences
        self._lead_ins = lead_ins(sentences)
        self.texts = list(map(respelt, completed([s.text for s in sentences], self._lead_ins)))
        self._words = np.array([count_words(text) for text in self.texts])
        bare = ((n, respelt(sentences[n].text)) for n in self._lead_ins)
        self._verbatim = {_wording(t): n for n, t in reversed([*enumerate(self.texts), *bare])}
        self._sections, self._extremes = Sections(sentences), Extremes(sentences, self.texts)
        self._subjects = Subjects(self.texts, [s.opens for s in sentences])
        places = defaultdict(list)
        for n, text in enumerate(self.texts):
            for term in words.terms(text):
                places[term].append(n)
        self._places = {term: np.array(found) for term, found in places.items()}
        self._casing, self._figures = Casing(self.texts), Figures(self.texts)
        self.names = Names(self.texts, self._casing, self._places)

    def hypothesis(self, statement: str) -> str:
        """A statement as the model reads it. Lower-cased text gets this text's capitals back."""
        if statement[1:].islower():
            statement = self._casing.restored(statement)
        return respelt(statement[:1].upper() + statement[1:])

    def premise(self, passage: Passage) -> str:
        texts = (self.texts[n] for n in passage)
        return " ".join(text if has_stop(text) else text + "." for text in texts)

    def quoted(self, passage: Passage) -> tuple[Statement, ...]:
        """Its sentences as the text has them, with those that hold their lead-ins."""
        leading = (self._lead_ins[n].place for n in passage if n in self._lead_ins)
        return tuple(self.sentences[n] for n in sorted({*passage, *leading}))

    def verbatim(self, hypothesis: str) -> int | None:
        """The sentence that the hypothesis repeats whole, if there is one."""
        return self._verbatim.get(_wording(hypothesis))

    def _weight(self, term: Term) -> float:
        kind = _ANCHOR_WEIGHT if term[0] == "=" else _PAIR_WEIGHT if " " in term else 1.0
        return kind * math.log1p(len(self.texts) / len(self._places[term]))

    def _known(self, terms: Iterable[Term]) -> list[Term]:
        """Sorted, so that sums do not vary from run to run."""
        return sorted(term for term in terms if term in self._places)

    def _scores(self, terms: Iterable[Term]) -> Array:
        scores = np.zeros(len(self.texts))
        for term in self._known(terms):
            scores[self._places[term]] += self._weight(term)
        return scores

    def _held(self, anchors: Iterable[Anchor]) -> Array:
        """How many of the anchors each sentence has."""
        counts = np.zeros(len(self.texts))
        for anchor in anchors:
            counts += self._scores(anchor) > 0
        return counts

    def _parts(self, hypothesis: str) -> tuple[set[Anchor], set[Anchor], set[Term]]:
        """Its names, its numbers and dates, and its other stems.

        A name is known by its rarest word, and by any that the text uses alone, as a surname is.
        """
        names, values, plain = set(), set(), []
        for kind, run in self.names.runs(hypothesis):
            terms = list(map(words.whole, run))
            if kind == "name":
                rarest = min(terms, key=lambda term: len(self._places.get(term, ())))
                names.add(frozenset({rarest, *self.names.short.intersection(terms)}))
            elif kind == "value":
                values |= {frozenset({term}) for term in terms}
            else:
                plain += run
        if not self._held(names).any():  # With no other name, an opening word is taken as one.
            opening = self.names.openings.intersection(TOKEN.findall(hypothesis)[:1])
            names |= {frozenset({words.whole(word)}) for word in opening}
        return names, values, set(words.stems(plain))

    def has_name(self, hypothesis: str) -> bool:
        return bool(self._parts(hypothesis)[0])

    def _best(self, scores: Array, allowed: ArrayLike, count: int) -> list[int]:
        """Of equals, the shortest: it has the least that could mislead."""
        among = np.flatnonzero(allowed)
        order = np.lexsort((self._words[among], -scores[among]))
        return list(among[order[:count]].tolist())

    def _cover(self, first: int, terms: set[Term], allowed: Array) -> list[int]:
        """The first sentence, and then those that hold most of what is still missing."""
        least = MIN_GAIN * self._scores(terms)[first]
        chosen = [first]
        while len(chosen) < MAX_COVER:
            terms = terms - words.terms(self.texts[chosen[-1]])
            gains = self._scores(terms)
            if not (found := self._best(gains, allowed * (gains > least), 1)):
                break
            chosen += found
        return chosen

    def _with_context(self, cover: list[int], matches: list[int], barred: Array) -> set[int]:
        """The sentence before and the opening say who "he" is; other matches fill what is left."""
        chosen = set(cover)
        for n in (n for n in (max(cover[0] - 1, 0), 0, *matches) if not barred[n]):
            if self._words[list(chosen | {n})].sum() > CONTEXT_WORDS:
                break
            chosen.add(n)
        return chosen

    def _lacks_a_value(self, hypothesis: str) -> bool:
        """Whether it gives a day, a month or a number that is nowhere in the text."""
        dates = words.DATE_WORDS.intersection(TOKEN.findall(hypothesis))
        unknown = any(words.whole(date) not in self._places for date in dates)
        return unknown or self._figures.lacks(hypothesis)

    def leads(self, hypothesis: str, hint: Passage = ()) -> Leads:
        """Given two like sentences, an NLI model will take a name from one and a fact from the
        other. So one sentence is tried first, and what joins it must be about the same things.

        The sentences of `hint` are tried last."""
        names, values, stems = self._parts(hypothesis)
        anchors = names | values
        terms = stems.union(*anchors, words.stem_pairs(words.stems(TOKEN.findall(hypothesis))))
        scores, held, about = self._scores(terms), self._held(anchors), self._held(names or values)
        share = self._scores(stems) / (sum(map(self._weight, self._known(stems))) or 1)
        elsewhere = self._subjects.elsewhere(hypothesis).astype(float)
        in_passing = (elsewhere > 0) & (about == len(names))  # It has the names in another clause.
        held[in_passing] = about[in_passing] = 0
        whole = (held == len(anchors)) & (held > 0)
        # A paraphrase may share little but its anchors. One name alone is too weak a sign.
        singles = self._best(share, whole & (share >= MIN_SHARE), MAX_SINGLES) or self._best(
            share, whole & ((share > 0) | (held > 1)), 1
        )
        allowed = 1 - elsewhere
        first = int((scores * allowed if (scores * allowed).any() else scores).argmax())
        if singles and share[singles[0]] >= MIN_SHARE:
            first, near = singles[0], np.minimum(about, 1)
            near[max(first - 1, 0) : first + 2] = 1
            allowed *= near
        cover = self._cover(first, terms, allowed)
        matches = self._best(scores, allowed * (scores > 0), CONTEXT_WORDS // 10)
        loose = self._cover(first, terms, 1 - elsewhere)
        wide = self._with_context(loose, matches, elsewhere)
        # In a longer passage the model overlooks what is new.
        invents = self._lacks_a_value(hypothesis) or self.names.is_enlarged(hypothesis)
        invents |= self._extremes.is_overrated(hypothesis, first)
        hinted = [n for n in hint if not elsewhere[n]]
        chosen: list[Collection[int]] = [[first]] if invents else [cover, wide, hinted or wide]
        joined = [with_antecedents(self.texts, self._sections.around(c, scores)) for c in chosen]
        on_the_point = (about > 0) & (share >= MIN_SHARE) if anchors else share >= 2 * MIN_SHARE
        if singles:  # Beside these, a worse match is about something else.
            on_the_point &= share >= share[singles].min()
            on_the_point[singles] = True
        # A sentence on the point that has all the names outranks any that has only some.
        if (closest := on_the_point & (about == len(names or values))).any():
            on_the_point = closest
        rivals = self._best(share + held, on_the_point, MAX_SINGLES)
        alone = [(n,) for n in singles]
        if len(cover) == 1 and (first,) not in alone and not anchors:
            alone.append((first,))
        return Leads(
            list(alone),
            [passage for passage in dict.fromkeys(joined) if passage not in alone],
            [(n,) for n in rivals],
            bool(scores.any()),
        )

    def grounds(self, hypothesis: str) -> Passage:
        """The fewest sentences that a statement seems to rest on, found without a model."""
        if (same := self.verbatim(hypothesis)) is not None:
            return (same,)
        leads = self.leads(hypothesis)
        return (leads.singles or leads.joined)[0]
