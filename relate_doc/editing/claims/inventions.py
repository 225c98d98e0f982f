"""Adding a claim that the source does not make, in words that could be the text's own.

It is a sentence of the source with a particular changed, or a detail within one of the text's.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from semgauge.relate_doc.editing.case import Case, Outcome, Proposal, leans_back
from semgauge.relate_doc.editing.claims.details import details
from semgauge.relate_doc.editing.particulars.dates import temporal_value_shifted
from semgauge.relate_doc.editing.particulars.entities import entity_swapped
from semgauge.relate_doc.editing.particulars.numbers import number_changed
from semgauge.relate_doc.editing.reading.page import Change, merged
from semgauge.relate_doc.editing.reading.parsed import Sentence
from semgauge.relate_doc.editing.reading.syntax import SUBJECTS, children, finite, main_verb
from semgauge.relate_doc.spelling import words

_PERSONAL = words(
    "i me my we us our you your himself herself themselves here there now today said says told"
    " added"
)
_SHARE_OF_SENTENCES = 0.6  # With more, length would give the variant away.
_TRIES = 8
_MAX_TOKENS = 26


def _is_clean(case: Case, sentence: Sentence) -> bool:
    """One whole sentence, with no quotation, and with commas spaced as the text has them."""
    doc, text = sentence.doc, sentence.text
    if any(each.is_space or (each.is_punct and each.text not in ",.-%") for each in doc):
        return False
    is_one = doc[-1].text == "." and text.count(".") <= 1 + sum(each.like_num for each in doc)
    is_spaced_alike = " ," not in text or ", " in case.own.spaced_marks
    return is_one and is_spaced_alike and (case.source.is_lower or text[0].isupper())


def _fits(sentence: Sentence, own: set[str], longest: int) -> bool:
    """It needs no context, is about something in the text, and says something new of it."""
    doc, block = sentence.doc, sentence.piece.block
    if block.kind != "paragraph" or block.lead_ins or len(block.headings) > 1:
        return False
    if not 6 <= len(doc) <= longest or (verb := main_verb(doc)) is None:
        return False
    if leans_back(doc[: verb.i + 1]) or any(each.lower_ in _PERSONAL for each in doc):
        return False
    subjects = {each.lemma_.lower() for each in children(verb, *SUBJECTS)}
    is_new = 2 * len(sentence.content & own) < len(sentence.content)
    return bool(subjects & own) and is_new and finite(verb).tag_ != "VBG"


def _places(case: Case) -> Iterator[tuple[int, str, str]]:
    """Where a sentence can go without breaking a thread, and what must stand around it."""
    sentences = case.own.sentences
    blocks = [each.piece.block for each in sentences if each.asserts]
    if len({(block.headings, block.lead_ins) for block in blocks}) > 1:
        return  # A true sentence could be false under one of the headings.
    for sentence, following in zip(sentences, [*sentences[1:], None], strict=True):
        piece = sentence.piece
        if not sentence.asserts or piece.block.kind not in ("paragraph", "item"):
            continue
        if sentence is sentences[0] and piece.block.kind == "paragraph":
            yield sentence.start, "", " "
        if sentence.text.endswith(".") and not (following and leans_back(following.doc[:3])):
            bullet = case.own.page.bullet(piece) if sentence.end == piece.end else None
            yield sentence.end, f"\n{bullet}" if bullet else " ", ""


def _falsified(case: Case, sentence: Sentence) -> str | None:
    """A sentence of the source, with one particular changed or added."""
    within, text = replace(case, own=case.source, only=sentence), case.source.text
    operators = case.dice.shuffled([number_changed, temporal_value_shifted, entity_swapped])
    for outcome in (each for operator in (*operators, details) for each in operator(within)):
        if isinstance(outcome, Proposal) and outcome.share:
            edit = merged(text, outcome.changes)
            return text[sentence.start : edit.start] + edit.after + text[edit.end : sentence.end]
    return None


def _sentences(case: Case) -> Iterator[Outcome]:
    if case.source is case.own or (case.source.is_lower and not case.own.is_lower):
        return
    places = list(_places(case))
    own = {word for each in case.own.sentences for word in each.content}
    longest = min(max(len(each.doc) for each in case.own.sentences), _MAX_TOKENS)
    offered = case.dice.shuffled(case.source.sentences) if places else []
    fitting = (each for each in offered if _fits(each, own, longest) and _is_clean(case, each))
    for sentence in islice(fitting, _TRIES):
        if changed := _falsified(case, sentence):
            at, before, after = case.dice.pick(places)
            false, true = (
                case.in_style(" ".join(each.split()).removesuffix(".").rstrip() + ".")
                for each in (changed, sentence.text)
            )
            added, control = ([Change(at, at, before + each + after)] for each in (false, true))
            yield Proposal(false, added, "hard", control, _SHARE_OF_SENTENCES)


def unsupported_claim_added(case: Case) -> Iterator[Outcome]:
    ways = (_sentences, details)
    for way in ways if case.dice.chance(0.5) else ways[::-1]:
        yield from way(case)
