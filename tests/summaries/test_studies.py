import numpy as np
import pytest

from semgauge.studies import blind_spots, reproduce, retention
from semgauge.studies.kit.lab import Lab
from semgauge.summaries import checksum
from semgauge.summaries.records import samples
from semgauge.text.models.abstractive import DEFAULT_SUMMARISER


def test_a_document_is_judged_by_the_band_of_the_others():
    scores, owners = [0.5, 0.9, 0.8, 0.7, 0.6, 0.85], list("abcaba")
    flags = blind_spots.outside_band(scores, [True] * 3 + [False] * 3, owners)
    assert flags == [True, False, False, True, False, False]


def test_refusing_another_statement_is_not_a_catch(fakes, source):
    base = checksum(source, "Otters swim fast. Work starts.")["sentences"]
    for sentence, caught in (("Work stops.", True), ("Staff were told.", False)):
        record = checksum(source, f"Otters swim fast. {sentence}")
        assert (
            samples.is_caught(record, {}, {"corruption": {"effect": "contradicts"}}, base) == caught
        )
    document = {
        "claims": [{"id": "a", "text": "Work starts."}, {"id": "b", "text": "Staff were told."}]
    }
    record = checksum(source, "Work starts.", **document)
    for name, caught in (("a", False), ("b", True)):
        row = {"corruption": {"effect": "omits", "claim_id": name}}
        assert samples.is_caught(record, document, row, base) == caught


def test_the_knee_is_where_the_curve_bends():
    ratios = (1, 0.5, 0.25, 0.1, 0.05)
    assert retention.knee(ratios, (1, 0.98, 0.95, 0.4, 0.2)) == 0.25
    assert retention.knee(ratios, ratios) is None


def test_retention_of_summaries_that_point_elsewhere():
    angles = np.arange(30) * 0.1
    sources = np.column_stack([np.cos(angles), np.sin(angles)])
    queries = list(sources[:, None])
    assert retention.measures(sources, sources, queries) == pytest.approx(1)
    assert retention.measures(sources, -sources, queries).mean(axis=0) == pytest.approx([-1, 0, 0])


@pytest.mark.slow
def test_both_studies_run_on_a_few_documents(fakes, monkeypatch):
    monkeypatch.setattr(retention, "resolve_summariser", lambda name: DEFAULT_SUMMARISER)
    tables = reproduce("blind-spots", Lab(limit=2)).document["tables"]
    caught = {row[0]: row[2] for row in tables[1]["rows"]}
    assert caught["conclusion_lost"].startswith("1.00")
    tables = reproduce("retention", Lab(limit=4)).document["tables"]
    assert all(row[2] <= row[1] for row in tables[0]["rows"] if row[1] >= 0.1)
