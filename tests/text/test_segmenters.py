import textwrap
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semgauge.reference.text.normal_form import composed, normalise
from semgauge.spec.errors import InputError
from semgauge.text import Segmenter
from semgauge.text.segmenting import sentencex_rule
from semgauge.text.segmenting.segmenters import SEGMENTERS

split = Segmenter().split


@pytest.mark.parametrize(
    "marked",
    [
        "Some metals, e.g. copper, conduct well. |Rao et al. measured it in Fig. 2 at 3.5 volts."
        " |Dr. Lind agreed.",
        "“The ferry has left.” |She put down her bag. |“When is the next one?” |Nobody knew.",
        "the pump failed on monday . |the crew replaced the seal ."
        " |output recovered within a day .",
        "The harbour was closed for the\nwinter because of ice. |Ships went to\nNarvik instead.",
        "港口因结冰而关闭。|船只改道去了别处。|春天会重新开放。",
        "Snow lay until May. |Winters are milder now. |Nobody told me. |Farmers knew.",
        'It sank in 2000.|A search began.|He said "wait".|"When?" she asked.',
        "Mr.Smith calls os.path.join from Node.js at example.org/A.Bc today.",
        "A heading without a stop\n\n|And then a sentence.",
        "The cost was high\n- far too high - for room\n12. |It was paid.",
    ],
)
@pytest.mark.parametrize("name", ["default", "sentencex"])
def test_sentences(marked, name):
    expected = [" ".join(s.split()) for s in marked.split("|")]
    assert Segmenter(name).split(marked.replace("|", "")) == expected


@pytest.mark.parametrize("width", [12, 25, 72])
def test_wrapping_changes_nothing(width):
    text = "Dr. Lind came at 3.5 knots - slowly - in 1984. She saw Fig. 1. Then she left for Oslo."
    assert split(textwrap.fill(text, width)) == split(text)


def test_wrapped_chinese_gains_no_space():
    assert split("港口因结冰\r\n而关闭。船只改道。") == ["港口因结冰而关闭。", "船只改道。"]


@pytest.mark.parametrize("name", SEGMENTERS)
def test_the_way_a_file_was_saved_changes_nothing(name):
    clean = "É. Zola ate a crêpe; it was very good, but he left.\n\nRenée stayed. かぎがない。\n"
    saved = "\ufeff\r\n" + unicodedata.normalize("NFD", clean).replace("\n", " \r\n") + "\r\n\r\n"
    assert Segmenter(name).split(saved) == Segmenter(name).split(clean)


def test_lists_headings_and_fences_are_layout():
    text = (
        "# Plan\nWe need:\n- eggs\n- brown\n  flour\n\n1. Mix them.\n2) Bake.\n\n"
        "```python\nx = a.b(). Y\n\nz\n```\n* * *\n\nDone.\n"
    )
    assert split(text) == ["Plan", "We need:", "eggs", "brown flour", "Mix them.", "Bake.", "Done."]


def test_a_fence_that_never_closes_hides_nothing():
    assert split("One.\n\n```\n\nTwo.\n\n~~~\n\nThree.") == ["One.", "Two.", "Three."]


def test_the_papers_rule():
    text = "It fell. it rose. Dr. Lind left! \"Go.\" “Why?” 'So'?\n\n'Yes\n\nNo"
    assert Segmenter("paper").split(text) == [
        "It fell. it rose.", "Dr.", "Lind left!", '"Go." “Why?” \'So\'?', "'Yes No",
    ]  # fmt: skip


def test_clauses():
    text = "The tide turned; the boats came in, but nobody met them. Salt, oil, and rope."
    assert Segmenter("clauses").split(text) == [
        "The tide turned;", "the boats came in,", "but nobody met them.", "Salt, oil, and rope.",
    ]  # fmt: skip


def test_lines_and_chunks():
    assert Segmenter("lines").split("One. Two.\n\n - three\r\n*") == ["One. Two.", "- three", "*"]
    assert Segmenter("chunks", words=3).split("a b. c\n\nd e f g") == ["a b. c", "d e f", "g"]
    assert Segmenter("chunks", words=3).split("港口因结冰") == ["港口因", "结冰"]


def test_the_language_chooses_the_abbreviations():
    assert len(Segmenter(language="de").split("Er kam am 3. Oktober an. Es regnete.")) == 2


PIECES = [
    *".!?\"“”'()#-*\n\r\t 。港か\u3099\u0301\u00ad\ufeff\u2028\x85\x1c\xa0😀é",
    "```\n",
    "1. ",
]
PIECES += ["Dr. ", "The ", "cat", "e.g. ", ", and ", "; ", "\n\n", "한", "\u1161", "\u2000"]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES) | st.characters(exclude_categories=["Cs"]), max_size=40))
def test_spans_point_at_the_segments_and_no_word_is_lost(pieces):
    text = "".join(pieces)
    for segmenter in (Segmenter(name, words=2) for name in (*SEGMENTERS, "sentencex")):
        segments, spans = segmenter.split(text), segmenter.spans(text)
        assert [normalise(text[start:end]) for start, end in spans] == segments
        edges = [edge for span in spans for edge in span]
        assert edges == sorted(edges)
        if "```" not in text:
            assert "".join(segments).count("cat") == normalise(text).count("cat")


@pytest.mark.parametrize("unit", ["word ", "(", ".", "“a. ", "港口关闭。"])
def test_the_library_sees_a_long_paragraph_in_bounded_pieces(unit, monkeypatch):
    """The library's own time is quadratic, so this is what keeps ours linear."""
    sizes, segment = [], sentencex_rule.sentencex.segment

    def counting(language, text):
        sizes.append(len(text))
        return segment(language, text)

    monkeypatch.setattr(sentencex_rule.sentencex, "segment", counting)
    text = unit * ((1_000_000 if len(unit) == 1 or unit == "word " else 40_000) // len(unit))
    assert "".join(Segmenter("sentencex").split(text)).replace(" ", "") == text.replace(" ", "")
    assert max(sizes) <= sentencex_rule.WINDOW
    assert sum(sizes) < 2 * len(text)


def test_the_edges_of_those_pieces_do_not_show():
    expected = [f'Dr. Lind said "Stop. Wait {n}" and left.' for n in range(1000)]
    assert Segmenter("sentencex").split(" ".join(expected)) == expected


def test_another_version_of_a_segmenter_is_refused():
    with pytest.raises(InputError, match="needs version 0 of the segmenter"):
        Segmenter(version="0").split("One.")


def test_input_that_would_take_quadratic_time_is_read():
    """At these sizes a quadratic step takes most of an hour, and the test would not end."""
    assert split("```" + " " * 1_000_000 + "a!\nSo.") == ["``` a!", "So."]
    piled = "q" + "\u0323" * 1_000_000 + "\u0301" * 1_000_000
    assert split("q" + "\u0301\u0323" * 1_000_000) == [piled]


MARKS = "\u0301\u0323\u0344\u0f73\u0f71\u3099\u05b0\u093c\u0b3e\u20dd\u2260"


@given(st.lists(st.text("ae가\u1100\u1161か\u0b47=", max_size=2) | st.text(MARKS, min_size=32)))
def test_sorting_a_pile_of_marks_first_changes_no_normal_form(pieces):
    text = "".join(pieces)
    assert composed(text) == unicodedata.normalize("NFC", text)
