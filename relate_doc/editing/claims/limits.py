"""Dropping a limit that the source sets on a claim, or setting one that it does not."""

from collections.abc import Iterator
from typing import NamedTuple

from semgauge.relate_doc.editing.case import Case, Outcome
from semgauge.relate_doc.editing.particulars.bounds import UNLIMITED, bound_added, bound_dropped
from semgauge.relate_doc.editing.reading.syntax import (
    Span,
    Token,
    alone,
    children,
    finite,
    is_first,
    is_hyphenated,
    is_negative,
    neighbour,
    phrase,
    starting,
)
from semgauge.relate_doc.spelling import word_table, words

# Each limit, with other words for it.
_DOUBTS = word_table(
    "allegedly>reportedly alleged>suspected suspected>alleged possibly>perhaps probably>likely"
    " potentially>possibly partly>partially partially>partly"
    " almost>nearly nearly>almost"
)
_MODALS = word_table("may>might might>may could>might")
_CONDITIONS = word_table("if>provided_that unless>except_if")
_POPULATIONS = words(
    "mouse rat monkey animal vitro adult child infant patient woman man smoker participant"
    " volunteer simulation"
)
_EFFECTS = words(
    "reduce increase improve lower raise prevent cause slow boost impair restore cure reverse"
    " extend shrink protect work"
)
_SHARE = 0.3  # No edit brings these words in, to make up for those that go.


class _Limit(NamedTuple):
    """`key` is a word that the source must have. The control puts `same` in place of `word`."""

    whole: Span | None
    key: str
    word: Span
    same: str


def _ending(span: Span) -> Span | None:
    """The span with its comma, if it opens or closes the sentence."""
    doc = span.doc
    if is_first(span[0]):
        return doc[span.start : span.end + 1] if neighbour(span[-1], 1) == "," else None
    if any(each.is_alpha or each.is_quote for each in doc[span.end :]) or span[-1].is_punct:
        return None
    return doc[span.start - (neighbour(span[0], -1) == ",") : span.end]


def _doubt(token: Token) -> _Limit | None:
    head = token.head
    if token.lower_ in ("almost", "nearly"):
        fits = head.pos_ == "VERB" and head.i == token.i + 1
    elif token.lower_ in ("alleged", "suspected"):
        fits = token.dep_ == "amod" and head.pos_ == "NOUN"
    else:
        fits = token.lower_ in _DOUBTS and token.dep_ == "advmod" and not token.n_lefts
    if fits and neighbour(token, 1).isalpha() and neighbour(token, -1) not in (",", "and", "or"):
        return _Limit(alone(token), token.lower_, alone(token), _DOUBTS[token.lower_])
    return None


def _condition(token: Token) -> _Limit | None:
    verb, main = token.head, token.head.head
    if token.lower_ not in _CONDITIONS or verb.dep_ != "advcl" or verb.left_edge != token:
        return None
    if main.dep_ != "ROOT" or finite(main).lower_ not in ("will", "can", "shall", "must", "may"):
        return None
    return _Limit(_ending(phrase(verb)), token.lower_, alone(token), _CONDITIONS[token.lower_])


def _exception(token: Token) -> _Limit | None:
    span = starting(token, ("except for", "except", "excluding", "subject to"))
    if span is None or token.left_edge != token or token.dep_ == "acomp":
        return None
    same = "conditional on" if token.lower_ == "subject" else "apart from"
    has_noun = any(children(each, "pobj") for each in span)
    return _Limit(_ending(phrase(token)), token.lower_, span, same) if has_noun else None


def _population(token: Token) -> _Limit | None:
    """As in "It slows ageing in mice"."""
    groups = [each for each in children(token, "pobj") if each.lemma_ in _POPULATIONS]
    if token.lower_ not in ("in", "among") or not groups or children(groups[0], "det", "poss"):
        return None
    is_effect = any(each.lemma_ in _EFFECTS or children(each, "acomp") for each in token.ancestors)
    if not is_effect or any(each.lower_ == "than" for each in token.doc):
        return None
    same = "among" if token.lower_ == "in" and groups[0].tag_ == "NNS" else "in"
    return _Limit(_ending(phrase(token)), groups[0].lemma_, alone(token), same)


def _made_certain(case: Case, modal: Token) -> Iterator[Outcome]:
    """What may happen, will."""
    if modal.tag_ != "MD" or neighbour(modal, 1) in ("have", "well", "also"):
        return
    if any(each.tag_ == "VBD" or each.lemma_ in ("hope", "fear") for each in modal.doc):
        return
    stated = {finite(each).lower_ for each in case.source.uses(modal.head.lemma_)}
    if stated & set(_MODALS) and "will" not in stated:
        # "May" is doubt or leave, and "might" is only doubt.
        is_leave = modal.lower_ == "may" and not case.source.uses("might", "could")
        same = "can" if is_leave else _MODALS[modal.lower_]
        yield case.replace(alone(modal), "will", "hard", same, _SHARE)


def _dropped(case: Case, token: Token) -> Iterator[Outcome]:
    if token.lower_ in _MODALS:
        yield from _made_certain(case, token)
    for limit in (find(token) for find in (_doubt, _condition, _exception, _population)):
        if limit and limit.whole and case.source.uses(limit.key):
            false, same = case.cut(limit.whole), case.change(limit.word, limit.same)
            yield case.propose(case.own.sentence_of(token), [false], "hard", [same], _SHARE)
        elif limit and limit.whole:
            yield UNLIMITED


def limit_changed(case: Case) -> Iterator[Outcome]:
    for sentence in case.sentences():
        if not is_negative(sentence.doc) and not sentence.text.endswith("?"):
            for token in (each for each in sentence.doc if not is_hyphenated(alone(each))):
                yield from _dropped(case, token)
    for change in (bound_dropped, bound_added):
        for figure in case.figures():
            yield from change(case, figure)
