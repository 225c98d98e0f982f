import numpy as np
import pytest
from pytest import approx

from semgauge.fixtures.benchmark_data import load_benchmark
from semgauge.text.measuring import resolution
from semgauge.text.models.loading import DEFAULT_MODEL


@pytest.mark.parametrize(("cosine", "tau"), [(0, 0.66), (0.1164, 0.7), (0.7055, 0.9), (1, 0.99)])
def test_tau_keeps_its_place_between_the_mean_cosine_and_one(cosine, tau, monkeypatch):
    rows = np.hstack([np.full((40, 1), cosine**0.5), np.eye(40) * (1 - cosine) ** 0.5])
    monkeypatch.setattr(resolution, "embed", lambda texts, model: rows)
    assert resolution.calibrated_tau(DEFAULT_MODEL) == tau


def test_the_anchor_is_what_the_stored_embeddings_give():
    x = np.array(load_benchmark().baseline)
    mean = (np.sum(x.sum(axis=0) ** 2) - 40) / (40 * 39)
    assert approx(mean, abs=5e-5) == resolution.DEFAULT_ANISOTROPY
