import tracemalloc

import numpy as np
import pytest

from semgauge.reference.vectors import unit_rows
from semgauge.spec.documents import validate_document
from semgauge.spec.errors import InputError
from semgauge.summaries import index_plan, plan_vectors
from semgauge.summaries.planning import plans as planning
from semgauge.summaries.planning.plans import Index, loss_curve
from semgauge.text.measuring import linkage


def world(seed, n=150, queries=900):
    """Summaries of mixed quality, and two sets of queries."""
    rng = np.random.default_rng(seed)
    sources = unit_rows(rng.normal(size=(n, 32)))
    summaries = unit_rows(sources + rng.normal(size=(n, 32)) * rng.uniform(0.01, 0.4, (n, 1)))
    wanted = rng.integers(n, size=(2, queries))
    return sources, summaries, sources[wanted] + rng.normal(size=(2, queries, 32)) * 0.25, wanted


def recall(sources, summaries, replaced, queries, wanted, k=10):
    mixed = sources.copy()
    mixed[list(replaced)] = summaries[list(replaced)]
    best = np.argsort(-queries @ mixed.T, axis=1)[:, :k]
    return np.mean([np.isin(one, top).mean() for one, top in zip(wanted, best, strict=True)])


def test_the_curve_equals_a_search_of_each_mixed_index():
    sources, summaries, (queries, _), _ = world(0, n=25, queries=30)
    rng = np.random.default_rng(1)
    wanted, order = (
        [rng.choice(25, 1 + n % 3, replace=False) for n in range(30)],
        rng.permutation(25)[:20],
    )
    curve, _ = loss_curve(Index(sources, summaries, queries, wanted), order, 5)
    assert curve == pytest.approx(
        [recall(sources, summaries, order[:t], queries, wanted, 5) for t in range(21)]
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_plan_holds_on_new_queries_and_beats_chance(seed):
    sources, summaries, queries, wanted = world(seed)
    plan = plan_vectors(sources, summaries, queries[0], 0.05, relevant=wanted[0, :, None].tolist())
    assert validate_document(plan, "it") == "index-plan"
    chance = np.random.default_rng(0).choice(150, len(plan["replace"]), replace=False)
    full, ours, random = (
        recall(sources, summaries, replaced, queries[1], wanted[1])
        for replaced in ([], plan["replace"], chance)
    )
    assert plan["space"]["share"] > 0.25
    assert full - ours <= 0.05 < full - random


def test_few_queries_promise_little():
    sources, summaries, queries, _ = world(0, queries=5)
    assert plan_vectors(sources, summaries, queries[0], 0.05)["replace"] == []


def test_equal_summaries_do_not_all_rank_first():
    sources, _, queries, wanted = world(0)
    same = np.tile(sources[0], (150, 1))
    plan = plan_vectors(sources, same, queries[0], 1, relevant=wanted[0, :, None].tolist())
    assert plan["recall"]["mixed"] == 0


@pytest.fixture
def vector_rows():
    sources, summaries, queries, wanted = world(0, n=12, queries=20)
    pairs = [
        {
            "id": n,
            "source_vector": u.tolist(),
            "summary_vector": v.tolist(),
            "source_size": 100,
            "summary_size": 10 + 9 * n,
        }
        for n, (u, v) in enumerate(zip(sources, summaries, strict=True))
    ]
    return pairs, [
        {"vector": q.tolist(), "doc_id": str(n)} for q, n in zip(queries[0], wanted[0], strict=True)
    ]


def test_own_vectors_need_no_model_and_longer_summaries_are_never_used(vector_rows):
    plan = index_plan(*vector_rows, 1)
    assert (plan["keep"], plan["frame"]) == ([10, 11], None)
    assert plan["space"]["saved"] == sum(range(9, 91, 9))


@pytest.mark.parametrize(
    ("table", "change", "message"),
    [
        (0, {"id": 0}, "row 2: the id '0' is already in use"),
        (0, {"summary_vector": [1, 2]}, "it has 2 numbers"),
        (0, {"source_vector": [0] * 32}, "all zeros"),
        (0, {"source_vector": "1 2"}, "list of finite numbers"),
        (0, {"source_size": None}, "every row"),
        (0, {"source_size": "1.200"}, "may mark thousands"),
        (1, {"doc_id": "x"}, "no pair has the id 'x'"),
        (1, {"vector": None, "text": "words"}, "no vector"),
    ],
)
def test_a_bad_row_is_named(vector_rows, table, change, message):
    vector_rows[table][1] |= change
    with pytest.raises(InputError, match=message):
        index_plan(*vector_rows, 0.1)


@pytest.fixture
def misnamed():
    """Each query's answer is the document after its best, in a column that is not known."""
    vectors = np.eye(12).tolist()
    pairs = [{"id": n, "source_vector": v, "summary_vector": v} for n, v in enumerate(vectors)]
    return pairs, [{"vector": v, "relevant_ids": [(n + 1) % 12]} for n, v in enumerate(vectors)]


def test_an_unknown_column_that_may_hold_the_answers_is_named(misnamed, run, write):
    pairs, queries = (write(f"{n}.jsonl", rows) for n, rows in enumerate(misnamed))
    command = ["index-plan", "--pairs", pairs, "--queries", queries, "--max-recall-loss=1", "-k1"]
    done = run(*command)
    assert done.status == 2
    assert "line 1: no column 'relevant', but it has 'relevant_ids'" in done.err
    told = run(*command, "--relevant-column", "relevant_ids").out
    assert "from 0.000" in told
    assert "For 12 queries, the answers are those in 'relevant_ids'." in told
    assumed = run(*command, "--no-relevant").out
    assert "from 1.000" in assumed
    assert "For 12 queries that name no answer" in assumed
    assert "no column 'typo'" in run(*command, "--relevant-column", "typo").err


def test_a_plan_says_what_it_took_as_the_answers(misnamed):
    pairs, queries = misnamed
    asked = [{"vector": query["vector"], "language": "en"} for query in queries[:4]]
    asked[1]["doc_id"], asked[2]["doc_id"] = 2.0, float("nan")
    plan = index_plan(pairs, asked, 1, k=1)
    assert plan["answers"] == {"given": 1, "assumed": 3, "columns": ["doc_id"]}
    assert plan["recall"]["full"] == 0.75
    assert validate_document(plan, "") == "index-plan"
    with pytest.raises(InputError, match=r"row 5: .* 'relevant_ids'"):
        index_plan(pairs, [*asked, queries[4]], 1, k=1)


@pytest.mark.parametrize("many", [10, 1000])
@pytest.mark.parametrize("k", [1, 10, 20])
def test_the_risk_by_tiles_equals_that_from_every_cosine(monkeypatch, many, k):
    monkeypatch.setattr(linkage, "TILE", 16)
    monkeypatch.setattr(planning, "_MANY_DOCUMENTS", many)
    sources, summaries, *_ = world(0, n=50)
    neighbour = np.sort(sources @ sources.T)[:, -1 - k]
    expected = (1 - np.diag(sources @ summaries.T)) / (1 - neighbour)
    assert Index(sources, summaries, sources, []).risk(k) == pytest.approx(expected, rel=1e-5)


def test_memory_is_linear_in_the_documents(monkeypatch):
    monkeypatch.setattr(planning, "_BLOCK_SCORES", 2**14)
    monkeypatch.setattr(linkage, "TILE", 128)
    vectors = np.random.default_rng(0).normal(size=(2000, 4))
    tracemalloc.start()
    plan_vectors(vectors, vectors, vectors[:10], 0.5)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2000 * 2000 * 8 / 10
