"""The sentences of a source that can stand alone, as a claim or in an extract."""

from collections.abc import Sequence
from dataclasses import replace

from semgauge.summaries.lead_ins import completed, list_lead_ins
from semgauge.summaries.statements import Statement, could_head, headings, is_question


def assertions(text: Sequence[Statement]) -> list[Statement]:
    """Without headings and questions, which no summary could be said to support.

    A row or a fragment in a list has the words that lead to it. A row is a detail, so it opens no
    paragraph here; nor does a short fragment in a text of whole sentences.
    """
    leads, short = list_lead_ins(text), set(headings(text))
    labels = {lead.place for lead in leads.values() if could_head(text[lead.place])}
    passed_over = labels | short.difference(leads)
    texts = completed([s.text for s in text], leads)
    kept: list[Statement] = []
    opens = False
    for n, s in enumerate(text):
        opens |= s.opens
        if n not in passed_over and not is_question(s.text):
            kept.append(replace(s, text=texts[n], opens=opens and not (s.tabular or n in short)))
            opens = False
    return kept or list(text)
