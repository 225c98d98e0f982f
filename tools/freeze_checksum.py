"""Remake fixtures/checksum: what the default models make of part of the frozen RELATE-DOC corpus.

It needs the extra [models]. The verdicts are stored as they fall, right or wrong, with the names
of the models that gave them. Other models give other cases, so `SUITE_VERSION` must then rise.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np

from semgauge.relate_doc import FROZEN_CORPUS, read_corpus
from semgauge.summaries import VERDICTS, Corpus, Settings, checksum_many
from semgauge.summaries.records.samples import as_pair
from semgauge.text import embed

FOLDER = Path(__file__).resolve().parent.parent / "fixtures" / "checksum"
DOCUMENTS = 2


def frozen(
    document: dict[str, Any], rows: list[dict[str, Any]], others: list[str], settings: Settings
) -> tuple[dict[str, Any], np.ndarray]:
    places: dict[str, int] = {}

    def rows_of(*texts: str) -> list[int]:
        return [places.setdefault(text, len(places)) for text in texts]

    pairs = [as_pair(document, row) for row in rows]
    entry: dict[str, Any] = {
        "id": document["id"],
        "source": rows_of(document["source"])[0],
        "corpus": rows_of(*others),
        "queries": rows_of(*(query.text for query in pairs[0].queries)),
        "claims": rows_of(*(claim.text for claim in pairs[0].claims)),
        "summaries": [],
    }
    for row, record in zip(rows, checksum_many(pairs, settings), strict=True):
        probabilities = {
            part: [
                [
                    round(s["verification"][name], 5)
                    for name in ("direct", "joined", "contradiction")
                ]
                for s in record[part]
            ]
            for part in ("sentences", "claims")
        }
        entry["summaries"].append(
            {
                "variant": row["variant"],
                "summary": rows_of(row["summary"])[0],
                "segments": rows_of(*(sentence["text"] for sentence in record["sentences"])),
                "probabilities": probabilities,
                "overlap": record["layer2_neighborhood"]["overlap"],
                "verdicts": {name: record[name] for name in VERDICTS},
            }
        )
    # Turned into a basis of their own span, the rows keep their cosines in a tenth of the width.
    return entry, np.linalg.qr(embed(list(places)).T.astype(float)).R.T.astype(np.float32)


def main() -> None:
    sources = [document["source"] for document, _ in read_corpus(FROZEN_CORPUS, split=None)]
    settings = Settings.new(corpus=Corpus.of(sources))
    entries, vectors = [], {}
    for document, rows in list(read_corpus(FROZEN_CORPUS, split="test"))[::4][:DOCUMENTS]:
        others = [source for source in sources if source != document["source"]]
        chosen = [row for row in rows if row["kind"] != "compression"]
        entry, vectors[document["id"]] = frozen(document, chosen, others, settings)
        entries.append(entry)
    stored = {
        **settings.apparatus,
        "thresholds": settings.thresholds.to_json(),
        "documents": entries,
    }
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / "corpus.json").write_text(json.dumps(stored, separators=(",", ":")) + "\n")
    np.savez_compressed(FOLDER / "vectors.npz", allow_pickle=False, **vectors)


if __name__ == "__main__":
    main()
