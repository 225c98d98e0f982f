import pytest

from semgauge.summaries import Pair, compress
from semgauge.summaries.assertions import assertions
from semgauge.summaries.evidence import Evidence

FAQ = "## Is it open?\n\nNo. It is being painted.\n\n## When was it built?\n\nIn 1901."


def read(text):
    return Pair.new(text, "").source_sentences


def test_a_question_and_its_answer_are_one_statement_in_a_source_and_a_summary():
    pair = Pair.new(FAQ, FAQ)
    assert [(s.id, s.text, s.opens) for s in assertions(pair.source_sentences)] == [
        ("c1", "Is it open? No.", True),
        ("c3", "It is being painted.", False),
        ("c4", "When was it built? In 1901.", True),
    ]
    assert [s.text for s in pair.summary_sentences] == [s.text for s in pair.source_sentences]


@pytest.mark.parametrize(
    "texts",
    [
        ["Is it open?", "Who knows?"],
        ['"Is it open?"', "Ann left."],
        ["It shut.", "What next?\n\n", "Ann left."],
        ["Is it open?\n\n- ", "On Monday"],
        ["Is it open?", "It is " + "very " * 117 + "open."],
    ],
)
def test_what_does_not_answer_stays_apart(texts):
    assert [s.text for s in read(" ".join(texts))] == [text.rstrip("\n- ") for text in texts]


def test_no_ends_an_answer_but_not_before_a_number():
    found = read("Q: Is it free?\nA: No.\nQ: Which bus goes there?\nA: No. 10 does.")
    assert [s.text for s in found] == [
        "Q: Is it free? A: No.",
        "Q: Which bus goes there? A: No. 10 does.",
    ]


def test_queries_are_never_joined():
    pair = Pair.new(FAQ, "", queries="Is it open?\nyear of building")
    assert [q.text for q in pair.queries] == ["Is it open?", "year of building"]


def test_each_item_of_an_answer_has_the_question():
    index = Evidence(read("What is banned?\n\n- Dogs\n- Food"))
    assert index.texts[1:] == ["What is banned? Dogs", "What is banned? Food"]


def test_the_one_who_answered_goes_on_speaking():
    index = Evidence(
        read("Ann: Hello.\nTom: Hello.\nAnn: Is it done?\nTom: No. I was ill.\nAnn: Oh.")
    )
    assert index.texts[2:4] == ["Ann: Is it done? Tom: No.", "Tom: I was ill."]


def test_an_extract_has_no_bare_answer():
    assert compress(FAQ, "lead", 0.1).text == "Is it open? No."
