"""The clauses of a compound sentence, as its punctuation shows them."""

import re

from semgauge.summaries.statements import count_words

MIN_WORDS = 3

# Nothing is divided within quotation marks or brackets, or after the colon that opens a list.
_ENCLOSED = r"[\"“].*?(?:[\"”]|$)|(?<!\S)['‘`].*?(?:['’](?!\w)|$)|\(.*?(?:\)|$)|: .*"
# The last comma of "red, green, and blue". That of "May 3, 2010, and" follows no item.
_LAST_ITEM = r", (?!\d{4}\b)(?:[^\s,;]+ ){0,2}[^\s,;]+ ?, and "
_JOINT = r" ?(?:; (?:and |but |however, )?|, (?:and|but|while|whereas|yet) )"
_MARKS = re.compile(rf"(?P<joint>{_JOINT})|{_ENCLOSED}|{_LAST_ITEM}")
_NEXT_CELL = re.compile(r"; (?=[^;:]+: )")


def clauses(sentence: str) -> list[str]:
    """Each as a sentence; none if there is only one."""
    found, start = [], 0
    for mark in _MARKS.finditer(sentence):
        before, after = sentence[start : mark.start()], sentence[mark.end() :]
        if mark["joint"] and min(count_words(before), count_words(after)) >= MIN_WORDS:
            found.append(before + ".")
            start = mark.end()
    return [c[0].upper() + c[1:] for c in (*found, sentence[start:])] if found else []


def cells(sentence: str) -> list[str]:
    """Those of a table's row, each after its first; none if that would be the whole row."""
    first, *rest = _NEXT_CELL.split(sentence.removesuffix("."))
    return [f"{first}; {cell}." for cell in rest] if len(rest) > 1 else []
