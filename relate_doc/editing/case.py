"""A text to edit beside its source, and the edits that an operator proposes."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from semgauge.relate_doc.editing.inflection import article
from semgauge.relate_doc.editing.reading.figures import Figure, figures_in
from semgauge.relate_doc.editing.reading.page import Change
from semgauge.relate_doc.editing.reading.parsed import Parsed, Sentence
from semgauge.relate_doc.editing.reading.syntax import Span, Token, is_first
from semgauge.relate_doc.generator.dice import Dice
from semgauge.relate_doc.spelling import capitalised

_ARTICLE = re.compile(r"(?<![\w-])([Aa]n?) [$£€]?\Z")
_BACKWARD = re.compile(
    "he|she|it|they|his|her|its|their|him|them|this|that|these|those|both|but|however|also|so|then"
    "|instead|since|because|although|yet|another|other|latter|former"
)


@dataclass(frozen=True)
class Proposal:
    """`control` is a faithful edit of the same look.

    A wording that is common in corrupted texts and rare in true ones would give the label away, so
    an edit that brings one in is made for only a `share` of the texts that allow it.
    """

    claim: str
    changes: Sequence[Change]
    difficulty: str
    control: Sequence[Change] = ()
    share: float = 1


# A proposal, or the reason why a candidate was turned down.
Outcome = Proposal | str


@dataclass(frozen=True)
class Case:
    """With no source given, the text is its own source. `only` confines the edits to a sentence."""

    own: Parsed
    source: Parsed
    dice: Dice
    only: Sentence | None = None

    def sentences(self) -> list[Sentence]:
        chosen = [self.only] if self.only else self.own.sentences
        return self.dice.shuffled([each for each in chosen if each.asserts])

    def tokens(self) -> Iterator[Token]:
        for sentence in self.sentences():
            yield from self.dice.shuffled(list(sentence.doc))

    def figures(self) -> Iterator[Figure]:
        for sentence in self.sentences():
            yield from self.dice.shuffled(list(figures_in(sentence)))

    def mentions(self, text: str) -> bool:
        """Is any word of `text` in the text or its source?"""
        found = re.findall(r"\w+", text.lower())
        return any(word in self.own.counts or word in self.source.counts for word in found)

    def in_style(self, words: str) -> str:
        """New words as this text would have them: lower-cased or tokenised, if it is."""
        for mark, pattern in ((".", r"\.(?= [A-Z]|$)"), (", ", "(?:[,;%]|'s)(?= |$)")):
            if mark in self.own.spaced_marks:
                words = re.sub(rf"(?<! )({pattern})", r" \1", words)
        return words.lower() if self.own.is_lower else words

    def change(self, span: Span, after: str) -> Change:
        """Replace some tokens. At the start of a sentence, its capital stays."""
        if span.text[0].isupper() and (is_first(span[0]) or span[0].pos_ in ("NOUN", "DET")):
            after = capitalised(after)
        start = self.own.sentence_of(span).start
        after = after.lower() if self.own.is_lower else after
        return Change(start + span.start_char, start + span.end_char, after)

    def mid_sentence(self, span: Span) -> str:
        """Its text, without a capital that it has only for standing first."""
        first, text = span[0], str(span.text)
        is_name = (
            first.pos_ == "PROPN" or first.ent_type_ == "NORP" or first.text[1:] != first.lower_[1:]
        )
        is_name &= not any(each.is_lower for each in self.source.uses(first.text))
        return text[0].lower() + text[1:] if is_first(first) and not is_name else text

    def after(self, token: Token, words: str) -> Change:
        """Put words directly after a token, in place of nothing."""
        end = self.own.sentence_of(token).start + token.idx + len(token)
        return Change(end, end, self.in_style(words))

    def cut(self, span: Span) -> Change:
        """Remove some tokens and a space. A sentence's first word passes its capital on."""
        doc = span.doc
        if is_first(span[0]):
            return self.change(doc[span.start : span.end + 1], doc[span.end].text)
        start = self.after(doc[span.start - 1], "").start
        return Change(start, self.after(span[-1], "").end, "")

    def _with_article(self, change: Change) -> Change:
        """An "a" or "an" just before the change is made to suit it."""
        text, (start, end, after) = self.own.text, change
        new = after if isinstance(after, str) else text[slice(*after)]
        start += not new and text[start].isspace()
        found = _ARTICLE.search(text, max(start - 5, 0), start)
        due = article((new + text[end : end + 20]).lstrip())
        if not found or found[1].lower() == due:
            return change
        between = text[found.end(1) : change.start]
        return Change(found.start(), end, found[1][0] + due[1:] + between + new)

    def propose(
        self,
        sentence: Sentence,
        changes: Sequence[Change],
        difficulty: str,
        control: Sequence[Change | None] = (),
        share: float = 1,
    ) -> Proposal:
        false, true = (
            [self._with_article(each) for each in part if each] for part in (changes, control)
        )
        return Proposal(sentence.text, false, difficulty, true, share)

    def replace(
        self, span: Span, after: str, difficulty: str, same: str = "", share: float = 1
    ) -> Proposal:
        """`same` is other words for the span, which make the control."""
        control = [self.change(span, same)] if same else []
        sentence = self.own.sentence_of(span)
        return self.propose(sentence, [self.change(span, after)], difficulty, control, share)

    def drop(self, sentence: Sentence, difficulty: str) -> Outcome:
        """Remove a whole sentence, unless the next one leans on it."""
        index, piece = self.own.number_of(sentence), sentence.piece
        if index == 0:
            return "the first sentence cannot go: the rest would have no subject"
        before, _, *after = self.own.sentences[index - 1 : index + 2]
        if after and leans_back(after[0].doc):
            return "the next sentence refers back to the one that would go"
        if not stands_alone(sentence.text):
            return "the sentence is part of a longer quotation"
        if before.piece is not piece and after and after[0].piece is piece:
            return self.propose(sentence, [Change(sentence.start, after[0].start, "")], difficulty)
        if piece.block.cells or before.piece.is_speaker:
            return "a cell or a turn would be left empty"
        return self.propose(sentence, [Change(before.end, sentence.end, "")], difficulty)


def leans_back(doc: Any) -> bool:
    return any(_BACKWARD.fullmatch(token.lower_) for token in doc)


def stands_alone(sentence: str) -> bool:
    """It neither opens nor closes a quotation or bracket that another sentence has a share in."""
    pairs = (("“", "”"), ("(", ")"), ("``", "''"))
    return sentence.count('"') % 2 == 0 and all(
        sentence.count(opening) == sentence.count(closing) for opening, closing in pairs
    )


def exchange(first: Sequence[int], second: Sequence[int]) -> list[Change]:
    """Two spans change places, each with any markup that is within it."""
    (a, b), (c, d) = first, second
    return [Change(a, b, (c, d)), Change(c, d, (a, b))]


Operator = Callable[[Case], Iterator[Outcome]]
