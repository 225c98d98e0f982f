"""Changing and losing a conclusion. A last sentence is one only if it says so."""

import re
from collections.abc import Iterator

from semgauge.relate_doc.editing.case import Case, Outcome
from semgauge.relate_doc.editing.claims.negation import negate
from semgauge.relate_doc.editing.claims.opposites import opposites
from semgauge.relate_doc.editing.claims.signs import signs
from semgauge.relate_doc.editing.reading.parsed import Sentence
from semgauge.relate_doc.editing.reading.syntax import children, main_verb

_ANYWHERE = re.compile(
    r"^(overall|in (conclusion|summary|short|sum)|to (conclude|sum up)|on balance|all in all) ?,"
    r"|\b(conclude[sd]?|conclusion (is|was)) that\b",
    re.IGNORECASE,
)
# Earlier in a text, these mark one step among others.
_AT_THE_END = re.compile(
    r"^(overall|finally|ultimately|in the end|as a result|thus|hence|consequently)\b"
    r"|\b(therefore|(rule[sd]|finds|(?<!been )found|determined) that|recommend(s|ed)?"
    r"|found (not )?guilty|(was|were|been) (convicted|acquitted|sentenced)"
    r"|(results?|findings|study|evidence|data) (shows?|showed|suggests?|suggested|indicates?))\b",
    re.IGNORECASE,
)


def _conclusions(case: Case) -> list[Sentence]:
    """The last sentence that is marked as a conclusion, if there is one."""
    last = case.own.sentences[-1]
    return [
        each
        for each in case.own.sentences
        if each.asserts
        and (_ANYWHERE.search(each.text) or (each is last and _AT_THE_END.search(each.text)))
    ][-1:]


def conclusion_changed(case: Case) -> Iterator[Outcome]:
    for sentence in _conclusions(case):
        yield from opposites(case, sentence)
        yield from signs(case, sentence)
        if (verb := main_verb(sentence.doc)) is not None:
            # In "the board concluded that X", the conclusion is X.
            inner = [each for each in children(verb, "ccomp") if each.i > verb.i]
            yield from negate(case, inner[0] if inner else verb)
        yield "the conclusion has no word or clause that can safely be turned round"


def conclusion_lost(case: Case) -> Iterator[Outcome]:
    for sentence in _conclusions(case):
        yield case.drop(sentence, "medium")
