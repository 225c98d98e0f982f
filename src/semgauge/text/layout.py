"""What in a text is layout rather than wording: white space, wrapping, list marks and fences."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

Span = tuple[int, int]

# Han, kana and their punctuation: scripts that are written without spaces.
UNSPACED = r"\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff"

_INVISIBLE = "\ufeff\u200b\u00ad\u2060"  # byte-order mark, zero-width space, soft hyphen, joiner
_HIDDEN = re.compile(f"[{_INVISIBLE}]")
_WRAP_IN_UNSPACED = re.compile(rf"(?<=[{UNSPACED}])[ \t]*[\r\n]\s*(?=[{UNSPACED}])")
_LINE = re.compile(r"[^\r\n\u2028\u2029]*(?:\r\n|[\r\n\u2028\u2029])|[^\r\n\u2028\u2029]+")
_ITEM = re.compile(r"[\s\ufeff]*(?:[-*+•‣◦▪]|\d{1,3}[.)])[ \t\xa0]+(?=\S)")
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


def _code(rows: Sequence[str]) -> set[int]:
    """The lines of fenced code. A fence that never closes hides nothing."""
    fences = [n for n, row in enumerate(rows) if "```" in row and _FENCE.match(row)]
    pairs = zip(fences[::2], fences[1::2], strict=False)
    return {n for first, last in pairs for n in range(first, last + 1)}


def blocks(text: str) -> list[Span]:
    """Paragraphs, `#` headings and list items, without their marks. No sentence spans two."""
    spans = list(lines(text))
    rows = [text[start:end] for start, end in spans]
    code = _code(rows)
    found: list[Span] = []
    is_open = in_list = False
    for n, (row, (start, end)) in enumerate(zip(rows, spans, strict=True)):
        if n in code or not _HIDDEN.sub("", row).strip() or _RULE.match(row):
            is_open = in_list = False
        elif mark := _HEADING.match(row):
            found.append((start + mark.end(), end))
            is_open = in_list = False
        # Wrapping can put a dash or a number first on a line, so a list needs a second sign.
        elif (mark := _ITEM.match(row)) and (
            in_list
            or not is_open
            or rows[n - 1].rstrip().endswith(":")
            or any(map(_ITEM.match, rows[n + 1 : n + 2]))
        ):
            found.append((start + mark.end(), end))
            is_open = in_list = True
        elif is_open:
            found[-1] = (found[-1][0], end)
        else:
            found.append((start, end))
            is_open = True
    return found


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
