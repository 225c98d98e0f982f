"""Swapping a name for another of its type."""

from collections.abc import Iterator

from semgauge.relate_doc.editing.case import Case, Outcome
from semgauge.relate_doc.editing.reading.names import Name, common, group, names_in, people, sex_of
from semgauge.relate_doc.editing.reading.syntax import content_words, is_asserted, neighbour
from semgauge.relate_doc.spelling import words

_SEXED = {
    "man": words("he his him man father husband"),
    "woman": words("she her woman mother wife"),
}


def _sex(case: Case, name: Name) -> str | None:
    """By the given name, or else by the text's other words, if they are all for one sex."""
    used = [sex for sex, pronouns in _SEXED.items() if case.own.uses(*pronouns)]
    guess = used[0] if len(used) == 1 else None if used else "man"
    return sex_of(name.span[0].text) or (guess if name.kind == "person" else None)


def _as_called(case: Case, name: Name, other: str) -> str | None:
    """Another person's name in the form of this one, if "he" or "she" would still fit."""
    given, *_, surname = other.split()
    if name.kind == "surname":
        return surname if sex_of(given) else None
    if sex_of(given) and sex_of(given) == _sex(case, name):
        return given if name.kind == "given" else other
    return None


def other_people(case: Case, name: Name) -> list[str]:
    """People in the source of whom it says nothing like this sentence."""
    sentence = case.own.sentence_of(name.span)
    claim = sentence.content - content_words(name.span)
    present = {token.lower_ for token in sentence.doc}
    found = []
    for other in people(case.source).values():
        called, parts = _as_called(case, name, other), other.lower().split()
        if not called or present.intersection(parts):
            continue
        if case.source.is_lower and not case.own.is_lower:
            called = called.title()
        called = called.lower() if name.span.text.islower() else called
        about = (case.source.sentence_of(token).content for token in case.source.uses(*parts))
        if all(len(claim & content) <= len(claim) // 4 for content in about):
            found.append(called)
    return found


def stranger(case: Case, name: Name) -> str | None:
    """A name of the same type that neither the text nor its source has."""

    def new(names: tuple[str, ...]) -> str | None:
        unknown = [each for each in names if not case.mentions(each.removeprefix("the "))]
        return common(case.dice, unknown) if unknown else None

    if name.fellows:
        return new(name.fellows)
    sex = _sex(case, name)
    given = new(group(sex)) if sex else None
    if name.kind == "given":
        return given
    surname = new(group("surname"))
    return f"{given} {surname}" if name.kind == "person" and given and surname else surname


def entity_swapped(case: Case) -> Iterator[Outcome]:
    names = [name for each in case.sentences() for name in names_in(each, case.own, case.source)]
    # Names from the source come first: no list of ours shows in them.
    for is_known in (True, False):
        for name in case.dice.shuffled(names):
            span = name.span
            if not is_asserted(span.root) or neighbour(span[0], -1) in ("as", "like", "dear"):
                yield "the name is under a negation or a supposition, where another might do too"
            elif span[-1].lower_ not in case.source.counts:
                yield "the source does not have the name, so it cannot contradict another"
            elif is_known and name.is_person and (others := other_people(case, name)):
                yield case.replace(span, case.dice.pick(others), "hard")
            elif not is_known and (new := stranger(case, name)):
                yield case.replace(span, new, "easy")
