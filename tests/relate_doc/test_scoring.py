import json

import pytest
from scipy.stats import binomtest
from sklearn.metrics import roc_auc_score

from semgauge.relate_doc import CORRUPTIONS, read_corpus, score
from semgauge.spec.errors import InputError
from semgauge.spec.schema import schema_fault


@pytest.fixture(scope="module")
def rows(corpus):
    return [row for _, summaries in read_corpus(corpus) for row in summaries]


def test_rates_and_intervals_agree_with_scipy(corpus, rows):
    flagged = {f"s7-d{i:06d}-number_changed" for i in range(9)} | {"s7-d000003-close"}
    report = score(corpus, [{"id": row["id"], "flagged": row["id"] in flagged} for row in rows])
    assert schema_fault(report, "relate-score") is None
    assert list(report["detection"]) == [*CORRUPTIONS, "all"]
    for rate, hits in (
        (report["detection"]["number_changed"], 9),
        (report["detection"]["topic_drift"], 0),
        (report["false_alarms"]["close"], 1),
    ):
        interval = binomtest(hits, 12).proportion_ci(method="wilson")
        assert (rate["rows"], rate["flagged"], rate["rate"]) == (12, hits, hits / 12)
        assert (rate["low"], rate["high"]) == pytest.approx(tuple(interval))
    assert report["false_alarms"]["all"]["rows"] == 24
    assert sum(each["rows"] for each in report["by_difficulty"].values()) == 132
    assert (report["auc"], report["located"], report["threshold"]) == ({}, {}, None)


def test_rows_that_fail_together_count_as_one(corpus, rows):
    predictions = [{"id": row["id"], "flagged": row["split"] == "test"} for row in rows]
    rate = score(corpus, predictions)["detection"]["all"]
    assert rate["rows"] == 132
    interval = binomtest(4, 12).proportion_ci(method="wilson")
    assert (rate["low"], rate["high"]) == pytest.approx(tuple(interval))


def test_scores_give_the_auc_and_a_threshold(corpus, rows):
    scores = {row["id"]: len(row["summary"]) % 7 for row in rows}
    report = score(corpus, [{"id": k, "score": v} for k, v in scores.items()], threshold=3)
    judged = [row for row in rows if row["kind"] == "control" or row["variant"] == "entity_swapped"]
    truth = [row["kind"] == "corruption" for row in judged]
    expected = roc_auc_score(truth, [scores[row["id"]] for row in judged])
    assert report["auc"]["entity_swapped"] == pytest.approx(expected)
    alarms = sum(scores[row["id"]] >= 3 for row in rows if row["kind"] == "control")
    assert report["false_alarms"]["all"]["flagged"] == alarms


def test_a_faithfulness_detector_is_not_blamed_for_passing_omissions(corpus, rows):
    predictions = [{"id": row["id"], "flagged": not row["faithful"]} for row in rows]
    assert score(corpus, predictions)["detection"]["all"]["rate"] == 8 / 11
    report = score(corpus, predictions, target="unfaithful")
    assert report["detection"]["all"]["rate"] == 1
    assert report["false_alarms"]["all"] | {"high": 0} == {
        "rows": 12 * 9, "flagged": 0, "rate": 0, "low": 0, "high": 0,
    }  # fmt: skip


def test_naming_the_claim(corpus, rows):
    def named(row):
        return row["corruption"]["claim_id"] if row["variant"] == "conclusion_lost" else "c1"

    report = score(corpus, [{"id": r["id"], "flagged": True, "claim_id": named(r)} for r in rows])
    assert report["located"]["conclusion_lost"]["rate"] == 1
    assert report["located"]["all"]["rate"] == 1 / 10


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda p: p[1:], "1 rows have no prediction, the first being 's7-d000000-close'"),
        (lambda p: [*p, p[0]], "row 205: a second prediction"),
        (lambda p: [*p, {"id": "x", "flagged": True}], "no labelled row has the id 'x'"),
        (lambda p: [{"flagged": True}], "no column 'id'; its columns are 'flagged'"),
        (lambda p: [{"id": "", "flagged": True}], "the id is empty"),
        (lambda p: [{"id": p[0]["id"], "label": 1}], "needs a column 'flagged' or 'score'"),
        (lambda p: [{**p[0], "flagged": "maybe"}], "'flagged': expected true or false"),
        (lambda p: [{**p[0], "flagged": None}], "'flagged': expected true or false"),
        (lambda p: [{**p[0], "score": "nan"}], "'score': expected a number"),
        (lambda p: [{**p[0], "score": "1,800"}], "'score': expected a number"),
    ],
)
def test_bad_predictions_are_refused(corpus, rows, spoil, message):
    with pytest.raises(InputError, match=message):
        score(corpus, spoil([{"id": row["id"], "flagged": True} for row in rows]))


def test_a_spreadsheet_of_one_split_through_the_command(corpus, rows, tmp_path, cli):
    lines = [f"{r['id']};{str(not r['faithful']).upper()}" for r in rows if r["split"] == "test"]
    (tmp_path / "p.csv").write_text("\ufeffID;Flagged\r\n" + "\r\n".join(lines), encoding="utf-8")
    words = ("relate-doc", "score", str(corpus), str(tmp_path / "p.csv"))
    report = json.loads(cli(*words, "--split", "test", "--json").stdout)
    assert report["detection"]["all"]["flagged"] == 4 * 8
    refused = cli(*words)
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (2, "", 1)
