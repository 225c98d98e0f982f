"""The clauses of a sentence, as its punctuation shows them, and whether it leans on another."""

import re

from semgauge.text.english.tokens import count_words

MIN_WORDS = 3

# Nothing is divided within quotation marks or brackets, or after the colon that opens a list.
_ENCLOSED = r"[\"“].*?(?:[\"”]|$)|(?<!\S)['‘`].*?(?:['’](?!\w)|$)|\(.*?(?:\)|$)|: .*"
# The last comma of "red, green, and blue". That of "May 3, 2010, and" follows no item.
_LAST_ITEM = r", (?!\d{4}\b)(?:[^\s,;]+ ){0,2}[^\s,;]+ ?, and "
_JOINT = r" ?(?:; (?:and |but |however, )?|, (?:and|but|while|whereas|yet) )"
_MARKS = re.compile(rf"(?P<joint>{_JOINT})|{_ENCLOSED}|{_LAST_ITEM}")
_PRONOUN = re.compile(
    r"\W*(?:[a-z]+,? )?(?:he|she|it|they|his|her|its|their|this|these|that)\b", re.IGNORECASE
)


def clauses(sentence: str) -> list[str]:
    """In order, without the words that join them. A simple sentence is its own clause."""
    found, start = [], 0
    for mark in _MARKS.finditer(sentence):
        before, after = sentence[start : mark.start()], sentence[mark.end() :]
        if mark["joint"] and min(count_words(before), count_words(after)) >= MIN_WORDS:
            found.append(before)
            start = mark.end()
    return [*found, sentence[start:]]


def leans(sentence: str) -> bool:
    """Whether it opens with a pronoun, so that an earlier sentence must say what it is about."""
    return bool(_PRONOUN.match(sentence))
