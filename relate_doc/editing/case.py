"""A text to edit, and what its source is known to say."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from semgauge.relate_doc.editing.syntax import Span, Token, is_first
from semgauge.relate_doc.generator.dice import Dice
from semgauge.relate_doc.rows import Edit
from semgauge.relate_doc.spelling import capitalised, numbers_written
from semgauge.text.models.grammar import Sentence


@dataclass(frozen=True)
class Parsed:
    text: str
    sentences: list[Sentence]

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(re.findall(r"\w+", self.text.lower()))

    @cached_property
    def squeezed(self) -> str:
        """The words alone, for finding a sentence whatever its case and punctuation."""
        return " " + " ".join(re.findall(r"\w+", self.text.lower())) + " "

    @cached_property
    def numbers(self) -> Counter[float]:
        return Counter(numbers_written(self.text))

    @cached_property
    def by_lemma(self) -> dict[str, list[Token]]:
        found = defaultdict(list)
        for sentence in self.sentences:
            for token in sentence.doc:
                found[token.lemma_.lower()].append(token)
        return dict(found)

    @cached_property
    def name_labels(self) -> dict[str, Counter[str]]:
        """How often each word ends a name of each type."""
        found: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence in self.sentences:
            for name in sentence.doc.ents:
                found[name[-1].lower_][name.label_] += 1
        return dict(found)

    @cached_property
    def is_lower(self) -> bool:
        return self.text.islower()

    @cached_property
    def is_english(self) -> bool:
        """A short text gets the benefit of the doubt if it is in Latin letters."""
        tokens = [token for each in self.sentences for token in each.doc if token.is_alpha]
        common = sum(token.is_stop for token in tokens)
        latin = sum(token.is_ascii for token in tokens)
        return 2 * latin > len(tokens) and (len(tokens) < 20 or 6 * common > len(tokens))

    def uses(self, lemma: str) -> list[Token]:
        return self.by_lemma.get(lemma.lower(), [])


@dataclass(frozen=True)
class Proposal:
    claim: str
    edit: Edit
    difficulty: str


# A proposal, or the reason why a candidate was turned down.
Outcome = Proposal | str


@dataclass(frozen=True)
class Case:
    """With no source given, the text is its own source."""

    own: Parsed
    source: Parsed
    dice: Dice

    def sentences(self) -> list[Sentence]:
        return self.dice.shuffled([each for each in self.own.sentences if each.is_whole])

    def tokens(self) -> Iterator[tuple[Sentence, Token]]:
        for sentence in self.sentences():
            for token in self.dice.shuffled(list(sentence.doc)):
                yield sentence, token

    def mentions(self, text: str) -> bool:
        """Is any word of `text` in the text or its source?"""
        found = re.findall(r"\w+", text.lower())
        return any(word in self.own.counts or word in self.source.counts for word in found)

    def text_of(self, sentence: Sentence) -> str:
        return self.own.text[sentence.start : sentence.end]

    def in_style(self, sentences: str) -> str:
        """New sentences as this text would have them: lower-cased or tokenised, if it is."""
        text = self.own.text
        if 2 * text.count(" .") > text.count("."):
            sentences = re.sub(r"(?<=\S)([.,;%]|'s)(?=\s|$)", r" \1", sentences)
        return sentences.lower() if self.own.is_lower else sentences

    def edit(self, sentence: Sentence, span: Span, after: str) -> Edit:
        """Replace some tokens. At the start of a sentence, its capital stays."""
        if is_first(span[0]) and not span.text[0].islower():
            after = capitalised(after)
        after = after.lower() if self.own.is_lower else after
        return Edit(sentence.start + span.start_char, sentence.start + span.end_char, after)

    def replace(self, sentence: Sentence, span: Span, after: str, difficulty: str) -> Proposal:
        return Proposal(self.text_of(sentence), self.edit(sentence, span, after), difficulty)

    def delete(self, sentence: Sentence, span: Span, difficulty: str) -> Proposal:
        """Remove tokens that do not start the sentence, with the space before them."""
        previous = span.doc[span.start - 1]
        edit = Edit(
            sentence.start + previous.idx + len(previous), sentence.start + span.end_char, ""
        )
        return Proposal(self.text_of(sentence), edit, difficulty)

    def drop(self, sentence: Sentence, difficulty: str) -> Outcome:
        """Remove a whole sentence, unless the next one leans on it."""
        sentences = self.own.sentences
        index = next(i for i, each in enumerate(sentences) if each is sentence)
        if index == 0:
            return "the first sentence cannot go: the rest would have no subject"
        if any(_leans_back(each.doc) for each in sentences[index + 1 : index + 2]):
            return "the next sentence refers back to the one that would go"
        if not stands_alone(self.text_of(sentence)):
            return "the sentence is part of a longer quotation"
        edit = Edit(sentences[index - 1].end, sentence.end, "")
        return Proposal(self.text_of(sentence), edit, difficulty)


_BACKWARD = re.compile(
    "he|she|it|they|his|her|its|their|him|them|this|that|these|those|both|but|however|also|so|then"
    "|instead|since|because|although|yet|another|other|latter|former"
)


def _leans_back(doc: Any) -> bool:
    return any(_BACKWARD.fullmatch(token.lower_) for token in doc)


def stands_alone(sentence: str) -> bool:
    """It neither opens nor closes a quotation or bracket that another sentence has a share in."""
    pairs = (("“", "”"), ("(", ")"), ("``", "''"))
    return sentence.count('"') % 2 == 0 and all(
        sentence.count(opening) == sentence.count(closing) for opening, closing in pairs
    )


def alone(token: Token) -> Span:
    return token.doc[token.i : token.i + 1]


Operator = Callable[[Case], Iterator[Outcome]]
