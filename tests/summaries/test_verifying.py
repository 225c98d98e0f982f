"""Evidence, the rules, and what the judge is asked."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semgauge.summaries import Pair, Settings, checksum, record_text, records_html
from semgauge.summaries.verifying.evidence import Evidence
from semgauge.summaries.verifying.rules import RULES
from semgauge.text import read_document
from semgauge.text.english.spelling import respelt

FILLER = " ".join(f"Filler{n} stands{n} idle{n} there{n}." for n in range(200))


def index(text):
    return Evidence(Pair.new(text, "").source_sentences)


def near(statement, text):
    return (found := index(text)).premise(found.near(statement))


def fired(statement, text):
    return [name for name, rule in RULES.items() if rule.fires(respelt(statement), index(text))]


def judged_by(judge):
    return Settings.new(judge=judge, faithful_only=True)


@pytest.mark.parametrize(
    ("text", "passage"),
    [
        ("# Alby\n\nThe roof leaks.\n\n# Corley\n\nIt is new.", "Alby: The roof leaks."),
        ("Faults:\n- Paint peels\n- The roof leaks", "Faults: The roof leaks."),
        ("Ann: Look up. The roof leaks.\nBo: Oh dear.", "Ann: Look up. The roof leaks."),
        ("Ann came in. She saw the roof leak. Rain fell.", "Ann came in. She saw the roof leak."),
        ("| Site | Fault |\n|-|-|\n| Alby | roof leaks |", "Site: Alby; Fault: roof leaks."),
        ("- [ ] Mend the roof leak", "Not done yet: Mend the roof leak."),
        ("~~The roof leaks.~~ Rain fell.", ""),
    ],
)
def test_evidence_carries_its_context(text, passage):
    assert near("The roof leaks.", text) == passage


def test_evidence_may_span_distant_sentences():
    text = f"The mill opened early. {FILLER} The quay closed late."
    assert near("The mill opened and the quay closed.", text) == (
        "The mill opened early. The quay closed late."
    )


def test_the_sentence_with_the_names_beats_one_with_the_wording():
    text = "The debris in Alby was cleared by Serrano. In Corley, Escobar removed the debris."
    statement = "The debris in Corley was cleared by Escobar."
    assert near(statement, text) == "In Corley, Escobar removed the debris."


def test_no_second_item_lends_its_name():
    text = "1. Order new paint. Owner: Raj Patel.\n2. Mend the gate. Owner: Sofia Lind."
    statement = "Raj Patel will mend the gate."
    assert near(statement, text) == "Mend the gate. Owner: Sofia Lind."


def test_a_sentence_with_no_word_in_common_is_found_by_its_meaning():
    found = index(f"{FILLER} Physicians departed. {FILLER}")

    def embed(texts):
        return np.array([[1, 0] if "Phys" in t or "Doctors" in t else [0, 1] for t in texts])

    passage = found.wide("Doctors quit.", 12, embed)
    assert found.premise(passage) == (
        "Filler199 stands199 idle199 there199. Physicians departed. Filler0 stands0 idle0 there0."
    )
    assert found.wide("Otters swim.", 12, lambda texts: -np.ones((1, 2))) == ()


@pytest.mark.parametrize(
    ("stated", "true", "wrong"),
    [
        ("1,240 men", "1,204 men", True),
        ("4300 men", "4200 men", True),
        ("1200 men", "1204 men", False),
        ("3.4 million men", "3.42 million men", False),
        ("more than 40 men", "47 men", False),
        ("more than 70 men", "47 men", True),
        ("3 men", "men called Al, Bo and Cy", False),
        ("23 men", "14 old men and 9 young men", False),
        ("25 men", "14 old men and 9 young men", True),
        ("25% more men", "100 men, up from 80", False),
        ("men in 2019", "men in 2018 and a year later", False),
        ("men for 24 months", "men for 2 years", False),
        ("men for 16 km", "men for 10 miles", False),
        ("3.4% of men", "3,4% of men", False),
        ("12,500 men", "12 500 men", False),
        ("106 men", "10<sup>6</sup> men", True),
    ],
)
def test_a_number_must_be_given_or_follow_from_the_passage(stated, true, wrong):
    assert fired(f"It had {stated}.", f"It had {true}.") == ["new_number"] * wrong


@pytest.mark.parametrize(
    ("statement", "wrong"),
    [
        ("The judge met Tom Riley.", True),
        ("The judge met Tom Reilly on Friday.", True),
        ("The judge met Renee and Tom Reilly.", False),
        ("The French judge met Tom Reilly.", False),
        ("Key Findings: The judge met Tom Reilly.", False),
        ("Meetings With Several People.", False),
    ],
)
def test_a_name_must_be_in_the_text(statement, wrong):
    text = "In France the judge met Renée and Tom Reilly."
    assert fired(statement, text) == ["new_name"] * wrong


@pytest.mark.parametrize(
    "text",
    [
        "- [x] The pump is new.\n- [ ] The valve is tested.",
        "These claims are false:\n\n- Bats are blind.\n- The valve is tested.",
        "# Out of scope\n\nThe valve is tested.",
        "If the budget is approved:\n\n- The valve is tested.",
        "The following is untrue. The valve is tested.",
        "The valve is tested. That is a myth.",
        "~~The valve is tested.~~ The vote was put off.",
        "<html><!-- The valve is tested. --><p>The vote was put off.",
    ],
)
def test_a_match_word_for_word_is_no_proof_even_to_a_judge_that_agrees_to_anything(text, fakes):
    assert checksum(text, "The valve is tested.", judged_by(lambda *_: True))["faithful"] is False


def test_a_ticked_item_does_not_carry_an_unticked_one():
    text = "- [x] The van is booked.\n- [ ] The keys are returned."
    assert fired("The van is booked and the keys are returned.", text) == ["out_of_context"]


def test_a_statement_that_keeps_the_context_is_left_to_the_judge():
    assert fired("The valve is not yet tested.", "- [ ] The valve is tested.") == []
    assert fired("The move to Oslo was rejected.", "# Rejected\n\nWe move to Oslo.") == []
    assert fired("We move to Oslo.", "# Proposals and decisions\n\nWe move to Oslo.") == []
    assert fired("The alarm rang.", "# False alarms\n\nThe alarm rang.") == []


@pytest.mark.parametrize(
    ("text", "statement", "wrong"),
    [
        ("Sales wants to close the shop.", "Sales will close the shop.", True),
        ("Sales wants to close the shop.", "Sales proposed to close the shop.", False),
        ("Sales wants to close the shop. The board agreed.", "Sales will close the shop.", False),
        ("Ann: Could we paint the hall?\nBo: No money.", "They will paint the hall.", True),
        ("Ann: Could we paint the hall?\nBo: Yes.", "They will paint the hall.", False),
    ],
)
def test_a_proposal_is_no_decision_until_it_is_accepted(text, statement, wrong):
    assert fired(statement, text) == ["only_proposed"] * wrong


def test_the_letter_case_of_a_unit_counts_only_where_it_changes_the_size():
    assert fired("It carries 40 MB a day.", "It carries 40 Mb a day.") == ["changed_unit"]
    assert fired("It carries 40 KG a day.", "It carries 40 kg a day.") == []


def test_even_a_repeated_sentence_goes_to_the_judge(source, fakes):
    assert not checksum(source, "The deal cost $30 million.", judged_by(lambda *_: 0))["faithful"]


def test_a_wide_passage_is_read_only_if_the_near_one_settles_nothing(source, fakes):
    quick = Settings.new(faithful_only=True)
    checksum(source, "Helios acquired Pine.", quick)
    assert len(fakes.nli.seen) == 1
    checksum(source, "Helios acquired Pine quite cheaply.", quick)
    assert ["Narvik" in passage for passage, _ in fakes.nli.seen] == [False, False, True]


@pytest.mark.parametrize(
    ("clause", "rule"),
    [("the deal cost $95 million.", "new_number"), ("the deal went badly wrong.", None)],
)
def test_the_record_names_the_rule_and_marks_the_clause(source, fakes, clause, rule):
    record = checksum(source, f"Sure! Helios acquired Pine in March, and {clause}")
    check = record["sentences"][0]["verification"]
    assert (record["faithful"], check["rule"], check["clause"]) == (False, rule, clause)
    lines = [" ".join(line.split()) for line in record_text(record).splitlines()]
    assert {f"at fault {clause}", "s1 framing Sure!"} <= set(lines)
    assert f"and <mark>{clause}</mark>" in "".join(records_html([record]))


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
def test_a_text_gives_the_same_record_from_a_file_and_from_a_row(tmp_path, fakes, name):
    text = "# Sites\n\n| Site | Staff |\n|-|-|\n| **Alby** | 410 |\n\n- ~~Corley~~ Denby opened."
    (tmp_path / name).write_text(text)
    document = read_document(tmp_path / name)
    assert checksum(document, document) == checksum(text, text)


WORDS = ["one", "a", "million", "May", "İ", "港", "0", "1,204", "-5%", "$", ".", ":", "\n- ", "He"]


@given(*[st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join)] * 2)
def test_any_statement_meets_any_text(text, statement):
    found = index(f"Start. {text}")
    assert set(fired(statement, f"Start. {text}")) <= set(RULES)
    passage = found.wide(statement, 3, lambda texts: np.ones((len(texts), 1)))
    assert list(passage) == sorted(set(passage) & set(range(len(found.sentences))))
