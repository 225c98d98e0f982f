"""Corrupting users' own texts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from semgauge.relate_doc.editing import (
    additions,
    conclusions,
    dates,
    entities,
    negation,
    numbers,
    relations,
)
from semgauge.relate_doc.editing.case import Case, Operator, Parsed, Proposal
from semgauge.relate_doc.editing.rewording import reworded
from semgauge.relate_doc.generator.dice import Dice
from semgauge.relate_doc.rows import CORRUPTIONS, Row, verdicts
from semgauge.spec.errors import InputError
from semgauge.text.models import grammar
from semgauge.text.reading import rows as reading
from semgauge.text.reading.files import check_text, tidy

MAX_TEXT = 100_000
MAX_SOURCE = 1_000_000
VARIANTS = ("reworded", *CORRUPTIONS)

# Each operator, with the reason that it gives when it finds nothing to work on.
_OPERATORS: dict[Operator, str] = {
    numbers.number_dropped: "there is no exact count or amount that can be made vague",
    numbers.number_changed: "there is no count or amount",
    relations.relation_reversed: "there is no one-way relation between two parties",
    negation.negation_inserted: "there is no plain main clause to negate",
    entities.minority_entity_dropped: "there is no name that is mentioned once and can be removed",
    dates.temporal_value_shifted: "there is no year, month or day",
    conclusions.conclusion_changed: "no sentence is marked as a conclusion",
    additions.topic_drift: "there is no sentence after the first to replace",
    conclusions.conclusion_lost: "no sentence is marked as a conclusion",
    entities.entity_swapped: "there is no name of a person, place or organisation",
    additions.unsupported_claim_added: "there is nowhere to add a sentence",
}
_BY_NAME = {operator.__name__: operator for operator in _OPERATORS}
_BATCH_CHARACTERS = 100_000


@dataclass(frozen=True)
class Corrupted:
    """What came of one text: each variant is either among the rows or among the skips."""

    rows: list[Row] = field(default_factory=list)
    skips: list[Row] = field(default_factory=list)


@dataclass(frozen=True)
class _Item:
    id: str
    text: str
    source: str


def _clean(text: object, where: str, limit: int) -> str:
    checked = check_text(text, where)
    if len(checked) > limit:
        raise InputError(f"{where}: longer than the limit of {limit:,} characters; split it")
    return tidy(checked).lstrip("\ufeff").strip()


def _item(id_: str, text: object, source: object, where: str) -> _Item:
    own = _clean(text, where, MAX_TEXT)
    if source is None:
        return _Item(id_, own, own)
    return _Item(id_, own, _clean(source, f"{where}: its source", MAX_SOURCE))


def _first_proposal(operator: Operator, case: Case) -> Proposal | str:
    reason = ""
    for outcome in operator(case):
        if isinstance(outcome, str):
            reason = reason or outcome
        elif (edited := outcome.edit.apply(case.own.text)) == case.own.text:
            reason = reason or "the edit would change nothing"
        elif CORRUPTIONS[operator.__name__] != "omits" and _is_quoted(case, outcome, edited):
            reason = reason or "the source has the edited sentence word for word"
        else:
            return outcome
    return reason or _OPERATORS[operator]


def _is_quoted(case: Case, proposal: Proposal, edited: str) -> bool:
    """The last guard, which needs no parse: a parser can miss what the source plainly says."""
    edit = proposal.edit
    around = [each for each in case.own.sentences if each.start <= edit.start < each.end]
    start, end = (around[0].start, around[0].end) if around else (edit.start, edit.end)
    sentence = edited[start : end + len(edited) - len(case.own.text)]
    return Parsed(sentence, []).squeezed in case.source.squeezed


def _variant(item: _Item, case: Case, name: str) -> Row | str:
    if not case.own.is_english:
        return "the text does not read as English"
    record = None
    if name == "reworded":
        text = reworded(case)
        if text == item.text:
            return "no safe rewording applies"
    else:
        proposal = _first_proposal(_BY_NAME[name], case)
        if isinstance(proposal, str):
            return proposal
        text = proposal.edit.apply(item.text)
        record = {
            "base_id": item.id,
            "claim_id": None,
            "claim": proposal.claim,
            "effect": CORRUPTIONS[name],
            "difficulty": proposal.difficulty,
            **proposal.edit.record(item.text),
        }
    return {
        "format": "semgauge.relate-edit",
        "format_version": 1,
        "id": f"{item.id}-{name}",
        "document_id": item.id,
        "kind": "corruption" if record else "control",
        "variant": name,
        "source": item.source,
        "original": item.text,
        "summary": text,
        **verdicts(name if record else None),
        "corruption": record,
    }


def _batches(items: Iterable[_Item]) -> Iterator[list[_Item]]:
    batch: list[_Item] = []
    size = 0
    for item in items:
        # Summaries of one source usually come together, and it is parsed once for them all.
        if not batch or item.source != batch[-1].source:
            if size > _BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
            size += len(item.source)
        elif size > MAX_SOURCE + _BATCH_CHARACTERS:
            yield batch
            batch, size = [], len(item.source)
        batch.append(item)
        size += len(item.text)
    if batch:
        yield batch


def _corrupt_items(
    items: Iterable[_Item], seed: int, variants: Sequence[str], parser: str
) -> Iterator[Corrupted]:
    for name in variants:
        if name not in VARIANTS:
            raise InputError(f"unknown variant {name!r}; choose from {', '.join(VARIANTS)}")
    for batch in _batches(items):
        texts = list(dict.fromkeys(text for item in batch for text in (item.text, item.source)))
        parsed = dict(zip(texts, map(Parsed, texts, grammar.parse(texts, parser)), strict=True))
        for item in batch:
            result = Corrupted()
            for name in (each for each in VARIANTS if each in variants):
                # Seeded by the words alone, so a text gives the same rows wherever it stands.
                dice = Dice(seed, name, *item.text.split())
                outcome = _variant(item, Case(parsed[item.text], parsed[item.source], dice), name)
                if isinstance(outcome, str):
                    header = {"format": "semgauge.relate-skip", "format_version": 1}
                    result.skips.append(
                        {**header, "document_id": item.id, "variant": name, "reason": outcome}
                    )
                else:
                    result.rows.append(outcome)
            yield result


def corrupt(
    text: str,
    source: str | None = None,
    *,
    id: str = "1",
    seed: int = 0,
    variants: Sequence[str] = VARIANTS,
    parser: str = grammar.DEFAULT_PARSER,
) -> Corrupted:
    """A reworded copy of an English text and one for each corruption, or the reasons for none.

    The labels assume that `text` is faithful to `source`. Without one, it is its own source.
    """
    return next(_corrupt_items([_item(id, text, source, "the text")], seed, variants, parser))


def _columns(row: reading.Row, column: str | None, source: str | None) -> tuple[str, str | None]:
    column = column or next((name for name in ("summary", "highlights") if row.has(name)), "text")
    # Beside an `article` or a plain `text`, a column named `source` tends to be the publisher.
    usual = ("article", "document", "source", "text") if column != "text" else ()
    return column, source or next((name for name in usual if row.has(name)), None)


def corrupt_many(
    data: reading.Source,
    *,
    column: str | None = None,
    source_column: str | None = None,
    source: str | None = None,
    kind: str | None = None,
    seed: int = 0,
    variants: Sequence[str] = VARIANTS,
    parser: str = grammar.DEFAULT_PARSER,
) -> Iterator[Corrupted]:
    """`corrupt` for each row of a file, a folder, a dataset or an iterable of mappings, streamed.

    The text is in `summary`, `highlights` or `text` unless told, and a summary's source is in
    `article`, `document`, `source` or `text`. `source` gives one source for every row.
    """
    if source is not None and source_column:
        raise InputError("give a source or a source column, not both")

    def items() -> Iterator[_Item]:
        seen: Counter[str] = Counter()
        for row in reading.read_rows(data, kind=kind):
            own, other = _columns(row, column, source_column)
            id_ = name = str(row.id)
            # Several summaries often carry the id of their one article.
            while seen[id_]:
                seen[name] += 1
                id_ = f"{name}#{seen[name]}"
            seen[id_] = 1
            its_source = row.text(other) if other and source is None else source
            yield _item(id_, row.text(own), its_source, row.place)

    return _corrupt_items(items(), seed, variants, parser)
