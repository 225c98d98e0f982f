from datetime import date

import pytest

from semgauge.relate_doc.generator.values import spell_date, spell_number
from semgauge.relate_doc.rows import edit_between
from semgauge.relate_doc.spelling import in_words, ordinal


@pytest.mark.parametrize(
    ("type_", "value", "spellings"),
    [
        ("count", 42, "42|42|forty-two|forty-two"),
        ("count", 4200, "4,200|4200|4,200|four thousand two hundred"),
        ("percent", 12, "12%|12 percent|12 per cent|twelve percent"),
        ("decimal", 115, "11.5|11.5|11.5|eleven point five"),
        (
            "money",
            3_400_000,
            "£3.4 million|£3,400,000|3.4 million pounds|three million four hundred thousand pounds",
        ),
    ],
)
def test_every_style_spells_the_same_number(type_, value, spellings):
    assert "|".join(spell_number(type_, value, s, ("£", "pounds")) for s in range(4)) == spellings


def test_every_style_spells_the_same_day():
    assert [spell_date("day", date(2019, 5, 3), style) for style in range(4)] == [
        "on 3 May 2019",
        "on 2019-05-03",
        "on May 3, 2019",
        "on the 3rd of May 2019",
    ]


def test_words_and_ordinals():
    assert in_words(101_005) == "one hundred and one thousand and five"
    assert (
        " ".join(map(ordinal, (1, 2, 4, 11, 12, 13, 21, 23)))
        == "1st 2nd 4th 11th 12th 13th 21st 23rd"
    )


@pytest.mark.parametrize(
    ("old", "new", "before", "after"),
    [
        ("It is open.", "It is not open.", "open", "not open"),
        ("In 2012, it shut.", "In 2011, it shut.", "2012", "2011"),
        ("It rose by 4%.", "It rose.", "rose by 4%", "rose"),
        ("A b a.", "A b b a.", "a", "b a"),
    ],
)
def test_an_edit_covers_whole_words(old, new, before, after):
    edit = edit_between(old, new, 4)
    assert edit.apply("No. " + old) == "No. " + new
    assert (("No. " + old)[edit.start : edit.end], edit.after) == (before, after)
