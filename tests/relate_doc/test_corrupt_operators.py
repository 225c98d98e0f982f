"""The corruptions that have a control of their own, and those that choose among many values."""

import re

import pytest

from semgauge.relate_doc import corrupt
from semgauge.relate_doc.editing.inflection import article, inflected
from semgauge.relate_doc.editing.reading.names import group
from semgauge.text.english.dates import dates_in

models = pytest.mark.models

TABLE = "| Region | Staff |\n|---|---|\n| **North** | 120 |\n| South | 85 |"
SECTIONS = "## North\n\nThe depot has 12 vans.\n\n## South\n\nThe depot has 7 vans."
CHAT = "Ann: The roof leaks badly near the door.\nBob: I see.\nAnn: Yes.\nBob: Thanks."


def edited(variant, text, source=None, seed=0):
    """The false text and its control."""
    names = [variant, f"{variant}_control"]
    rows = {row["variant"]: row for row in corrupt(text, source, variants=names, seed=seed).rows}
    return [rows[name]["summary"] if name in rows else None for name in names]


@models
@pytest.mark.parametrize(
    ("variant", "text", "source", "false", "control"),
    [
        ("status_changed", "We plan to sell it.", None, "We sold it.", "We intend to sell it."),
        (
            "status_changed",
            "The talks will be held in Rome.",
            None,
            "The talks were held in Rome.",
            "The talks are (set |due |going )?to be held in Rome.",
        ),
        (
            "status_changed",
            "The firm has opened a shop.",
            None,
            "The firm (will|is (set |due |going )?to) open a shop.",
            "The firm opened a shop.",
        ),
        (
            "correction_ignored",
            "The plant has 14 pumps.",
            "The plant has 12 pumps. Correction: it has 14 pumps.",
            "The plant has 12 pumps.",
            "The plant has fourteen pumps.",
        ),
        (
            "attribution_swapped",
            "Mary Hall said that the bridge is safe.",
            "Mary Hall said that the bridge is safe. Laura West, 40, sells fruit.",
            "Laura West said that the bridge is safe.",
            "Hall said that the bridge is safe.",
        ),
        (
            "attribution_swapped",
            "Ann says that the roof leaks.",
            CHAT,
            "Bob says that the roof leaks.",
            "Ann says the roof leaks.",
        ),
        (
            "cause_invented",
            "She sold the farm before the river flooded.",
            None,
            "She sold the farm because the river flooded.",
            "She sold the farm, and then the river flooded.",
        ),
        (
            "limit_changed",
            "The drug slows the disease in mice.",
            None,
            "The drug slows the disease.",
            "The drug slows the disease among mice.",
        ),
        (
            "limit_changed",
            "At least 12 people left.",
            None,
            "12 people left.",
            "No less than 12 .*",
        ),
        (
            "limit_changed",
            "You will get a refund if you keep the receipt.",
            None,
            "You will get a refund.",
            "You will get a refund provided that you keep the receipt.",
        ),
        (
            "limit_changed",
            "They sold 457 cars.",
            None,
            "They sold (over|more than) 460 cars.",
            "They sold ((over|more than) 450|(about|some) 457) cars.",
        ),
        (
            "quantifier_changed",
            "Most patients recovered.",
            None,
            "(All|Few) patients recovered.",
            "The majority of patients recovered.",
        ),
        (
            "unit_changed",
            "It took 2 weeks.",
            None,
            "It took (2|two) (days|months).",
            "It took 14 days.",
        ),
        (
            "sign_flipped",
            "Sales fell 3%.",
            None,
            "Sales (rose|increased) 3%.",
            "Sales (declined|decreased) 3%.",
        ),
        (
            "wrong_row",
            TABLE,
            None,
            re.escape("| Region | Staff |\n|---|---|\n| **South** | 120 |\n| North | 85 |"),
            None,  # The bold would move without its opening mark.
        ),
        (
            "wrong_row",
            TABLE.replace("*", ""),
            None,
            r"(?s).*South \| 120.*North \| 85.*",
            r"(?s).*South \| 85.*North \| 120.*",
        ),
        ("wrong_row", "The South has 85 staff.", TABLE, "The North has 85 staff.", None),
        (
            "wrong_heading",
            SECTIONS,
            None,
            "(?s)## South.*12 vans.*## North.*7 vans.",
            "(?s)## South.*7 vans.*## North.*12 vans.",
        ),
        (
            "wrong_heading",
            "The South depot has 7 vans.",
            SECTIONS,
            "The North depot has 7 vans.",
            "The South depot has seven vans.",
        ),
    ],
)
def test_a_false_edit_and_its_control(variant, text, source, false, control):
    for seed in range(3):
        for made, due in zip(edited(variant, text, source, seed), (false, control), strict=True):
            assert made is None if due is None else re.fullmatch(due, made or ""), made


def values(variant, text, source=None, seeds=12):
    results = (corrupt(text, source, variants=[variant], seed=seed) for seed in range(seeds))
    return [row for result in results for row in result.rows]


@models
def test_a_name_keeps_its_type():
    rows = values(
        "entity_swapped", "Sarah Lind flew to Spain, where she met Nimbus Labs.", seeds=20
    )
    swaps = {(row["corruption"]["before"], row["corruption"]["after"]) for row in rows}
    pools = {"Sarah Lind": "woman", "Spain": "country", "Nimbus": "surname"}
    assert {old for old, _ in swaps} == set(pools)
    for old, new in swaps:
        assert (new.split()[0] if " " in old else new) in group(pools[old])


@models
def test_a_date_of_unknown_order_is_shifted_in_either_reading():
    rows = values("temporal_value_shifted", "He was admitted on 03/12/2024.")
    assert len(rows) == 12
    for row in rows:
        [date] = dates_in(row["summary"])
        assert date.readings.isdisjoint({(2024, 3, 12), (2024, 12, 3)})


@models
def test_a_deadline_only_shrinks():
    rows = values("number_changed", "The buyer shall pay within 30 days.")
    assert rows and all(int(row["corruption"]["after"]) < 30 for row in rows)


@models
def test_an_invented_sentence_is_the_sources_own_but_for_one_particular_and_goes_anywhere():
    text = "The museum reopened after a long repair. Tickets are free for the whole summer."
    true = "The museum owns 340 paintings."
    made = [edited("unsupported_claim_added", text, f"{text} {true}", seed) for seed in range(40)]
    pairs = [(false, control) for false, control in made if control]
    assert {control.index(true) for _, control in pairs} == {
        0,
        text.index("Tickets"),
        len(text) + 1,
    }
    for false, control in pairs:
        assert false != control and re.sub(r"[\d,]+", "340", false) == control


@models
def test_a_telling_wording_is_rationed_unless_it_is_asked_for_alone():
    text = "The crew replaced the seal."
    mixed = [
        corrupt(text, variants=["negation_inserted", "number_changed"], seed=seed).rows
        for seed in range(40)
    ]
    assert 0 < sum(map(len, mixed)) < 12
    assert len(values("negation_inserted", text)) == 12


@pytest.mark.parametrize(
    "forms",
    [
        "stop stops stopping stopped stopped",
        "visit visits visiting visited visited",
        "apply applies applying applied applied",
        "agree agrees agreeing agreed agreed",
        "die dies dying died died",
        "rewrite rewrites rewriting rewrote rewritten",
        "relay relays relaying relayed relayed",
        "admit admits admitting admitted admitted",
        "fix fixes fixing fixed fixed",
    ],
)
def test_the_forms_of_a_verb(forms):
    tags = ("VB", "VBZ", "VBG", "VBD", "VBN")
    assert [inflected(forms.split()[0], tag) for tag in tags] == forms.split()


def test_an_article_follows_the_sound():
    assert {article(each) for each in ("hour", "unsafe", "$80", "11 cm", "18000", "Irish")} == {
        "an"
    }
    assert {article(each) for each in ("unit", "European", "110", "180", "one-way")} == {"a"}
