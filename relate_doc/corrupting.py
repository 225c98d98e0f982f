"""Corrupting users' own texts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from semgauge.relate_doc.editing.case import Case
from semgauge.relate_doc.editing.reading.page import Page
from semgauge.relate_doc.editing.reading.parsed import Parsed
from semgauge.relate_doc.editing.rewording import rewordings
from semgauge.relate_doc.editing.variants import CONTROLS, OPERATORS, Made, chosen
from semgauge.relate_doc.generator.dice import Dice
from semgauge.relate_doc.rows import EFFECTS, Edit, Row, verdicts
from semgauge.spec.errors import InputError
from semgauge.spec.hashing import canonical_hash
from semgauge.text.document import Document, as_written
from semgauge.text.models import grammar
from semgauge.text.reading import rows as reading
from semgauge.text.reading.files import check_text, tidy
from semgauge.text.reading.parsing import parse

MAX_TEXT = 100_000
MAX_SOURCE = 1_000_000
# A text of this many sentences gets this many kinds of false edit, if it has room for them.
MIN_SENTENCES, MIN_KINDS = 5, 4
VARIANTS = ("reworded", *OPERATORS, *CONTROLS)
NO_CORRUPTION = "its corruption was skipped"

_BATCH_CHARACTERS = 100_000
_RATIONED = "its wording is rationed, so as not to give the label away; ask for it alone"


@dataclass(frozen=True)
class Corrupted:
    """What came of one text: each variant is either among the rows or among the skips."""

    rows: list[Row] = field(default_factory=list)
    skips: list[Row] = field(default_factory=list)


@dataclass(frozen=True)
class _Item:
    id: str
    text: Page
    source: Page


def edit_id(document_id: str, variant: str, original: str) -> str:
    """DOC-19. It tells a detector nothing, and neither does the order of ids."""
    return canonical_hash([document_id, variant, original]).removeprefix("sha256:")[:16]


def _read(text: object, where: str, limit: int, last: Page | None = None) -> Page:
    """`last` serves again if it is the same text, as the source of the next summary often is."""
    checked = check_text(text, where)
    if len(checked) > limit:
        raise InputError(f"{where}: longer than the limit of {limit:,} characters; split it")
    written = tidy(as_written(checked)).lstrip("\ufeff").strip()
    if last and last.written == written:
        return last
    # A file's ending may have told its kind of markup, which each edited copy is read with too.
    kinds = (None, "markdown", "html") if isinstance(checked, Document) else ()
    return Page(
        written, next((k for k in kinds if parse(written, k, where) == checked), None), where
    )


def _item(id_: str, text: object, source: object, where: str, last: Page | None = None) -> _Item:
    own = _read(text, where, MAX_TEXT)
    if source is None:
        return _Item(id_, own, own)
    return _Item(id_, own, _read(source, f"{where}: its source", MAX_SOURCE, last))


def _row(item: _Item, name: str, edit: Edit, made: Made | None = None) -> Row:
    original = item.text.written
    base, corruption = {"base_id": item.id}, None
    if made:
        claim = {"claim_id": None, "claim": made.proposal.claim, "effect": EFFECTS[name]}
        corruption = base | claim | {"difficulty": made.proposal.difficulty} | edit.record(original)
    return {
        "format": "semgauge.relate-edit",
        "format_version": 2,
        "id": edit_id(item.id, name, original),
        "document_id": item.id,
        "kind": "corruption" if made else "control",
        "variant": name,
        "source": item.source.written,
        "original": original,
        "summary": edit.apply(original),
        **verdicts(name if made else None),
        "corruption": corruption,
        "control": base | edit.record(original) if name in CONTROLS else None,
    }


def _corruptions(cases: Mapping[str, Case], least: int) -> dict[str, Made | str]:
    """Spare edits are used only to bring the false ones up to `least`."""
    found = {name: chosen(name, case) for name, case in cases.items()}
    false = {
        n: each for n, each in found.items() if isinstance(each, Made) and EFFECTS[n] != "omits"
    }
    ranked = sorted(false, key=lambda name: (false[name].spare, -false[name].proposal.share, name))
    return found | {name: _RATIONED for name in ranked[least:] if false[name].spare}


def _outcomes(
    item: _Item, own: Parsed, source: Parsed, seed: int, names: Sequence[str]
) -> Iterator[Row | str]:
    """For each variant, its row or the reason for none."""
    if not own.sentences or not own.is_english:
        yield from ("the text does not read as English prose" for _ in names)
        return

    def case(name: str) -> Case:
        # Seeded by the words alone, so a text gives the same rows wherever it stands.
        return Case(own, source, Dice(seed, name, *own.text.split()))

    needed = {CONTROLS.get(name, name) for name in names} - {"reworded"}
    least = MIN_KINDS if len(needed) == 1 or len(own.sentences) >= MIN_SENTENCES else 0
    found = _corruptions({name: case(name) for name in needed}, least)
    for name in names:
        if name == "reworded":
            changes = rewordings(case(name))
            edit = own.page.edit(changes) if changes else None
            yield _row(item, name, edit) if edit else "no safe rewording applies"
        elif isinstance(made := found[CONTROLS.get(name, name)], str):
            yield NO_CORRUPTION if name in CONTROLS else made
        elif name not in CONTROLS:
            yield _row(item, name, made.edit, made)
        else:
            yield (
                _row(item, name, made.control) if made.control else "no faithful edit has its look"
            )


def _batches(items: Iterable[_Item]) -> Iterator[list[_Item]]:
    batch: list[_Item] = []
    size = 0
    for item in items:
        # Summaries of one source usually come together, and it is parsed once for them all.
        if not batch or item.source is not batch[-1].source:
            if size > _BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
            size += len(item.source.text)
        elif size > MAX_SOURCE + _BATCH_CHARACTERS:
            yield batch
            batch, size = [], len(item.source.text)
        batch.append(item)
        size += len(item.text.text)
    if batch:
        yield batch


def _corrupt_items(
    items: Iterable[_Item], seed: int, variants: Sequence[str], parser: str
) -> Iterator[Corrupted]:
    for name in variants:
        if name not in VARIANTS:
            raise InputError(f"unknown variant {name!r}; choose from {', '.join(VARIANTS)}")
    names = [name for name in VARIANTS if name in variants]
    for batch in _batches(items):
        pages = {page.written: page for item in batch for page in (item.text, item.source)}
        sentences = grammar.parse([page.text for page in pages.values()], parser)
        parsed = dict(zip(pages, map(Parsed, pages.values(), sentences), strict=True))
        for item in batch:
            own, source = parsed[item.text.written], parsed[item.source.written]
            result = Corrupted()
            for name, outcome in zip(names, _outcomes(item, own, source, seed, names), strict=True):
                if isinstance(outcome, str):
                    header = {"format": "semgauge.relate-skip", "format_version": 2}
                    result.skips.append(
                        {**header, "document_id": item.id, "variant": name, "reason": outcome}
                    )
                else:
                    result.rows.append(outcome)
            result.rows.sort(key=lambda row: row["id"])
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
    """An edited copy of an English text for each corruption and control, or the reason for none.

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
        last = None
        for row in reading.read_rows(data, kind=kind):
            own, other = _columns(row, column, source_column)
            id_ = name = str(row.id)
            # Several summaries often carry the id of their one article.
            while seen[id_]:
                seen[name] += 1
                id_ = f"{name}#{seen[name]}"
            seen[id_] = 1
            its_source = row.text(other) if other and source is None else source
            item = _item(id_, row.text(own), its_source, row.place, last)
            last = item.source
            yield item

    return _corrupt_items(items(), seed, variants, parser)
