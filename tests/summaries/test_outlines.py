import pytest
from hypothesis import given
from hypothesis import strategies as st

from semgauge.summaries import compress
from semgauge.summaries.assertions import assertions
from semgauge.summaries.evidence import Evidence
from semgauge.summaries.lead_ins import MAX_CHARACTERS
from semgauge.summaries.readings import readings
from semgauge.summaries.statements import sentences, text_hash
from semgauge.text import segment
from semgauge.text.reading.markdown import prose

OUTLINE = """\
## Alby

- 410 staff
- Products
    1. Vans
    2. It also builds buses.
- Opened in 1987

## Corley

The site is new.

Its products are:

- Batteries

It is busy.

- 230 staff
"""


@pytest.mark.parametrize(
    "text",
    [
        OUTLINE,
        OUTLINE.replace("\n", "\r"),
        OUTLINE.replace("    ", "\t").replace("- ", "• ").replace("## ", ""),
        prose(OUTLINE, "a.md"),
    ],
)
def test_an_item_is_read_with_what_it_stands_under(text):
    assert Evidence(sentences(text)).texts == [
        "Alby",
        "Alby: 410 staff",
        "Alby: Products",
        "Alby: Products: Vans",
        "Alby: Products: It also builds buses.",
        "Alby: Opened in 1987",
        "Corley",
        "The site is new.",
        "Its products are:",
        "Corley: Its products are: Batteries",
        "It is busy.",
        "Corley: 230 staff",
    ]


def test_the_evidence_shows_the_heading():
    assert [s.text for s in Evidence(sentences(OUTLINE)).quoted((11,))] == ["Corley", "230 staff"]


def test_a_summarys_fragment_is_checked_under_its_heading_and_a_whole_sentence_alone():
    summary = sentences("## Corley\n- 410 staff\n- The site is new.")
    assert readings(summary, Evidence(sentences(OUTLINE))) == [
        ("Corley", "Corley: 410 staff"),
        ("Corley: 410 staff",),
        ("The site is new.",),
    ]


def test_a_fragment_is_never_a_claim_or_an_extract_without_its_heading():
    notes = "## Alby\n- 410 staff\n- Products\n  - Vans\n\n## Corley\n- 230 staff"
    whole = ["Alby: 410 staff", "Alby: Products: Vans", "Corley: 230 staff"]
    assert [s.text for s in assertions(sentences(notes)) if s.opens] == whole
    assert compress(notes, "lead", 0.5).text == "\n\n".join(whole[:2])

    among_prose = assertions(sentences(f"{'It rained. ' * 9}\n\n{notes}"))
    assert [(s.text, s.opens) for s in among_prose[9:]] == [(text, False) for text in whole]


def test_a_long_list_does_not_make_claims_of_the_headings():
    found = assertions(sentences("# Stock\n\nIt is low. We count it." + "\n- salt" * 9))
    assert [s.text for s in found] == ["It is low.", "We count it.", *["Stock: salt"] * 9]


def test_a_markdown_list_hashes_and_divides_as_paragraphs():
    text = prose("- Alby\n  - 410 staff\n-\n- Corley", "a.md")
    assert segment(text) == ["Alby", "410 staff", "Corley"]
    assert text_hash(text) == text_hash("Alby 410 staff Corley")
    assert text_hash(prose("- 東京\n- 大阪", "a.md")) == text_hash("東京大阪")


@given(st.lists(st.integers(0, 40), min_size=2, max_size=40))
def test_an_items_label_ends_with_the_last_item_that_is_less_indented(indents):
    text = "".join(f"{' ' * indent}- item w{n}\n" for n, indent in enumerate(indents))
    for n, read in enumerate(Evidence(sentences(text)).texts):
        parents = [f"item w{m}" for m in range(n) if indents[m] < indents[n]]
        assert read.split(": ")[-2:] == [*parents[-1:], f"item w{n}"]
        assert len(read) <= MAX_CHARACTERS + len(" item w40")
