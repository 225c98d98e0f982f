"""The excerpts among which a text is ranked, each written out from the definition."""

from collections.abc import Iterator
from typing import Any

from cases.draft import BOTH, Draft, Json, rejected, result

# One letter is one segment. By name: the text, the frame's texts, the length and the excerpts.
CUT = {
    "nothing-left-over": ("xy", "abcd", 2, "ab cd"),
    "one-left-over": ("xy", "abcde", 2, "ab cd"),
    "all-but-one-left-over": ("xyz", "abcde", 3, "abc"),
    "as-long-as-the-text": ("xyz", "abc", 3, "abc"),
    "one-too-short": ("xyz", "ab", 3, ""),
    "too-short-without-repeats": ("xyz", "abab", 3, ""),
    "exactly-four": ("xy", "abcdefgh", 2, "ab cd ef gh"),
    "a-fifth": ("xy", "abcdefghij", 2, "ab cd ef gh"),
    "four-from-each": ("x", "abcde fghij", 1, "a b c d f g h i"),
    "texts-are-not-joined": ("xy", "abc def", 2, "ab de"),
    "order-is-kept": ("xy", "dcba", 2, "dc ba"),
    "first-of-a-repeat": ("xy", "abacbd", 2, "ab cd"),
    "repeats-are-removed-before-the-limit": ("xy", "aabbccddeeffgghh", 2, "ab cd ef gh"),
    "equal-texts-both-count": ("xy", "ab ab", 2, "ab ab"),
    "the-texts-own-segments-count": ("ab", "abcd", 2, "ab cd"),
    "repeats-apart": ("xyxyzx", "abcdef", 3, "abc def"),
    "one-segment-repeated": ("xxxxx", "ab", 1, "a b"),
}
# By name: the text, the frame's texts, and whether it is ranked.
RANKED = {
    "nine-excerpts": ("xy", "abcdefgh ijklmnop qrs", False),
    "ten-excerpts": ("xy", "abcdefgh ijklmnop qrst", True),
    "ten-texts": ("xyz", "abc " * 10, True),
    "nine-texts-and-a-short-one": ("xyz", "abc " * 9 + "aba", False),
    "two-long-texts": ("xy", "abcdefghijklmnopqrstuvw " * 2, False),
    "one-segment": ("x", "abcd efgh ijkl", False),
    "one-segment-twice": ("xx", "abcdefgh " * 3, False),
}
# No two strings of a list are the same.
UNLIKE = {
    "case": ["Ice.", "ice.", "ICE."],
    "spaces": ["a b", "a  b", " a b", "a\xa0b"],
    "accents": ["\xe9", "e\u0301", "e"],
    "numbers": ["1", "1.0", "01"],
    "names-that-objects-have": ["__proto__", "constructor", "toString", "length"],
    "long-with-one-start": ["ice " * 200 + end for end in "ab"],
}
VALID: Json = {"segments": ["a"], "texts": [["b"]]}
INVALID: dict[str, tuple[str, Json]] = {
    "no-segments": ("malformed", {"segments": None}),
    "no-texts": ("malformed", {"texts": None}),
    "segments-is-a-string": ("malformed", {"segments": "a"}),
    "a-text-is-a-string": ("malformed", {"texts": ["b"]}),
    "a-number": ("malformed", {"texts": [["b", 1]]}),
    "lone-surrogate": ("malformed", {"segments": ["\ud83d"]}),
    "malformed-after-empty": ("malformed", {"segments": [], "texts": [[], [None]]}),
    "segments-is-empty": ("empty", {"segments": []}),
    "texts-is-empty": ("empty", {"texts": []}),
    "a-text-is-empty": ("empty", {"texts": [["b"], []]}),
    "a-blank-segment": ("empty", {"texts": [["b", " "]]}),
}


def _lists(words: str) -> list[list[str]]:
    return [list(word) for word in words.split()]


def _draft(name: str, expect: Json, requirement: str | None = None, **args: Any) -> Draft:
    name = f"like_length/{name}"
    return Draft(name, "like_length", args, expect, requirement, (), BOTH, source="definition")


def drafts() -> Iterator[Draft]:
    for name, (text, texts, length, excerpts) in CUT.items():
        expect = result(length=length, excerpts=_lists(excerpts))
        yield _draft(name, expect, segments=list(text), texts=_lists(texts))
    for name, (text, texts, ranked) in RANKED.items():
        yield _draft(name, result(ranked=ranked), segments=list(text), texts=_lists(texts))
    for name, strings in UNLIKE.items():
        expect = result(length=len(strings), excerpts=[strings])
        yield _draft(f"unlike-in-{name}", expect, segments=strings * 2, texts=[strings * 2])
    for name, (code, fault) in INVALID.items():
        yield _draft(f"invalid-{name}", rejected(code), "LEN-5", **VALID | fault)
