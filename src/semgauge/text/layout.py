"""What in a text is layout rather than wording: white space, wrapping, list marks and fences."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

Span = tuple[int, int]

# Han, kana and their punctuation: scripts that are written without spaces.
UNSPACED = r"\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff"

# What is left of a Markdown file's structure. It is in tabs and spaces, on which no vector or hash
# depends. Gaps part the cells of a table's header and of its other rows. A list item ends in a mark
# for each list that it is in.
HEADER_GAP, CELL_GAP, ITEM_MARK = "\t \t  \t", "\t  \t \t", "\t   \t \t"

_INVISIBLE = "\ufeff\u200b\u00ad\u2060"  # byte-order mark, zero-width space, soft hyphen, joiner
_HIDDEN = re.compile(f"[{_INVISIBLE}]")
_WRAP_IN_UNSPACED = re.compile(rf"(?<=[{UNSPACED}])[ \t]*[\r\n]\s*(?=[{UNSPACED}])")
_LINE = re.compile(r"[^\r\n\u2028\u2029]*(?:\r\n|[\r\n\u2028\u2029])|[^\r\n\u2028\u2029]+")
_ITEM = re.compile(r"[\s\ufeff]*(?:([-*+•‣◦▪])|\d{1,3}[.)])[ \t\xa0]+(?=\S)")
_HEADING = re.compile(r"[ \ufeff]{0,3}#{1,6}[ \t]+(?=\S)")
_FENCE = re.compile(r"[\s\ufeff]*```+[\w +#-]*\s*\Z")
_RULE = re.compile(r"\s*(?:-{3,}|={3,}|_{3,}|\*{3,})\s*\Z")


def normalise(text: str) -> str:
    """One line with single spaces and composed accents: the form that is embedded and cached."""
    if not text.isascii():
        text = _WRAP_IN_UNSPACED.sub("", unicodedata.normalize("NFC", _HIDDEN.sub("", text)))
    return " ".join(text.split())


def lines(text: str) -> Iterator[Span]:
    return (match.span() for match in _LINE.finditer(text))


def _prose_lines(text: str) -> Iterator[tuple[str, Span]]:
    """Each line, with those of fenced code as blank. A fence that never closes hides nothing."""
    fences = (
        sum(1 for line in _LINE.finditer(text) if _FENCE.match(line[0])) if "```" in text else 0
    )
    seen = 0
    for line in _LINE.finditer(text):
        is_fence = seen < fences - fences % 2 and bool(_FENCE.match(line[0]))
        seen += is_fence
        yield "" if is_fence or seen % 2 else line[0], line.span()


def blocks(text: str) -> Iterator[Span]:
    """Paragraphs, `#` headings and list items, without their marks. No sentence spans two."""
    block: Span | None = None
    before, in_list = "", False
    for (row, (start, end)), (after, _) in pairwise(chain(_prose_lines(text), [("", (0, 0))])):
        is_blank = not _HIDDEN.sub("", row).strip() or _RULE.match(row)
        heading, item = _HEADING.match(row), _ITEM.match(row)
        # Wrapping can put a dash or a number first on a line, so a list needs a second sign.
        if item and block and not (in_list or before.rstrip().endswith(":")):
            item = item if (sibling := _ITEM.match(after)) and sibling[1] == item[1] else None
        if block and (is_blank or heading or item):
            yield block
            block = None
        if heading:
            yield start + heading.end(), end
        elif block:
            block = (block[0], end)
        elif not is_blank:
            block, in_list = (start + (item.end() if item else 0), end), bool(item)
        before = row
    if block:
        yield block


def outline(text: str) -> Iterator[tuple[str, int]]:
    """Each block and its depth: 0 unless it is a list item, and more for an item within an item."""
    for (_, before), (start, end) in pairwise(chain([(0, 0)], blocks(text))):
        block, mark = text[start:end], f"{text[before:start]}x".splitlines()[-1].expandtabs(4)
        typed = _ITEM.match(mark) and 1 + len(mark) - len(mark.lstrip())
        yield block, block.count(ITEM_MARK) or typed or 0


def _ink(character: str) -> int:
    """How much a character counts, in a unit that `normalise` leaves unchanged."""
    if character.isspace() or character in _INVISIBLE:
        return 0
    return len(unicodedata.normalize("NFD", character))


def locate(pieces: Sequence[str], text: str, start: int) -> Iterator[Span]:
    """Where each piece lies in `text`, given that they divide its normal form from `start` on."""
    end = start
    for piece in pieces:
        while not _ink(text[end]):
            end += 1
        start = end
        if text.startswith(piece, start):
            end += len(piece)
        else:
            left = sum(map(_ink, piece))
            while left > 0:
                left -= _ink(text[end])
                end += 1
        yield start, end
