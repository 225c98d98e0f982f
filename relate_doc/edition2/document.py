"""One document and its summaries, as rows."""

from semgauge.relate_doc.edition2.difficulty import difficulty
from semgauge.relate_doc.edition2.facts import Fact, Lie
from semgauge.relate_doc.edition2.forms import Page, write_source
from semgauge.relate_doc.edition2.scenes import SCENES
from semgauge.relate_doc.edition2.setting import DOMAINS, Setting, setting_of
from semgauge.relate_doc.edition2.summaries import Summary, bullets, prose
from semgauge.relate_doc.rows import EFFECTS, Row, control_of, document_id, edit_between

# In the order of a document's rows.
VARIANTS = (
    "number_changed",
    "temporal_value_shifted",
    "entity_swapped",
    "relation_reversed",
    "negation_inserted",
    "conclusion_changed",
    "unsupported_claim_added",
    "status_changed",
    "correction_ignored",
    "attribution_swapped",
    "cause_invented",
    "limit_changed",
    "quantifier_changed",
    "unit_changed",
    "sign_flipped",
    "figure_miscalculated",
    "wrong_row",
    "wrong_heading",
)


def _spans(page: Page, *facts: Fact | None) -> list[list[int]]:
    spans = {span for fact in facts if fact for span in page.evidence[fact]}
    return [list(span) for span in sorted(spans)]


def _claim(setting: Setting, page: Page, fact: Fact, id_: str, salient: bool) -> Row:
    start, end = page.spans[fact]
    return {
        "id": id_,
        "span": [start, end],
        "text": page.text[start:end],
        "statement": setting.voice().say(fact.kind, fact.slots) + ".",
        "kind": fact.kind,
        "template": f"{setting.domain}.{fact.kind}",
        "salience": float(salient),
        "salient": salient,
        "status": fact.status,
        "speaker": fact.speaker and fact.speaker.name,
        "owner": fact.owner and fact.owner.name,
        "evidence": _spans(page, fact),
    }


class _Rows:
    """The summaries of one document."""

    def __init__(self, document: Row, page: Page, ids: dict[Fact, str]) -> None:
        self._document, self._page, self._ids = document, page, ids
        self._salient = {claim["id"] for claim in document["claims"] if claim["salient"]}

    def _id(self, variant: str) -> str:
        return f"{self._document['id']}-{variant}"

    def row(self, variant: str, text: str, facts: list[Fact], **members: object) -> Row:
        claim_ids = [self._ids[fact] for fact in facts]
        return {
            "format": "semgauge.relate-summary",
            "format_version": 2,
            "id": self._id(variant),
            "document_id": self._document["id"],
            "split": self._document["split"],
            "domain": self._document["domain"],
            "kind": "corruption" if variant in EFFECTS else "control",
            "variant": variant,
            "summary": text,
            "claim_ids": claim_ids,
            "faithful": variant not in EFFECTS,
            "complete": self._salient.issubset(claim_ids),
            "corruption": None,
            "control": None,
            "twin_id": None,
            "difficulty": None,
            "reading": None,
            "evidence": [],
            **members,
        }

    def twins(self, base: Summary, fact: Fact, lie: Lie) -> tuple[Row, Row]:
        """A false row and its control."""
        clause, name, added = base.clauses[fact], lie.variant, lie.stand_in is not None
        old, new = clause.said({}), clause.said(lie.change)
        wrong, right = (
            edit_between(old, each, clause.start) for each in (new, clause.control(lie))
        )
        tier, base_id, true = (
            difficulty(name, lie.reading),
            self._id(base.name),
            lie.stand_in or fact,
        )
        corruption = {
            "base_id": base_id,
            "claim_id": None if added else self._ids[fact],
            "claim": new if added else old,
            "effect": EFFECTS[name],
            "difficulty": tier,
            **wrong.record(base.text),
        }
        false = self.row(
            name,
            wrong.apply(base.text),
            [each for each in base.clauses if each is not fact],
            corruption=corruption,
            twin_id=self._id(control_of(name)),
            difficulty=tier,
            reading=lie.reading,
            evidence=[] if added else _spans(self._page, fact, lie.rival),
        )
        control = self.row(
            control_of(name),
            right.apply(base.text),
            [true if each is fact else each for each in base.clauses],
            control={"base_id": base_id, **right.record(base.text)},
            twin_id=false["id"],
            difficulty=tier,
            reading=lie.reading,
            evidence=_spans(self._page, true),
        )
        return false, control


def generate_document(seed: int, index: int) -> tuple[Row, list[Row]]:
    setting = setting_of(seed, index)
    dice = setting.dice
    scenes = [scene(setting) for scene in dice.shuffled(SCENES)]
    page = write_source(setting, scenes)
    ids = {fact: f"c{number}" for number, fact in enumerate(page.spans, 1)}
    points = sorted((scene.point for scene in scenes), key=page.spans.__getitem__)
    # A detail is small news: a summary that has another in its place is still complete.
    salient = [fact for fact in points if fact.kind != "detail"]
    parties = [name for fact in points for key in "ab" for name in fact.slots.get(key, ())]
    people = [each.name for each in (setting.chair, *setting.staff)]
    names = dict.fromkeys((setting.organisation, *setting.places, *people, *parties))
    document = {
        "format": "semgauge.relate-document",
        "format_version": 2,
        "id": document_id(seed, index),
        "seed": seed,
        "index": index,
        "split": DOMAINS[setting.domain],
        "domain": setting.domain,
        "topic": f"s{seed}-t{index:06d}",
        "neighbours": [],
        "title": page.title,
        "words": len(page.text.split()),
        "source": page.text,
        "claims": [_claim(setting, page, fact, ids[fact], fact in salient) for fact in ids],
        "queries": [
            {
                "id": f"q{number}",
                "text": setting.voice().say(f"{fact.kind}_query", fact.slots),
                "claim_ids": [ids[fact]],
            }
            for number, fact in enumerate(salient, 1)
        ],
        "entities": [name for name in names if name in page.text],
        "form": setting.form,
    }

    rows, bases = _Rows(document, page, ids), (prose(setting, points), bullets(setting, points))
    # Where two scenes offer one variant, the one that happens to come later has it.
    lies = {lie.variant: (scene.point, lie) for scene in scenes for lie in scene.lies}
    twins = [rows.twins(dice.pick(bases), *lies[name]) for name in VARIANTS if name in lies]
    return document, [
        *(rows.row(base.name, base.text, list(base.clauses)) for base in bases),
        *(false for false, _ in twins),
        *(control for _, control in twins),
    ]
