"""Faithful rewordings: small changes that keep the meaning."""

import re
from collections.abc import Iterator

from semgauge.relate_doc.editing.case import Case
from semgauge.relate_doc.editing.inflection import article
from semgauge.relate_doc.editing.reading.figures import figures_in
from semgauge.relate_doc.editing.reading.page import Change
from semgauge.relate_doc.editing.reading.syntax import (
    SUBJECTS,
    Span,
    Token,
    alone,
    children,
    is_hyphenated,
    is_negative,
    main_verb,
    neighbour,
    phrase,
)
from semgauge.relate_doc.spelling import word_table
from semgauge.text.english.dates import dates_in

Rewording = tuple[Span, str]

_WORDS_FOR_EACH = 60
_TELLING = re.compile("percent|dollars|pounds|euros|state[sd]")  # They are rare in true texts.

# By part of speech. Each holds in every common sense of the word on the left.
_SYNONYMS = {
    "NOUN": word_table(
        "photo>photograph photos>photographs photograph>photo photographs>photos movie>film"
        " movies>films kids>children mom>mother mum>mother dad>father physician>doctor"
        " physicians>doctors attorney>lawyer attorneys>lawyers automobile>car airplane>plane"
        " teen>teenager teens>teenagers mistake>error mistakes>errors tv>television"
        " cops>police_officers"
    ),
    "ADJ": word_table(
        "huge>enormous famous>well-known wealthy>rich difficult>hard entire>whole"
        " largest>biggest numerous>many unhappy>displeased"
        " upcoming>forthcoming additional>extra dangerous>hazardous"
    ),
    "ADV": word_table(
        "almost>nearly nearly>almost approximately>roughly roughly>approximately often>frequently"
        " frequently>often quickly>rapidly initially>at_first perhaps>maybe"
        " mostly>mainly mainly>mostly completely>entirely"
    ),
    "SCONJ": word_table("although>though whilst>while"),
    "ADP": word_table("despite>in_spite_of amongst>among towards>toward toward>towards"),
}
# Verbs are safe only in one construction, named by the dependency that they must have.
_VERBS = {
    "dobj": word_table(
        "bought>purchased purchased>bought buy>purchase began>started begins>starts beat>defeated"
        " defeated>beat needs>requires built>constructed chose>selected"
        " discovered>found sacked>dismissed"
    ),
    "xcomp": word_table(
        "tried>attempted trying>attempting tries>attempts attempted>tried attempting>trying"
        " began>started started>began wants>wishes wanted>wished seems>appears seemed>appeared"
    ),
    "ccomp": word_table("said>stated says>states stated>said states>says believes>thinks"),
    "nsubj": word_table("happened>occurred occurred>happened"),
}
_CONTRACTED = ("is", "are", "was", "were", "has", "have", "had", "do", "does", "did")


def _synonym(token: Token) -> Rewording | None:
    if not token.is_lower or token.ent_type_ or is_hyphenated(alone(token)):
        return None
    new = _SYNONYMS.get(token.pos_, {}).get(token.text)
    if token.pos_ == "NOUN" and (token.dep_ == "compound" or children(token, "compound")):
        return None
    if token.pos_ == "VERB" and not children(token, "prt", "dative"):
        options = (table.get(token.text) for dep, table in _VERBS.items() if children(token, dep))
        new = next(filter(None, options), None)
        # "Beat" and "began" differ from their partners as participles.
        if token.tag_ == "VBN" or (token.text == "beat" and token.tag_ != "VBD"):
            return None
    before = neighbour(token, -1)
    fits = new and (before not in ("a", "an") or before == article(new))
    return (alone(token), new) if new and fits else None


def _contraction(token: Token) -> Rewording | None:
    if token.lower_ not in _CONTRACTED or not children(token.head, *SUBJECTS):
        return None
    if children(token.head, *SUBJECTS)[0].i > token.i or neighbour(token, 1) not in ("n't", "n’t"):
        return None
    return token.doc[token.i : token.i + 2], f"{token.text} not"


def _that(token: Token) -> Rewording | None:
    """`said he would` as `said that he would`, or the other way."""
    verb = token.head
    if token.dep_ != "ccomp" or verb.lemma_ not in ("say", "claim", "believe", "reveal", "admit"):
        return None
    first, subjects = token.left_edge, children(token, *SUBJECTS)
    if first.i == verb.i + 1 and first.lower_ == "that" and first.dep_ == "mark":
        is_single = (
            subjects and subjects[0].left_edge.i == first.i + 1 and not children(token, "conj")
        )
        return (token.doc[verb.i : first.i + 1], verb.text) if is_single else None
    if (
        first.i != verb.i + 1
        or not subjects
        or subjects[0].left_edge != first
        or children(token, "mark")
    ):
        return None
    return (
        (alone(first), f"that {first.text}") if first.is_alpha and first.lower_ != "that" else None
    )


def _time_first(doc: Span) -> list[Rewording]:
    """`X won on Sunday.` as `On Sunday, X won.`, in a sentence with one verb to take the time."""
    verb = main_verb(doc)
    if verb is None or is_negative(doc) or doc[-1].text != "." or verb.left_edge.i != 0:
        return []
    if (
        any(t.pos_ == "VERB" and t != verb for t in doc)
        or children(verb, *SUBJECTS, "expl")[0].left_edge.i
    ):
        return []
    for link in children(verb, "prep"):
        span = phrase(link)
        timed = span[-1].lower_.endswith("day") or dates_in(span.text)
        if link.lower_ not in ("on", "in") or len(span) != 2 or span.end != len(doc) - 1:
            continue
        if timed and span[-1].ent_type_ == "DATE" and doc[link.i - 1].is_alpha:
            comma = " ," if span[-1].whitespace_ else ","
            first = (
                doc[0].lower_
                if doc[0].pos_ in ("DET", "PRON") and doc[0].text != "I"
                else doc[0].text
            )
            if doc[0].pos_ in ("DET", "PRON", "PROPN"):
                before = doc[link.i - 1]
                return [
                    (doc[:1], f"{span.text}{comma} {first}"),
                    (doc[before.i : span.end], before.text),
                ]
    return []


def _changes(case: Case) -> Iterator[list[Change]]:
    """Each list is made whole or not at all."""
    for sentence in case.own.sentences:
        # A quotation must keep its speaker's words.
        if not sentence.asserts or any(t.is_quote and t.tag_ != "POS" for t in sentence.doc):
            continue
        yield [case.change(*each) for each in _time_first(sentence.doc)]
        yield from (
            [change]
            for each in figures_in(sentence)
            if each.value > 3 and (change := each.respelt())
        )
        for token in sentence.doc:
            found = (rule(token) for rule in (_synonym, _contraction, _that))
            yield from ([case.change(*each)] for each in found if each)


def rewordings(case: Case) -> list[Change]:
    """A few only: a text with every one would be known by them."""
    made: list[Change] = []
    enough = len(case.own.text.split()) / _WORDS_FOR_EACH
    for changes in case.dice.shuffled([each for each in _changes(case) if each]):
        is_apart = all(
            new.end <= old.start or old.end <= new.start for new in changes for old in made
        )
        is_spared = _TELLING.search(str(changes[0].after)) and case.dice.chance(0.6)
        if is_apart and not is_spared and all(map(case.own.page.allows, changes)):
            made += changes
            if len(made) > enough:
                break
    return made
