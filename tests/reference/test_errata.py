"""Each erratum's fixture breaks the printed claim, and gives the figures that ERRATA.md quotes."""

import re
from pathlib import Path

import numpy as np
from pytest import approx

from semgauge import spec
from semgauge.conformance import REFERENCE
from semgauge.fixtures.cases import load_cases
from semgauge.reference import dpp
from semgauge.reference.inputs import directions


def cases(number):
    return [case for case in load_cases() if re.fullmatch(f"erratum/{number}[a-z]", case.id)]


def values(number, field):
    return [REFERENCE.ops[case.op](case.args).get(field) for case in cases(number)]


def quoted(*figures):
    return approx(list(figures), abs=5e-4)


def test_every_erratum_has_a_fixture_and_a_test():
    text = (Path(spec.__file__).parent / "ERRATA.md").read_text(encoding="utf-8")
    numbers = [int(n) for n in re.findall(r"^\| (\d+) \|", text, re.M)]
    assert numbers == list(range(1, 22))
    for number in numbers:
        assert cases(number), number
        assert any(name.startswith(f"test_{number}_") for name in globals()), number


def test_1_the_count_rises_with_tau():
    assert [case.args["tau"] for case in cases(1)] == [0.5, 0.7]
    assert values(1, "count") == [1, 2]


def test_2_the_count_reaches_neither_end():
    assert [len(case.args["embeddings"]) for case in cases(2)] == [2, 3]
    assert values(2, "count") == [2, 2]


def test_3_quanta_are_nearer_than_one_less_tau():
    assert [spectrum["min"] for spectrum in values(3, "spectrum")] == quoted(0.267)


def test_4_joining_goes_below_the_larger_count():
    assert values(4, "first") + values(4, "together") == [2, 1]


def test_5_joining_goes_above_the_sum():
    assert values(5, "first") + values(5, "second") + values(5, "together") == [1, 1, 3]


def test_6_a_repeat_raises_sil():
    assert values(6, "sil") == quoted(0.707, 0.745)


def test_7_sil_does_not_add():
    assert values(7, "sil") == quoted(0.707, 0.707, 1.5)


def test_8_sil_jumps():
    assert values(8, "sil") == quoted(0, 1)


def test_9_duplicates_move_the_profile():
    assert values(9, "quanta") == [1, 2]
    assert abs(np.diff(values(9, "novelty"))[0]) > 1e-3


def test_10_the_identity_needs_clipped_cosines():
    pair, fan = values(10, "kernel")
    x = np.array(cases(10)[0].args["embeddings"])
    assert list(np.log(np.linalg.det([pair, x @ x.T]))) == quoted(0, -0.288)
    assert [np.linalg.eigvalsh(fan)[0]] == quoted(-0.144)


def test_11_the_volume_falls():
    assert list(map(len, values(11, "selected"))) == [2, 3, 4]
    assert values(11, "volume") == quoted(-0.094, -0.243, -0.428)


def test_12_the_printed_quality_fails():
    assert values(12, "qualities")[0] == [1]
    d, x = np.array(values(12, "distances")[1]), directions(cases(12)[1].args["embeddings"])
    assert len(dpp.greedy_map(dpp.similarity(x), np.exp(d / d.std()))) == 4
    assert len(values(12, "selected")[2]) == 1


def test_13_the_spread_has_no_further_factor():
    printed = 1 - np.sqrt((1 + 3 * 0.3) / 4) / 4
    assert [*values(13, "radial_spread"), printed] == quoted(0.311, 0.828)


def test_14_greedy_misses_the_bound():
    greedy, optimum = values(14, "log_det")
    assert [greedy, optimum] == quoted(0.525, 1.019)
    assert greedy < (1 - 1 / np.e) * optimum


def test_15_another_normalisation_is_lipschitz():
    knots, ranks = [case.args["profile"]["breadth"] for case in cases(15)], [0, 0.5, 1]
    assert max(np.diff(ranks) / np.diff(knots)) == 0.5
    minmax = [coordinates[1] for coordinates in values(15, "minmax_coordinates")]
    assert minmax == [0, 0.25, 1]  # The ends agree with the ranks, so no affine map joins them.


def test_16_without_layer_5_nothing_is_contradicted_and_nothing_is_usable():
    (case,) = cases(16)
    assert case.args["overlap"] >= case.args["bar"]
    assert values(16, "claims") + values(16, "usable_as_standin") == [None, None]


def test_17_s_minmax_is_not_lipschitz():
    assert values(17, "minmax") == quoted(0, 0.464)


def test_18_equal_profiles_compose_differently():
    for field in ("novelty", "breadth", "integration"):
        assert values(18, field)[0] == approx(values(18, field)[1])
    assert values(18, "breadth")[2:] == quoted(0.293, 1.5)


def test_19_novelty_is_not_the_centroids():
    assert values(19, "quanta") == [1, 1]
    assert values(19, "novelty") == quoted(0.845, 0.881)


def test_20_min_max_must_be_clipped():
    (case,) = cases(20)
    x, table = case.args["profile"], [p["novelty"] for p in case.args["reference"]]
    assert [(x[name] - min(table)) / np.ptp(table) for name in ("novelty", "breadth")] == [2, -1]
    assert values(20, "minmax_coordinates") == [[1, 0, 1]]


def test_21_order_decides_a_tie():
    forward, backward = cases(21)
    assert forward.args["embeddings"] == backward.args["embeddings"][::-1]
    assert values(21, "labels") == [[0, 0, 1], [0, 0, 1]]
