"""Ways to divide a text into segments."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from itertools import chain, islice, pairwise
from typing import NamedTuple

from semgauge.spec.errors import InputError
from semgauge.text import layout
from semgauge.text.files import check_text
from semgauge.text.layout import UNSPACED, Span, normalise
from semgauge.text.sentences import sentence_starts

MAX_SEGMENTS = 100_000
MIN_CLAUSE_WORDS = 3

_PAPER_BREAK = re.compile(r"""(?<=[.!?]) (?=[A-Z"'])""")
_WORD = re.compile(rf"[{UNSPACED}][\u3099\u309a]?|[^ {UNSPACED}]+")
_CLAUSE_BREAK = re.compile(
    r"[;:] |[；：，—]| (?:–|--?) "
    r"|, (?=(?:and|but|or|nor|so|yet|because|although|though|while|whereas|unless|until|since"
    r"|when|where|which|who)\b)"
)


def _cut(text: str, places: Iterable[int]) -> Iterator[str]:
    return (text[start:end] for start, end in pairwise(chain([0], places, [len(text)])))


def _sentences(block: str, settings: "Segmenter") -> Iterator[str]:
    return _cut(block, sentence_starts(block, settings.language))


def _paper(block: str, _: "Segmenter") -> Iterator[str]:
    return _cut(block, (space.end() for space in _PAPER_BREAK.finditer(block)))


def _clause_ends(sentence: str) -> Iterator[int]:
    parts = list(_cut(sentence, (match.end() for match in _CLAUSE_BREAK.finditer(sentence))))
    counts = [len(_WORD.findall(part)) for part in parts]
    place, behind, ahead = 0, 0, sum(counts)
    for part, count in zip(parts, counts, strict=True):
        place, behind, ahead = place + len(part), behind + count, ahead - count
        if min(behind, ahead) >= MIN_CLAUSE_WORDS:
            yield place
            behind = 0


def _clauses(block: str, settings: "Segmenter") -> Iterator[str]:
    return (part for s in _sentences(block, settings) for part in _cut(s, _clause_ends(s)))


def _chunks(block: str, settings: "Segmenter") -> Iterator[str]:
    words = enumerate(_WORD.finditer(block))
    return _cut(block, (word.start() for n, word in words if n % settings.words == 0))


def _whole(text: str) -> list[Span]:
    return [(0, len(text))]


class _Rule(NamedTuple):
    blocks: Callable[[str], Iterable[Span]]
    divide: Callable[[str, "Segmenter"], Iterable[str]]  # a normalised block into pieces
    by_sentence: bool = False


_RULES = {
    "default": _Rule(layout.blocks, _sentences, by_sentence=True),
    "paper": _Rule(_whole, _paper),
    "clauses": _Rule(layout.blocks, _clauses, by_sentence=True),
    "lines": _Rule(layout.lines, lambda block, _: [block]),
    "chunks": _Rule(_whole, _chunks),
}
SEGMENTERS = tuple(_RULES)


@cache
def installed_version(name: str) -> str:
    """Raise the number whenever a rule gives other segments: it is part of every frame's hash."""
    return f"1+sentencex.{version('sentencex')}" if _RULES[name].by_sentence else "1"


def require_size(segments: int, where: str) -> None:
    if segments > MAX_SEGMENTS:
        raise InputError(f"{where}: over the limit of {MAX_SEGMENTS:,} segments; divide it")


def _says_something(segment: str) -> bool:
    return any(c.isalnum() or unicodedata.category(c) == "So" for c in segment)


@dataclass(frozen=True)
class Segmenter:
    """A rule for dividing a text: `default`, `paper`, `clauses`, `lines` or `chunks`."""

    name: str = "default"
    language: str = "en"  # whose abbreviations `default` and `clauses` know
    words: int = 40  # the size of `chunks`
    version: str = ""  # the installed one unless given

    def __post_init__(self) -> None:
        if self.name not in _RULES:
            raise InputError(f"unknown segmenter {self.name!r}; choose from {', '.join(_RULES)}")
        if not re.fullmatch(r"[a-z]{2,3}", self.language):
            raise InputError(f"the language must be a code such as en or de, not {self.language!r}")
        if not 1 <= self.words <= 100_000:
            raise InputError(f"a chunk must have from 1 to 100,000 words, not {self.words}")
        object.__setattr__(self, "version", self.version or installed_version(self.name))

    def require_installed(self) -> None:
        if self.version != installed_version(self.name):
            raise InputError(
                f"the frame needs version {self.version} of the segmenter {self.name!r}, but this"
                f" is {installed_version(self.name)}; install that version, or make a new frame"
            )

    def _pieces(self, text: str, where: str) -> Iterator[tuple[int, list[str]]]:
        self.require_installed()
        rule = _RULES[self.name]
        count = 0
        for start, end in rule.blocks(text):
            divided = rule.divide(normalise(text[start:end]), self)
            pieces = list(islice(filter(None, map(str.strip, divided)), MAX_SEGMENTS + 1))
            require_size(count := count + len(pieces), where)
            yield start, pieces

    def _kept(self, pieces: list[str]) -> Iterable[int]:
        """A row of asterisks or a stray bracket is no sentence, unless there is nothing else."""
        everything = range(len(pieces))
        if not _RULES[self.name].by_sentence:
            return everything
        return [n for n in everything if _says_something(pieces[n])] or everything

    def split(self, text: str, where: str = "the text") -> list[str]:
        """The segments, each on one line with single spaces. `where` names the text in errors."""
        pieces = [piece for _, block in self._pieces(text, where) for piece in block]
        return [pieces[n] for n in self._kept(pieces)]

    def checked_split(self, text: object, where: str) -> list[str]:
        """`split`, for input that must be a text with something in it."""
        if segments := self.split(check_text(text, where), where):
            return segments
        raise InputError(f"{where}: no text: it holds only code or rules")

    def spans(self, text: str, where: str = "the text") -> list[Span]:
        """For each segment of `split`, its start and end in `text` as given."""
        pieces, spans = [], []
        for start, block in self._pieces(text, where):
            pieces += block
            spans += list(layout.locate(block, text, start))
        return [spans[n] for n in self._kept(pieces)]
