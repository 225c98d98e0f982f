"""A frame's segmenter: one of the standard's rules, or sentencex for other languages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from importlib import metadata
from itertools import islice

from semgauge.reference.text import segments
from semgauge.reference.text.blocks import Span
from semgauge.reference.text.segments import DEFAULT_WORDS, MAX_WORDS, Rule
from semgauge.spec.errors import InputError
from semgauge.text.reading.files import check_text
from semgauge.text.segmenting.layout import locate

MAX_SEGMENTS = 100_000
SEGMENTERS = tuple(segments.rules())

_BY_SENTENCEX = {"sentencex": "default", "sentencex-clauses": "clauses"}


@cache
def _sentencex_version() -> str:
    return f"1+sentencex.{metadata.version('sentencex')}"


def require_size(count: int, where: str) -> None:
    if count > MAX_SEGMENTS:
        raise InputError(f"{where}: over the limit of {MAX_SEGMENTS:,} segments; divide it")


@dataclass(frozen=True)
class Segmenter:
    """A rule for dividing a text: `default`, `paper`, `clauses`, `lines` or `chunks`.

    In a language other than English, `default` and `clauses` take their sentences from sentencex,
    which is outside the standard. `sentencex` and `sentencex-clauses` ask for that in English too.
    """

    name: str = "default"
    language: str = "en"  # whose abbreviations `default` and `clauses` know
    words: int = DEFAULT_WORDS  # the size of `chunks`
    version: str = ""  # the installed one unless given

    def __post_init__(self) -> None:
        name = _BY_SENTENCEX.get(self.name, self.name)
        if name not in SEGMENTERS:
            names = ", ".join([*SEGMENTERS, *_BY_SENTENCEX])
            raise InputError(f"unknown segmenter {self.name!r}; choose from {names}")
        if not re.fullmatch(r"[a-z]{2,3}", self.language):
            raise InputError(f"the language must be a code such as en or de, not {self.language!r}")
        if not 1 <= self.words <= MAX_WORDS:
            raise InputError(f"a chunk must have from 1 to {MAX_WORDS:,} words, not {self.words}")
        asks_for_sentencex = name != self.name
        object.__setattr__(self, "name", name)
        if not self.version:
            object.__setattr__(self, "version", self._versions()[-asks_for_sentencex])

    def _versions(self) -> list[str]:
        """Those that this release can run, the usual one first."""
        rule = segments.rules()[self.name]
        if not rule.by_sentence:
            return [segments.version(rule)]
        return [segments.version(rule)] * (self.language == "en") + [_sentencex_version()]

    def require_installed(self) -> None:
        if self.version not in self._versions():
            raise InputError(
                f"the frame needs version {self.version} of the segmenter {self.name!r}, but this"
                f" is {self._versions()[0]}; install that version, or make a new frame"
            )

    def _rule(self) -> Rule:
        self.require_installed()
        if "sentencex" not in self.version:
            return segments.rules(self.words)[self.name]
        from semgauge.text.segmenting.sentencex_rule import sentence_starts

        return segments.rules(sentences=partial(sentence_starts, language=self.language))[self.name]

    def split(self, text: str, where: str = "the text") -> list[str]:
        """The segments, each on one line with single spaces. `where` names the text in errors."""
        rule = self._rule()
        pieces = [piece for _, block in _pieces(text, rule, where) for piece in block]
        return [pieces[n] for n in segments.kept(pieces, rule)]

    def checked_split(self, text: object, where: str) -> list[str]:
        """`split`, for input that must be a text with something in it."""
        if found := self.split(check_text(text, where), where):
            return found
        raise InputError(f"{where}: no text: it holds only code or rules")

    def spans(self, text: str, where: str = "the text") -> list[Span]:
        """For each segment of `split`, its start and end in `text` as given."""
        rule = self._rule()
        pieces, spans = [], []
        for start, block in _pieces(text, rule, where):
            pieces += block
            spans += list(locate(block, text, start))
        return [spans[n] for n in segments.kept(pieces, rule)]


def _pieces(text: str, rule: Rule, where: str) -> Iterator[tuple[int, list[str]]]:
    """Each block's start and pieces. It stops as soon as there are too many."""
    count = 0
    for start, end in rule.blocks(text):
        pieces = list(islice(segments.pieces(text[start:end], rule.cuts), MAX_SEGMENTS + 1))
        require_size(count := count + len(pieces), where)
        yield start, pieces
