"""Reversing who did what to whom."""

from collections.abc import Iterator

from semgauge.relate_doc.editing.case import Case, Outcome
from semgauge.relate_doc.editing.syntax import (
    SUBJECTS,
    Span,
    Token,
    children,
    content_words,
    is_asserted,
    phrase,
)
from semgauge.relate_doc.spelling import words

# Only verbs known to have a direction are reversed. A list of symmetric ones (meet, marry, face)
# could never be complete, and each gap in it would give a wrong label.
_DIRECTED = words(
    "abduct abuse accuse acquire admire adopt appoint approach arrest assault attack ban beat bite"
    " blame bully buy capture catch charge chase coach convict criticise criticize defeat defend"
    " detain dismiss eliminate employ evict fine fire follow found fund hire hit inspire interview"
    " invade investigate invite kidnap kill lead manage mock murder name nominate outperform"
    " outscore overtake own pay praise precede promote prosecute punch purchase question recruit"
    " replace rescue rob sack save sell sentence shoot sign slam sponsor stab strike succeed sue"
    " supply surpass suspend teach tell thank thrash threaten train treat urge visit warn"
)
_PLAIN = ("compound", "det", "amod", "poss", "case", "nmod")
_PEOPLE = words(
    "man woman boy girl police officer mother father teacher student doctor nurse patient driver"
    " company firm bank government court judge jury manager player team club dog suspect victim"
    " board director employee customer supplier"
)


def _party(head: Token) -> Span | None:
    """A name, or a simple phrase for a person or body, that makes sense on either side."""
    span = phrase(head)
    inner = [token for token in span if token != head]
    if any(token.dep_ not in _PLAIN or token.pos_ == "PRON" for token in inner):
        return None
    if head.ent_type_ in ("PERSON", "ORG", "GPE") or (head.pos_ == "PROPN" and not head.ent_type_):
        return span if head.pos_ == "PROPN" or not inner else None
    determined = span[0].lower_ in ("the", "a", "an") or head.lower_ == "police"
    return span if head.lemma_.lower() in _PEOPLE and determined else None


def _sides(verb: Token) -> tuple[Token, Token] | None:
    """The heads of the two parties, in the order of the sentence."""
    subjects, objects = children(verb, *SUBJECTS), []
    if verb.lemma_.lower() in _DIRECTED:
        passive = [each for by in children(verb, "agent") for each in children(by, "pobj")]
        objects = passive or children(verb, "dobj")
    for quality in children(verb, "acomp"):
        thans = [each for each in children(quality, "prep") if each.lower_ == "than"]
        objects += [each for than in thans for each in children(than, "pobj")]
    if len(subjects) == len(objects) == 1 and subjects[0].i < verb.i < objects[0].i:
        return subjects[0], objects[0]
    return None


def _agent_first(verb: Token) -> tuple[set[str], set[str]]:
    doers = children(verb, "nsubj", "agent")
    done_to = children(verb, "nsubjpass", "dobj", "acomp")
    doer, other = ({w for t in side for w in content_words(phrase(t))} for side in (doers, done_to))
    return doer, other


def _source_agrees(case: Case, verb: Token) -> bool:
    doer, other = _agent_first(verb)
    doer, other = doer - other, other - doer
    stated = map(_agent_first, case.source.uses(verb.lemma_))
    return any(first & other and second & doer for first, second in stated)


def _is_plural(head: Token) -> bool:
    return head.tag_ in ("NNS", "NNPS") or head.lower_ == "police"


def _mid_sentence(span: Span) -> str:
    common = span[0].lower_ in ("the", "a", "an", "police")
    return str(span.text[0].lower() + span.text[1:] if common else span.text)


def relation_reversed(case: Case) -> Iterator[Outcome]:
    for sentence, verb in case.tokens():
        if not (sides := _sides(verb)) or not is_asserted(verb):
            continue
        first, second = map(_party, sides)
        if first is None or second is None or content_words(first) & content_words(second):
            continue
        finite = [verb, *children(verb, "aux", "auxpass", "conj")]
        agrees = any(t.tag_ in ("VBZ", "VBP") or t.lower_ in ("was", "were") for t in finite)
        if agrees and _is_plural(sides[0]) != _is_plural(sides[1]):
            continue
        if _source_agrees(case, verb):
            yield "the source states the relation in both directions"
            continue
        doc = sentence.doc
        between = case.own.text[
            sentence.start + first.end_char : sentence.start + second.start_char
        ]
        swapped = f"{second.text}{between}{_mid_sentence(first)}"
        yield case.replace(sentence, doc[first.start : second.end], swapped, "hard")
