from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semgauge.relate_doc.spelling import in_words
from semgauge.text.english.dates import dates_in
from semgauge.text.english.numbers import numbers_in
from semgauge.text.english.spelling import respelt


@pytest.mark.parametrize(
    ("text", "written", "value", "unit"),
    [
        ("It cost $212K in all.", "$212K", "212000", "$"),
        ("Some had 1.2 million users.", "1.2 million", "1200000", "users"),
        ("It has 40K users.", "40K", "40000", "users"),
        ("a 5m wall", "5", "5", "m"),
        ("It fell to -5 °C.", "-5", "-5", "°C"),
        ("Net: −$1.5bn.", "−$1.5bn", "-1500000000", "$"),
        ("It was minus four degrees.", "minus four", "-4", "degrees"),
        ("COVID-19 spread.", "19", "19", "spread"),
        ("It rose 3,4% then.", "3,4", "3.4", "%"),
        ("It cost 1.234,50 € then.", "1.234,50", "1234.5", "€"),
        ("All 10, 000 of them.", "10, 000", "10000", ""),
        ("then , 12, 500 fans came .", "12, 500", "12500", "fans"),
        ("It cost ₹1,50,000.", "₹1,50,000", "150000", "₹"),
        ("Take 2.5 mg/kg daily.", "2.5", "2.5", "mg/kg"),
        ("with p = .05", ".05", "0.05", ""),
        ("Twenty-one per cent left.", "Twenty-one", "21", "per cent"),
        ("Half a million came.", "Half a million", "500000", "came"),
        ("He has two dozen eggs.", "two dozen", "24", "eggs"),
        ("It took one week.", "one", "1", "week"),
    ],
)
def test_a_number_has_its_span_value_and_unit(text, written, value, unit):
    [number] = numbers_in(text)
    assert (text[number.start : number.end], number.value) == (written, Decimal(value))
    assert number.unit == unit


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("On May 12, 500 fans came.", [12, 500]),
        ("They won 3-1, or 10 -12.", [3, 1, 10, 12]),
        ("No one had B12, 1.2.3 or one of these.", []),
        ("See tables 3,4 and " + "9" * 400, []),
    ],
)
def test_what_is_several_numbers_or_none(text, values):
    assert [number.value for number in numbers_in(text)] == values


def test_hedges():
    found = numbers_in("About 5, more than $6, up to 7, ~8, but 9 and a turnover 10.")
    assert [number.hedged for number in found] == [True] * 4 + [False] * 2


@given(st.integers(2, 10**12 - 1))
def test_a_whole_number_is_read_in_any_spelling(value):
    for written in (in_words(value), str(value), f"{value:,}"):
        assert [number.value for number in numbers_in(f"It has {written} parts.")] == [value]


@pytest.mark.parametrize(
    ("text", "written", "readings"),
    [
        ("Seen 03/12/2024.", "03/12/2024", {(2024, 3, 12), (2024, 12, 3)}),
        ("Seen 25.12.2024.", "25.12.2024", {(2024, 12, 25)}),
        ("Seen 12/25/24.", "12/25/24", {(2024, 12, 25)}),
        ("At 2024-03-12T10:00.", "2024-03-12", {(2024, 3, 12)}),
        ("Due Sept. 3, 2021.", "Sept. 3, 2021", {(2021, 9, 3)}),
        ("It shut in March 2021.", "March 2021", {(2021, 3, None)}),
        ("It shut in May. 12 left.", "May", {(None, 5, None)}),
        ("It has run since 1998.", "1998", {(1998, None, None)}),
        ("he left on may 4 , 2015 .", "may 4 , 2015", {(2015, 5, 4)}),
    ],
)
def test_a_date_has_its_span_and_parts(text, written, readings):
    [found] = dates_in(text)
    assert (text[found.start : found.end], found.readings) == (written, readings)


@pytest.mark.parametrize(
    "text", ["All 12 may go.", "This may fail.", "in 2000 cases", "13/13/2020", "30 February"]
)
def test_what_is_no_date(text):
    assert dates_in(text) == []


@given(st.dates(date(1900, 1, 1), date(2099, 1, 1)))
def test_a_day_is_read_in_any_spelling(day):
    for form in ("%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d %B %Y", "%b %d, %Y", "%d-%b-%Y"):
        [found] = dates_in(f"Due {day:{form}}.")
        assert (day.year, day.month, day.day) in found.readings


PIECES = ["one", "a", "half", "million", "point", "dozen", "May", "in", "ſix", "İ", "٣", "2020"]


@given(st.lists(st.sampled_from([*PIECES, "0", "12", "000", *"$%k,./- "]), max_size=12))
def test_spans_are_in_order_in_any_text(pieces):
    for text in ("".join(pieces), " ".join(pieces)):
        respelt(text)
        for found in (numbers_in(text), dates_in(text)):
            edges = [edge for each in found for edge in (each.start, each.end)]
            assert edges == sorted(edges)
