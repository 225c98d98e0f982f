import pytest
from hypothesis import given
from hypothesis import strategies as st

from semgauge.summaries import Settings, checksum, compress
from semgauge.summaries.run_ons import run_together
from semgauge.summaries.statements import sentences

CAPTIONS = [
    "The ferry waits at the quay in Narvik on Monday (file photo)",
    "Stuck fast: Ice has closed the harbour for the first time since the war",
    "However, the crew of the ferry hope to sail again before the spring",
    "They have been sleeping on board for the whole of the last week.",
]


def test_captions_with_no_stops_are_told_apart():
    assert [s.text for s in sentences(" ".join(CAPTIONS))] == CAPTIONS


def test_a_stop_in_tokenised_text_counts_whatever_the_quotation_marks():
    parts = ["they were ` close ' at school .", "she had a hen called ` doggie ' then ."]
    assert [s.text for s in sentences(" ".join(parts))] == parts


@pytest.mark.parametrize(
    "sentence",
    [
        "She took her son to see Mission: Impossible at the cinema in town.",
        "The team has made Formula One cars in this shed for years.",
        "Doctors gave the children vitamin A pills twice in each year.",
        "The actor made his name in the film The Martian with two friends.",
        "The preacher told them all that He would come again before long.",
        "She is best known for 'Say It loud and clear' and two other songs.",
        "He waited for a while . . . and then he went back to the house.",
    ],
)
def test_ordinary_prose_is_left_whole(sentence):
    assert list(run_together(sentence)) == [sentence]


WORDS = ["The", "He", "It's", "Note:", "ran", "far", "of", ".", "'", "(x)", "港", "x" * 250]


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=40).map(" ".join))
def test_nothing_is_lost_or_empty(sentence):
    parts = list(run_together(sentence))
    assert " ".join(parts) == sentence
    assert all(parts)


def test_extracted_captions_are_word_for_word_the_sources(fakes):
    source = " ".join(CAPTIONS)
    summary = compress(source, "lead", 0.6).text
    assert [s.text for s in sentences(summary)] == CAPTIONS[:2]
    assert checksum(source, summary, Settings.new(faithful_only=True))["faithful"] is True
    assert fakes.nli.seen == []
