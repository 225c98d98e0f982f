"""Telling a plan as done, or a deed as still to come."""

from collections.abc import Iterator

from semgauge.relate_doc.editing.case import Case, Outcome
from semgauge.relate_doc.editing.inflection import inflected
from semgauge.relate_doc.editing.reading.figures import is_year
from semgauge.relate_doc.editing.reading.parsed import Sentence
from semgauge.relate_doc.editing.reading.syntax import (
    SUBJECTS,
    Span,
    Token,
    alone,
    children,
    finite,
    is_asserted,
    is_plural,
    is_quoted,
    main_verb,
    neighbour,
    starting,
)
from semgauge.relate_doc.spelling import word_table, words

# Each verb of intent, with another.
_INTENTS = word_table(
    "plan>intend intend>plan hope>want propose>plan promise>pledge pledge>promise vow>promise"
)
_DUE = words("set due expected going scheduled")
_STATES = words(
    "be see have need continue remain help allow mean feel seem want like know do include"
)
_DEEDS = words(
    "open launch release sign join buy acquire build hold announce publish visit meet move return"
    " leave sell pay close appoint hire complete deliver ship refund replace start play travel"
    " raise donate cut approve introduce install send unveil create make give take host begin marry"
    " attend appear run add remove repair fix resign retire present offer receive face award name"
    " review charge sentence ban file adopt develop produce repurchase transfer write bring test"
)
_AHEAD = words(
    "next tomorrow soon later future upcoming coming tonight until once when before shortly now"
    " then eventually"
)
_BEHIND = words(
    "last ago today yesterday already just recently since earlier previously after later then"
    " originally once now been following so"
)
_SHARE_DONE = 0.7  # So that as many futures go as come.
_CHARGES = {"accused of": "suspected of", "charged with": "accused of"}
_VERDICTS = words("convict conviction guilty sentence jail admit imprison")
_DECISIONS = words("decide agree approve carry resolve pass accept adopt second ok okay yes sure")


def _be(subject: Token, tag: str) -> str:
    if tag == "VBD":
        return "were" if is_plural(subject) else "was"
    return "am" if subject.text == "I" else "are" if is_plural(subject) else "is"


def _has(subject: Token) -> str:
    return "have" if is_plural(subject) or subject.text == "I" else "has"


def _pending(case: Case, subject: Token, unlike: str = "") -> str:
    be = _be(subject, "VBZ")
    forms = ["will"] * 4 + [f"{be} {each} to" for each in ("set", "due", "going")] + [f"{be} to"]
    return case.dice.pick([each for each in forms if each != unlike])


def _is_past(verb: Token) -> bool:
    helpers = {each.lemma_ for each in children(verb, "aux", "auxpass")}
    is_ahead = bool(helpers - {"have", "be", "do"})
    return bool(verb.tag_ == "VBD" or (verb.tag_ == "VBN" and not is_ahead))


def _is_simple(sentence: Sentence, group: Span, barred: tuple[str, ...]) -> bool:
    """Nothing else in the sentence fixes its time."""
    others = [each for each in sentence.doc if each not in group]
    if any(children(each, "conj") for each in group) or sentence.piece.block.lead_ins:
        return False
    if any(each.pos_ not in ("VERB", "AUX", "PART", "ADJ") or "'" in each.text for each in group):
        return False
    is_dated = any(is_year(sentence, number) for number in sentence.numbers)
    return not is_dated and not any(
        each.lower_ in barred or each.tag_ in ("VBD", "VBZ", "VBP", "MD") for each in others
    )


def _plan(root: Token) -> tuple[Token, str] | None:
    """The verb that is yet to happen and, if it is an intent, another verb for that."""
    first = finite(root)
    if first.lower_ in ("will", "shall") and root.tag_ in ("VB", "VBN"):
        is_perfect = any(each.lemma_ == "have" for each in children(root, "aux"))
        return None if is_perfect else (root, "")
    holders = (each for each in (root, *children(root, "acomp")) if children(each, "xcomp"))
    holder = next(holders, root)
    planned = [each for each in children(holder, "xcomp") if finite(each).i == holder.i + 1]
    if not planned or first.tag_ not in ("VBZ", "VBP") or neighbour(holder, 1) != "to":
        return None
    if holder.lower_ in _DUE:
        return planned[0], ""
    return (planned[0], _INTENTS[holder.lemma_]) if holder.lemma_ in _INTENTS else None


def _done(case: Case, sentence: Sentence, root: Token, subject: Token) -> Iterator[Outcome]:
    if not (plan := _plan(root)):
        return
    verb, intent = plan
    group = root.doc[finite(root).i : verb.i + 1]
    if (
        verb.lemma_ in _STATES
        or verb.tag_ not in ("VB", "VBN")
        or not _is_simple(sentence, group, _AHEAD)
    ):
        return
    if any(map(_is_past, case.source.uses(verb.lemma_))):
        yield "the source also has the thing as done, or as planned"
        return
    is_passive = verb.tag_ == "VBN"
    false = f"{_be(subject, 'VBD')} {verb.text}" if is_passive else inflected(verb.lower_, "VBD")
    if intent:
        same = case.change(alone(root), inflected(intent, root.tag_))
    else:
        marker = root.doc[group.start : verb.i - is_passive]
        same = case.change(
            marker, "must" if marker.text == "shall" else _pending(case, subject, marker.text)
        )
    yield case.propose(sentence, [case.change(group, false)], "hard", [same], _SHARE_DONE)


def _undone(case: Case, sentence: Sentence, verb: Token, subject: Token) -> Iterator[Outcome]:
    group = verb.doc[finite(verb).i : verb.i + 1]
    if verb.lemma_ not in _DEEDS or not _is_past(verb) or not _is_simple(sentence, group, _BEHIND):
        return
    is_passive, is_perfect = subject.dep_ == "nsubjpass", group[0].lower_ in ("has", "have")
    if not is_perfect and (group[0].tag_ != "VBD" or group[0].lower_ == "had"):
        return
    is_headline = len(group) == 1 and not children(verb, "dobj")  # "Man sent to prison"
    if is_headline or not any(map(_is_past, case.source.uses(verb.lemma_))):
        return
    if any(each.tag_ == "VB" for each in case.source.uses(verb.lemma_)):
        yield "the source also has the thing as done, or as planned"
        return
    participle = inflected(verb.lemma_, "VBN")
    past = f"{_be(subject, 'VBD')} {participle}" if is_passive else inflected(verb.lemma_, "VBD")
    false = f"{_pending(case, subject)} " + (f"be {participle}" if is_passive else verb.lemma_)
    if is_perfect:
        same = past
    elif any(each.ent_type_ in ("DATE", "TIME", "ORDINAL") for each in verb.doc):
        return  # The perfect, which is the control, takes no date.
    else:
        same = f"{_has(subject)} {'been ' * is_passive}{participle}"
    yield case.replace(group, false, "medium", same)


def _settled(case: Case, token: Token) -> Iterator[Outcome]:
    """A charge becomes a conviction, and a proposal a decision."""
    if (span := starting(token, _CHARGES)) and children(token, "auxpass"):
        is_criminal = case.source.uses("police", "prosecutor") and not children(token, "advmod")
        if is_criminal and not case.source.uses(*_VERDICTS):
            yield case.replace(span, "convicted of", "medium", _CHARGES[span.text.lower()])
    elif token.lemma_ in ("propose", "suggest", "recommend") and neighbour(token, 1) == "that":
        is_person = any(each.ent_type_ == "PERSON" for each in children(token, "nsubj"))
        if is_person and not case.source.uses(*_DECISIONS):
            other = "suggest" if token.lemma_ == "propose" else "propose"
            false, same = (inflected(each, token.tag_) for each in ("decide", other))
            yield case.replace(alone(token), false, "medium", same)


def status_changed(case: Case) -> Iterator[Outcome]:
    sentences = case.sentences()
    for change in (_done, _undone):
        for sentence in sentences:
            root = main_verb(sentence.doc)
            if root is None or not is_asserted(root) or is_quoted(root):
                continue
            for subject in children(root, *SUBJECTS):
                if subject.i < finite(root).i:
                    yield from change(case, sentence, root, subject)
    for token in case.tokens():
        yield from (each for each in _settled(case, token) if is_asserted(token))
