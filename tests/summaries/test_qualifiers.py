import numpy as np
import pytest

from semgauge.summaries import inquiry
from semgauge.summaries.evidence import Evidence
from semgauge.summaries.statements import sentences
from semgauge.summaries.verification import verify

# A source, what it does not say, and like statements that it does support.
CASES = [
    ("Inflation rose to 5%.", "Inflation rose by 5%.", ["Inflation climbed to five per cent."]),
    ("Sales fell by about $30m.", "Sales dropped to $30m.", ["Sales were down $30m."]),
    ("Fares rose by 2% to 50 euros.", "Fares rose to 2%.", ["Fares rose to 50 euros, up by 2%."]),
    ("Rates rose 2 percentage points.", "Rates rose 2%.", ["Rates had a 2 percentage point rise."]),
    (
        "Up to 300 jobs will go.",
        "300 jobs will go.",
        ["As many as 300 jobs will go.", "No more than 300 jobs will go.", "Jobs will go."],
    ),
    ("It went up to 5%.", "It went up by 5%.", ["It rose to 5%.", "It is now 5%."]),
    (
        "The hall seats up to 300.",
        "The hall seats 300.",
        ["The hall can seat 300.", "The hall has a capacity of 300."],
    ),
    ("Fines of up to $50 apply.", "The fine is $50.", ["Fines are capped at $50."]),
    (
        "Take 50 mg twice daily.",
        "Take 50 mg a day.",
        ["Take 50 mg two times per day.", "Take 100 mg a day.", "Take it every day."],
    ),
    ("Take one tablet three times a day.", "Take one tablet daily.", ["Take 3 tablets daily."]),
    (
        "Coffee was associated with a significantly reduced risk of stroke.",
        "Coffee has been shown to reduce the risk of stroke.",
        [
            "Coffee is linked to a reduced risk of stroke.",
            "Coffee may reduce the risk of stroke.",
            "Coffee drinkers had a much reduced risk of stroke.",
            "Coffee drinkers had fewer strokes.",
            "Coffee drinkers saw reduced rates of stroke.",
            "The risk of stroke decreased in coffee drinkers.",
        ],
    ),
    (
        "Short sleep is linked to increased weight.",
        "Short sleep causes weight gain.",
        ["Short sleepers weigh more."],
    ),
]


@pytest.fixture
def passes(monkeypatch):
    """With a model that believes everything."""
    monkeypatch.setattr(inquiry, "infer", lambda pairs, **_: np.tile([1, 0], (len(pairs), 1)))

    def check(statement, source):
        [found] = verify([(statement, Evidence(sentences(source)))], inquiry.Verifier())
        assert found.evidence
        return found.status == "supported"

    return check


@pytest.mark.parametrize(("source", "wrong", "right"), CASES)
def test_a_lost_or_changed_qualifier_gets_no_support(passes, source, wrong, right):
    assert not passes(wrong, source)
    assert [statement for statement in right if not passes(statement, source)] == []


@pytest.mark.parametrize(
    ("source", "statement"),
    [
        ("The book was sold to 30 schools.", "The book was bought by 30 schools."),
        ("Sales grew in the years to 2020.", "Sales had grown by 2020."),
        ("The firm said up to 300 jobs might go, and 300 jobs went.", "300 jobs went."),
        ("Replies take up to 5 days.", "Replies come within 5 days."),
        ("The bills add up to $300.", "The bills total $300."),
        ("The new case brings the total up to 14.", "There are now 14 cases."),
        ("In the run-up to 2012, London built venues.", "London built venues before 2012."),
        ("As many as 300 people came.", "300 people came."),
        ("Alby cut the gap to 3 points.", "Alby cut the gap and trail by 3 points."),
        ("The clinic sees 40 patients twice a week.", "The clinic sees 40 patients every week."),
        ("Deaths linked to the storm rose to 40.", "The storm's death toll increased to 40."),
        ("Tar is linked to cancer, and is a known cause.", "Tar causes cancer."),
        ("A man linked to the gang caused the crash.", "A man from the gang caused the crash."),
        ("The storm, linked to El Niño, made the river flood.", "The storm caused a flood."),
    ],
)
def test_the_same_words_in_another_use_are_left_to_the_model(passes, source, statement):
    assert passes(statement, source)
