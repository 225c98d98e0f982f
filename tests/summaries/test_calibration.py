import numpy as np
import pytest
from scipy.stats import norm

from semgauge.spec.documents import validate_document
from semgauge.spec.errors import InputError
from semgauge.spec.hashing import sealed
from semgauge.summaries import Settings, calibrate, checksum
from semgauge.summaries.records.calibration import held_out_gate
from semgauge.text import Frame


def scored(values):
    return [(str(n), value) for n, value in enumerate(values)]


def test_the_gate_between_two_normal_distributions():
    rng = np.random.default_rng(0)
    gate = held_out_gate(scored(rng.normal(0.6, 0.1, 500)), scored(rng.normal(0.4, 0.1, 500)))
    assert gate["threshold"] == pytest.approx(0.5, abs=0.015)
    for name in ("far", "frr"):
        low, high = gate[f"{name}_interval"]
        assert low < norm.cdf(-1) < high


def test_errors_are_measured_on_sources_that_the_gate_had_not_seen():
    gate = held_out_gate(scored([0.9] * 9 + [0.3]), scored([0.2] * 10))
    assert (gate["threshold"], gate["far"]) == (0.25, 0)
    assert gate["frr"] == pytest.approx(0.1)


def test_labelled_rows_set_the_support_threshold(fakes, rows):
    wrong = [
        {**row, "summary": row["summary"].replace("sold", "lent"), "faithful": "no"} for row in rows
    ]
    calibration = calibrate(rows + wrong)
    assert validate_document(calibration, "it") == "calibration"
    gates = {(gate["layer"], gate["against"]): gate for gate in calibration["gates"]}
    assert (gates[5, "corruption"]["far"], gates[5, "corruption"]["frr"]) == (0, 0)
    assert gates[1, "other_document"]["far"] == 0 < gates[1, "corruption"]["far"]
    assert calibration["thresholds"]["support"] == pytest.approx((0.96 + 0.02) / 2)
    record = checksum(rows[0]["source"], rows[0]["summary"], Settings.new(calibration=calibration))
    assert (record["thresholds"], record["calibration"]) == (
        calibration["thresholds"],
        calibration["hash"],
    )
    for other in ({"frame": Frame.new(tau=0.5)}, {"nli": None}, {"k": 5}):
        with pytest.raises(InputError, match="the calibration: "):
            Settings.new(calibration=calibration, **other)


def test_too_few_pairs_or_an_unclear_label_is_refused(fakes, rows):
    with pytest.raises(InputError, match="at least 10 different sources, not 9"):
        calibrate(rows[:9] * 2)
    with pytest.raises(InputError, match="row 1, column 'faithful'"):
        calibrate([{**rows[0], "faithful": 0.5}])


def test_a_calibration_from_an_earlier_method_of_evidence_still_applies(fakes, rows, source):
    made = calibrate(rows, corrupt=False)
    levels = {name: value for name, value in made["thresholds"].items() if name != "coverage"}
    nli = {**made["nli"], "evidence": "anchored/3.2"}
    earlier = sealed({**made, "nli": nli, "thresholds": levels | {"support": 0.8}})
    record = checksum(source, "Helios acquired Pine.", Settings.new(calibration=earlier))
    assert record["thresholds"] == made["thresholds"] | {"support": 0.8}
