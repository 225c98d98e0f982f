"""The sentences of a text, as layer 5 reads them."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from semgauge.reference.text.normal_form import UNSPACED, normalise
from semgauge.spec.hashing import canonical_hash
from semgauge.summaries.run_ons import run_together
from semgauge.summaries.table_rows import MAX_NAME_CHARACTERS, Row, paragraphs_and_rows
from semgauge.text.segmenting.segmenters import Segmenter, require_size

# Three pieces of evidence and a statement should fit an NLI model's window together.
MAX_SENTENCE_CHARACTERS = 600
MAX_HEADING_WORDS = 14

# It keeps a quotation whole, with its speaker, and thresholds are calibrated on its sentences.
_SEGMENTER = Segmenter("sentencex")

WORD = re.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}]+")
_FENCE = re.compile(r"```+(?:[\w+#-]*(?=[ \t]*[\r\n]))?")
# "Here is a short summary of the article:" says nothing of the source.
_ABOUT = r"(?:summary|overview|tl;dr|takeaways|highlights|(?:key|main) points)"
_FILLER = (
    r"(?:sure|certainly|here|here['’]s|below|is|are|a|an|the|this|your|of|in|brief|short|concise"
    r"|key|main|executive|provided|following|article|document|text|report|passage)"
)
_PREAMBLE = re.compile(
    rf"[\s\ufeff#*]{{0,20}}(?:{_FILLER}[,!.]?\s{{1,3}}){{0,12}}{_ABOUT}(?:\s{{1,3}}{_FILLER}){{0,8}}"
    r"\*{0,2}(?::\*{0,2}|\.?[ \t]{0,20}(?=[\r\n]|\Z))",
    re.IGNORECASE,
)
_CLOSERS = "\"'”’»)]」』 "


@dataclass(frozen=True)
class Statement:
    id: str
    text: str
    opens: bool = False  # it is the first of its paragraph
    tabular: bool = False  # it is a table's row, or a part of one
    depth: int = 0  # above 0 in a list or a table, and greater in one that is nested


def count_words(text: str) -> int:
    return sum(1 for _ in WORD.finditer(text))


def text_hash(text: str) -> str:
    """The same however the text was wrapped or saved."""
    return canonical_hash(normalise(text))


def has_stop(sentence: str) -> bool:
    return sentence.rstrip(_CLOSERS).endswith(tuple(".!?…。！？"))


def is_question(sentence: str) -> bool:
    return sentence.rstrip(_CLOSERS + "*").endswith(("?", "？"))


def _pieces(sentence: str) -> Iterator[str]:
    """A run-on sentence in pieces of even length, cut at spaces where there are any."""
    count = math.ceil(len(sentence) / MAX_SENTENCE_CHARACTERS)
    start = 0
    for n in range(1, count):
        at = len(sentence) * n // count
        end = max(sentence.rfind(" ", at - 100, at + 1), 0) or at
        yield sentence[start:end].strip()
        start = end
    yield sentence[start:].strip()


def _of_prose(paragraph: str, where: str) -> Iterator[str]:
    apart = chain.from_iterable(map(run_together, _SEGMENTER.split(paragraph, where)))
    return chain.from_iterable(map(_pieces, apart))


def _of_row(row: Row, where: str) -> Iterator[str]:
    """As in "Region: North; Staff: 120." A long one goes cell by cell, each after the first."""
    if sum(len(column) + len(text) + 4 for column, text in row) <= MAX_SENTENCE_CHARACTERS:
        yield "; ".join(map(str, row))
        return
    key = str(row[0]) + "; " if len(str(row[0])) <= MAX_NAME_CHARACTERS else ""
    for cell in row[1:] if key else row:
        for text in _of_prose(cell.text, where):
            yield key + str(cell._replace(text=text))


def sentences(text: str, prefix: str = "s", where: str = "the text") -> list[Statement]:
    """Numbered from 1. Layer 5 reads sentences whatever the frame's segmenter is."""
    found: list[Statement] = []
    for part, depth in paragraphs_and_rows(text):
        tabular = not isinstance(part, str)
        pieces = _of_prose(part, where) if isinstance(part, str) else _of_row(part, where)
        for n, piece in enumerate(p for p in pieces if any(map(str.isalnum, p))):
            stated = piece + "." if tabular and not has_stop(piece) else piece
            name = f"{prefix}{len(found) + 1}"
            found.append(Statement(name, stated, n == 0, tabular, depth + tabular))
            require_size(len(found), where)
    return found


def _answers(s: Statement, before: Statement) -> bool:
    """A quoted question is someone's words, and one that ends a paragraph is left open."""
    asks = before.text.rstrip("*").endswith("?") and (before.opens or not s.opens)
    fits = len(before.text) + len(s.text) < MAX_SENTENCE_CHARACTERS
    return asks and fits and not (is_question(s.text) or s.tabular or s.depth > before.depth)


def answered(text: Sequence[Statement]) -> tuple[Statement, ...]:
    """Each question as one statement with its answer, since "In 2019." says nothing alone."""
    found: list[Statement] = []
    for s in text:
        if found and _answers(s, found[-1]):
            found[-1] = replace(found[-1], text=f"{found[-1].text} {s.text}")
        else:
            found.append(s)
    return tuple(found)


def unfenced(summary: str) -> str:
    """Code is left out of a text, but nothing in a summary may go unchecked."""
    return _FENCE.sub("\n", summary)


def summary_sentences(summary: str, where: str = "the summary") -> tuple[Statement, ...]:
    """All that a summary states, without opening words that only announce it."""
    text = unfenced(summary)
    preamble = _PREAMBLE.match(text)
    return answered(sentences(text[preamble.end() :] if preamble else text, "s", where))


def could_head(s: Statement) -> bool:
    return s.opens and not has_stop(s.text) and count_words(s.text) <= MAX_HEADING_WORDS


def _mostly_stop(text: Sequence[Statement]) -> bool:
    return 2 * sum(has_stop(s.text) for s in text) > len(text)


def headings(text: Sequence[Statement]) -> list[int]:
    """Short paragraphs with no stop, where most sentences have one, or most outside lists do."""
    anywhere, outside = _mostly_stop(text), _mostly_stop([s for s in text if not s.depth])
    return [
        n for n, s in enumerate(text) if could_head(s) and (anywhere or (outside and not s.depth))
    ]
