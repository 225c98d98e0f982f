"""Negating a clause, with "not" or with an opposite word."""

import re
from collections.abc import Iterator

from semgauge.relate_doc.editing.case import Case, Outcome
from semgauge.relate_doc.editing.claims.opposites import opposites
from semgauge.relate_doc.editing.inflection import inflected
from semgauge.relate_doc.editing.reading.syntax import (
    SUBJECTS,
    Span,
    Token,
    alone,
    children,
    content_words,
    finite,
    is_negative,
    is_supposed,
    main_verb,
    phrase,
)
from semgauge.relate_doc.spelling import words

# With these, the negated clause is ill-formed, or can be true together with the old one.
_SENSITIVE = words(
    "some someone somebody something somewhat several many few most already still just only also"
    " even almost nearly too yet any anyone anything ever either both all every each sometimes"
    " often pretty quite rather but although though despite because if unless until till ? ; :"
    " another other others various numerous multiple lot lots"
)
_SURE_AUXILIARIES = words("is are was were am has have had will shall can must should do does did")
_DO = {"VBD": "did", "VBZ": "does", "VBP": "do"}
# A past form with no object may be a headline's participle ("man arrested in Leeds"), except these.
_INTRANSITIVE = words(
    "go come die fall rise arrive appear happen occur work live play travel speak return resign"
    " retire escape collapse crash agree apologise apologize respond react succeed fail begin grow"
    " walk run swim fly compete participate plead testify vote increase decrease recover survive"
)
_STEMS = {"ca": "can", "wo": "will"}
_SHARE_WITH_NOT = 0.1


def _without_not(verb: Token) -> tuple[Span, str] | None:
    doc = verb.doc
    [no, *more] = children(verb, "neg")
    if more or no.i == 0 or no.lower_ not in ("not", "n't", "n’t"):
        return None
    helper = doc[no.i - 1]
    text = _STEMS.get(helper.lower_, helper.text)
    rest = [token for token in phrase(verb) if token != no]
    if text.lower() not in _SURE_AUXILIARIES or is_negative(rest):
        return None
    if text.lower() in _DO.values() and verb.i == no.i + 1:
        return doc[helper.i : verb.i + 1], inflected(verb.lower_, helper.tag_)
    return doc[helper.i : no.i + 1], text


def _with_not(verb: Token) -> tuple[Span, str] | None:
    first = finite(verb)
    subject = children(verb, *SUBJECTS, "expl")[0]
    if is_negative(phrase(verb)) or first.i < subject.i:
        return None
    if any(subject.i < each.i <= verb.i + 1 for each in children(verb, "advmod")):
        return None
    if first != verb or verb.lemma_ == "be":
        if first.lower_ not in _SURE_AUXILIARIES:
            return None
        return alone(first), "cannot" if first.lower_ == "can" else f"{first.text} not"
    takes_object = children(verb, "dobj", "ccomp", "xcomp", "attr", "acomp")
    if verb.tag_ not in _DO or not (takes_object or verb.lemma_ in _INTRANSITIVE):
        return None
    # The lemmatiser guesses at words that it does not know.
    if (
        (verb.tag_ != "VBP" and verb.lemma_ == verb.lower_)
        or not verb.is_lower
        or verb.text == "aged"
    ):
        return None
    return alone(verb), f"{_DO[verb.tag_]} not {verb.lemma_}"


def _source_agrees(case: Case, verb: Token) -> bool:
    """Does the source say much the same with the polarity that the clause would get?"""
    was_negative, topic = bool(children(verb, "neg")), content_words(phrase(verb))
    return any(
        bool(children(other, "neg")) != was_negative
        and 2 * len(topic & content_words(phrase(other))) > len(topic)
        for other in case.source.uses(verb.lemma_)
    )


def negate(case: Case, verb: Token) -> Iterator[Outcome]:
    """Put "not" into the clause of `verb`, or take it out."""
    subjects = children(verb, *SUBJECTS, "expl")
    if len(subjects) != 1 or any(token.lower_ in _SENSITIVE for token in phrase(verb)):
        return
    if any(token.dep_ in ("advmod", "quantmod") and token.head.like_num for token in phrase(verb)):
        return  # "Not about 6,000" denies nothing clearly.
    if any(not children(each, *SUBJECTS) for each in children(verb, "conj")):
        return  # The second verb shares this one's auxiliary.
    if any(each.i < verb.i for each in children(verb, "ccomp")):
        return  # The reported words come first, and would stay asserted.
    subject = (
        next(iter(children(verb, "attr")), verb) if subjects[0].dep_ == "expl" else subjects[0]
    )
    if any(each.like_num or each.lower_ in ("a", "an") for each in (subject, *subject.lefts)):
        return  # "A man left" and "a man did not leave" can both be true.
    is_negated = bool(children(verb, "neg"))
    if change := _without_not(verb) if is_negated else _with_not(verb):
        if _source_agrees(case, verb):
            yield "the source also says this with the other polarity"
        else:
            span, new = change
            if case.own.uses("n't") or case.source.uses("n't"):
                gap = " " * (" n't" in case.own.text)
                new = re.sub(r"^(is|are|was|were|ha[sd]|have|did|does|do) not", rf"\1{gap}n't", new)
            yield case.replace(span, new, "medium", share=1 if is_negated else _SHARE_WITH_NOT)


def _is_plain_no(token: Token) -> bool:
    """As in "No injuries were reported"."""
    noun = token.head
    if token.lower_ != "no" or noun.tag_ != "NNS" or noun.dep_ == "attr" or children(noun, "conj"):
        return False
    return not is_supposed(token) and not is_negative([t for t in token.doc if t != token])


def negation_inserted(case: Case) -> Iterator[Outcome]:
    """True texts seldom say "not", so it is put in only if no other way is open."""
    for token in case.tokens():
        if _is_plain_no(token):
            yield case.replace(alone(token), case.dice.pick(("some", "several")), "medium")
        elif children(token, "neg") and token.dep_ in ("ROOT", "conj", "ccomp"):
            yield from () if is_supposed(token) else negate(case, token)
    sentences = case.sentences()
    for sentence in sentences:
        yield from opposites(case, sentence)
    for sentence in sentences:
        if (verb := main_verb(sentence.doc)) is not None:
            yield from negate(case, verb)
