"""Swapping a name for another, and dropping a name that the text mentions once."""

import re
from collections.abc import Iterator

from semgauge.relate_doc.editing.case import Case, Outcome, Parsed
from semgauge.relate_doc.editing.syntax import (
    SUBJECTS,
    Span,
    Token,
    children,
    content_words,
    is_asserted,
    is_hyphenated,
    is_negative,
    neighbour,
    phrase,
)
from semgauge.relate_doc.generator.names import Cast
from semgauge.relate_doc.spelling import words
from semgauge.text.models.grammar import Sentence

# A place from the source might contain the old one, as France does Paris, and so stay true.
CITIES = words("Lisbon Oslo Nairobi Lima Dublin Krakow Osaka Calgary Adelaide Porto Tallinn Graz")
_COUNTRIES = words(
    "Argentina Australia Belgium Brazil Canada Chile China Denmark Egypt England Finland France"
    " Germany Greece India Indonesia Iran Iraq Ireland Israel Italy Japan Kenya Mexico Morocco"
    " Nepal Nigeria Norway Pakistan Peru Poland Portugal Russia Scotland Spain Sweden Syria"
    " Thailand Ukraine Vietnam Wales Yemen"
)
_HELPERS = ("aux", "auxpass")
_TRADES = ("Holdings", "Partners", "International")
_PLACING = words(
    "put place keep leave set base locate situate bury hold have find land take send be"
)
# Removing a restriction from under these would make a wider claim.
_RESTRICTED = words("only first last all every each no most any second third next same")


def names_in(sentence: Sentence) -> list[Span]:
    """Names that make a whole noun phrase, so that another name can stand in their place."""
    return [
        name
        for name in sentence.doc.ents
        if name.label_ in ("PERSON", "GPE", "ORG")
        and all(token.pos_ == "PROPN" and token.is_alpha for token in name)
        and name.root.dep_ in (*SUBJECTS, "dobj", "pobj", "poss", "appos", "conj", "oprd")
        and not is_hyphenated(name)
        and not any(each.i < name.start for each in children(name.root, "det", "compound", "amod"))
        and not (name.end < len(sentence.doc) and sentence.doc[name.end].pos_ == "PROPN")
        and not (name.start and sentence.doc[name.start - 1].pos_ in ("PROPN", "DET"))
    ]


def _is_stated(case: Case, name: Span) -> bool:
    return name[-1].lower_ in case.source.counts


def _is_sure(case: Case, name: Span) -> bool:
    """A small tagger often mistakes a name's type or end, so most of the source must agree."""
    labels = case.source.name_labels.get(name[-1].lower_)
    return bool(labels and 3 * labels[name.label_] >= 2 * labels.total())


def _other_people(case: Case, name: Span) -> list[str]:
    """People in the source of whom it says nothing like this sentence."""
    claim = content_words(name.doc[:]) - content_words(name)
    people = {
        other.text: other
        for sentence in case.source.sentences
        for other in names_in(sentence)
        if other.label_ == "PERSON" and len(other) == 2 and _is_sure(case, other)
    }
    return [
        text
        for text, other in people.items()
        if not any(token.lower_ in case.own.counts for token in other)
        and not any(
            len(claim & content_words(mention.doc[:])) > len(claim) // 5
            for token in other
            for mention in case.source.uses(token.lemma_)
        )
    ]


def _strangers(case: Case, name: Span) -> list[str]:
    if name.text.title() in _COUNTRIES:
        pool = list(_COUNTRIES)
    elif name.label_ == "GPE":
        pool = list(CITIES)
    else:
        cast = Cast(case.dice, "train", _TRADES)
        pool = [cast.new("firm" if name.label_ == "ORG" else "person") for _ in range(12)]
        # A surname alone suits a person, a team or a firm, and either "he" or "she".
        if len(name) == 1 or any(each in case.own.counts for each in ("he", "his", "she", "her")):
            pool = [each.split()[0 if name.label_ == "ORG" else 1] for each in pool]
    return [each for each in pool if not case.mentions(each)]


def entity_swapped(case: Case) -> Iterator[Outcome]:
    for sentence in case.sentences():
        for name in case.dice.shuffled(names_in(sentence)):
            if not is_asserted(name.root) or is_negative(sentence.doc):
                yield "the name is under a negation or a supposition, where another might do too"
                continue
            if not _is_stated(case, name):
                yield "the source does not have the name, so it cannot contradict another"
                continue
            if not _is_sure(case, name):
                continue
            known = _other_people(case, name) if name.label_ == "PERSON" and len(name) > 1 else []
            if options := known or _strangers(case, name):
                new = case.dice.pick(options)
                new = new.lower() if name[-1].is_lower else new
                yield case.replace(sentence, name, new, "hard" if known else "easy")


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
        for name in names_in(sentence)
        if _mentions(case.own, name) == 1 and _is_sure(case, name)
    ]
    rare.sort(key=lambda each: _mentions(case.source, each[1]))
    if rare and _mentions(case.source, rare[0][1]) > 3:
        yield "every name that could go is a main one in the source"
    rare = [each for each in rare if _mentions(case.source, each[1]) <= 3]
    for sentence, name in rare:
        span = _last_of_two(name.root) or _place_of_action(name.root)
        if span is not None and span.end == name.end and is_asserted(name.root):
            yield case.delete(sentence, span, "hard")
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
