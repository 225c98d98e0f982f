"""Sentences that stand together with no stop between them, as captions do in a scraped page.

Shown several as one, an NLI model doubts what one of them says and credits it with another's facts.
"""

import re
from collections.abc import Iterator

MIN_WORDS = 4  # on each side of a cut
# In less than this, what looks like a caption's label is more often a title: "Mission: Impossible".
MIN_LABELLED_CHARACTERS = 250

# Not "A", "One", "On" or "Now", which end names: "vitamin A pills", "Formula One cars".
_OPENERS = """The An This These Those There He She It They We His Her Its Their But However Although
Despite After Before When While Since During With In At And As Some Many Then"""
# No sentence ends in one of these, so the capital after it begins a name, a title or a quotation.
_LINKS = """a an the and or but of to in on at for by with from as about into than that if whether
because is are was were called named titled said says told wrote read asked his her its their
mr mrs ms miss dr sir"""
_LINKING = frozenset(_LINKS.split())

_OPENER = rf"(?:{'|'.join(_OPENERS.split())})(?:['’]s)?,? [a-z]"
_LABEL = r"[A-Z][a-z]{1,20}(?: [a-z]{1,20}){0,4}: [A-Z]"
# In tokenised text a segmenter pairs the wrong quotation marks, and passes the stops between.
_AFTER_SPACED_STOP = r"(?<=[^.] \.) (?=\w)"
# A segmenter also takes the answer "No." for the one in "No. 10".
_NO = re.compile(r"(?:[^:]{1,40}: )?No\.(?= [A-Z])")
_GAP = re.compile(rf"(?<=[\w)'’\"”]) (?={_OPENER}|(?P<label>{_LABEL}))|{_AFTER_SPACED_STOP}")


def _may_end(words: list[str]) -> bool:
    opens_quotation = not words[-1][0].isalnum() and words[-1][-1].isalpha()
    return len(words) >= MIN_WORDS and words[-1].lower() not in _LINKING and not opens_quotation


def run_together(sentence: str) -> Iterator[str]:
    """The sentences in what a segmenter took for one. Takes one line with single spaces."""
    start = 0
    if answer := _NO.match(sentence):
        yield answer[0]
        start = answer.end() + 1
    last = len(sentence.rsplit(" ", MIN_WORDS)[0])
    for gap in _GAP.finditer(sentence, start):
        at = gap.start()
        if gap["label"] and len(sentence) < MIN_LABELLED_CHARACTERS:
            continue
        if at <= last and _may_end(sentence[max(start, at - 200) : at].split()):
            yield sentence[start:at]
            start = gap.end()
    yield sentence[start:]
