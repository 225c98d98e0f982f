"""`complete` where the claims are the source's own main points."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from semgauge.spec.documents import validate_document
from semgauge.summaries import Pair, Settings, check_regression, checksum

pytestmark = pytest.mark.usefixtures("fakes")

POINTS = [f"Point{n} holds{n} firm{n} today{n}." for n in range(15)]
TEXT = "# Title of this text\n\n" + "\n\n".join(POINTS)


def claims(record):
    return [claim["text"] for claim in record["claims"]]


def test_points_are_clauses_that_say_something():
    source = (
        "# Weekly meeting of the product team\n\nAnn: Can we ship the new app early?\nBo: Will do."
        "\nAnn: Thanks for the quick summary.\nBo: The sync drops edits, and Jorge starts repairs"
        " Monday.\n\n```\nrun the whole test suite\n```\n\n~~The launch moves to July.~~"
    )
    assert [point.claim.text for point in Pair.new(source, "").points] == [
        "Bo: The sync drops edits",
        "Bo: Jorge starts repairs Monday.",
    ]


def test_the_points_do_not_depend_on_the_summary():
    assert claims(checksum(TEXT, POINTS[7])) == claims(checksum(TEXT, TEXT))
    assert len(claims(checksum(TEXT, TEXT))) == len(POINTS) // 3
    assert claims(checksum(TEXT, TEXT, Settings.new(salience=1))) == POINTS


@pytest.mark.parametrize(("kept", "complete"), [(1, False), (2, False), (3, True), (5, True)])
def test_coverage_is_the_share_that_is_kept(kept, complete):
    main = claims(checksum(TEXT, TEXT))
    record = checksum(TEXT, " ".join(main[:kept]))
    assert (record["coverage"], record["complete"]) == (kept / 5, complete)
    assert validate_document(record, "it")
    lost = [c["id"] for c in record["claims"][kept:]]
    assert [(r["code"], r["ids"]) for r in record["reasons"]["complete"]] == (
        [] if complete else [("low_coverage", lost)]
    )
    assert checksum(TEXT, record["sentences"][0]["text"], Settings.new(coverage=0.2))["complete"]


def test_faithfulness_is_the_share_that_is_supported():
    assert checksum(TEXT, " ".join([*POINTS[:3], "Otters swim fast."]))["faithfulness"] == 0.75


def test_a_source_with_no_sound_claim_gives_no_verdict():
    record = checksum("# Notes\n\nWill do. Thanks!", "Will do.")
    assert (record["faithful"], record["complete"], record["coverage"]) == (True, None, None)
    assert [reason["code"] for reason in record["reasons"]["complete"]] == ["no_claims"]
    assert validate_document(record, "it")


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.permutations(POINTS), st.integers(1, 12), st.integers(0, 12))
def test_a_sentence_that_is_added_loses_no_point(order, count, place):
    longer = [*order[:count]]
    longer.insert(place, order[count])
    before, after = (checksum(TEXT, " ".join(each))["claims"] for each in (order[:count], longer))
    assert all(new["kept"] for old, new in zip(before, after, strict=True) if old["kept"])


def test_a_regression_holds_points_to_their_own_rule():
    main = claims(checksum(TEXT, TEXT))
    stored = checksum(TEXT, " ".join(main[:4]))
    assert not check_regression(stored, TEXT, " ".join(main[3::-1]))["regression"]["regressed"]
    findings = check_regression(stored, TEXT, " ".join(main[1:]))["regression"]["findings"]
    assert [(f["code"], f["ids"]) for f in findings] == [
        ("claim_lost", [stored["claims"][0]["id"]])
    ]
