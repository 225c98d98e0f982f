"""Changing and losing a conclusion. A last sentence is one only if it says so."""

import re
from collections.abc import Iterator

from semgauge.relate_doc.editing.case import Case, Outcome, alone
from semgauge.relate_doc.editing.negation import negate
from semgauge.relate_doc.editing.syntax import children, is_asserted, main_verb, suits_article
from semgauge.relate_doc.spelling import word_table
from semgauge.text.models.grammar import Sentence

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
# Some pairs go one way: "failed to" and "lost" have uses that their opposites lack.
_OPPOSITES = word_table(
    "success>failure successful>unsuccessful unsuccessful>successful effective>ineffective"
    " ineffective>effective safe>unsafe unsafe>safe approved>rejected rejected>approved won>lost"
    " convicted>acquitted acquitted>convicted worse>better higher>lower lower>higher"
    " increased>decreased decreased>increased lawful>unlawful unlawful>lawful illegal>legal"
    " reliable>unreliable unreliable>reliable likely>unlikely unlikely>likely improved>worsened"
    " worsened>improved profitable>unprofitable unprofitable>profitable"
)


def _conclusions(case: Case) -> list[Sentence]:
    """The last sentence that is marked as a conclusion, if there is one."""
    last = case.own.sentences[-1]
    return [
        each
        for each in case.own.sentences
        if each.is_whole
        and (
            _ANYWHERE.search(each.doc.text) or (each is last and _AT_THE_END.search(each.doc.text))
        )
    ][-1:]


def conclusion_changed(case: Case) -> Iterator[Outcome]:
    for sentence in _conclusions(case):
        for token in reversed(sentence.doc):
            opposite = _OPPOSITES.get(token.text)
            predicated = token.dep_ in ("ROOT", "ccomp", "acomp", "attr", "xcomp")
            if not opposite or not predicated or not is_asserted(token):
                continue
            if children(token, "conj", "advmod") or not suits_article(token, opposite):
                continue
            if case.mentions(opposite):
                yield "the source also uses the opposite word"
            else:
                yield case.replace(sentence, alone(token), opposite, "medium")
        if (verb := main_verb(sentence.doc)) is not None:
            # In "the board concluded that X", the conclusion is X.
            inner = [each for each in children(verb, "ccomp") if each.i > verb.i]
            yield from negate(case, sentence, inner[0] if inner else verb)
        yield "the conclusion has no word or clause that can safely be turned round"


def conclusion_lost(case: Case) -> Iterator[Outcome]:
    for sentence in _conclusions(case):
        yield case.drop(sentence, "medium")
