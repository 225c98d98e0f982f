"""A page gives the prose that the same document gives in Markdown."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semgauge.spec.errors import InputError
from semgauge.text import parse, read_text

PAGE = """<!DOCTYPE html>
<html><head><meta charset="latin1"><title>Tab</title><style>p { color: red }</style>
<script>if (a < b) document.write("<p>No.</p>")</script></head>
<main><h1>Harbour   news</h1><!-- a <b>comment</b> -->
<p>The <b>har</b>bour caf&eacute; was <a href="x.html?a=1&b=2">closed</a>
 &amp; dark.<img alt="Photo"><span hidden>No.</span><i style="display: none">No.</i>
<p>Crêpes<br>were free.<svg><title>Icon</title></svg><noscript>No.</noscript>
<ul><li>Go to Narvik<ol><li>Take warm clothes</ol><li>Tell the crew</ul>
<pre><code>echo One. Two.</code></pre>
<table><tr><th>Port<th>Ships<th>State<tr><td>Oslo<td><td><p>open</table></main></html>
After the end.
"""
SAME = """# Harbour news

The **har**bour café was [closed](x.html) & dark.

Crêpes\\
were free.

- Go to Narvik
  1. Take warm clothes
- Tell the crew

| Port | Ships | State |
|---|---|---|
| Oslo | | open |

After the end.
"""


def shown(document):
    return [(b.kind, b.text, b.headings, b.lead_ins, b.cells) for b in document.blocks if b.prose]


@pytest.mark.parametrize("name", ["a.html", "a.HTM", "a", "a.txt"])
def test_a_page_gives_its_prose(tmp_path, name):
    (tmp_path / name).write_text(PAGE, encoding="utf-8")
    page, same = read_text(tmp_path / name), parse(SAME)
    assert page == same
    assert shown(page) == shown(same)
    assert read_text(tmp_path / name, "text") == PAGE


def test_a_page_on_standard_input(run, fake_model):
    assert "Tell the crew" in (printed := run("profile", "-", stdin=PAGE.encode()).out)
    assert "document.write" not in printed


def test_html_within_markdown_is_read_alike():
    table = "<table><tr><th>Port<th>State<tr><td>Oslo<td>open</table>"
    assert shown(parse(table, "markdown")) == shown(parse("Port|State\n-|-\nOslo|open"))
    inline = "A <b>bo</b>ld<script>no()</script> `<i>`<BR>x & y. The <title> element."
    assert parse(inline) == "A bold <i>\nx & y. The <title> element."


@pytest.mark.parametrize(
    ("source", "blocks"),
    [
        ("<table><tr><td><p>One.<p>Two.<td>Side.</table>", ["One.", "Two.", "Side."]),
        ("<table><tr><td>a<td><table><tr><td>b<td>c</table></table>", ["a", "b, c"]),
        ("<pre>A letter,\nwrapped.\n\nIts end.</pre>", ["A letter,\nwrapped.", "Its end."]),
        ("One.<br><br>Two.", ["One.", "Two."]),
        ("<p>港口因结冰\n而关闭。<ruby>船<rt>chuán</rt></ruby>", ["港口因结冰而关闭。船"]),
        ("<script src='a.js'/><p>Kept.", ["Kept."]),
        ("x" * 65_535 + "é<b>y", ["x" * 65_535 + "éy"]),
    ],
    ids=range(7),
)
def test_pages_as_people_write_them(source, blocks):
    assert [block.text for block in parse(source, "html").blocks] == blocks


@pytest.mark.parametrize(
    ("source", "cause"),
    [("<script>x()</script>", "only code or markup"), ("<div>" * 2000 + "Deep.", "nested more")],
    ids=["empty", "deep"],
)
def test_a_page_that_cannot_be_measured_says_why(source, cause, tmp_path):
    (tmp_path / "a.html").write_text(source)
    with pytest.raises(InputError, match=f"a.html: .*{cause}"):
        read_text(tmp_path / "a.html")


def test_a_tag_that_never_ends_is_no_text():
    """The standard library's parser took it for text, and went over the rest again at each `<`."""
    assert parse("Kept.\n\n<div>\n" + "<a " * 20_000) == "Kept."


_PIECES = "<table> </table> <tr> </tr> <td> <th> <li> </p> <body> </html> <head> <!-- --> <![ a"


@given(st.lists(st.sampled_from([*_PIECES.split(), "<", ">", "&#0;", "\n", "\x0c", "<frameset>"])))
def test_any_page_gives_text_or_a_message(pieces):
    try:
        assert all(b.text.strip() for b in parse("".join(pieces), "html", "a.html").blocks)
    except InputError as error:
        assert "a.html" in str(error)
