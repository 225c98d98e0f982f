import pytest

from semgauge.summaries import checksum
from semgauge.summaries.evidence import Evidence
from semgauge.summaries.readings import readings
from semgauge.summaries.statements import sentences

PLANS = """Basic lacks:

- audit logs
- backups

Team includes:

- custom domains.

Refunds

Refunds take ten days."""

MEETING = """Ann Lee: We are late. The tests fail.
Bo: I will mend them. I need a review.

Then all went home."""


def texts(text):
    return Evidence(sentences(text)).texts


def test_an_item_is_read_with_the_words_that_introduce_its_list():
    assert texts(PLANS) == [
        "Basic lacks:",
        "Basic lacks: audit logs",
        "Basic lacks: backups",
        "Team includes:",
        "Team includes: custom domains.",
        "Refunds",
        "Refunds take 10 days.",
    ]


def test_a_whole_sentence_ends_a_list():
    assert texts("We sell:\n- Salt\n\nSales rose.\n\nStaff")[1:] == [
        "We sell: Salt",
        "Sales rose.",
        "Staff",
    ]


def test_a_sentence_keeps_its_speaker_to_the_end_of_the_paragraph():
    assert texts(MEETING)[1:] == [
        "Ann Lee: The tests fail.",
        "Bo: I will mend them.",
        "Bo: I need a review.",
        "Then all went home.",
    ]


def test_one_label_makes_no_dialogue():
    assert texts("Note: Ice melts. Snow falls.") == ["Note: Ice melts.", "Snow falls."]


def test_an_item_is_shown_with_its_lead_in_and_checked_with_the_summarys(fakes):
    shown = checksum(PLANS, "Basic lacks:\n- backups")["sentences"][1]["verification"]["evidence"]
    assert [s["text"] for s in shown] == ["Basic lacks:", "backups"]
    checksum(PLANS, "Team includes:\n- backups")
    assert "Team includes: backups" in [asked for _, asked in fakes.nli.seen]


@pytest.mark.parametrize("text", [PLANS, MEETING])
def test_a_text_is_faithful_to_itself_without_a_model(fakes, text):
    assert checksum(text, text, claims=[s.text for s in sentences(text)])["complete"] is True
    assert checksum(text, text)["faithful"] is True
    assert not fakes.nli.seen


def test_a_heading_is_also_read_with_what_it_heads():
    summary = sentences("# Report\n\n**Outlook**\n\nSales rose.\n\nWe sell:\n- salt\n\nThe end")
    assert readings(summary, Evidence(sentences("Rain fell."))) == [
        ("Report", "Report: Sales rose."),
        ("**Outlook**", "Outlook: Sales rose."),
        ("Sales rose.",),
        ("We sell:", "Outlook: We sell: salt"),
        ("Outlook: We sell: salt",),
        ("The end",),
    ]


REGIONS = """Germany

Staff left. Two stores closed.

France

Sales fell. A manager was appointed."""


def test_a_heading_of_another_section_comes_with_its_own_text():
    index = Evidence(sentences(REGIONS))
    assert index.leads("Two stores closed in France.").joined[0] == (0, 2, 3, 4)
    assert index.leads("Two stores closed and a manager was appointed.").joined[0] == (2, 5)
