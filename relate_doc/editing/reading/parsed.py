"""A page with the parse of each sentence, and what it is known to say."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from semgauge.relate_doc.editing.reading.page import Page, Piece
from semgauge.relate_doc.editing.reading.syntax import Span, Token, content_words
from semgauge.relate_doc.spelling import words
from semgauge.text.english.dates import Date, dates_in
from semgauge.text.english.numbers import Number, numbers_in
from semgauge.text.models import grammar

_DENIAL = re.compile(r"\b(?:false|myths?|untrue|wrong|not|no|never|lacks?|rumou?rs?)\b", re.I)
_FOREIGN = words(
    "der die das und ist nicht mit von le la les des et est une du el los las que y en por para"
    " del il di che della het een van og och att är de da não os um"
)


def squeezed(text: str) -> str:
    """The words alone, for finding a sentence whatever its case and punctuation."""
    return " " + " ".join(re.findall(r"\w+", text.lower())) + " "


@dataclass(frozen=True, eq=False)
class Sentence(grammar.Sentence):
    piece: Piece

    @cached_property
    def text(self) -> str:
        return str(self.doc.text)

    @cached_property
    def dates(self) -> list[Date]:
        return dates_in(self.text)

    @cached_property
    def numbers(self) -> list[Number]:
        return numbers_in(self.text)

    @cached_property
    def content(self) -> set[str]:
        return content_words(self.doc)

    @property
    def asserts(self) -> bool:
        """It is no heading, lead-in or open task, and does not stand under a denial."""
        block = self.piece.block
        if not self.is_whole or block.kind in ("heading", "header") or block.ticked is False:
            return False
        context = " ".join((*block.headings[-1:], *block.lead_ins))
        return not (self.text.endswith(":") or _DENIAL.search(context))

    def span(self, start: int, end: int) -> Span:
        """The tokens that hold these characters."""
        return self.doc.char_span(start, end, alignment_mode="expand")


class Parsed:
    def __init__(self, page: Page, sentences: list[grammar.Sentence]) -> None:
        self.page, self.text = page, page.text
        starts = [piece.start for piece in page.pieces]
        self.sentences = [
            Sentence(**vars(each), piece=page.pieces[bisect_right(starts, each.start) - 1])
            for each in sentences
        ]
        self._numbered = {id(each.doc): n for n, each in enumerate(self.sentences)}

    def number_of(self, sentence: Sentence) -> int:
        return self._numbered[id(sentence.doc)]

    def sentence_of(self, part: Token | Span) -> Sentence:
        return self.sentences[self._numbered[id(part.doc)]]

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.squeezed.split())

    @cached_property
    def squeezed(self) -> str:
        return squeezed(self.text)

    @cached_property
    def numbers(self) -> dict[Decimal, list[tuple[Sentence, Number]]]:
        """Where each value is given, whatever its sign."""
        found = defaultdict(list)
        for sentence in self.sentences:
            for number in sentence.numbers:
                found[abs(number.value)].append((sentence, number))
        return dict(found)

    @cached_property
    def _by_lemma(self) -> dict[str, list[Token]]:
        found = defaultdict(list)
        for sentence in self.sentences:
            for token in sentence.doc:
                for key in {token.lemma_.lower(), token.lower_}:
                    found[key].append(token)
        return dict(found)

    def uses(self, *lemmas: str) -> list[Token]:
        """The tokens with one of these lemmas or spellings."""
        return [token for lemma in lemmas for token in self._by_lemma.get(lemma.lower(), [])]

    @cached_property
    def is_lower(self) -> bool:
        return self.text.islower()

    @cached_property
    def spaced_marks(self) -> list[str]:
        """Those that mostly have a space before them, as in tokenised text."""
        return [m for m in (".", ", ") if 2 * self.text.count(" " + m) > self.text.count(m)]

    @cached_property
    def is_english(self) -> bool:
        """A short text, or a table, gets the benefit of the doubt if it is in Latin letters."""
        tokens = [token for each in self.sentences for token in each.doc if token.is_alpha]
        prose = sum(len(each.doc) for each in self.sentences if not each.piece.block.cells)
        common = sum(token.is_stop for token in tokens)
        foreign = sum(token.text in _FOREIGN for token in tokens)
        is_latin = 2 * sum(token.is_ascii for token in tokens) > len(tokens)
        return is_latin and foreign <= common + 1 and (prose < 25 or 20 * common > prose)
