"""Where sentences start: sentencex, kept to linear time, and two kinds of stop that it misses."""

import re
from collections.abc import Iterator
from itertools import accumulate

import sentencex

# sentencex takes quadratic time on unclosed quotations and on Chinese, so it is shown this much
# of a paragraph at once. It sees past the last boundary that is taken, to where quotations close.
WINDOW = 6000
LOOKAHEAD = 2000

# Scraped pages lose the space between paragraphs: "...in December 2000.A search began".
_GLUED = re.compile(
    r"""(?<![^ ])(?P<last>[^ ./@]*[^ ./@A-Z][.!?]”?)(?P<quotes>["“]{0,2})"""
    r"""(?=(?P<next>[A-Z][a-z]*|[A-Z]{2,5})[ ,'’-])"""
)
# sentencex reads these English words as abbreviations: Maine, number, Illinois and so on.
_PLAIN_WORD = re.compile(r" (?:me|no|ill|may|May|miss|art|ark|ore|wash)\. (?=[A-Z][a-z])")
_SPACED = re.compile(r"[.!?] [A-Z]")
_OPENER = re.compile(
    "A|An|The|This|That|These|There|It|He|She|They|We|I|You|His|Her|Their|But|In|On|At|When|If"
)


def _library_starts(paragraph: str, language: str) -> Iterator[int]:
    start = 0
    while True:
        sentences = sentencex.segment(language, paragraph[start : start + WINDOW])
        found = list(accumulate(map(len, sentences[:-1]), initial=start))[1:]
        if start + WINDOW >= len(paragraph):
            yield from found
            return
        limit = start + WINDOW - LOOKAHEAD
        settled = [place for place in found if start < place <= limit]
        yield from settled
        start = (
            settled[-1] if settled else max(paragraph.rfind(" ", limit - 100, limit), limit - 100)
        )


def _is_clear(stop: re.Match[str]) -> bool:
    return bool(stop["quotes"] or _OPENER.fullmatch(stop["next"]))


def _glued_starts(paragraph: str, language: str) -> Iterator[int]:
    """A stop with no space may be part of a name, as in `torch.Tensor`, so it needs a second sign:
    a quotation mark, a word that opens sentences, or a paragraph that makes a habit of it."""
    stops = list(_GLUED.finditer(paragraph))
    is_habit = sum(map(_is_clear, stops)) >= 2 and len(stops) >= len(_SPACED.findall(paragraph))
    quotes = counted = 0
    for stop in stops if is_habit else filter(_is_clear, stops):
        if len(sentencex.segment(language, f"{stop['last'][-40:]} {stop['next'][:40]} x")) > 1:
            end = stop.end("last")
            quotes, counted = quotes + paragraph.count('"', counted, end), end
            yield end + (quotes % 2 == 1 and stop["quotes"].startswith('"'))


def sentence_starts(paragraph: str, language: str) -> list[int]:
    """The start of every sentence but the first, in a paragraph on one line."""
    starts = {*_library_starts(paragraph, language), *_glued_starts(paragraph, language)}
    if language == "en":
        starts.update(word.end() for word in _PLAIN_WORD.finditer(paragraph))
    return sorted(starts)
