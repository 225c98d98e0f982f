"""Telling a sequence as a cause, or a cause as a sequence.

"He was jailed after he stole" usually does mean "because". So an edit always makes the later event
the cause of the earlier one, which no source can mean.
"""

from collections.abc import Iterator
from typing import NamedTuple

from semgauge.relate_doc.editing.case import Case, Outcome
from semgauge.relate_doc.editing.reading.page import Change
from semgauge.relate_doc.editing.reading.syntax import (
    SUBJECTS,
    TIME_WORDS,
    Span,
    Token,
    children,
    finite,
    is_asserted,
    is_negative,
    neighbour,
    phrase,
    starting,
)
from semgauge.relate_doc.spelling import words


class _Link(NamedTuple):
    false: tuple[str, ...]
    same: str
    share: float = 1


# "After" and "before" are far commoner than the words that replace them.
_BEFORE_A_CLAUSE = {
    "before": _Link(("because",), ", and then"),
    "after": _Link((", so", ", and as a result"), "when", 0.3),
    "and then": _Link(("because",), "before"),
    "and": _Link(("because",), ";", 0.3),
    "because": _Link((", so", "before"), "as"),
    "so": _Link(("because", "after"), ", and so"),
}
_BEFORE_A_GERUND = {
    "before": _Link(("as a result of", "because of"), "prior to", 0.4),
    "prior to": _Link(("as a result of",), "before"),
}
_TO_AN_EFFECT = (", leading to", ", resulting in", ", causing")
_TO_A_CAUSE = ("after", "following", "due to", "because of")
_BEFORE_A_NOUN = {
    "after": _Link(_TO_AN_EFFECT, "following", 0.3),
    "following": _Link(_TO_AN_EFFECT, "after", 0.5),
    "because of": _Link(_TO_AN_EFFECT, "due to"),
    "due to": _Link(_TO_AN_EFFECT, "because of"),
    "as a result of": _Link(_TO_AN_EFFECT, "because of"),
    "leading to": _Link(_TO_A_CAUSE, ", resulting in"),
    "resulting in": _Link(_TO_A_CAUSE, ", leading to"),
    "causing": _Link(_TO_A_CAUSE, ", leading to"),
    "sparking": _Link(_TO_A_CAUSE, ", leading to"),
    "prompting": _Link(_TO_A_CAUSE, ", leading to"),
}
# After these, a link cannot change: "shortly after", "is due to".
_BOUND_TO = words(
    "shortly simply partly just soon only even long immediately right and but is was are were"
)


def _is_event(verb: Token) -> bool:
    is_state = verb.lemma_ in ("be", "have", "say", "want", "tell", "add", "claim", "feel")
    return bool(finite(verb).tag_ == "VBD" and finite(verb).lemma_ != "have" and not is_state)


def _clause_link(token: Token) -> Span | None:
    """Words that join a clause with its own subject to the one before it."""
    if (span := starting(token, _BEFORE_A_CLAUSE)) is None or span.end == len(token.doc):
        return None
    first = token.doc[span.end]
    subject = next((each for each in (first, *first.ancestors) if each.dep_ in SUBJECTS), None)
    if subject is None or subject.left_edge != first or subject.head.i < first.i:
        return None
    verb = subject.head
    earlier = verb.head if verb.head.i < token.i else None
    if earlier is None or verb.dep_ not in ("advcl", "conj") or earlier.dep_ != "ROOT":
        return None
    if token.lower_ in ("because", "so"):
        return span if finite(verb).tag_ == finite(earlier).tag_ == "VBD" else None
    return span if _is_event(verb) and _is_event(earlier) else None


def _phrase_link(token: Token) -> tuple[Span, _Link] | None:
    """Words that join a noun or a gerund, which ends the sentence, to the main clause."""
    verb = next((each for each in token.ancestors if each.pos_ in ("VERB", "AUX")), None)
    if verb is None or verb.i > token.i or verb.dep_ != "ROOT":
        return None
    if verb.lemma_ in ("come", "be", "name", "look"):
        return None
    if (span := starting(token, _BEFORE_A_GERUND)) and children(span[-1], "pcomp"):
        is_gerund = any(each.tag_ == "VBG" for each in token.doc[span.end : span.end + 1])
        return (span, _BEFORE_A_GERUND[span.text.lower()]) if is_gerund else None
    if not (span := starting(token, _BEFORE_A_NOUN)):
        return None
    nouns = [noun for each in span for noun in children(each, "pobj", "dobj") if noun.i >= span.end]
    if len(nouns) != 1 or nouns[0].pos_ != "NOUN" or nouns[0].lemma_ in TIME_WORDS:
        return None
    is_last = not any(each.pos_ in ("VERB", "AUX") for each in token.doc[span.end :])
    is_whole = phrase(nouns[0]).start == span.end
    return (span, _BEFORE_A_NOUN[span.text.lower()]) if is_last and is_whole else None


def _linked(case: Case, span: Span, link: str) -> Change:
    """The comma before the old link goes, and the new one brings its own."""
    before = span.doc[span.start - (2 if neighbour(span[0], -1) == "," else 1)]
    start, end = case.after(before, "").start, case.after(span[-1], "").end
    return Change(start, end, case.in_style(link + " " if link[0] in ",;" else f" {link} ")[:-1])


def cause_invented(case: Case) -> Iterator[Outcome]:
    for token in case.tokens():
        before = neighbour(token, -1)
        if token.i < 3 or before in _BOUND_TO or token.nbor(-1).lemma_ in TIME_WORDS:
            continue
        if not (before.isalnum() or before == ","):
            continue
        span = _clause_link(token)
        found = (span, _BEFORE_A_CLAUSE[span.text.lower()]) if span else _phrase_link(token)
        if found and is_asserted(token) and not is_negative(token.doc):
            span, link = found
            false, same = (
                _linked(case, span, each) for each in (case.dice.pick(link.false), link.same)
            )
            yield case.propose(case.own.sentence_of(token), [false], "hard", [same], link.share)
