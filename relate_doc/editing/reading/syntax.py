"""Small questions about a spaCy parse."""

from collections.abc import Iterable
from typing import Any

from semgauge.relate_doc.spelling import words

Token = Any
Span = Any

TIME_WORDS = words(
    "second minute hour day night week month year decade century time season morning evening"
    " afternoon weekend quarter"
)
SUBJECTS = ("nsubj", "nsubjpass")
_NEGATIVES = words("no not n't n’t never none nobody nothing neither nor without hardly barely")
# Under these, a sentence does not assert its parts, so changing a part need not make it false.
_SUPPOSING = words("if unless whether or could might may would should perhaps maybe possibly ?")


def children(token: Token, *labels: str) -> list[Token]:
    return [child for child in token.children if child.dep_ in labels]


def phrase(token: Token) -> Span:
    return token.doc[token.left_edge.i : token.right_edge.i + 1]


def neighbour(token: Token, offset: int) -> str:
    """A nearby word in lower case, or nothing past the end of the sentence."""
    index = token.i + offset
    return str(token.doc[index].lower_) if 0 <= index < len(token.doc) else ""


def is_negative(doc: Span) -> bool:
    return any(token.lower_ in _NEGATIVES for token in doc)


def _is_under(token: Token, marks: tuple[str, ...]) -> bool:
    holders = (token, *token.ancestors)
    return any(child.lower_ in marks for holder in holders for child in holder.children)


def is_supposed(token: Token) -> bool:
    return _is_under(token, _SUPPOSING) or any(each.lower_ in ("if", "?") for each in token.doc)


def is_asserted(token: Token) -> bool:
    """Does the sentence plainly state the part that holds this token?"""
    has_no = any(each.lower_ == "no" for each in token.doc)
    return not (has_no or is_supposed(token) or _is_under(token, _NEGATIVES))


def is_first(token: Token) -> bool:
    return not any(each.is_alpha or each.like_num for each in token.doc[: token.i])


def is_hyphenated(span: Span) -> bool:
    return bool({neighbour(span[0], -1), neighbour(span[-1], 1)} & {"-", "–", "/", ":"})


def alone(token: Token) -> Span:
    return token.doc[token.i : token.i + 1]


def starting(token: Token, phrases: Iterable[str]) -> Span | None:
    """The first of these phrases that starts at the token."""
    for each in phrases:
        parts = each.split()
        if all(neighbour(token, n) == part for n, part in enumerate(parts)):
            return token.doc[token.i : token.i + len(parts)]
    return None


def is_quoted(token: Token) -> bool:
    """Does an opening quotation mark stand before it, with none to close it?"""
    marks = [each for each in token.doc[: token.i] if each.is_quote and each.tag_ != "POS"]
    return len(marks) % 2 == 1


def is_plural(head: Token) -> bool:
    plural = head.tag_ in ("NNS", "NNPS") or head.lower_ in ("police", "we", "they", "you")
    return plural or bool(children(head, "conj"))


def finite(verb: Token) -> Token:
    """The word that carries a verb's tense."""
    return next(iter(children(verb, "aux", "auxpass")), verb)


def content_words(span: Span) -> set[str]:
    return {token.lemma_.lower() for token in span if token.is_alpha and not token.is_stop}


def main_verb(doc: Span) -> Token | None:
    """The root of a sentence that parses as one clause, with its subject in front."""
    roots = [token for token in doc if token.dep_ == "ROOT"]
    if len(roots) != 1 or roots[0].pos_ not in ("VERB", "AUX"):
        return None
    subjects = children(roots[0], *SUBJECTS, "expl")
    return roots[0] if len(subjects) == 1 and subjects[0].i < roots[0].i else None
