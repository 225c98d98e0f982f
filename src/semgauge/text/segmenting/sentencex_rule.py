"""Where sentences start: sentencex, kept to linear time, and two kinds of stop that it misses."""

import re
from collections.abc import Iterable, Iterator
from heapq import merge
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


def _glued_starts(paragraph: str, language: str) -> Iterator[int]:
    """Such text makes sentencex pair the wrong quotation marks, and so pass over real stops."""
    quotes = counted = 0
    for stop in _GLUED.finditer(paragraph):
        if len(sentencex.segment(language, f"{stop['last'][-40:]} {stop['next'][:40]} x")) > 1:
            end = stop.end("last")
            quotes, counted = quotes + paragraph.count('"', counted, end), end
            yield end + (quotes % 2 == 1 and stop["quotes"].startswith('"'))


def sentence_starts(paragraph: str, language: str) -> Iterable[int]:
    """The start of every sentence but the first, in a paragraph on one line. Some come twice."""
    plain = (word.end() for word in _PLAIN_WORD.finditer(paragraph) if language == "en")
    return merge(_library_starts(paragraph, language), _glued_starts(paragraph, language), plain)
