"""What a text's layout implies: whose turn it is, and which words hold for the blocks after them.

"Audit logs" says nothing without "The Basic plan lacks:", nor "410 staff" without its heading.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from semgauge.reference.text.normal_form import normalise
from semgauge.text.document import UNMARKED_LEVEL, Block
from semgauge.text.english.tokens import count_words, has_stop, introduces
from semgauge.text.segmenting.segmenters import Segmenter

MAX_HEADING_WORDS = 14
MAX_CONTEXT = 6  # headings, and lead-ins
MAX_LEAD_IN_CHARACTERS = 400

_NAME = r"[^\W\d_a-z][\w.'’-]{0,30}(?: [A-Z0-9][\w.'’-]{0,30}){0,2}"
_TIME = r"[\[(]?\d{1,2}:\d\d(?::\d\d)?[\])]?"
_LABEL = re.compile(
    rf"(?:^|(?<=[.!?] )(?P<inline>))(?:{_TIME} )?(?P<name>{_NAME})(?: \([^()\n]{{1,40}}\))?:\s",
    re.MULTILINE,
)


def _speakers(blocks: Sequence[Block]) -> set[str]:
    """In a dialogue labels come back, or open whole sentences. A form's fields do neither."""
    texts = [block.text for block in blocks if block.kind == "paragraph"]
    labels = [label for text in texts for label in _LABEL.finditer(text)]
    turns = Counter(label["name"] for label in labels)
    is_form = len(turns) == len(labels) and not all(map(has_stop, texts))
    if len(turns) < 2 or is_form or len(labels) < len(texts) / 2:
        return set()
    return {m["name"] for m in labels if m["inline"] is None or turns[m["name"]] > 1}


def _turns(block: Block, speakers: set[str]) -> Iterator[Block]:
    """A paragraph is divided at each speaker's name, and at each line that opens with a label."""
    found = _LABEL.finditer(block.text) if block.kind == "paragraph" else ()
    labels = {m.start(): m for m in found if m["inline"] is None or m["name"] in speakers}
    line = block.line
    for start, end in pairwise(sorted({0, *labels, len(block.text)})):
        part = replace(block, text=block.text[start:end].strip(), line=line)
        if (label := labels.get(start)) and label["name"] in speakers and label.end() < end:
            speaker, said = label[0].rstrip()[:-1], block.text[label.end() : end].strip()
            part = replace(part, kind="turn", speaker=speaker, text=said)
        yield part
        line += block.text.count("\n", start, end)


def _is_set_apart(block: Block) -> bool:
    """A short line with no stop."""
    text = block.text
    is_short = block.kind == "paragraph" and count_words(text[:400]) <= MAX_HEADING_WORDS
    return is_short and not (has_stop(text) or text.endswith((",", ":")) or ": " in text)


def _with_headings(blocks: Sequence[Block]) -> Iterator[Block]:
    """Lines that are set apart head what follows, unless that is more such lines, as in a poem."""
    apart = [False, *map(_is_set_apart, blocks), True]
    for n, block in enumerate(blocks):
        is_title = n == 0 and apart[2:4] == [True, False]
        heads = apart[n + 1] and (is_title or not apart[n + 2]) and not (n > 1 and apart[n])
        yield replace(block, kind="heading", level=UNMARKED_LEVEL) if heads else block


@lru_cache(maxsize=4 * MAX_CONTEXT)
def _last_sentence(text: str) -> str:
    return ["", *Segmenter().split(normalise(text[-MAX_LEAD_IN_CHARACTERS:]))][-1]


def _with_context(blocks: Iterable[Block]) -> Iterator[Block]:
    headings: list[Block] = []
    above: list[Block] = []  # what introduces a list, at level 0, and then its open items
    for block in blocks:
        if block.kind == "heading":
            headings, above = [h for h in headings if h.level < block.level], []
        elif block.kind == "item":
            above = [outer for outer in above if outer.level < block.level]
        elif block.kind in ("header", "row") and above and above[-1].kind == "item":
            above = []
        listed = block.kind in ("item", "header", "row", "withdrawn")
        lead_ins = above if listed or (len(above) == 1 and introduces(above[0].text)) else []
        yield replace(
            block,
            headings=tuple(h.text for h in headings[-MAX_CONTEXT:]),
            lead_ins=tuple(_last_sentence(outer.text) for outer in lead_ins[-MAX_CONTEXT:]),
        )
        if block.kind == "heading":
            headings.append(block)
        elif block.kind == "item":
            above.append(block)
        elif not listed:
            above = [block] if introduces(block.text) or block.text.endswith("?") else []


def outlined(read: Iterable[Block]) -> Iterator[Block]:
    """A reader's blocks, with turns, unmarked headings and each block's context."""
    blocks = [block for block in read if block.text.strip()]
    speakers = _speakers(blocks)
    divided = [part for block in blocks for part in _turns(block, speakers) if part.text]
    return _with_context(_with_headings(divided))
