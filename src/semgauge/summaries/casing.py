"""The capitals that a text gives its words, for a statement that has lost them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from semgauge.summaries.words import COMMON, DATE_WORDS, TOKEN

Setting = tuple[str | None, str, str | None]  # a word between its neighbours; None for any

_ALWAYS = {word.lower(): word for word in DATE_WORDS - {"March", "May", "August"}}


def _neighbours(words: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    lower = ["", *map(str.lower, words), ""]
    return zip(lower, lower[1:], lower[2:], strict=False)


def _settings(a: str, word: str, b: str) -> list[Setting]:
    """From the most telling. A common word, such as "may", needs both neighbours."""
    return [(a, word, b)] if word in COMMON else [(a, word, b), (a, word, None), (None, word, b)]


class Casing:
    """A sentence's first word is no witness, since it has a capital whatever it is."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self._sentences = sentences
        seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for sentence in sentences:
            for word in TOKEN.findall(sentence)[1:]:
                seen[word.lower()][word] += 1
        self.usual = {
            word: found.most_common(1)[0][0] for word, found in seen.items() if word not in COMMON
        }
        self._varied = {w for w, found in seen.items() if set(found) != {self.usual.get(w, w)}}

    @cached_property
    def _in_setting(self) -> dict[Setting, str]:
        found: dict[Setting, str] = {}
        for words in map(TOKEN.findall, self._sentences):
            for word, among in islice(zip(words, _neighbours(words), strict=True), 1, None):
                if among[1] in self._varied:
                    for setting in _settings(*among):
                        found.setdefault(setting, word)
        return found

    def restored(self, statement: str) -> str:
        """Each word as the text has it beside the same words, or else as it mostly has it."""
        places = _neighbours(TOKEN.findall(statement))

        def spelling(word: str) -> str:
            known = filter(None, map(self._in_setting.get, _settings(*next(places))))
            return next(known, None) or self.usual.get(word) or _ALWAYS.get(word, word)

        return TOKEN.sub(lambda word: spelling(word[0]), statement)
