"""What `pairs` prints gives no label away, and `score` knows its ids."""

import json
import re
from collections import defaultdict

import pytest
from scipy.stats import chisquare

from semgauge.relate_doc import FROZEN_CORPUS, generate_corpus, read_corpus, read_pairs, score
from semgauge.spec.errors import InputError


@pytest.fixture(scope="module", params=[1, 2], ids=["edition 1", "edition 2"])
def directory(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    generate_corpus(folder, 16, seed=3, edition=request.param, formats=["jsonl"])
    return folder


def test_each_row_is_there_once_and_shows_only_its_texts(directory):
    pairs = list(read_pairs(directory))
    stored = [(d["source"], row["summary"]) for d, own in read_corpus(directory) for row in own]
    assert sorted((pair["source"], pair["summary"]) for pair in pairs) == sorted(stored)
    assert len({pair["id"] for pair in pairs}) == len(pairs)
    assert {tuple(pair) for pair in pairs} == {("id", "source", "summary")}
    assert all(re.fullmatch("p[0-9a-f]{20}", pair["id"]) for pair in pairs)


def test_false_rows_are_spread_evenly_over_a_documents_places(directory):
    faithful = {r["summary"]: r["faithful"] for _, own in read_corpus(directory) for r in own}
    labels = defaultdict(list)
    for pair in read_pairs(directory):
        labels[pair["source"]].append(faithful[pair["summary"]])
    thirds = [slice(0, 5), slice(5, 10), slice(-5, None)]
    counts = [sum(own[third].count(False) for own in labels.values()) for third in thirds]
    assert chisquare(counts).pvalue > 0.01


def test_ids_and_order_do_not_depend_on_labels_or_on_stored_order():
    rows = [
        {"id": f"good-{n}", "source": "One source.", "summary": f"Claim {n % 7}.", "faithful": True}
        for n in range(9)
    ]
    others = [row | {"id": f"bad-{row['id']}", "faithful": False} for row in reversed(rows)]
    assert list(read_pairs(rows)) == list(read_pairs(others))
    assert len({pair["id"] for pair in read_pairs(rows)}) == 9


def test_either_id_gives_the_same_score(directory):
    def said(rows):
        return [{"id": row["id"], "score": len(row["summary"]) % 11 / 10} for row in rows]

    stored = [row for _, own in read_corpus(directory, "test") for row in own]
    options = {"split": "test", "target": "unfaithful"}
    blind = said(read_pairs(directory, "test"))
    assert score(directory, blind, **options) == score(directory, said(stored), **options)
    with pytest.raises(InputError, match="a second prediction"):
        score(directory, [*blind, *said(stored[:1])], **options)
    with pytest.raises(InputError, match=f"the first being '{blind[3]['id']}'"):
        score(directory, blind[:3] + blind[4:], **options)


def test_a_split_has_the_ids_that_it_has_in_the_whole(directory, run):
    printed = run("relate-doc", "pairs", directory, "--split", "test").out.splitlines()
    assert {json.loads(line)["id"] for line in printed} < {p["id"] for p in read_pairs(directory)}


def test_summaries_without_their_documents_are_refused():
    with pytest.raises(InputError, match="its source is in the corpus"):
        list(read_pairs(FROZEN_CORPUS / "summaries" / "test.jsonl"))
