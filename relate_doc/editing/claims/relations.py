"""Reversing who did what to whom, and which of two is the greater."""

from collections.abc import Container, Iterator

from semgauge.relate_doc.editing.case import Case, Outcome
from semgauge.relate_doc.editing.reading.names import FIRM_ENDINGS
from semgauge.relate_doc.editing.reading.syntax import (
    SUBJECTS,
    TIME_WORDS,
    Span,
    Token,
    children,
    content_words,
    finite,
    is_asserted,
    is_hyphenated,
    is_plural,
    neighbour,
    phrase,
)
from semgauge.relate_doc.spelling import words

# Only verbs known to have a direction are reversed. A list of symmetric ones (meet, marry, face)
# could never be complete, and each gap in it would give a wrong label.
_BETWEEN_PARTIES = words(
    "abduct abuse accuse acquire admire adopt advise appoint approach arrest ask assault assist"
    " attack audit ban beat bill bite blame bomb bully buy call capture catch challenge charge"
    " chase coach compensate condemn congratulate contact convict convince criticise criticize"
    " defeat defend detain dismiss eliminate email employ encourage evict examine fine fire follow"
    " force found fund give grant help hire hit indemnify inform inspire instruct insure interview"
    " invade investigate invite invoice kidnap kill lead lend license manage mentor mock murder"
    " name nominate notify offer order outbid outscore owe own pay persuade praise promote"
    " prosecute punch purchase question recommend recruit refer refund reimburse reject remind"
    " repay represent rescue rob sack sanction save sell send sentence shoot sign slam sponsor stab"
    " strike succeed sue supervise supply suspend teach tell thank thrash threaten train treat urge"
    " visit warn"
)
_BETWEEN_THINGS = words(
    "cause trigger predict impair inhibit activate replace supersede precede exceed outperform"
    " outnumber outweigh outsell overtake surpass override require contain"
)
# A verb and the preposition before its other party.
_WITH_PARTY = words(
    "lose_to report_to sell_to pay_to lend_to owe_to give_to send_to deliver_to apologise_to"
    " apologize_to complain_to belong_to propose_to write_to explain_to donate_to license_to"
    " buy_from borrow_from receive_from steal_from inherit_from work_for depend_on rely_on"
    " win_against score_against"
)
_HANDING = words("sell pay lend owe give send deliver donate license buy borrow receive steal")
_MOVING = words("move travel fly flee transfer switch sign join emigrate sail drive migrate")
_WITH_THING = words("lead_to result_in result_from depend_on inherit_from")
_PARTIES = words(
    "man woman boy girl police officer mother father teacher student doctor nurse patient driver"
    " company firm bank government court judge jury manager player team club dog suspect victim"
    " board director employee employer customer supplier buyer seller vendor client contractor"
    " tenant landlord lender borrower licensor licensee insurer agent plaintiff defendant council"
    " committee regulator union minister president coach owner author editor passenger pilot"
    " prosecutor lawyer consultant representative server host guest parent child teenager"
)
_QUANTIFIERS = words("any each every all no other another more")
_MODIFIERS = ("compound", "det", "amod", "poss", "case", "nmod", "advmod", "nummod")


def _party(head: Token) -> Span | None:
    """A name or a simple phrase, which makes sense on either side."""
    doc, end = head.doc, head.i + 1
    if head.pos_ not in ("NOUN", "PROPN") or head.lemma_.lower() in TIME_WORDS:
        return None
    if neighbour(head, 1) == "of" and (owners := children(head.nbor(), "pobj")):
        end = owners[0].right_edge.i + 1
        if owners[0].n_rights:
            return None
    while end < len(doc) and doc[end].lower_ in FIRM_ENDINGS:
        end += 1
    if end < len(doc) and doc[end].like_num and not is_hyphenated(doc[end : end + 1]):
        end += doc[end].head == head  # "Version 2", but not the score in "beat Peru 2-1"
    span = doc[head.left_edge.i : end]
    if any(each.pos_ == "PRON" or (each.is_punct and each.text != "-") for each in span):
        return None
    is_plain = all(each.dep_ in _MODIFIERS or each.text == "-" for each in doc[span.start : head.i])
    goes_on = neighbour(span[-1], 1) in ("and", "or", "'s", "’s", "'") or children(head, "conj")
    is_amount = head.ent_type_ in ("DATE", "TIME", "MONEY", "PERCENT", "QUANTITY", "CARDINAL")
    is_cut = (end < len(doc) and doc[end].pos_ == "PROPN") or is_hyphenated(span)
    is_quantified = span[0].lower_ in _QUANTIFIERS
    return span if is_plain and not (goes_on or is_amount or is_cut or is_quantified) else None


def _is_party(head: Token) -> bool:
    is_name = head.pos_ == "PROPN" and head.ent_type_ in ("PERSON", "ORG", "GPE", "")
    return bool(is_name or head.lemma_.lower() in _PARTIES or head.lower_ in FIRM_ENDINGS)


def _objects(token: Token, *labels: str) -> Iterator[Token]:
    """Direct ones, and those of "by" or "to"."""
    for each in children(token, *labels):
        yield from children(each, "pobj") if each.pos_ == "ADP" else [each]


def _compared(than: Token) -> Iterator[tuple[Token, Token]]:
    """The two things on either side of "than"."""
    verb = next((each for each in than.ancestors if children(each, *SUBJECTS)), None)
    if verb is None or not any(t.tag_ in ("JJR", "RBR") for t in than.doc[verb.i : than.i]):
        return
    [subject, *_] = children(verb, *SUBJECTS)
    following = neighbour(than, 1)
    if following in ("in", "for", "with", "among", "on", "at"):
        links = [each for each in than.doc[verb.i : than.i] if each.lower_ == following]
        for first in (each for link in links[-1:] for each in children(link, "pobj")):
            yield from ((first, second) for second in children(than.nbor(), "pobj"))
        return
    has_object = any(each.dep_ in ("dobj", "pobj") for each in than.doc[verb.i : than.i])
    for other in children(than, "pobj"):
        # "Tom eats more meat than fish" does not compare Tom with fish.
        are_parties = _is_party(subject) and _is_party(other)
        are_things = not has_object and "PERSON" not in (subject.ent_type_, other.ent_type_)
        if are_parties or (
            are_things and other.lemma_ not in ("average", "expectation", "forecast")
        ):
            yield subject, other


def _linked(verb: Token, keys: Container[str]) -> list[Token]:
    """The objects of those of its prepositions for which a key such as "lose_to" stands."""
    links = children(verb, "prep", "dative")
    chosen = (each for each in links if f"{verb.lemma_}_{each.lower_}" in keys)
    return [noun for link in chosen for noun in children(link, "pobj")]


def _moved(verb: Token) -> Iterator[tuple[Token, Token]]:
    """Where from and where to."""
    # The parser often hangs "from" on the name before it.
    holders = [verb, *(each for each in verb.doc[verb.i :] if each.pos_ == "PROPN")]
    links = (
        each for holder in holders for each in children(holder, "prep") if each.lower_ == "from"
    )
    origins = [noun for link in links for noun in children(link, "pobj")]
    goals = _linked(verb, [f"{verb.lemma_}_to", "sign_for"])
    ends = origins + (children(verb, "dobj") if verb.lemma_ == "join" else goals)
    if len(origins) == 1 and len(ends) == 2 and all(each.pos_ == "PROPN" for each in ends):
        yield from [(min(ends), max(ends))] if all(map(_is_party, ends)) else []


def _acted(verb: Token, subject: Token) -> Iterator[tuple[Token, Token]]:
    lemma, is_passive = verb.lemma_.lower(), subject.dep_ == "nsubjpass"
    direct = [*_objects(verb, *(("agent",) if is_passive else ("dative", "dobj")))][:1]
    parties = direct * (lemma in _BETWEEN_PARTIES)
    things = direct * (lemma in _BETWEEN_THINGS)
    # With no object, "sent to" may be a headline's passive; with one, "led to" is no cause.
    if not is_passive and bool(direct) == (lemma in _HANDING):
        parties, things = _linked(verb, _WITH_PARTY) + parties, _linked(verb, _WITH_THING) + things
    yield from ((subject, each) for each in parties if _is_party(subject) and _is_party(each))
    yield from ((subject, each) for each in things if _is_party(subject) == _is_party(each))


def _sides(token: Token) -> Iterator[tuple[Token, Token]]:
    """The heads of two phrases that the token sets in a one-way relation."""
    if token.lower_ == "than":
        yield from _compared(token)
    elif token.pos_ == "VERB" and not children(token, "prt"):
        yield from _moved(token) if token.lemma_ in _MOVING else ()
        for subject in children(token, *SUBJECTS):
            yield from _acted(token, subject)


def _agent_first(verb: Token) -> tuple[set[str], set[str]]:
    doers = children(verb, "nsubj", "agent")
    done_to = children(verb, "nsubjpass", "dobj", "dative", "acomp", "advmod", "prep")
    doer, other = ({w for t in side for w in content_words(phrase(t))} for side in (doers, done_to))
    return doer - other, other - doer


def _source_agrees(case: Case, verb: Token) -> bool:
    doer, other = _agent_first(verb)
    stated = map(_agent_first, case.source.uses(verb.lemma_))
    return any(first & other and second & doer for first, second in stated)


def _can_trade(first: Span, second: Span) -> bool:
    subject, verb = first.root, first.root.head
    if first.end >= second.start or first.text.lower() == second.text.lower():
        return False
    if subject.dep_ not in SUBJECTS:
        return True
    # Words that describe the subject would be left with the other party.
    if neighbour(first[-1], 1) == "," or any(each.i >= first.end for each in subject.children):
        return False
    tensed = [finite(each) for each in (verb, *children(verb, "conj"))]
    # By the verb's own number, since a team "have" won.
    is_one = any(each.tag_ == "VBZ" or each.lower_ == "was" for each in tensed)
    is_many = any(each.tag_ == "VBP" or each.lower_ == "were" for each in tensed)
    return not (is_one if is_plural(second.root) else is_many)


def relation_reversed(case: Case) -> Iterator[Outcome]:
    for token in case.tokens():
        for heads in _sides(token):
            first, second = map(_party, heads)
            if not (first and second and _can_trade(first, second) and is_asserted(token)):
                continue
            if heads[0].dep_ in SUBJECTS and _source_agrees(case, heads[0].head):
                yield "the source states the relation in both directions"
            else:
                changes = [
                    case.change(first, second.text),
                    case.change(second, case.mid_sentence(first)),
                ]
                yield case.propose(case.own.sentence_of(token), changes, "hard")
