"""Small questions about a spaCy parse."""

from typing import Any

from semgauge.relate_doc.spelling import words

Token = Any
Span = Any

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


def is_asserted(token: Token) -> bool:
    """Does the sentence plainly state the part that holds this token?"""
    return not any(
        child.lower_ in _SUPPOSING or child.lower_ in _NEGATIVES
        for holder in (token, *token.ancestors)
        for child in holder.children
    ) and not any(each.lower_ in ("no", "if", "?") for each in token.doc)


def is_first(token: Token) -> bool:
    return not any(each.is_alpha or each.like_num for each in token.doc[: token.i])


def is_hyphenated(span: Span) -> bool:
    return bool({neighbour(span[0], -1), neighbour(span[-1], 1)} & {"-", "–", "/", ":"})


def suits_article(token: Token, new: str) -> bool:
    """Can `new` follow the "a" or "an" before this token, if there is one?"""
    return neighbour(token, -1) != ("a" if new[0] in "aeiou" else "an")


def content_words(span: Span) -> set[str]:
    return {token.lemma_.lower() for token in span if token.is_alpha and not token.is_stop}


def main_verb(doc: Span) -> Token | None:
    """The root of a sentence that parses as one clause, with its subject in front."""
    roots = [token for token in doc if token.dep_ == "ROOT"]
    if len(roots) != 1 or roots[0].pos_ not in ("VERB", "AUX"):
        return None
    subjects = children(roots[0], *SUBJECTS, "expl")
    return roots[0] if len(subjects) == 1 and subjects[0].i < roots[0].i else None
