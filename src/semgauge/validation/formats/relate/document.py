"""A RELATE-DOC document: its claims, queries and names against its source."""

from semgauge.relate_doc.rows import document_id
from semgauge.validation.formats.relate.corruptions import evidence_faults, span_faults
from semgauge.validation.rules import Context, Faults, Json, among, distinct, equal, holds, ids

_SALIENT = 0.5


def _neighbours(document: Json, context: Context) -> Faults:
    neighbours = document["neighbours"]
    yield from distinct("DOC-18", "$.neighbours[{}]", neighbours)
    yield from holds("DOC-18", "$.neighbours", document["id"] not in neighbours, "it lists itself")
    before = context.rows.get(document_id(int(document["seed"]), int(document["index"]) - 1))
    if not before:
        return
    related = before["id"] in neighbours or document["id"] in before["neighbours"]
    if related or before["topic"] == document["topic"]:
        basis = "the document before it, of the same topic, has"
        for name in ("topic", "domain", "split"):
            yield from equal("DOC-18", f"$.{name}", document[name], before[name], basis)
        due = sorted({before["id"], *before["neighbours"]} - {document["id"]})
        yield from equal(
            "DOC-18", "$.neighbours", sorted(neighbours), due, "the document before it gives"
        )


def _particulars(claim: Json, path: str, document: Json) -> Faults:
    yield from evidence_faults("DOC-18", f"{path}.evidence", claim["evidence"], document["source"])
    message = "it lacks the claim's own span"
    yield from holds("DOC-18", f"{path}.evidence", claim["span"] in claim["evidence"], message)
    for name in ("speaker", "owner"):
        known = (None, *document["entities"])
        yield from among("DOC-18", f"{path}.{name}", [claim[name]], known, "one of the entities")


def faults(document: Json, context: Context) -> Faults:
    source, claims, queries = document["source"], document["claims"], document["queries"]
    name = document_id(int(document["seed"]), int(document["index"]))
    yield from equal("DOC-18", "$.id", document["id"], name, "its seed and index give")
    yield from equal("DOC-18", "$.words", document["words"], len(source.split()), "the source has")
    yield from holds("DOC-18", "$.title", document["title"] in source, "it is not in the source")
    yield from among("DOC-18", "$.entities[{}]", document["entities"], source, "in the source")
    yield from distinct("DOC-18", "$.claims[{}].id", ids(claims))
    for n, claim in enumerate(claims):
        path, salient = f"$.claims[{n}]", claim["salience"] >= _SALIENT
        yield from span_faults(
            "DOC-18", f"{path}.span", claim["span"], claim["text"], source, "the source"
        )
        yield from equal(
            "DOC-18", f"{path}.salient", claim["salient"], salient, "its salience gives"
        )
        if "evidence" in claim:
            yield from _particulars(claim, path, document)
    yield from distinct("DOC-18", "$.queries[{}].id", ids(queries))
    known = set(ids(claims))
    for n, query in enumerate(queries):
        yield from among(
            "DOC-18", f"$.queries[{n}].claim_ids[{{}}]", query["claim_ids"], known, "a claim"
        )
    yield from _neighbours(document, context)
