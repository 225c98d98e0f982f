"""Plain text, Markdown and HTML as typed blocks."""

import pickle
from contextlib import suppress

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from semgauge.spec.errors import InputError
from semgauge.text import parse, read_document, segment
from semgauge.text.english.tokens import TOKEN

TABLE = """\
| Region | Revenue | Staff |
|:-------|--------:|:-----:|
| North  | $4.2m   | 120   |
| South  |         | 1,085 |
"""
ROWS = [
    (("Region", "North"), ("Revenue", "$4.2m"), ("Staff", "120")),
    (("Region", "South"), ("Staff", "1,085")),
]
OUTLINE = """\
## Alby

- 410 staff
- Products
    1. Vans

## Corley

The site is new. Its products are:

- Batteries

It is busy.

- 230 staff
"""


def rows(text):
    return [block.cells for block in parse(text).blocks if block.kind == "row"]


def kinds(text):
    return [(block.kind, block.text) for block in parse(text).blocks]


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        TABLE.replace("\n", "\r\n"),
        "Region | Revenue | Staff\n--- | --- | ---\nNorth | $4.2m | 120\nSouth | | 1,085\n",
        "".join(f"  {line}  \n" for line in TABLE.splitlines()),
        "Region\tRevenue\tStaff\nNorth\t$4.2m\t120\nSouth\t\t1,085\n",
        "<table><tr><th>Region<th>Revenue<th>Staff<tr><td>North<td>$4.2m<td>120"
        "<tr><td colspan=2>South<td>1,085</table>\n\n",
    ],
)
@pytest.mark.parametrize("gap", ["", "\n"])
def test_each_cell_has_the_name_of_its_column(table, gap):
    text = f"Sales rose.\n{gap}{table}{gap}Costs fell."
    assert rows(text) == ROWS
    assert [k for k in kinds(text) if k[0] == "paragraph"] == [
        ("paragraph", "Sales rose."),
        ("paragraph", "Costs fell."),
    ]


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
    assert (rows(text), parse(text).split()) == ([], text.split())


def test_punctuation_in_a_cell_moves_no_cell_and_one_beyond_the_header_is_kept():
    assert rows("| A (a:b) | B |\n|-|-|\n| x; y: z | a \\| b | more |") == [
        (("A (a:b)", "x; y: z"), ("B", "a | b"), ("", "more"))
    ]


def test_a_profile_reads_a_table_as_rows_of_commas():
    assert segment(parse(TABLE)) == ["Region, Revenue, Staff", "North, $4.2m, 120", "South, 1,085"]


@pytest.mark.parametrize(
    "text",
    [
        OUTLINE,
        OUTLINE.replace("\n", "\r"),
        OUTLINE.replace("    ", "\t").replace("- ", "• ").replace("## ", ""),
        OUTLINE.replace("## Alby", "**Alby**").replace("## Corley", "**Corley**"),
    ],
)
def test_an_item_has_its_place_and_what_it_stands_under(text):
    items = [b for b in parse(text).blocks if b.kind == "item"]
    assert [(b.line, *b.headings, *b.lead_ins, b.text) for b in items] == [
        (3, "Alby", "410 staff"),
        (4, "Alby", "Products"),
        (5, "Alby", "Products", "Vans"),
        (11, "Corley", "Its products are:", "Batteries"),
        (15, "Corley", "230 staff"),
    ]


def test_a_heading_holds_until_the_next_of_its_rank():
    text = "<html>\n<h1>A</h1>\n<h2>B</h2>\n<p>One.</p>\n<h2>C</h2>\n\n<p>Two\nlines.</p>"
    found = [(b.line, b.headings) for b in parse(text).blocks if b.kind == "paragraph"]
    assert found == [(4, ("A", "B")), (7, ("A", "C"))]


@pytest.mark.parametrize("gap", ["\n", "\n\n", " "])
def test_a_dialogue_is_read_turn_by_turn(gap):
    text = gap.join(
        ["Ann Lee: We are late. Note: it rains.", "Bo: Yes.", "Ann Lee: Go.", "Bo: No."]
    )
    assert [(b.kind, b.speaker, b.text) for b in parse(text).blocks] == [
        ("turn", "Ann Lee", "We are late. Note: it rains."),
        ("turn", "Bo", "Yes."),
        ("turn", "Ann Lee", "Go."),
        ("turn", "Bo", "No."),
    ]


def test_wrapping_and_no_break_spaces_change_no_block():
    text = "# Report\n\nThe harbour was closed for all of the winter - and for much of the spring."
    for saved in (text.replace(" - ", "\n- "), text.replace(" ", "\xa0")):
        assert [(k, words.split()) for k, words in kinds(saved)] == [
            (k, words.split()) for k, words in kinds(text)
        ]


def test_the_labels_of_a_form_are_no_speakers():
    assert kinds("**Author:** Mei\n**Status:** Final") == [
        ("paragraph", "Author: Mei"),
        ("paragraph", "Status: Final"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "It opens on ~~Monday~~ Friday.",
        "<p>It opens on <del>Monday</del> Friday.</p>",
        "It opens on <!-- Monday --> Friday.",
        "<html>It opens on <b style='text-decoration: line-through'>Monday</b> Friday.",
    ],
)
def test_what_is_struck_out_or_hidden_is_withdrawn(text):
    assert kinds(text) == [("paragraph", "It opens on Friday."), ("withdrawn", "Monday")]


@pytest.mark.parametrize(
    "text",
    [
        "- [x] Pump\n- [ ] Valve\n- Seal",
        "<ul><li><input type=checkbox checked> Pump<li><input type=checkbox> Valve<li>Seal</ul>",
    ],
)
def test_a_check_box_is_kept(text):
    assert [(b.text, b.ticked) for b in parse(text).blocks] == [
        ("Pump", True), ("Valve", False), ("Seal", None),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("It held 10<sup>6</sup> cells.", "It held 10⁶ cells."),
        ("1998. The firm opened.", "1998. The firm opened."),
        ("57. That was her score.", "57. That was her score."),
        ("1. One\n\nText.\n\n2. Two", "One\n\nText.\n\nTwo"),
        ("It is 2*3*4 metres.", "It is 2*3*4 metres."),
        ("Dear <name>, a<b and c>d.", "Dear <name>, a<b and c>d."),
        ("    It was dark.\nNobody came.", "It was dark.\nNobody came."),
    ],
)
def test_what_only_looks_like_markup_changes_no_value(written, read):
    assert parse(written) == read


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
def test_a_file_gives_what_its_text_does_and_survives_pickling(tmp_path, name):
    (tmp_path / name).write_text(OUTLINE + TABLE)
    read, typed = pickle.loads(pickle.dumps(read_document(tmp_path / name))), parse(OUTLINE + TABLE)
    assert (read, read.blocks, read.written) == (typed, typed.blocks, OUTLINE + TABLE)


MARKS = ["# ", "- ", "> ", "\n", "\n\n", "|", "\n|-|-|\n", "**", "~~", "\t", "Ann: ", "    ", "1. "]


@given(st.lists(st.sampled_from([*MARKS, " {} ", " {} ", " {}. "]), max_size=30))
def test_no_word_is_lost(pieces):
    text = "".join(piece.format(f"w{n}") for n, piece in enumerate(pieces))
    assume("~~~" not in text)  # That is a fence, whose one word names a language.
    read = " ".join(block.text for block in parse(text).blocks)
    assert {word for word in TOKEN.findall(text) if word[0] == "w"} <= set(TOKEN.findall(read))


@given(st.lists(st.sampled_from([*MARKS, "```", "---", "<", "<![", "<a>", "](", "[", "&#", "x"])))
def test_any_text_gives_blocks_in_its_own_lines_or_a_message(pieces):
    text = "".join(pieces)
    with suppress(InputError):
        assert all(1 <= block.line <= text.count("\n") + 1 for block in parse(text).blocks)
