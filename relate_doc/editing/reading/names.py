"""Names whose type is sure.

A small tagger takes "ECG" for a firm and "Chelsea" for a person, so its word is never enough. A
name must be in a listed group, or have a given name, a title or a firm's ending.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from semgauge.relate_doc.editing.reading.parsed import Parsed, Sentence
from semgauge.relate_doc.editing.reading.syntax import Span, Token, is_hyphenated, neighbour
from semgauge.relate_doc.generator.dice import Dice
from semgauge.relate_doc.spelling import words

_PLACES = ("country", "continent", "state", "county", "city")
FIRM_ENDINGS = words(
    "ltd limited plc inc llc llp corp corporation gmbh holdings group partners labs systems energy"
    " technologies solutions industries pharmaceuticals therapeutics logistics capital software"
)
_PERSONAL = ("man", "woman", "surname")
_TITLES = words("mr mrs ms miss dr prof professor judge senator sergeant")
_VOTERS = 50
_LONGEST = 4  # words in a listed name


@dataclass(frozen=True)
class Name:
    """`kind` is "person" for a full name, "given", "surname", "founder" for the first word of a
    firm's name, or that of a listed group, whose names are then its `fellows`."""

    span: Span
    kind: str
    fellows: tuple[str, ...] = ()

    @property
    def is_person(self) -> bool:
        return self.kind in ("person", "given", "surname")


@cache
def _groups() -> list[tuple[str, tuple[str, ...]]]:
    lines = Path(__file__).with_name("names.txt").read_text(encoding="utf-8").splitlines()[1:]
    return [(kind, tuple(names.split(", "))) for kind, names in (n.split(": ") for n in lines)]


@cache
def _listed() -> Mapping[str, tuple[str, str, tuple[str, ...]]]:
    """By each name in lower case: its spelling, kind and group."""
    groups = (group for group in _groups() if group[0] not in _PERSONAL)
    return {name.lower(): (name, kind, names) for kind, names in groups for name in names}


@cache
def group(kind: str) -> tuple[str, ...]:
    return next(names for each, names in _groups() if each == kind)


def sex_of(given: str) -> str | None:
    return next((sex for sex in ("man", "woman") if given.title() in group(sex)), None)


def common(dice: Dice, names: list[str]) -> str:
    """Earlier names come more often, as they do in real texts."""
    return names[int(dice.fraction() ** 2 * len(names))]


def _is_proper(token: Token, is_lower: bool) -> bool:
    return bool(token.pos_ == "PROPN" and token.is_alpha and (is_lower or token.text[0].isupper()))


def _runs_on(span: Span, is_lower: bool) -> bool:
    """It is only part of a name, as in "Oxford Street"."""
    doc = span.doc
    return is_hyphenated(span) or (span.end < len(doc) and _is_proper(doc[span.end], is_lower))


def _full_names(sentence: Sentence, is_lower: bool) -> Iterator[tuple[Span, bool]]:
    """What the tagger takes for people, and whether the words themselves show it."""
    for name in sentence.doc.ents:
        span = name[:-1] if name[-1].tag_ == "POS" else name
        if name.label_ != "PERSON" or len(span) not in (2, 3) or _runs_on(span, is_lower):
            continue
        if any(not _is_proper(each, is_lower) or each.lower_ in FIRM_ENDINGS for each in span):
            continue
        if span.text.lower() not in _listed() and span[0].lower_ not in _TITLES:
            after = neighbour(span[-1], 2) if neighbour(span[-1], 1) == "," else ""
            has_age = after.isdigit() and len(after) == 2
            yield span, bool(sex_of(span[0].text) or has_age or after == "who")


def _has_title(token: Token) -> bool:
    return neighbour(token, -2 if neighbour(token, -1) == "." else -1).rstrip(".") in _TITLES


@lru_cache(maxsize=4)
def people(text: Parsed) -> Mapping[str, str]:
    """The people of a text who have a full name, by that name in lower case."""
    found = {}
    for sentence in text.sentences:
        for span, is_shown in _full_names(sentence, text.is_lower):
            if span.text.lower() in found:
                continue
            # People are called by their surnames alone, and the tagger should know them so too.
            bare = [each for each in text.uses(span[-1].text)[:_VOTERS] if each.ent_iob_ == "B"]
            votes = sum(each.ent_type_ == "PERSON" or _has_title(each) for each in bare)
            if is_shown or _has_title(span[0]) or 2 * votes > len(bare) > 0:
                found[span.text.lower()] = span.text
    return found


@lru_cache(maxsize=4)
def _parts(text: Parsed) -> Mapping[str, str]:
    split = [name.split() for name in people(text)]
    return {name[0]: "given" for name in split} | {name[-1]: "surname" for name in split}


def _listed_at(token: Token, is_lower: bool) -> Name | None:
    doc = token.doc
    for end in range(min(token.i + _LONGEST, len(doc)), token.i, -1):
        span = doc[token.i : end]
        if not (entry := _listed().get(span.text.lower())):
            continue
        spelling, kind, fellows = entry
        is_spelt = span.text[1:] == spelling[1:] and (span.text[0] <= spelling[0])
        is_named = is_spelt or (is_lower and span[-1].pos_ == "PROPN")
        # "The Bank of England" is no place.
        is_inside = span[-1].ent_iob_ == "I" and token.ent_iob_ == "I" and kind in _PLACES
        is_inside |= token.i > 0 and doc[token.i - 1].pos_ == "PROPN" and token.ent_iob_ == "I"
        is_tagged = span[-1].ent_type_ or token.i > 0 or kind == "product"
        is_tagged = token.dep_ == "amod" if kind == "people" else is_tagged  # "An American"
        if is_named and is_tagged and not is_inside and not _runs_on(span, is_lower):
            return Name(span, kind, fellows)
    return None


def _person_at(token: Token, text: Parsed, source: Parsed) -> Name | None:
    doc, is_lower = token.doc, text.is_lower
    for span in (doc[token.i : token.i + size] for size in (3, 2)):
        if any(span.text.lower() in people(each) for each in (text, source)):
            return None if _runs_on(span, is_lower) else Name(span, "person")
    span = doc[token.i : token.i + 1]
    if not token.is_alpha or not (token.is_title or _is_proper(token, is_lower)):
        return None
    if _runs_on(span, is_lower) or token.lower_ in _TITLES or len(token) < 3:
        return None
    if _has_title(token):
        return Name(span, "surname")
    if token.pos_ != "PROPN" or neighbour(token, -1) in ("the", "a", "an"):
        return None
    if token.i and _is_proper(doc[token.i - 1], is_lower):
        return None
    kind = _parts(source).get(token.lower_) or _parts(text).get(token.lower_)
    kind = kind or ("given" if sex_of(token.text) else None)
    return Name(span, kind) if kind else None


def _firm_at(token: Token) -> Name | None:
    doc, end = token.doc, token.i + 1
    if not token.text[0].isupper() or token.is_stop or token.pos_ != "PROPN":
        return None
    if token.i and doc[token.i - 1].pos_ == "PROPN":
        return None
    while end < len(doc) and (doc[end].is_title or doc[end].lower_ == "plc" or doc[end].is_upper):
        if doc[end].lower_.rstrip(".") in FIRM_ENDINGS and neighbour(token, -1) != "the":
            return (
                None
                if is_hyphenated(doc[token.i : end])
                else Name(doc[token.i : token.i + 1], "founder")
            )
        end += 1
    return None


def names_in(sentence: Sentence, text: Parsed, source: Parsed) -> list[Name]:
    """The names in a sentence of `text`, of which `source` may know more."""
    found, end = [], 0
    for token in sentence.doc:
        if token.i >= end:
            name = _firm_at(token) or _person_at(token, text, source)
            if name := name or _listed_at(token, text.is_lower):
                found.append(name)
                end = name.span.end
    return found
