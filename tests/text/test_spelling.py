import pytest
from hypothesis import given
from hypothesis import strategies as st

from semgauge.relate_doc.spelling import in_words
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


def test_a_power_stays_apart_from_its_base():
    assert respelt("10⁶ cells in 5 m²") == "10^⁶ cells in 5 m²"
