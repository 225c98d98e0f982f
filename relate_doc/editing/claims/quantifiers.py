"""Changing how many, or how often."""

from collections.abc import Iterator
from typing import NamedTuple

from semgauge.relate_doc.editing.case import Case, Outcome
from semgauge.relate_doc.editing.reading.syntax import (
    SUBJECTS,
    TIME_WORDS,
    Span,
    Token,
    children,
    is_hyphenated,
    is_negative,
    is_supposed,
    neighbour,
    starting,
)
from semgauge.relate_doc.spelling import words


class _Choice(NamedTuple):
    """No false wording follows from the old one: "some" would, from "all"."""

    false: list[str]
    same: list[str]


def _table(text: str) -> dict[str, _Choice]:
    """Lines such as `old: false, false = same, same`."""
    lines = (line.replace(" =", ":").split(":") for line in text.strip().splitlines())
    return {
        old.strip(): _Choice(new.strip().split(", "), same.strip().split(", "))
        for old, new, same in lines
    }


_BEFORE_A_PLURAL = _table("""
    several: dozens of, hundreds of = some
    multiple: dozens of, hundreds of = several
    many: few = numerous
    numerous: few = many
    few: many = not many
    all: only some = all the
    dozens of: hundreds of, thousands of = several dozen
    hundreds of: dozens of, thousands of = several hundred
    thousands of: hundreds of, dozens of, millions of = some thousands of
    millions of: thousands of, hundreds of = some millions of
""")
_BEFORE_A_SUBJECT = _table("""
    some: all, most = a number of, certain
    several: all, most = some
    all: only some = all the
    many: all, few = numerous
    most: all, few = the majority of
""")
_BEFORE_A_SINGULAR = _table("""
    either: neither = each
    neither: either = no
    each: only one = every
    every: only one = each
""")
_BEFORE_OF = _table("""
    some: all, none = a certain number
    many: all, few = a large number
    several: all, none = a number
    most: all, none = the majority
    all: half, none = the whole
    none: most, some = not one
    both: neither, only one = each
    half: a third, a quarter = one half
    a third: half, a quarter = one third
    a quarter: half, a third = one quarter
    the majority: a minority = most
""")
_ADVERBS = _table("""
    always: rarely, never = invariably
    never: often, previously = at no time
    often: rarely, never = frequently
    frequently: rarely, never = often
    regularly: rarely, never = routinely
    usually: rarely, never = normally
    sometimes: always, never = at times
    rarely: often, usually = seldom
    twice: three times, four times = two times
    daily: weekly = every day
    weekly: daily, monthly = every week
    monthly: weekly, annually = every month
    annually: monthly = every year
""")
_ADJECTIVES = _table("""
    daily: weekly = once-a-day
    weekly: daily, monthly = once-a-week
    monthly: weekly, annual = once-a-month
    annual: monthly = yearly
""")
_ALL = (
    _BEFORE_A_PLURAL | _BEFORE_A_SUBJECT | _BEFORE_A_SINGULAR | _BEFORE_OF | _ADVERBS | _ADJECTIVES
)
# True texts seldom have these.
_SHARES = dict.fromkeys(
    (
        "many",
        "few",
        "rarely",
        "none",
        "only some",
        "dozens of",
        "hundreds of",
        "never",
        "a quarter",
    ),
    0.3,
)
_MODIFYING = words("the a an as so too how at not very more less first second")
_UNCOUNTED = (*TIME_WORDS, "way", "kind", "case", "occasion", "type")


def _noun(span: Span) -> Token | None:
    """The noun whose phrase the span opens, with nothing else in it that counts."""
    last = span[-1]
    noun = next(iter(children(last, "pobj")), last) if last.lower_ == "of" else last.head
    if noun.i <= last.i or (last.lower_ != "of" and noun.left_edge != last):
        return None
    rest = span.doc[span.end : noun.i + 1]
    counts = any(t.pos_ in ("DET", "NUM", "PRON") or t.lower_ in ("other", "more") for t in rest)
    return None if counts or noun.lemma_ in _UNCOUNTED else noun


def _tables(span: Span) -> Iterator[dict[str, _Choice]]:
    """Those that suit the place where the span stands."""
    last = span[-1]
    if last.dep_ == "amod" and last.is_lower:
        yield _ADJECTIVES
    if neighbour(span[0], -1) in _MODIFYING:
        return
    noun = _noun(span)
    if noun is not None and noun.tag_ == "NN" and noun.dep_ in SUBJECTS:
        yield _BEFORE_A_SINGULAR
    if is_supposed(last):
        return
    things = [each for link in children(last, "prep") for each in children(link, "pobj")]
    if neighbour(last, 1) == "of" and any(t.tag_ == "NNS" or t.lower_ == "them" for t in things):
        yield _BEFORE_OF
    if noun is not None and noun.tag_ == "NNS":
        yield from (_BEFORE_A_SUBJECT, _BEFORE_A_PLURAL)[noun.dep_ not in SUBJECTS :]
    is_adverb = last.dep_ == "advmod" and last.head.pos_ in ("VERB", "AUX")
    if is_adverb and neighbour(last, 1) not in ("as", "a", "the", "before"):
        yield _ADVERBS


def _is_said(case: Case, span: Span, quantifier: str) -> bool:
    """Does the source have this quantifier before the words that follow the span?"""
    near = {each.lower_ for each in span.doc[span.end : span.end + 3] if not each.is_stop}
    uses = case.source.uses(quantifier.removesuffix(" of").split()[-1])
    return any(near & {neighbour(each, n) for n in range(1, 5)} for each in uses)


def _for_a_count(case: Case) -> Iterator[Outcome]:
    """Two become many, and hundreds become several."""
    for figure in case.figures():
        span, noun = figure.span, figure.span.root.head
        is_count = span.root.dep_ == "nummod" and noun.tag_ == "NNS" and noun.left_edge == span[0]
        if not is_count or figure.is_bounded or figure.value not in case.source.numbers:
            continue
        is_measure = (
            noun.lemma_ in TIME_WORDS
            or figure.number.unit == "more"
            or span.root.ent_type_ != "CARDINAL"
        )
        if not is_measure and noun.dep_ in (*SUBJECTS, "dobj") and not 2 < figure.value < 100:
            new = "many" if figure.value < 3 else "several"
            false, share = case.change(span, new), _SHARES.get(new, 1)
            yield case.propose(figure.sentence, [false], "easy", [figure.respelt()], share)


def quantifier_changed(case: Case) -> Iterator[Outcome]:
    """Words that edits take out of some texts are put into others, so that they tell nothing."""
    yield from _for_a_count(case)
    for token in case.tokens():
        span = starting(token, _ALL)
        if (
            span is None
            or is_hyphenated(span)
            or is_negative([*token.doc[: span.start], *token.doc[span.end :]])
        ):
            continue
        old = span.text.lower()
        if not (choice := next((table[old] for table in _tables(span) if old in table), None)):
            continue
        if options := [new for new in choice.false if not _is_said(case, span, new)]:
            new, same = case.dice.pick(options), case.dice.pick(choice.same)
            yield case.replace(span, new, "medium", same, _SHARES.get(new, 1))
        else:
            yield "the source also uses the other quantifier of the same thing"
