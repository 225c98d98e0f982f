import tracemalloc

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster
from scipy.cluster.hierarchy import linkage as scipy_linkage

from semgauge.conformance import InProcess, assert_conforms
from semgauge.reference import inputs, ops, profile, quanta, sil, tau_curve
from semgauge.reference.baseline import ledoit_wolf
from semgauge.reference.vectors import unit_rows
from semgauge.spec.errors import InputError, Rejected
from semgauge.text.geometry import (
    centroids,
    directions,
    geometry,
    measure,
    pair_statistics,
)
from semgauge.text.measuring import linkage

SHAPES = {
    "blob": lambda r, k: r.normal(size=(k, 8)) + 1.5,
    "circle": lambda r, k: r.normal(size=(k, 2)),
    "chain": lambda r, k: np.cumsum(r.normal(size=(k, 6)), axis=0),
    "repeats": lambda r, k: r.normal(size=(9, 4))[r.integers(9, size=k)],
    "rescaled repeats": lambda r, k: (
        r.normal(size=(4, 3))[r.integers(4, size=k)] * r.random((k, 1))
    ),
    "near repeats": lambda r, k: (
        r.normal(size=(5, 3))[r.integers(5, size=k)] + r.random((k, 3)) / 300
    ),
    "exact ties": lambda r, k: np.where(r.random((k, 16)) < 0.12, -1.0, 1.0),
    "all tied": lambda r, k: np.hstack([np.eye(k), np.full((k, 1), 2.0)]),
    "star": lambda r, k: r.permutation(np.hstack([np.eye(k)[:, 1:], np.full((k, 1), 1.5)])),
    "even steps": lambda r, k: np.exp(0.3j * r.permutation(k)[:, None] * [1, 0.1]).view(float),
}


@pytest.fixture
def in_small_pieces(monkeypatch):
    """Makes a short text take every path that otherwise needs thousands of segments."""
    monkeypatch.setattr(linkage, "WORKING_SET", 6)
    monkeypatch.setattr(linkage, "TILE", 16)


@pytest.fixture
def baseline():
    return ledoit_wolf(unit_rows(np.random.default_rng(0).normal(size=(20, 8))))


@pytest.mark.parametrize("working_set", [4, 16, 3000])
@pytest.mark.parametrize("shape", SHAPES)
def test_labels_are_the_references(shape, working_set, monkeypatch):
    monkeypatch.setattr(linkage, "WORKING_SET", working_set)
    monkeypatch.setattr(linkage, "TILE", 32)
    for seed, tau in enumerate([0.31, 0.61, 0.71, 0.79, 0.93]):
        x = unit_rows(SHAPES[shape](np.random.default_rng(seed), 50))
        assert linkage.labels(x, tau).tolist() == quanta.labels(x, tau).tolist()


def test_a_mean_of_exactly_tau_does_not_merge(in_small_pieces):
    x = (1 - 2 * np.eye(16)) / 4  # Every pair's cosine is 0.75.
    assert linkage.labels(x, 0.75).tolist() == list(range(16))
    assert linkage.labels(x, 0.7499999).tolist() == [0] * 16


def test_one_large_component_agrees_with_scipy(monkeypatch):
    monkeypatch.setattr(linkage, "WORKING_SET", 128)
    x = unit_rows(np.random.default_rng(1).normal(size=(1500, 24)) + 1.3)
    ours = linkage.labels(x, 0.7)
    theirs = fcluster(scipy_linkage(x, "average", "cosine"), 0.3, "distance")
    assert 10 < ours.max() < 1000
    assert len(set(zip(ours, theirs, strict=True))) == len(set(ours)) == len(set(theirs))


@pytest.mark.parametrize("shape", SHAPES)
def test_levels_are_the_references(shape):
    x = unit_rows(SHAPES[shape](np.random.default_rng(2), 30))
    assert linkage.levels(x) == pytest.approx(tau_curve.levels(x), abs=1e-12)


def _read(args, **readers):
    return inputs.read(args, {"embeddings": inputs.directions, **readers})


def _any_baseline(x):
    rows = np.zeros((1, x.shape[1]))
    return ops.Baseline(rows[0], 1.0, rows, np.ones(1))


def _profile_op(args):
    x, b, tau = _read(args, baseline=inputs.directions, tau=inputs.threshold)
    result = geometry(x, ledoit_wolf(b), tau)
    return {**result.coordinates._asdict(), "segments": result.segments, "quanta": result.quanta}


def _quanta_op(args):
    x, tau = _read(args, tau=inputs.threshold)
    result = geometry(x, _any_baseline(x), tau).to_json()
    names = "labels regime density saturated spectrum effective_rank radial_spread integration_1nn"
    c = centroids(x, np.array(result["labels"]))
    return {"count": len(c), "centroids": c.tolist(), **{n: result[n] for n in names.split()}}


def _shared_quanta_op(args):
    readers = {"first": inputs.directions, "second": inputs.directions, "tau": inputs.threshold}
    x, y, tau = inputs.read(args, readers)
    a, b, both = (measure(z, _any_baseline(x), tau).quanta for z in (x, y, np.vstack([x, y])))
    return {"first": a, "second": b, "together": both, "shared": a + b - both}


def _tau_curve_op(args):
    levels = linkage.levels(*_read(args))
    return {"levels": levels.tolist(), "knee": tau_curve.knee(levels)}


@pytest.mark.slow
def test_the_fast_geometry_conforms(monkeypatch):
    # The suite's short cases are clustered whole, and its longer ones in rounds and tiles.
    monkeypatch.setattr(linkage, "WORKING_SET", 8)
    monkeypatch.setattr(linkage, "TILE", 64)
    fast = {
        "profile": _profile_op,
        "quanta": _quanta_op,
        "shared_quanta": _shared_quanta_op,
        "tau_curve": _tau_curve_op,
    }
    report = assert_conforms(InProcess(fast), require=["profile", "quanta"])
    assert report["verdict"] == "conforms"


def test_tiles_give_the_references_other_quantities(in_small_pieces):
    rng = np.random.default_rng(3)
    x, b = rng.normal(size=(150, 8)), rng.normal(size=(20, 8))
    x[:, 7] = x[:, 6]
    x[:140, 0] = 0  # so that the rank is 7, and only the last rows show it
    args = {"embeddings": x.tolist(), "baseline": b.tolist(), "tau": 0.7}
    expected = {**ops.sil_op(args), **ops.quanta_op(args), **ops.profile_op(args)}
    fitted = ledoit_wolf(unit_rows(b))
    for name, value in geometry(x, fitted, 0.7).to_json().items():
        assert value == pytest.approx(expected[name], abs=1e-12), name
    coordinates = ops.measure(unit_rows(x), fitted, 0.7).coordinates
    assert measure(x, fitted, 0.7).coordinates == pytest.approx(coordinates, abs=1e-12)


@pytest.mark.parametrize(("faint", "rank"), [(0.98e-6, 6), (1.02e-6, 7), (1, 7)])
def test_the_rank_of_a_long_text_either_side_of_the_threshold(faint, rank, baseline):
    rng = np.random.default_rng(6)
    x = np.zeros((2000, 8))
    x[:, :6] = unit_rows(rng.normal(size=(2000, 6)))
    x[:, 6] = faint * np.tile([1, -1], 1000) / np.sqrt(2000)
    x = x @ np.linalg.qr(rng.normal(size=(8, 8))).Q
    assert geometry(x, baseline, 0.99).rank == sil.rank(unit_rows(x)) == rank


def test_many_quanta_in_float32(monkeypatch):
    monkeypatch.setattr("semgauge.text.geometry.MANY_QUANTA", 10)
    c = unit_rows(np.random.default_rng(5).normal(size=(1200, 768)) + 0.5)
    neighbours, spectrum = pair_statistics(c)
    assert np.abs(neighbours - profile.neighbour_cosines(c)).max() < 1e-6
    assert spectrum == pytest.approx(quanta.spectrum(c), abs=1e-6)


def test_one_segment_fifty_thousand_times(baseline):
    result = geometry(np.tile(np.arange(8.0), (50_000, 1)), baseline, 0.7)
    assert (result.segments, result.quanta, result.breadth, result.integration) == (50_000, 1, 0, 1)


@pytest.mark.slow
def test_a_long_text_needs_no_matrix_of_all_pairs():
    k = 15_000  # The matrix would take 1.8 GB.
    rng = np.random.default_rng(4)
    x = rng.normal(size=(k, 96))
    x[-500:] = x[:500] + rng.normal(size=(500, 96)) / 10
    baseline = ledoit_wolf(unit_rows(rng.normal(size=(20, 96))))
    tracemalloc.start()
    result = geometry(x, baseline, 0.7)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert result.labels == (*range(k - 500), *range(500))
    assert peak < 100e6


@pytest.mark.parametrize(
    ("vectors", "code"),
    [
        ([], "empty"),
        ([[1, 2], [3]], "ragged"),
        ([["a"]], "malformed"),
        ([[1, np.nan]], "non_finite"),
        ([[1, 1], [0, 0]], "zero_vector"),
        ([[1, 1]], "dimension_mismatch"),
    ],
)
def test_bad_vectors_are_rejected(vectors, code, baseline):
    with pytest.raises(Rejected) as caught:
        geometry(vectors, baseline, 0.7)
    assert caught.value.code == code


def test_too_many_segments_are_refused():
    with pytest.raises(InputError, match="limit of 100,000"):
        directions(np.ones((100_001, 2)))
    with pytest.raises(InputError, match="at most 12,000"):
        linkage.levels(np.ones((12_001, 1)))
