"""Words that are written once, and hold for the sentences after them.

"Audit logs" says nothing without "The Basic plan lacks:", nor "I need a review" without the
"Marcus:" that began his turn, nor "410 staff" without the heading above it.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from semgauge.summaries.statements import Statement, could_head, has_stop, is_question

MAX_CHARACTERS = 200  # A lead-in is repeated for each of its items.
MIN_TURNS = 0.25  # of the sentences, in a dialogue too short for its speakers to come back

_SPEAKER = re.compile(r"[A-Z][\w.'’-]{0,30}(?: [A-Z0-9][\w.'’-]{0,30}){0,2}:(?= )")


class LeadIn(NamedTuple):
    place: int
    text: str


def introduces(sentence: str) -> bool:
    return sentence.rstrip("*_").endswith((":", "："))


def _items(sentences: Sequence[Statement]) -> Iterator[tuple[int, LeadIn]]:
    """A list ends at a whole sentence, or at a capital if its first item had none."""
    lead = None
    for n, s in enumerate(sentences):
        if introduces(s.text):
            lead = LeadIn(n, s.text) if len(s.text) <= MAX_CHARACTERS else None
        elif lead and s.opens:
            is_apart = has_stop(s.text) or sentences[lead.place + 1].text[0].islower()
            if is_apart and s.text[0].isupper():
                lead = None
            else:
                yield n, lead


def _label(place: int, text: str, outer: LeadIn | None) -> LeadIn | None:
    """After the labels that it stands under, as far as they fit."""
    own = text if introduces(text) or is_question(text) else text.strip("*_") + ":"
    whole = f"{outer.text} {own}" if outer else own
    return next((LeadIn(place, t) for t in (whole, own) if len(t) <= MAX_CHARACTERS), None)


def _nested(sentences: Sequence[Statement]) -> Iterator[tuple[int, LeadIn]]:
    """Items and rows that stand under a heading, or under another item."""
    above: list[tuple[int, LeadIn | None]] = [(-2, None)]
    for n, s in enumerate(sentences):
        is_heading = not s.depth and could_head(s) and not introduces(s.text)
        level = -1 if is_heading else s.depth
        while above[-1][0] >= level:
            above.pop()
        lead = above[-1][1]
        if lead and s.depth:
            yield n, lead
        is_label = could_head(s) or introduces(s.text) or is_question(s.text)
        above.append((level, _label(n, s.text, lead) if is_label else lead))


def _speaker(s: Statement) -> re.Match[str] | None:
    """Of a question and its answer, the one who answers."""
    return _SPEAKER.match(s.text.rpartition("? ")[2]) or _SPEAKER.match(s.text)


def _turns(sentences: Sequence[Statement]) -> Iterator[tuple[int, LeadIn]]:
    labels = [None if s.tabular else _speaker(s) for s in sentences]
    turns = Counter(label[0] for label in labels if label)
    is_short_dialogue = len(turns) > 1 and turns.total() >= MIN_TURNS * len(sentences)
    if not (is_short_dialogue or sum(count > 1 for count in turns.values()) > 1):
        return
    lead = None
    for n, (s, label) in enumerate(zip(sentences, labels, strict=True)):
        if label or s.opens:
            lead = label and LeadIn(n, label[0])
        elif lead:
            yield n, lead


def _stands_alone(s: Statement) -> bool:
    return has_stop(s.text) and s.text[0].isupper() and not s.tabular


def list_lead_ins(sentences: Sequence[Statement]) -> dict[int, LeadIn]:
    """For each item of a list that is no sentence by itself, the words that introduce the list."""
    nested = {n: lead for n, lead in _nested(sentences) if not _stands_alone(sentences[n])}
    return dict(_items(sentences)) | nested


def lead_ins(sentences: Sequence[Statement]) -> dict[int, LeadIn]:
    """Those of all items, and in a dialogue the speaker of each sentence that does not name one."""
    return dict(chain(_turns(sentences), _items(sentences), _nested(sentences)))


def completed(texts: Sequence[str], leads: dict[int, LeadIn]) -> list[str]:
    return [f"{leads[n].text} {text}" if n in leads else text for n, text in enumerate(texts)]
