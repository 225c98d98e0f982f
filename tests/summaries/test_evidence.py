import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semgauge.relate_doc.spelling import in_words
from semgauge.summaries import inquiry
from semgauge.summaries.assertions import assertions
from semgauge.summaries.evidence import Evidence
from semgauge.summaries.figures import Figures, misquotes
from semgauge.summaries.inquiry import Verifier
from semgauge.summaries.reversal import reversals
from semgauge.summaries.statements import MAX_SENTENCE_CHARACTERS, sentences
from semgauge.summaries.verification import verify
from semgauge.text.english.spelling import respelt


@pytest.mark.parametrize(
    "spellings",
    [
        ["4,200 ships", "4200 ships", "four thousand two hundred ships"],
        ["$3.4 million", "3,400,000 dollars", "$3.4m", "three point four million dollars"],
        ["12%", "12 %", "twelve percent", "12 per cent"],
        ["on 2019-05-04.", "on 4 May 2019.", "on May 4th, 2019.", "on the 4th of May 2019."],
        ["it cost £ 12,000 .", "it cost 12000 pounds."],
        ["a hundred men", "100 men"],
        ["two dozen men", "24 men"],
        ["half a million men", "500,000 men", "0.5 million men"],
        ["three-quarters of a billion", "750 million", "750million"],
        ["$22.5million", "twenty-two and a half million dollars"],
        ["it was `` too hot , '' she said", 'it was "too hot," she said'],
        ["the ` little ones ' left", "the ' little ones ' left", "the 'little ones' left"],
    ],
)
def test_spellings_of_one_value_become_one(spellings):
    assert len(set(map(respelt, spellings))) == 1


@pytest.mark.parametrize(
    "text",
    [
        "no one came",
        "version 3.10",
        "agent 007",
        "1.2.3",
        "nineteen ninety",
        "in May 2019",
        "a 5m wall",
        "-5 degrees",
    ],
)
def test_what_is_not_plainly_a_number_is_left_alone(text):
    assert respelt(text) == text


@given(st.integers(2, 999_999_999), st.integers(2, 999_999_999))
def test_numbers_are_respelt_alike_only_when_equal(a, b):
    assert respelt(in_words(a)) == respelt(f"{a:,}") == respelt(str(a))
    assert (respelt(str(a)) == respelt(str(b))) == (a == b)


WORDS = ["one", "a", "hundred", "point", "and", "million", "half", "May", "ſix", "İ", "港", "s"]
PIECES = [*WORDS, "0", "31", "٣", "1e9", "\n\n", "The", *"$_,.- ?`':"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).flatmap(
    lambda parts: st.sampled_from(["".join(parts), " ".join(parts)])
)


@given(TEXTS, TEXTS)
def test_any_statement_finds_evidence_in_any_text(text, statement):
    index = Evidence(sentences(f"{text}\n\nIt rained."))
    for sentence in sentences(statement):
        assert index.grounds(index.hypothesis(sentence.text))


def test_headings_and_questions_are_not_assertions():
    found = assertions(sentences("Results\n\nWhy so? Sales rose. Costs fell.\n\nIt ended."))
    assert [(s.text, s.opens) for s in found] == [
        ("Sales rose.", True),
        ("Costs fell.", False),
        ("It ended.", True),
    ]


@pytest.mark.parametrize("text", ["word " * 3000, "x" * 9000, "港" * 5000])
def test_a_run_on_sentence_is_divided_and_nothing_is_lost(text):
    pieces = [s.text for s in sentences(text)]
    assert max(map(len, pieces)) <= MAX_SENTENCE_CHARACTERS + 100
    assert "".join(pieces).replace(" ", "") == text.replace(" ", "")


def test_the_sentence_with_the_name_beats_one_with_the_wording():
    text = "The first ship docked at Alby in 1990. In 1975, Corley saw its earliest ship."
    index = Evidence(sentences(text))
    assert index.leads("The first ship docked at Corley in 1975.").singles == [(1,)]


def test_lower_cased_text_gets_its_names_back():
    index = Evidence(sentences("Then Alec Stewart left the ECB in May."))
    assert index.hypothesis("alec stewart may leave the ecb .") == "Alec Stewart may leave the ECB."


def test_a_word_takes_the_capitals_that_it_has_beside_the_same_words():
    text = "She won Best Actress as an actress in May last. Then Best Actress went to Ada."
    found = Evidence(sentences(text)).hypothesis("an actress in may last may be best actress")
    assert found == "An actress in May last may be Best Actress"


def check(statement, text, **levels):
    [found] = verify([(statement, Evidence(sentences(text)))], Verifier(**levels))
    return found.status, [s.id for s in found.evidence]


def test_evidence_may_span_distant_sentences(fakes):
    text = "Then Ada Byron built engines. Rain fell. Snow fell. Later, Byron wrote long poems."
    assert check("Ada Byron built engines and wrote long poems.", text) == (
        "supported",
        ["s1", "s4"],
    )


def test_a_fact_about_another_thing_cannot_be_borrowed(fakes):
    text = "The school at Alby has 54 pupils. The school at Corley has 31 pupils."
    status, _ = check("The school at Corley has 54 pupils.", text)
    assert status == "contradicted"


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Then the Alby school shut. It has a pool.\n\nNow the Corley school has a gym.", False),
        ("Then the Alby school has a pool. Now the Corley school has a gym.", False),
        ("Then the Alby school shut. Now the Corley school has a gym. It has a pool.", True),
        ("Then the Alby school shut.\n\nOne has a pool. That is the Corley school.", True),
    ],
)
def test_a_sentence_about_a_like_thing_is_no_evidence(text, read):
    index = Evidence(sentences(text))
    leads = index.leads("The Corley school has a pool.")
    assert any("pool" in index.premise(p) for p in leads.singles + leads.joined) == read


@pytest.mark.parametrize(
    ("stated", "true", "wrong"),
    [
        ("1240 men", "1204 men", True),
        ("12,840 men", "12,480 men", True),
        ("4300 men", "4200 men", True),
        ("in 2012", "in 2011", True),
        ("3.4 million", "3.42 million", False),
        ("1200 men", "1204 men", False),
        ("more than 40 men", "47 men", False),
        ("41 men", "41 men and 42 women", False),
        ("3 men", "Al, 40, Bo and Cy", False),
        ("0 men", "0.1 men", False),
    ],
)
def test_a_number_that_is_near_but_not_rounded_is_a_misquotation(stated, true, wrong):
    assert misquotes(stated, true) is wrong


@pytest.mark.parametrize(
    ("stated", "true", "wrong"),
    [
        ("23 people", "14 men and 9 women", False),
        ("25 people", "14 men and 9 women", True),
        ("more than 21 people", "14 men and 9 women", False),
        ("250 staff", "120 engineers and 80 clerks", True),
        ("245 staff", "120 engineers, 80 clerks and 45 cooks", False),
        ("up by 20 units, or 25 percent", "from 80 to 100 units", False),
        ("up by 30 units", "from 80 to 100 units", True),
        ("aged 73", "born in 1941, died in 2014", False),
        ("15 million votes", "14,963,221 votes in 650 seats", False),
        ("500k users", "500,000 users in 40 lands", False),
        ("16 km", "10 miles", False),
    ],
)
def test_a_new_number_must_follow_from_the_passages_own(stated, true, wrong):
    assert misquotes(stated, true) is wrong


def test_a_near_number_in_the_context_does_not_widen_the_evidence_shown(fakes):
    text = "It had 41 rooms. Then Ada Byron built engines."
    assert check("Ada Byron built 42 steam engines.", text) == ("unverified", ["s2"])


@pytest.mark.parametrize(
    ("stated", "lacked"),
    [
        ("86 years", True),
        ("more than 70 men", True),
        ("1210 men", True),
        ("47 men", False),
        ("1200 men", False),
        ("more than 40 men", False),
        ("3 men", False),
        ("10,000 pounds", False),
    ],
)
def test_a_text_lacks_a_number_that_stands_for_none_of_its_own(stated, lacked):
    assert Figures(["Of 1204 men, 47 left.", "It cost 10, 000 pounds."]).lacks(stated) is lacked


@pytest.mark.parametrize(
    ("added", "widest"), [("", 3), (" aged 47", 3), (" aged 86", 1), (" on Friday", 1)]
)
def test_a_value_that_the_text_lacks_is_weighed_against_one_sentence_only(added, widest):
    text = "The conductor died at home. {0} was 47. {0} led an orchestra."
    statement = f"The conductor who led an orchestra died{added}."
    for subject, antecedents in (("The man", 0), ("He", 1)):
        leads = Evidence(sentences(text.format(subject))).leads(statement)
        assert max(map(len, leads.joined)) == max(widest, 1 + antecedents)


def test_the_widest_passage_has_what_a_sentence_without_the_name_adds():
    far = ["Rain fell on the fields and on the roads all that day."] * 3
    text = ["Then Ada Byron built engines in town.", *far, "Crowds cheered.", *far]
    index = Evidence(sentences(" ".join(text)))
    assert 4 in index.leads("Crowds cheered as Ada Byron built engines.").joined[-1]


def answering(monkeypatch, answer):
    def infer(pairs, **_):
        return np.reshape([answer(*pair) for pair in pairs], (-1, 2))

    monkeypatch.setattr(inquiry, "infer", infer)


@pytest.mark.parametrize(
    ("given", "kept", "status"), [(0.75, 0.25, "unverified"), (27 / 28, 0.75, "supported")]
)
def test_joined_support_has_a_ninth_of_the_models_odds(monkeypatch, given, kept, status):
    answering(monkeypatch, lambda premise, _: [given * (premise.count(".") > 1), 0.0])
    text = Evidence(sentences("Then Ada built engines. Later, Ada wrote poems."))
    [found] = verify([("Ada built engines and wrote poems.", text)], Verifier())
    assert (found.status, found.found.joined) == (status, pytest.approx(kept))


@pytest.mark.parametrize(("second", "status"), [(0.9, "contradicted"), (0.999, "supported")])
def test_a_second_sentence_must_be_surer_than_the_first_ones_denial(monkeypatch, second, status):
    answering(monkeypatch, lambda premise, _: [0.0, 0.99] if "shut" in premise else [second, 0.0])
    text = "Now Alby is shut to smokers. Then Alby grew, and Corley took smokers."
    assert check("Alby takes smokers.", text)[0] == status


@pytest.mark.parametrize(
    ("own", "converse", "direct"), [(0.2, 1.0, 0.6), (0.2, 0.98, 0.2), (0.04, 1.0, 0.04)]
)
def test_a_doubted_rewording_counts_if_the_converse_is_sure(monkeypatch, own, converse, direct):
    sentence, statement = "Then Ada quit the firm.", "Then Ada left the firm."
    answers = {(sentence, statement): [own, 0.0], (statement, sentence): [converse, 0.0]}
    answering(monkeypatch, lambda *pair: answers[pair])
    [found] = verify([(statement, Evidence(sentences(sentence)))], Verifier())
    assert found.found.direct == pytest.approx(direct)


@pytest.mark.parametrize(
    ("statement", "status"),
    [
        ("The Alby mill burnt down.", "supported"),
        ("Flames took the old Alby mill.", "supported"),
        ("The owner of Alby lost the mill.", "supported"),
        ("The disused Alby mill burnt down.", "unverified"),
        ("Historic local Alby mill burnt down.", "unverified"),
    ],
)
def test_a_new_description_of_a_name_is_no_rewording(monkeypatch, statement, status):
    answering(monkeypatch, lambda premise, _: [1.0 if premise == statement else 0.2, 0.0])
    assert check(statement, "Fire took the old Alby mill.")[0] == status


def test_names_are_exchanged_but_not_dates_or_lists():
    premise = "In May, Ada Byron paid Cole and Dunn."
    assert reversals("In May, Ada Byron paid Cole.", premise) == ["In May, Cole paid Ada Byron."]
    assert reversals("Cole and Dunn were paid.", premise) == []
    assert reversals("Cole paid Evans.", premise) == []


@pytest.mark.parametrize(
    ("own", "turned", "status"),
    [(0.9, 0.999, "contradicted"), (0.9, 0.95, "supported"), (0.99, 1.0, "supported")],
)
def test_doubtful_support_gives_way_to_a_much_surer_reverse(monkeypatch, own, turned, status):
    answers = {"Ada let it to Cole.": [own, 0.0], "Cole let it to Ada.": [turned, 0.0]}
    answering(monkeypatch, lambda _, hypothesis: answers[hypothesis])
    assert check("Ada let it to Cole.", "Then Ada rented it from Cole.") == (status, ["s1"])
    unvetoed = check("Ada let it to Cole.", "Then Ada rented it from Cole.", veto=1)
    assert unvetoed == (status.replace("contradicted", "unverified"), ["s1"])


def test_an_unrelated_sentence_is_neither_read_nor_shown(fakes):
    assert check("Otters swim fast.", "Snow fell. Rain fell.") == ("unverified", [])
    assert fakes.nli.seen == []


def test_a_repeated_sentence_needs_no_model(fakes):
    assert check("rain fell .", "Snow fell. Rain fell.") == ("supported", ["s2"])
    assert fakes.nli.seen == []


def test_wider_evidence_is_not_read_once_one_sentence_serves(fakes):
    check("Alby has 54 pupils.", "Rain fell. Now Alby has 54 pupils. Snow fell at Alby.")
    assert fakes.nli.seen == [("Now Alby has 54 pupils.", "Alby has 54 pupils.")]
