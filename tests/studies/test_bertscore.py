import pytest
from pytest import approx

from semgauge.spec.errors import InputError
from semgauge.text.models import bertscore
from semgauge.text.models.loading import resolve_model


def test_scores_are_cached_by_pair(monkeypatch):
    calls = []

    def compute(pairs, model, layer):
        calls.append(pairs)
        return [len(candidate) / 3 for candidate, _ in pairs]

    monkeypatch.setattr(bertscore, "_compute", compute)
    assert bertscore.bertscore_f1([("a", "bc"), ("", "x")]) == [1 / 3, 0]
    assert bertscore.bertscore_f1([("", "x"), ("a", "bc")]) == [0, 1 / 3]
    assert bertscore.bertscore_f1([("ab", "c")]) == [2 / 3]
    assert len(calls) == 2


@pytest.mark.models
def test_a_real_model_orders_pairs_and_nothing_is_cut_off(monkeypatch, tmp_path):
    monkeypatch.setenv("SEMGAUGE_CACHE_DIR", str(tmp_path))
    model, text = resolve_model("all-MiniLM-L6-v2"), "The ferry left at noon."
    others = [text, "The boat sailed at midday.", "Prime numbers never run out."]
    same, close, far = bertscore.bertscore_f1([(other, text) for other in others], model, 6)
    assert approx(1, abs=1e-5) == same > close > far
    with pytest.raises(InputError, match="has more"):
        bertscore.bertscore_f1([(text, text * 200)], model, 6)
