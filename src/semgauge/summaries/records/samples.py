"""RELATE-DOC documents as pairs, and whether a record catches what was done to each."""

from collections.abc import Iterator, Sequence
from itertools import count, islice

from semgauge.relate_doc import generate_document
from semgauge.relate_doc.generator.domain import DOMAINS
from semgauge.summaries.pairs import Pair
from semgauge.summaries.records.settings import Document

TOPIC_SIZE = 4  # Documents come in runs of near neighbours.

Sample = tuple[Document, list[Document]]  # a document, and its summaries


def documents(number: int, *, seed: int, words: int, split: str | None = None) -> list[Sample]:
    """Whole topics whose documents average at most `words`, from each domain in turn."""
    domains = {name for name, own in DOMAINS.items() if split in (None, own)}

    def stream() -> Iterator[Sample]:
        waiting = set(domains)
        for start in count(0, TOPIC_SIZE):
            if list(DOMAINS)[start // TOPIC_SIZE % len(DOMAINS)] not in waiting:
                continue
            first = generate_document(seed, start, edition=1)
            if first[0]["words"] <= 1.3 * words:
                topic = [
                    first,
                    *(generate_document(seed, start + n, edition=1) for n in range(1, TOPIC_SIZE)),
                ]
                if sum(document["words"] for document, _ in topic) <= TOPIC_SIZE * words:
                    waiting = waiting - {first[0]["domain"]} or set(domains)
                    yield from topic

    return list(islice(stream(), number))


def as_pair(document: Document, row: Document, *, claims_given: bool = True) -> Pair:
    """With the queries that the document's salient claims answer."""
    salient = {claim["id"] for claim in document["claims"] if claim["salient"]}
    return Pair.new(
        document["source"],
        row["summary"],
        id=row["id"],
        claims=document["claims"] if claims_given else None,
        queries=[query for query in document["queries"] if salient.issuperset(query["claim_ids"])],
    )


def _named(record: Document, verdict: str, part: str) -> list[str]:
    ids = {name for reason in record["reasons"][verdict] for name in reason["ids"]}
    return [statement["text"] for statement in record[part] if statement["id"] in ids]


def is_caught(
    record: Document, document: Document, row: Document, base: Sequence[Document]
) -> bool:
    """The right verdict is false, and its reasons name the very statement that was corrupted.

    That is the claim for an omission, and otherwise a sentence that `base`, the sentences of the
    control that was edited, does not have. Refusing something else earns nothing.
    """
    corruption = row["corruption"]
    if corruption["effect"] == "omits":
        [claim] = (c["text"] for c in document["claims"] if c["id"] == corruption["claim_id"])
        return any(claim in text for text in _named(record, "complete", "claims"))
    unedited = {sentence["text"] for sentence in base}
    return not unedited.issuperset(_named(record, "faithful", "sentences"))
