"""One document and its summaries, as rows."""

from semgauge.relate_doc.generator.corruptions import OPERATORS, Scene
from semgauge.relate_doc.generator.dice import Dice
from semgauge.relate_doc.generator.facts import Author, author_of
from semgauge.relate_doc.generator.outline import Claim, Outline, outline
from semgauge.relate_doc.generator.prose import Source, write_source
from semgauge.relate_doc.generator.summaries import compressions, controls
from semgauge.relate_doc.generator.topic import TOPIC_SIZE, topic_of
from semgauge.relate_doc.rows import CORRUPTIONS, Row, document_id, verdicts


def _claim_row(claim: Claim, text: str) -> Row:
    start, end = claim.span
    return {
        "id": claim.id,
        "span": [start, end],
        "text": text[start:end],
        "statement": claim.statement,
        "kind": claim.fact.template.kind,
        "template": claim.fact.template.id,
        "salience": claim.salience,
        "salient": claim.salient,
    }


def _queries(author: Author, plan: Outline, claims: list[Claim]) -> list[Row]:
    """One for each salient claim after the opening, and for up to three that summaries omit."""
    minor = author.dice.shuffled([claim for claim in claims if not claim.salient])[:3]
    asked = [claim for claim in claims if claim.salient and claim is not plan.opening] + minor
    return [
        {
            "id": f"q{number}",
            "text": author.question(claim.fact, plan.opening.fact.value),
            "claim_ids": [claim.id],
        }
        for number, claim in enumerate(asked, 1)
    ]


def _summaries(author: Author, plan: Outline, source: Source, document: Row) -> list[Row]:
    def row(kind: str, variant: str, text: str, claim_ids: list[str], **labels: object) -> Row:
        return {
            "format": "semgauge.relate-summary",
            "format_version": 1,
            "id": f"{document['id']}-{variant}",
            "document_id": document["id"],
            "split": document["split"],
            "domain": document["domain"],
            "kind": kind,
            "variant": variant,
            "summary": text,
            "claim_ids": claim_ids,
            **verdicts(None),
            "corruption": None,
            **labels,
        }

    salient = [claim for claim in source.claims if claim.salient]
    ids = [claim.id for claim in salient]
    close, reworded = controls(author, salient, plan.style)
    rows = [row("control", each.name, each.text, list(ids)) for each in (close, reworded)]
    for percentage, kept, text in compressions(source.claims, document["words"]):
        name, kept_ids = f"compression_{percentage:02d}", [claim.id for claim in kept]
        rows.append(row("compression", name, text, kept_ids, complete=len(kept) >= len(ids)))
    for operator in OPERATORS:
        name = operator.__name__
        # Mostly reworded, or high overlap with the source would mark a corruption. Drift lowers
        # the overlap, so it takes the close control more often.
        base = close if author.dice.chance(0.4 if name == "topic_drift" else 0.15) else reworded
        change = operator(Scene(author, plan, source.claims, base))
        record = {
            "base_id": f"{document['id']}-{base.name}",
            "claim_id": change.claim_id,
            "claim": change.claim,
            "effect": CORRUPTIONS[name],
            "difficulty": change.difficulty,
            **change.edit.record(base.text),
        }
        intact = [each for each in ids if each != change.claim_id]
        text = change.edit.apply(base.text)
        rows.append(row("corruption", name, text, intact, **verdicts(name), corruption=record))
    return rows


def generate_document(seed: int, index: int) -> tuple[Row, list[Row]]:
    topic = topic_of(seed, index)
    author = author_of(topic, Dice(seed, "document", index))
    plan = outline(author)
    source = write_source(author, plan)
    first = topic.number * TOPIC_SIZE
    names = {name for each in source.claims for name in (each.fact.unit, *each.fact.names)}
    document = {
        "format": "semgauge.relate-document",
        "format_version": 1,
        "id": document_id(seed, index),
        "seed": seed,
        "index": index,
        "split": topic.domain.split,
        "domain": topic.domain.name,
        "topic": f"s{seed}-t{topic.number:06d}",
        "neighbours": [
            document_id(seed, each) for each in range(first, first + TOPIC_SIZE) if each != index
        ],
        "title": source.title,
        "words": len(source.text.split()),
        "source": source.text,
        "claims": [_claim_row(claim, source.text) for claim in source.claims],
        "queries": _queries(author, plan, source.claims),
        "entities": [
            topic.subject.removeprefix("the "),
            *sorted(name for name in names if name in source.text),
        ],
    }
    return document, _summaries(author, plan, source, document)
