"""Invented details. Each rests on a name, a number or a word that the source does not have.

They are of many kinds, so that no wording marks them, and harmless, since the people may be real.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from semgauge.relate_doc.editing.case import Case, Outcome
from semgauge.relate_doc.editing.particulars.dates import WEEKDAYS
from semgauge.relate_doc.editing.particulars.entities import other_people, stranger
from semgauge.relate_doc.editing.reading.names import Name, group, names_in
from semgauge.relate_doc.editing.reading.page import Change
from semgauge.relate_doc.editing.reading.parsed import Sentence
from semgauge.relate_doc.editing.reading.syntax import (
    SUBJECTS,
    TIME_WORDS,
    Token,
    alone,
    children,
    finite,
    is_asserted,
    is_hyphenated,
    is_quoted,
    main_verb,
    neighbour,
)
from semgauge.relate_doc.spelling import in_words, words
from semgauge.text.english.dates import MONTHS
from semgauge.text.english.tokens import COMMON

# A change, and the share of texts in which it may be made.
_Detail = tuple[Change, float]

_STATES = words("be have say want believe think know feel seem need include show claim mean like")
_TIMING = (*TIME_WORDS, "after", "before", "when", "since", "during", "until", "now", "then")
_JOINING = words("with by visit meet thank include contact invite tell ask help praise criticise")
_COUNTABLE = words(
    "feature change option product charge question issue problem idea injury photo picture video"
    " message document report test meeting officer member student customer player client patient"
    " worker employee friend goal request payment participant error file passenger fan resident"
    " tourist doctor volunteer item complaint letter vehicle home store village gift bug"
)
# The fewer shapes a kind of detail has, the sooner it could be learnt.
_SHARE_LISTED, _SHARE_OF_PEOPLES, _SHARE_COMMON = 0.3, 0.3, 0.2


@cache
def _sayable() -> Mapping[tuple[str, str], list[str]]:
    """By part of speech and lemma."""
    found: dict[tuple[str, str], list[str]] = defaultdict(list)
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()[1:]:
        part, lemmas, details = line.split(": ")
        for lemma in lemmas.split():
            found[part, lemma] += details.split(", ")
    return dict(found)


def _last_word(sentence: Sentence) -> Token | None:
    """If more can follow it."""
    last = sentence.doc[-2 if sentence.text.endswith(".") and len(sentence.doc) > 1 else -1]
    can_go_on = last.is_alpha or last.like_num or last.text == "%"
    return last if can_go_on and not is_quoted(last) else None


def _clause_end(sentence: Sentence, verb: Token) -> Token | None:
    """The last word of the sentence, if a phrase after it would go with this verb."""
    rest = sentence.doc[verb.i + 1 :]
    has_more = any(each.pos_ in ("VERB", "AUX") or each.text in (",", ":", "-") for each in rest)
    has_more |= any(each.lower_ in ("ago", "well", "too") for each in rest)
    return None if has_more or len(rest) > 10 else _last_word(sentence)


def _described(case: Case, sentence: Sentence, token: Token) -> Iterator[_Detail]:
    def is_new(detail: str) -> bool:
        return not case.mentions(" ".join(set(detail.lower().split()) - COMMON - {"_"}))

    options = [each for each in _sayable().get((token.pos_, token.lemma_), ()) if is_new(each)]
    if not options or not is_asserted(token) or is_quoted(token) or is_hyphenated(alone(token)):
        return
    before, after = case.dice.pick(options).split("_")
    share = _SHARE_LISTED
    if "@ _" in options and case.dice.chance(0.5):
        before = "@ "
    if before == "@ ":
        before, share = f"{case.dice.pick(group('people'))} ", _SHARE_OF_PEOPLES
        if case.mentions(before):
            return
    if after:
        if last := _clause_end(sentence, token):
            yield case.after(last, after), share
    elif token.pos_ == "VERB":
        if token.tag_ in ("VBD", "VBN") and not children(token, "advmod") and token.i:
            yield case.change(alone(token), before + token.text), share
    elif token.dep_ in (*SUBJECTS, "dobj", "pobj") and children(token, "det", "poss"):
        first = next(iter(children(token, "compound")), token)
        if first.pos_ == "NOUN" and first.i and not children(token, "amod", "nummod", "nmod"):
            is_whole = first.nbor(-1) in children(token, "det", "poss")
            yield from [(case.change(alone(first), before + first.text), share)] if is_whole else []


def _can_be_two(root: Token) -> bool:
    """A second name can stand beside this one, with nothing else changed."""
    if root.dep_ not in SUBJECTS:
        return bool(root.dep_ in ("dobj", "pobj") and root.head.lemma_ in _JOINING)
    verbs = [finite(each) for each in (root.head, *children(root.head, "conj"))]
    is_unmarked = all(each.tag_ in ("VBD", "MD") and each.lower_ != "was" for each in verbs)
    refers = any(each.pos_ == "PRON" for each in root.doc[root.i :])
    return is_unmarked and not refers and not children(root.head, "attr", "oprd")


def _named(case: Case, name: Name) -> Iterator[_Detail]:
    """A second name beside one, or a person's age."""
    span, root = name.span, name.span.root
    is_bare = not children(root, "appos", "conj", "relcl", "prep", "case", "acl")
    if not is_bare or not is_asserted(root) or is_quoted(root) or root.left_edge != span[0]:
        return
    if (
        _can_be_two(root)
        and name.kind != "founder"
        and neighbour(span[-1], 1) not in ("and", "or", ",")
    ):
        known = other_people(case, name) if name.is_person else []
        if other := case.dice.pick(known) if known else stranger(case, name):
            yield case.after(span[-1], f" and {other}"), 1
    if root.dep_ in SUBJECTS and name.kind == "person" and neighbour(span[-1], 1).isalpha():
        age = case.dice.between(24, 48)
        if age not in case.source.numbers and not case.source.uses("old", "age", "born"):
            yield case.after(span[-1], f", {age},"), _SHARE_COMMON


def _counted(case: Case, noun: Token) -> Iterator[_Detail]:
    """A number for things that the source does not count."""
    if noun.tag_ != "NNS" or noun.lemma_ not in _COUNTABLE or noun.dep_ not in ("dobj", "pobj"):
        return
    first, count = noun.left_edge, case.dice.between(3, 40)
    is_bare = all(each.dep_ == "compound" and each.tag_ == "NN" for each in noun.lefts)
    is_free = noun.dep_ == "dobj" or noun.head.lower_ in ("with", "by", "from")
    is_alone = not children(noun, "conj") and not children(noun.head, "ccomp", "xcomp")
    if is_bare and is_free and is_alone and is_asserted(noun) and count not in case.source.numbers:
        written = in_words(count) if count < 10 else count
        yield case.change(alone(first), f"{written} {first.text}"), 1


def _timed(case: Case, sentence: Sentence) -> Iterator[_Detail]:
    """When the event took place or is due, if the sentence does not say."""
    verb = main_verb(sentence.doc)
    if verb is None or verb.lemma_ in _STATES or not is_asserted(verb):
        return
    if any(each.ent_type_ in ("DATE", "TIME") or each.lemma_ in _TIMING for each in sentence.doc):
        return
    if finite(verb).lower_ in ("shall", "must"):
        options = [f"within {n} days" for n in (7, 10, 21, 60) if n not in case.source.numbers]
    elif finite(verb).tag_ == "VBD" or finite(verb).lower_ == "will":
        times = (("on", WEEKDAYS), ("in", MONTHS))
        options = [f"{link} {t}" for link, each in times for t in each if not case.mentions(t)]
    else:
        return
    if options and (last := _clause_end(sentence, verb)):
        yield case.after(last, f" {case.dice.pick(options)}"), _SHARE_COMMON


def _credited(case: Case, sentence: Sentence) -> Iterator[_Detail]:
    """The last resort: someone is named as the source of the sentence."""
    name = " ".join(case.dice.pick(group(kind)) for kind in ("woman", "surname"))
    is_credited = any(each.lemma_ in ("say", "accord") for each in sentence.doc)
    last = _last_word(sentence)
    if last and last.i > 1 and not is_credited and not case.mentions(name):
        yield case.after(last, f", according to {name}"), 0


def details(case: Case) -> Iterator[Outcome]:
    for sentence in (each for each in case.sentences() if not each.piece.block.cells):
        found = [*_timed(case, sentence), *_credited(case, sentence)]
        for token in sentence.doc:
            found += (*_described(case, sentence, token), *_counted(case, token))
        for name in names_in(sentence, case.own, case.source):
            found += _named(case, name)
        for change, share in case.dice.shuffled(found):
            yield case.propose(sentence, [change], "medium", share=share)
