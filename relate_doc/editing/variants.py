"""The operators, and the choice among the edits that they propose."""

from dataclasses import dataclass
from itertools import islice

from semgauge.relate_doc.editing.case import Case, Operator, Proposal
from semgauge.relate_doc.editing.claims import (
    causes,
    conclusions,
    drift,
    inventions,
    limits,
    negation,
    quantifiers,
    relations,
    signs,
    status,
)
from semgauge.relate_doc.editing.particulars import (
    attribution,
    dates,
    entities,
    layout,
    minorities,
    numbers,
    units,
)
from semgauge.relate_doc.editing.reading.page import merged
from semgauge.relate_doc.editing.reading.parsed import squeezed
from semgauge.relate_doc.rows import CORRUPTIONS, EFFECTS, Edit, control_of

MAX_CANDIDATES = 40

# Each operator, with the reason that it gives when it finds nothing to work on.
_OPERATORS: dict[Operator, str] = {
    numbers.number_dropped: "there is no exact count or amount that can be made vague",
    numbers.number_changed: "there is no count or amount",
    relations.relation_reversed: "there is no one-way relation between two parties",
    negation.negation_inserted: "there is no plain main clause to negate",
    minorities.minority_entity_dropped: "no name is mentioned once and can be removed",
    dates.temporal_value_shifted: "there is no year, month or day",
    conclusions.conclusion_changed: "no sentence is marked as a conclusion",
    drift.topic_drift: "there is no sentence after the first to replace",
    conclusions.conclusion_lost: "no sentence is marked as a conclusion",
    entities.entity_swapped: "there is no name whose type is sure",
    inventions.unsupported_claim_added: "there is nowhere to add a sentence or a detail",
    status.status_changed: "there is no plain clause that tells of a plan or a deed",
    numbers.correction_ignored: "there is no figure that the source corrects",
    attribution.attribution_swapped: "there is nobody who is said to say something",
    causes.cause_invented: "there are no two events in a stated order",
    limits.limit_changed: "there is no limit to drop and no exact number to set one on",
    quantifiers.quantifier_changed: "there is no word for how many or how often",
    units.unit_changed: "there is no number with a known unit, scale or currency",
    signs.sign_flipped: "there is no rise, fall or signed number",
    layout.wrong_row: "there are no two rows of a table to confuse",
    layout.wrong_heading: "there are no two like headings to confuse",
}
OPERATORS = {operator.__name__: operator for operator in _OPERATORS}
# Each control that has the look of a corruption, with that corruption.
CONTROLS = {
    control_of(name): name
    for name in OPERATORS
    if name not in CORRUPTIONS or name == "unsupported_claim_added"
}


@dataclass(frozen=True)
class Made:
    """A proposal as edits of the written text. A `spare` one falls outside its share."""

    proposal: Proposal
    edit: Edit
    control: Edit | None
    spare: bool


def _is_quoted(name: str, case: Case, proposal: Proposal) -> bool:
    """The last guard, which needs no parse: a parser can miss what the source plainly says."""
    if EFFECTS[name] == "omits" or name == "correction_ignored":
        return False
    text = case.own.text
    edit = merged(text, proposal.changes)
    touched = [
        each for each in case.own.sentences if each.start <= edit.end and edit.start <= each.end
    ]
    start = min([edit.start, *(each.start for each in touched)])
    end = max([edit.end, *(each.end for each in touched)])
    edited = squeezed(text[start : edit.start] + edit.after + text[edit.end : end])
    if name == "limit_changed":  # What is left is part of the sentence that has the limit.
        return any(edited == squeezed(each.text) for each in case.source.sentences)
    # A new sign or currency leaves the words as they were.
    return edited != squeezed(text[start:end]) and edited in case.source.squeezed


def chosen(name: str, case: Case) -> Made | str:
    """The first sound edit within its share, or else a spare one, or else the reason for none."""
    page, draw = case.own.page, case.dice.fraction()
    reason, spare = "", None
    for outcome in islice(OPERATORS[name](case), MAX_CANDIDATES):
        if isinstance(outcome, str):
            reason = reason or outcome
        elif spare and draw >= outcome.share:
            continue
        elif not (edit := page.edit(outcome.changes)):
            reason = reason or "the edit would touch code, a link or other markup"
        elif edit.apply(page.written) == page.written:
            reason = reason or "the edit would change nothing"
        elif _is_quoted(name, case, outcome):
            reason = reason or "the source has the edited sentence word for word"
        else:
            control = page.edit(outcome.control) if outcome.control else None
            if control and control.apply(page.written) == page.written:
                control = None
            spare = Made(outcome, edit, control, draw >= outcome.share)
            if not spare.spare:
                break
    return spare or reason or _OPERATORS[OPERATORS[name]]
