"""Giving someone's words to another."""

from collections import defaultdict
from collections.abc import Iterator

from semgauge.relate_doc.editing.case import Case, Outcome
from semgauge.relate_doc.editing.inflection import inflected
from semgauge.relate_doc.editing.particulars.entities import other_people
from semgauge.relate_doc.editing.reading.names import names_in, people, sex_of
from semgauge.relate_doc.editing.reading.page import Change
from semgauge.relate_doc.editing.reading.parsed import Parsed, Sentence
from semgauge.relate_doc.editing.reading.syntax import (
    Span,
    Token,
    alone,
    children,
    content_words,
    is_asserted,
    neighbour,
    starting,
)
from semgauge.relate_doc.spelling import word_table, words

# Each verb of saying, with one that can stand in its place before a clause.
_SAYING = word_table(
    "say>state state>say claim>assert argue>contend insist>maintain believe>think think>believe"
    " suggest>propose propose>suggest tell>inform inform>tell note>observe mention>note"
    " admit>acknowledge acknowledge>admit reveal>disclose warn>caution report>state"
    " explain>say announce>declare add>say"
)
_OTHER_SAYING = words(
    "ask object recommend deny confirm describe complain promise advise urge request offer"
    " express remind accuse criticise criticize praise predict estimate second remark"
)
# Nobody in a group goes by the name of another in it.
_ROLES = (
    words("police prosecutors doctors witnesses neighbours campaigners lawyers teachers"),
    words("scientists campaigners ministers retailers farmers"),
    words("treasurer secretary chair auditor"),
    words("judge prosecutor coroner defendant"),
    words("doctor nurse patient pharmacist"),
    words("customer agent"),
    words("buyer supplier"),
    words("landlord tenant"),
)
_SHARE_OF_ROLES = 0.4  # It is mostly the police who speak.
_ALSO_CALLED = {"researchers": "scientists", "experts": "scientists", "officers": "police"}


def _verb_of(speaker: Token) -> Token | None:
    """The word that makes this one a source of words."""
    head = speaker.head
    if speaker.dep_ == "pobj" and neighbour(head, -1) == "according":
        return head
    is_saying = head.lemma_ in _SAYING or head.lemma_ in _OTHER_SAYING
    speaks = head.lemma_ not in ("add", "offer", "report") or children(head, "ccomp", "dobj")
    return head if speaker.dep_ == "nsubj" and is_saying and speaks else None


def _turns(text: Parsed) -> dict[str, set[str]]:
    """All that each speaker of a dialogue says."""
    said: dict[str, set[str]] = defaultdict(set)
    for sentence in text.sentences:
        if sentence.piece.block.speaker and not sentence.piece.is_speaker:
            said[sentence.piece.block.speaker] |= sentence.content
    return said


def _same_speaker(case: Case, speaker: Span, verb: Token) -> Change | None:
    """The speaker under another form of the name, or else another word for saying."""
    written = speaker.text.lower()
    for text in (case.own, case.source):
        full = [name for key, name in people(text).items() if written in (key, *key.split())]
        if len(full) == 1 and neighbour(speaker[0], -1) not in ("mr", "mrs", "ms", "dr", "."):
            surname = full[0].split()[-1]
            is_shared = sum(key.endswith(surname.lower()) for key in people(case.source)) > 1
            if not (len(speaker) > 1 and is_shared) and text.is_lower <= case.own.is_lower:
                return case.change(speaker, surname if len(speaker) > 1 else full[0])
    clauses = [each for each in children(verb, "ccomp") if each.left_edge.i > verb.i]
    if clauses and neighbour(verb, 1) == "that" and clauses[0].left_edge.i == verb.i + 1:
        return case.cut(alone(verb.nbor())) if verb.lemma_ in _SAYING else None
    if clauses and verb.lemma_ in _SAYING:
        return case.change(alone(verb), inflected(_SAYING[verb.lemma_], verb.tag_))
    return None


def _as_speaker(
    said: dict[str, set[str]], sentence: Sentence, span: Span, speaker: str
) -> list[str]:
    """Speakers with a label of the same shape, whose turns have clearly less of the claim."""
    claim, present = sentence.content - content_words(span), sentence.text.lower()
    is_sexed = any(each.lower_ in ("he", "his", "him", "she", "her") for each in sentence.doc)
    return [
        other.lower() if span.text.islower() else other
        for other, content in said.items()
        if 2 * len(claim & content) < len(claim & said[speaker])
        and other.lower() not in present
        and other.count(" ") == speaker.count(" ")
        and not (is_sexed and sex_of(other) != sex_of(speaker))
    ]


def _as_role(case: Case, noun: Token) -> list[str]:
    role = _ALSO_CALLED.get(noun.lower_, noun.lower_)
    others = [each for roles in _ROLES if role in roles for each in roles if each != role]
    is_bare = not children(noun, "compound", "amod", "prep", "appos", "nummod")
    is_stated = is_bare and noun.lower_ in case.source.counts
    return [each for each in others if is_stated and not case.source.uses(each.removesuffix("s"))]


def _candidates(
    case: Case, head: Token, said: dict[str, set[str]]
) -> Iterator[tuple[Span, list[str]]]:
    """The words for whoever speaks, with the others who could take that place."""
    sentence = case.own.sentence_of(head)
    for speaker in said:
        for first in head.doc[max(head.i - 2, 0) : head.i + 1]:
            if (span := starting(first, [speaker.lower()])) and head in span:
                yield span, _as_speaker(said, sentence, span, speaker)
    for name in names_in(sentence, case.own, case.source):
        if name.is_person and head in name.span:
            yield name.span, other_people(case, name)
    if others := _as_role(case, head):
        yield alone(head), others


def _turn_swapped(case: Case) -> Iterator[Outcome]:
    """In a dialogue, a turn goes under another speaker's name."""
    said = _turns(case.own)
    labels = [n for n, each in enumerate(case.own.sentences[:-1]) if each.piece.is_speaker]
    for number in case.dice.shuffled(labels):
        label, sentence = case.own.sentences[number : number + 2]
        speaker = label.piece.block.speaker
        is_personal = any(each.lower_ in ("i", "my", "we", "our") for each in sentence.doc)
        others = [other for other in said if other != speaker and "(" not in other + speaker]
        if is_personal and len(sentence.content) > 2 and others and sentence.asserts:
            start = label.piece.start
            change = Change(start, start + len(speaker), case.dice.pick(others))
            yield case.propose(sentence, [change], "medium")


def attribution_swapped(case: Case) -> Iterator[Outcome]:
    said = _turns(case.source) if case.source is not case.own else {}
    for token in case.tokens():
        if (verb := _verb_of(token)) is None or not is_asserted(verb):
            continue
        for span, others in _candidates(case, token, said):
            if others:
                false, same = (
                    case.change(span, case.dice.pick(others)),
                    _same_speaker(case, span, verb),
                )
                share = _SHARE_OF_ROLES if token.pos_ == "NOUN" and not said else 1
                yield case.propose(case.own.sentence_of(token), [false], "hard", [same], share)
            else:
                yield "the source has nobody else who surely did not say it"
    yield from _turn_swapped(case)
