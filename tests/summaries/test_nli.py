import pytest

from semgauge.spec.errors import InputError
from semgauge.text.models.judges.nli import infer
from semgauge.text.models.judges.nli_network import label_columns
from semgauge.text.models.loading import Model


@pytest.mark.parametrize(
    ("labels", "columns"),
    [
        (["contradiction", "entailment", "neutral"], (1, 0)),
        (["CONTRADICTION", "NEUTRAL", "ENTAILMENT"], (2, 0)),
        (["not_entailment", "entailment"], (1, None)),
        (["SUPPORTS", "REFUTES", "NOT ENOUGH INFO"], (0, 1)),
    ],
)
def test_labels_are_read_by_name(labels, columns):
    assert label_columns(dict(enumerate(labels)), "m") == columns


@pytest.mark.parametrize("labels", [["LABEL_0", "LABEL_1"], ["entailment"], ["bad", "good"]])
def test_labels_are_never_guessed(labels):
    with pytest.raises(InputError, match="not an NLI model"):
        label_columns(dict(enumerate(labels)), "m")


def test_answers_are_cached_by_model_and_pair(fakes):
    pairs = [("x y", "y"), ("x", "y z"), ("x y", "y")]
    assert infer(pairs)[:, 0] == pytest.approx([0.96, 0.04, 0.96])
    infer(pairs)
    assert len(fakes.nli.seen) == 2
    infer(pairs, Model("another/model", "0" * 40))
    assert len(fakes.nli.seen) == 4


def test_nothing_past_the_window_is_cut_off(fakes):
    filler = "pad " * 500
    found = infer([(filler + "ships sank", "ships sank"), ("pad", filler + "ships sank")])
    assert found[:, 0] == pytest.approx([0.96, 0.04])
