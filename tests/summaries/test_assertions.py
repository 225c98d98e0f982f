"""What a summary asserts, and what it is checked as."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semgauge.spec.errors import InputError
from semgauge.summaries import Pair
from semgauge.summaries.statements import MAX_SENTENCE_CHARACTERS
from semgauge.summaries.verifying.assertions import assertions
from semgauge.summaries.verifying.evidence import Evidence
from semgauge.text import parse

SCHOOLS = "## Alby school\n\nThe roof leaks.\n\n## Corley school\n\nThe boiler in Leeds is new."


def asserted(summary, source=SCHOOLS):
    pair = Pair.new(source, summary)
    return list(assertions(pair.summary_sentences, Evidence(pair.source_sentences)))


def texts(summary):
    return [each.text for each in asserted(summary) if not each.is_label]


@pytest.mark.parametrize(
    "framing",
    [
        "Sure!",
        "Great question!",
        "Here’s a quick summary of the meeting:",
        "Below is an overview of the report on the Alby school:",
        "## TL;DR",
        "I hope this helps!",
        "I skimmed the leaflet.",
        "Of course, here it is in one line:",
        "Shall I draft a letter to the parents?",
        "Would you like more detail on the boiler?",
        "Let me know if you have any other questions.",
    ],
)
def test_greetings_and_offers_are_passed_over_and_listed(framing):
    summary = f"{framing}\n\n- The roof leaks."
    assert texts(summary) == ["The roof leaks."]
    listed = {"id": "s1", "text": framing.lstrip("# "), "why": "framing"}
    assert Pair.new(SCHOOLS, summary).passed_over == (listed,)


@pytest.mark.parametrize(
    "claim",
    [
        "Here is a summary of the fraud.",
        "Here is a summary of why the roof leaks.",
        "Sure, the school is shut.",
        "Let me know about the 40 boilers.",
        "Hope that helps, as the school closed.",
        "The report is good.",
        "I hear that your roof leaks.",
    ],
)
def test_a_claim_cannot_hide_in_framing(claim):
    assert texts(claim) == [claim]


@pytest.mark.parametrize(
    "mark",
    [
        "[1]",
        "[2, 3]",
        "[^4]",
        "(Berg, 2021)",
        "(Berg et al. 2021; Rao & Lind, 2019)",
        "[Source: report.pdf, p. 23]",
        "(p. 4)",
        "[doc2]",
        "[cite: 12, 13]",
        "【4:0†source】",
    ],
)
def test_citation_marks_are_passed_over_and_listed(mark):
    for summary in (f"The roof leaks {mark}.", f"The roof leaks. {mark}"):
        assert texts(summary) == ["The roof leaks."]
        assert [(s["text"], s["why"]) for s in Pair.new(SCHOOLS, summary).passed_over] == [
            (mark, "citation")
        ]


@pytest.mark.parametrize("aside", ["(Leeds)", "(since 2021)", "(Raj Patel, May 23)", "(2021)"])
def test_other_brackets_are_checked(aside):
    assert texts(f"The roof leaks {aside}.") == [f"The roof leaks {aside}."]


@pytest.mark.parametrize(
    "hiding",
    ["    {}", "```\n{}\n```", "```\n\n{}", "``` {}\n```", "> {}", "| {} | B |\n|-|-|", "# {}"],
)
def test_every_part_of_a_summary_is_checked(hiding):
    summary = "The roof leaks.\n\n" + hiding.format("Pine bought Helios")
    assert "Pine bought Helios" in texts(parse(summary, "markdown"))[-1]


def test_front_matter_is_checked():
    assert "Pine bought Helios" in texts("---\ntitle: Pine bought Helios\n---\nIt leaks.")[0]


def test_a_heading_counts_for_a_fragment_and_where_it_picks_a_subject():
    assert texts("## Corley school\n\nThe roof leaks.") == ["Corley school: The roof leaks."]
    assert texts("## Repairs\n\nThe roof leaks.\n\n- New boiler") == [
        "The roof leaks.",
        "Repairs: New boiler.",
    ]
    assert texts("The school lacks:\n\n- a roof") == ["The school lacks: a roof."]


def test_only_a_heading_that_states_nothing_is_a_label():
    headings = ["Outlook", "What went well", "Is it safe?", "Roof collapsed", "Port goes bust"]
    found = [asserted(f"## {heading}\n\nIt leaks.")[0].is_label for heading in headings]
    assert found == [True, True, True, False, False]


def test_the_parts_are_clauses_or_cells():
    [compound] = asserted("The roof leaks badly, but the boiler is new.")
    assert compound.parts == (
        ("The roof leaks badly", "The roof leaks badly."),
        ("the boiler is new.", "The boiler is new."),
    )
    [row] = asserted("| Site | Roof | Ratio (a:b) |\n|-|-|-|\n| Alby | old; state: bad | 3 |")
    assert [read for _, read in row.parts] == [
        "Site: Alby; Roof: old; state: bad.",
        "Site: Alby; Ratio (a:b): 3.",
    ]


def test_lower_cased_text_gets_its_names_back_and_numbers_one_spelling():
    assert texts("the boiler in leeds cost two hundred dollars .") == [
        "The boiler in Leeds cost 200 dollars."
    ]


def test_points_that_run_together_after_a_quotation_are_told_apart():
    assert texts("It was 'far too cold' The boiler is new.") == [
        "It was 'far too cold'.",
        "The boiler is new.",
    ]
    assert len(texts("The pupils' Union met in 'cold' Leeds.")) == 1


def test_a_number_that_opens_a_paragraph_is_checked():
    assert texts("73. All of them left.") == ["73. All of them left."]


def test_a_question_goes_with_its_answer():
    assert texts("Is it open? No.") == texts("## Is it open?\n\nNo.") == ["Is it open? No."]


def test_a_long_row_is_divided_and_each_part_says_whose_it_is():
    notes = [f"Store {n} was painted in the spring." for n in range(30)]
    table = f"| Region | Staff | Notes |\n|-|-|-|\n| North | 120 | {' '.join(notes)} |"
    assert [s.text for s in Pair.new(table, "").source_sentences] == [
        "Region: North; Staff: 120.",
        *(f"Region: North; Notes: {note}" for note in notes),
    ]


def test_too_many_rows_are_refused(monkeypatch):
    monkeypatch.setattr("semgauge.text.segmenting.segmenters.MAX_SEGMENTS", 50)
    with pytest.raises(InputError, match=r"a\.txt.*limit of 50"):
        Pair.new("a|b\n-|-\n" + "x|y\n" * 51, "", where="a.txt")


@given(st.lists(st.sampled_from(["la ", "x" * 700, "港", ", ", "Go? ", "It is. "]), min_size=1))
def test_a_run_on_sentence_is_divided_and_nothing_is_lost(pieces):
    text = "Start " + "".join(pieces * 9)
    found = [s.text for s in Pair.new(text, "").source_sentences]
    assert max(map(len, found)) <= MAX_SENTENCE_CHARACTERS + 100
    assert [*filter(str.isalnum, "".join(found))] == [*filter(str.isalnum, text)]
