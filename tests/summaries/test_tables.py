import pytest
from hypothesis import given
from hypothesis import strategies as st

from semgauge.spec.errors import InputError
from semgauge.summaries import compress
from semgauge.summaries.assertions import assertions
from semgauge.summaries.clauses import cells
from semgauge.summaries.evidence import Evidence
from semgauge.summaries.statements import (
    MAX_SENTENCE_CHARACTERS,
    sentences,
    summary_sentences,
    text_hash,
)
from semgauge.summaries.words import TOKEN
from semgauge.text import segment
from semgauge.text.reading.markdown import prose
from semgauge.text.segmenting.layout import CELL_GAP, HEADER_GAP

TABLE = """\
| Region | Revenue | Staff |
|:-------|--------:|:-----:|
| North  | $4.2m   | 120   |
| South  |         | 1,085 |
"""
ROWS = ["Region: North; Revenue: $4.2m; Staff: 120.", "Region: South; Staff: 1,085."]


@pytest.fixture(params=["typed", "from a Markdown file"])
def read(request):
    def statements(text):
        return sentences(text if request.param == "typed" else prose(text, "a.md"))

    return statements


def texts(statements):
    return [s.text for s in statements]


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        TABLE.replace("\n", "\r\n"),
        "Region | Revenue | Staff\n--- | --- | ---\nNorth | $4.2m | 120\nSouth | | 1,085",
        "".join(f"  {line}  \n" for line in TABLE.splitlines()),
    ],
)
def test_each_cell_is_read_with_the_name_of_its_column(read, table):
    found = read(f"Sales rose.\n\n{table}\n\nCosts fell.")
    assert texts(found) == ["Sales rose.", *ROWS, "Costs fell."]


def test_a_table_that_was_pasted_with_tabs():
    pasted = "Region\tRevenue\tStaff\nNorth\t$4.2m\t120\nSouth\t\t1,085\n"
    assert texts(sentences(f"Sales\trose.\n{pasted}Costs fell.")) == [
        "Sales rose.", *ROWS, "Costs fell.",
    ]  # fmt: skip
    years = sentences("\t2022\t2023\nSales\t4\t5\nCosts\t-2\t(3)")
    assert texts(years) == ["Sales; 2022: 4; 2023: 5.", "Costs; 2022: -2; 2023: (3)."]


@pytest.mark.parametrize(
    "text",
    [
        "North\t$4m\t120\nSouth\t$3m\t85\nEast\t$5m\t140",
        "Ann\tclerk\tAlby\nTom\tnurse\tCorley\nEva\tcook\tDenby",
        "Name\tAnn\nAge\t34\nHeight\t170",
        "\t\tIt rained.\n\t\t40 men left.\n\t\t2 stayed.",
    ],
)
def test_tabs_with_no_sign_of_a_header_are_white_space(text):
    assert sentences(text) == sentences(text.replace("\t", " "))


def test_tables_need_no_blank_lines_around_them():
    found = sentences(f"Sales rose.\n{TABLE}Costs fell.\n{TABLE}That is all.")
    assert texts(found) == ["Sales rose.", *ROWS, "Costs fell.", *ROWS, "That is all."]


@pytest.mark.parametrize(
    ("header", "row", "statement"),
    [
        ("| | Basic | Team |", "| Price | $10 | $25 |", "Price; Basic: $10; Team: $25."),
        ("| A | B | C |", "| | x, | |", "B: x,."),
        ("| A | B | C |", "| Oslo, Norway | a \\| b |", "A: Oslo, Norway; B: a | b."),
        ("| A | B: | C |", "| x, | Why? | It fell. |", "A: x,; B: Why?; C: It fell."),
    ],
)
def test_blank_cells_and_punctuation_move_no_cell(read, header, row, statement):
    assert texts(read(f"{header}\n|---|---|---|\n{row}")) == [statement]


def test_a_row_of_dashes_makes_no_header_of_the_row_before(read):
    found = texts(read(f"{TABLE}| - | - | - |\n| East | $1m | 9 |"))
    assert (found[:2], found[-1]) == (ROWS, "Region: East; Revenue: $1m; Staff: 9.")


def test_a_table_with_no_names_takes_none_from_the_one_before(read):
    [*_, last] = read(f"{TABLE}\n| | | |\n|-|-|-|\n| a | b | c |")
    assert TOKEN.findall(last.text) == ["a", "b", "c"]


def test_a_header_with_no_row_and_a_cell_with_no_header_are_still_checked(read):
    assert "Nordcar failed" in read("| Nordcar failed | Why |\n|---|---|")[0].text
    [row] = summary_sentences("| A | B |\n|---|---|\n| x | y | Nordcar failed |")
    assert row.text == "A: x; B: y; Nordcar failed."


def test_a_long_row_is_divided_and_each_part_says_whose_it_is(read):
    notes = [f"Store {n} was painted in the spring." for n in range(30)]
    found = read(f"| Region | Staff | Notes |\n|-|-|-|\n| North | 120 | {' '.join(notes)} |")
    assert texts(found) == [
        "Region: North; Staff: 120.",
        *(f"Region: North; Notes: {note}" for note in notes),
    ]


def test_a_row_is_no_claim_by_default(read):
    found = assertions(read(f"Sales rose. So did pay.\n\n# Regions\n\n{TABLE}\nCosts fell."))
    assert [s.text for s in found if s.opens] == ["Sales rose.", "Costs fell."]
    assert texts(found)[2:4] == [f"Regions: {row}" for row in ROWS]


def test_rows_have_the_words_that_introduce_their_table(read):
    index = Evidence(read(f"Results for 2023:\n\n{TABLE}\nCosts fell."))
    assert index.texts[2:] == ["Results for 2023: Region: South; Staff: 1085.", "Costs fell."]


def test_a_markdown_file_hashes_and_divides_as_rows_of_commas():
    text = prose(f"Sales rose.\n\n{TABLE}| | x | |\n", "a.md")
    plain = ["Sales rose.", "Region, Revenue, Staff", "North, $4.2m, 120", "South, 1,085", "x"]
    assert segment(text) == plain
    assert text_hash(text) == text_hash(" ".join(plain))


def test_an_extract_keeps_the_names_of_columns():
    assert compress(TABLE, "lead", 0.3).text == ROWS[0]


def test_a_row_is_checked_cell_by_cell():
    assert cells("Plant: Alby; Makes: vans; buses; Staff: 410.") == [
        "Plant: Alby; Makes: vans; buses.",
        "Plant: Alby; Staff: 410.",
    ]
    assert cells(ROWS[1]) == cells("It rained; it snowed; it hailed.") == []


RANKED = """\
| Region | Revenue | Growth |
|-|-|-|
| North | $4.2m | 5% |
| South | $900,000 | 2% |
| East | $1.1bn | 5% |
| West | $3m | -4% |
| Total | $1.2bn | 1% |
"""


@pytest.mark.parametrize(
    ("quality", "could_be"),
    [
        ("the highest revenue", {"South", "East"}),
        ("the fastest growth", {"North", "East", "West"}),
        ("a revenue of at least a dollar", {"North", "South", "East", "West"}),
    ],
)
def test_only_a_row_at_an_end_of_its_column_is_read_beside_others(quality, could_be):
    other = "| Town | Revenue |\n|-|-|\n| Alby | $9bn |"
    index = Evidence(sentences(f"Sales rose.\n\n{RANKED}\nTowns differ.\n\n{other}"))
    for region in ("North", "South", "East", "West"):
        passages = index.leads(f"The {region} had {quality}.").joined
        assert any(len(passage) > 1 for passage in passages) == (region in could_be)


def test_too_many_rows_are_refused():
    with pytest.raises(InputError, match=r"a\.txt.*100,000"):
        sentences("a|b\n-|-\n" + "x|y\n" * 100_001, where="a.txt")


PIECES = ["|", "|", " | ", "\n", "\n", "\n|-|-|\n", "\n\n", "\\", ":", HEADER_GAP, CELL_GAP]


@given(st.lists(st.sampled_from([*PIECES, " {} ", " {} ", " {} " + "la " * 150])))
def test_no_word_of_a_row_is_lost_and_no_statement_is_too_long(pieces):
    text = "".join(piece.format(f"w{n}") for n, piece in enumerate(pieces))
    found = texts(sentences(text))
    lines = text.split("\n")
    headers = {n - 1 for n, line in enumerate(lines) if "-" in line}
    paragraphs = "\n".join(line for n, line in enumerate(lines) if n not in headers).split("\n\n")
    rest = " ".join(
        p for p in paragraphs if "\t" not in p or (HEADER_GAP not in p and "\n" not in p)
    )
    assert set(TOKEN.findall(rest)) <= set(TOKEN.findall(" ".join(found)))
    assert all(len(statement) < 2 * MAX_SENTENCE_CHARACTERS for statement in found)
