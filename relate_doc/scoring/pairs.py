"""What a detector may see."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from semgauge.relate_doc.corpus import read_corpus
from semgauge.relate_doc.rows import Row
from semgauge.relate_doc.scoring.labels import blind_id, is_corpus, labelled_rows
from semgauge.spec.errors import InputError
from semgauge.text.reading import rows as reading


def _blinded(rows: Iterable[Row], seen: Counter[str]) -> Iterator[Row]:
    for _, own in groupby(rows, itemgetter("document_id")):
        pairs = []
        for row in own:
            if "source" not in row:
                raise InputError(f"{row['id']}: its source is in the corpus; name that directory")
            id_ = blind_id(row, seen)
            pairs.append({"id": id_, "source": row["source"], "summary": row["summary"]})
        yield from sorted(pairs, key=itemgetter("id"))


def read_pairs(directory: reading.Source, split: str | None = None) -> Iterator[Row]:
    """What a detector should see: an id, a source and a summary. Ids and order tell nothing.

    In place of a corpus, `directory` may be any labelled rows that `score` takes.
    """
    if not is_corpus(directory):
        yield from _blinded(labelled_rows(directory, split), Counter())
        return
    for document, summaries in read_corpus(str(directory), split):
        yield from _blinded(({**row, "source": document["source"]} for row in summaries), Counter())
