"""Dropping a name that the text mentions once."""

import re
from collections.abc import Iterator

from semgauge.relate_doc.editing.case import Case, Outcome
from semgauge.relate_doc.editing.reading.parsed import Parsed, Sentence
from semgauge.relate_doc.editing.reading.syntax import (
    SUBJECTS,
    Span,
    Token,
    children,
    is_asserted,
    is_hyphenated,
    neighbour,
    phrase,
)
from semgauge.relate_doc.spelling import words

_HELPERS = ("aux", "auxpass")
_PLACING = words(
    "put place keep leave set base locate situate bury hold have find land take send be"
)
# Removing a restriction from under these would make a wider claim.
_RESTRICTED = words("only first last all every each no most any second third next same")


def _whole_names(sentence: Sentence) -> list[Span]:
    """Names that make a whole noun phrase."""
    return [
        name
        for name in sentence.doc.ents
        if name.label_ in ("PERSON", "GPE", "ORG")
        and all(token.pos_ == "PROPN" and token.is_alpha and not token.is_upper for token in name)
        and name.root.dep_ in (*SUBJECTS, "dobj", "pobj", "poss", "appos", "conj", "oprd")
        and not is_hyphenated(name)
        and not any(each.i < name.start for each in children(name.root, "det", "compound", "amod"))
        and not (name.end < len(sentence.doc) and sentence.doc[name.end].pos_ == "PROPN")
        and not (name.start and sentence.doc[name.start - 1].pos_ in ("PROPN", "DET"))
    ]


def _mentions(text: Parsed, name: Span) -> int:
    return max(text.counts[word] for word in re.findall(r"\w+", name.text.lower()))


def _last_of_two(head: Token) -> Span | None:
    """The `and Y` of an object `X and Y`."""
    first = head.head
    if (
        head.dep_ != "conj"
        or first.dep_ not in ("dobj", "pobj")
        or first.ent_type_ != head.ent_type_
    ):
        return None
    if first.n_lefts and not first.left_edge.is_title:
        return None  # "Parents Phil and Hazel"
    own = phrase(head)
    paired = {token.lower_ for token in head.doc} & {"between", "both", "two", "respectively"}
    if paired or neighbour(own[0], -1) != "and" or neighbour(own[0], -2) != first.lower_:
        return None
    return head.doc[own.start - 1 : own.end]


def _place_of_action(head: Token) -> Span | None:
    """The `in Y` at the end of a clause that is complete without it."""
    link = head.head
    if head.dep_ != "pobj" or link.lower_ not in ("in", "at", "near") or link.i == 0:
        return None
    verbs = [each for each in link.ancestors if each.pos_ in ("VERB", "AUX")]
    if not verbs or verbs[0].lemma_ in _PLACING or link.head.pos_ not in ("VERB", "NOUN"):
        return None
    complete = link.head.pos_ == "NOUN" or any(o.i < link.i for o in children(verbs[0], "dobj"))
    narrowing = any(
        token.tag_ in ("JJS", "RBS", "JJR", "CD") or token.lower_ in _RESTRICTED
        for token in phrase(verbs[0])
    )
    span = phrase(link)
    ends = neighbour(span[-1], 1) in (".", "", "on", "last", "after", "when")
    return span if complete and ends and not narrowing and link.doc[link.i - 1].is_alpha else None


def minority_entity_dropped(case: Case) -> Iterator[Outcome]:
    """The names that the source mentions least come first, and a phrase before a whole sentence."""
    rare = [
        (sentence, name)
        for sentence in case.sentences()
        for name in _whole_names(sentence)
        if _mentions(case.own, name) == 1 and name[-1].lower_ in case.source.counts
    ]
    rare.sort(key=lambda each: _mentions(case.source, each[1]))
    if rare and _mentions(case.source, rare[0][1]) > 3:
        yield "every name that could go is a main one in the source"
    rare = [each for each in rare if _mentions(case.source, each[1]) <= 3]
    for sentence, name in rare:
        span = _last_of_two(name.root) or _place_of_action(name.root)
        if span is not None and span.end == name.end and is_asserted(name.root):
            yield case.propose(sentence, [case.cut(span)], "hard")
    for sentence, _ in rare:
        # One verb, so that one claim goes and no more.
        if (
            sum(
                t.pos_ == "VERB" or (t.pos_ == "AUX" and t.dep_ not in _HELPERS)
                for t in sentence.doc
            )
            == 1
        ):
            yield case.drop(sentence, "medium")
