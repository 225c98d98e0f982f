"""Other people's text, made safe to show."""

import re

# Controls, line and paragraph separators, direction overrides, lone surrogates and the two
# non-characters that XML forbids.
_UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]",
)


def printable(text: str) -> str:
    """One line in which every character that a terminal would obey is spelt as its escape."""
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)
