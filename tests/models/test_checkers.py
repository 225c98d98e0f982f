"""Checkers of the MiniCheck kind, against what their authors' way of calling them gives."""

import shutil

import numpy as np
import pytest

from semgauge.spec.errors import InputError
from semgauge.text import Checker, Model
from semgauge.text.models.judges.judge import resolve_judge
from semgauge.text.models.judges.nli_network import load_classifier
from semgauge.text.models.loading import downloaded

pytestmark = pytest.mark.models

FLAN = Model("google/flan-t5-small", "0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab")
PAIRS = [("Ice came in May.", "Ice came."), ("It was a warm {statement} day.", "Ships left.")]


def logits(folder, head, texts, **inputs):
    """One text at a time, by the library alone."""
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    network = getattr(transformers, head).from_pretrained(folder)
    found = (network(**tokenizer(*text, return_tensors="pt"), **inputs).logits for text in texts)
    return np.array([row.detach().flatten().numpy() for row in found])


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def test_a_minicheck_classifier_is_known_by_its_name(tiny):
    tiny.folder = tiny.folder.with_name("MiniCheck-RoBERTa-Large")
    folder = tiny.transformer("RobertaForSequenceClassification", tiny.tokenizer(eos_token="[SEP]"))
    z = logits(folder, "AutoModelForSequenceClassification", [["[SEP]".join(p)] for p in PAIRS])
    expected = np.column_stack([sigmoid(z[:, 1] - z[:, 0]), [0, 0]])
    assert resolve_judge(folder).ask(PAIRS) == pytest.approx(expected, abs=1e-5)


def test_a_minicheck_t5_chooses_between_two_tokens(tmp_path):
    import torch

    folder = shutil.copytree(downloaded(FLAN), tmp_path / "MiniCheck-Flan-T5-Large")
    texts = [["predict: " + "</s>".join(pair)] for pair in PAIRS]
    z = logits(folder, "AutoModelForSeq2SeqLM", texts, decoder_input_ids=torch.tensor([[0]]))
    found = resolve_judge(folder).ask(PAIRS)[:, 0]
    assert np.log(found / (1 - found)) == pytest.approx(z[:, 209] - z[:, 3], abs=1e-3)


def test_flan_t5_tells_support_from_its_absence():
    source = "The harbour was closed for the winter because of ice."
    found = resolve_judge(FLAN).ask([(source, "The harbour was closed."), (source, "Dogs fly.")])
    assert found[0, 0] > 0.5 > found[1, 0]


@pytest.mark.parametrize(("labels", "yes", "sign"), [(2, "1", 1), (2, "LABEL_0", -1), (1, "1", 1)])
def test_any_binary_classifier_once_its_label_is_named(labels, yes, sign, tiny):
    folder = tiny.transformer("BertForSequenceClassification", num_labels=labels)
    z = logits(folder, "AutoModelForSequenceClassification", PAIRS)
    expected = sigmoid(sign * (z[:, -1] - z[:, :-1].sum(axis=1)))
    judge = resolve_judge(Checker.new(folder, yes=yes))
    assert judge.ask(PAIRS)[:, 0] == pytest.approx(expected, abs=1e-5)
    assert judge.revision != resolve_judge(Checker.new(folder, yes="0")).revision
    with pytest.raises(InputError, match="not an NLI model"):
        resolve_judge(folder).ask(PAIRS)


def test_an_end_mark_in_a_text_is_plain_characters(tiny):
    tiny.transformer("BertForSequenceClassification", tiny.tokenizer(eos_token="[SEP]"))
    classifier = load_classifier(Checker.new(tiny.folder, "{passage}{end}{statement}"))
    assert classifier.count([("a[SEP]", "{end}")]) == [len("▁a[SEP]▁{end}") + 3]


@pytest.mark.parametrize(
    ("maker", "options", "message"),
    [
        ("writer", {}, "needs a template"),
        ("writer", {"template": "{passage}{statement}"}, "begin with the same token"),
        ("classifier", {"template": "{passage}"}, "must hold"),
        ("classifier", {"template": "{passage}{end}{statement}"}, "no end-of-text token"),
        ("classifier", {"yes": "true"}, "no label 'true'"),
    ],
)
def test_a_checker_that_cannot_work_is_refused(maker, options, message, tiny):
    with pytest.raises(InputError, match=message):
        resolve_judge(Checker.new(getattr(tiny, maker)(), **options)).ask(PAIRS)
