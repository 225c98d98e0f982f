"""The sentences of a document, each with the block that it stands in."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from semgauge.reference.text.normal_form import normalise
from semgauge.spec.hashing import canonical_hash
from semgauge.text.document import Block, Cell, Document
from semgauge.text.english.tokens import has_stop, is_question
from semgauge.text.segmenting.segmenters import Segmenter, require_size

# Several pieces of evidence and a statement should fit a judge's window together.
MAX_SENTENCE_CHARACTERS = 600
MAX_CONTEXT_CHARACTERS = 200  # of a heading or a name, which is repeated for all that it covers

_UNSTOPPED = re.compile(r"""(?<=[a-rt-z]['’"”]) (?=[A-Z][a-z]* ['‘"“]?[a-z\d])""")
_NOWHERE = Block("paragraph", "", 0)


@dataclass(frozen=True)
class Statement:
    id: str
    text: str
    block: Block = field(default=_NOWHERE, repr=False, compare=False)
    opens: bool = False  # it is the first of its block


def text_hash(text: str) -> str:
    """The same however the text was wrapped or saved."""
    return canonical_hash(normalise(text))


def stopped(text: str) -> str:
    return text if has_stop(text) or text.endswith(":") else text.rstrip(",;") + "."


def under(labels: Sequence[str], text: str) -> str:
    """As in "Alby: Products: Vans". A long label gives its end."""
    cut = (normalise(label[-MAX_CONTEXT_CHARACTERS:]).rstrip(":：.") for label in labels)
    return "".join(f"{t} " if is_question(t) else f"{t}: " for t in cut if t) + text


def own_labels(block: Block) -> list[str]:
    """What a block itself says of each of its sentences: that it is unticked, and who speaks."""
    return [*["Not done yet"] * (block.ticked is False), block.speaker]


def row_text(cells: Sequence[Cell]) -> str:
    """As in "Region: North; Staff: 120." Shown a bare grid, a judge takes any column's value."""
    return stopped("; ".join(under([cell.column], normalise(cell.text)) for cell in cells))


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


def _of_prose(text: str, where: str) -> Iterator[str]:
    """A question goes with its answer, since "In 2019." says nothing alone."""
    text = normalise(text)
    first, *rest = Segmenter().split(text, where) or [text]
    question = ""
    for sentence in (text[: text.find(first)] + first, *rest):  # "73." is no mark, but a value.
        if is_question(sentence) and not question:
            question = sentence + " "
        else:
            yield from _pieces(question + sentence)
            question = ""
    yield from _pieces(question)


def _of_block(block: Block, where: str) -> Iterator[str]:
    """A long row goes cell by cell, each after the first."""
    if block.kind != "row":
        yield from _of_prose(block.text, where)
    elif sum(len(name) + len(text) + 4 for name, text in block.cells) <= MAX_SENTENCE_CHARACTERS:
        yield row_text(block.cells)
    else:
        key = [cell for cell in block.cells[:1] if len(cell.text) <= MAX_CONTEXT_CHARACTERS]
        for name, text in block.cells[len(key) :]:
            parts = filter(None, _of_prose(text, where))
            yield from (row_text([*key, Cell(name, part)]) for part in parts)


def run_together(sentence: Statement) -> list[Statement]:
    """Points that were once bullets lose their boundary where one ends in a quotation."""
    first, *rest = _UNSTOPPED.split(sentence.text)
    others = (replace(sentence, id=f"{sentence.id}.{n}", text=t) for n, t in enumerate(rest, 2))
    return [replace(sentence, text=first), *others]


def sentences(document: Document, prefix: str = "s", where: str = "the text") -> list[Statement]:
    """Numbered from 1. A table's header is read in its rows, if it has any."""
    found: list[Statement] = []
    blocks = document.blocks
    for block, after in zip(blocks, (*blocks[1:], _NOWHERE), strict=False):
        if block.kind == "header" and after.kind == "row":
            continue
        for n, text in enumerate(t for t in _of_block(block, where) if any(map(str.isalnum, t))):
            found.append(Statement(f"{prefix}{len(found) + 1}", text, block, n == 0))
            require_size(len(found), where)
    return found
