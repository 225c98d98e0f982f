"""Words that are written once, and hold for the sentences after them.

"Audit logs" says nothing without "The Basic plan lacks:", nor "I need a review" without the
"Marcus:" that began his turn.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from semgauge.summaries.statements import Statement, has_stop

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
            if is_apart and s.text[0].isupper() and not s.tabular:
                lead = None
            else:
                yield n, lead


def _turns(sentences: Sequence[Statement]) -> Iterator[tuple[int, LeadIn]]:
    labels = [None if s.tabular else _SPEAKER.match(s.text) for s in sentences]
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


def list_lead_ins(sentences: Sequence[Statement]) -> dict[int, LeadIn]:
    """For each item of a list that is no sentence by itself, the words that introduce the list."""
    return dict(_items(sentences))


def lead_ins(sentences: Sequence[Statement]) -> dict[int, LeadIn]:
    """Those of lists, and in a dialogue the speaker of each sentence that does not name one."""
    return dict(_turns(sentences)) | list_lead_ins(sentences)


def completed(texts: Sequence[str], leads: dict[int, LeadIn]) -> list[str]:
    return [f"{leads[n].text} {text}" if n in leads else text for n, text in enumerate(texts)]
