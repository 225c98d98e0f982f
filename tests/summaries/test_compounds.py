import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semgauge.summaries import compounds, inquiry
from semgauge.summaries.clauses import MIN_WORDS, clauses
from semgauge.summaries.evidence import Evidence
from semgauge.summaries.inquiry import Verifier
from semgauge.summaries.statements import count_words, sentences
from semgauge.summaries.verification import verify
from semgauge.summaries.words import TOKEN

YES, NO, UNSURE = [1.0, 0.0], [0.0, 1.0], [0.0, 0.0]

TEXT = "Then Ada built engines. Rain fell. Snow fell. Later, Cole wrote poems. Now Dunn wrote none."
ADA, COLE = "Ada built engines.", "Cole wrote poems."
BOTH = "Ada built engines, and Cole wrote poems."


@pytest.mark.parametrize(
    "joint", [", and ", ", but ", ", while ", ", whereas ", "; ", "; however, ", " , and "]
)
def test_a_sentence_is_divided_at_each_joint(joint):
    sentence = joint.join(["It opened on May 3, 2010", "the mayor came too", "it soon shut."])
    assert clauses(sentence)[:1] == ["It opened on May 3, 2010."]
    assert clauses(sentence)[1:] == ["The mayor came too.", "It soon shut."]


@pytest.mark.parametrize(
    "sentence",
    [
        "The mayor and the clerk came to the opening.",
        "The shop sells nails, glue, and paint for walls.",
        "It has three aims: to cut costs; to raise prices; to hire staff.",
        'Ada said "the plan is poor, but the town needs it" on Monday.',
        "Ada said 'the town's plan is poor, but we need it' on Monday.",
        "The plan (it is poor, but we need it) was passed.",
        "The plan was cheap, but poor.",
        "",
    ],
)
def test_lists_quotations_and_short_ends_are_not_divided(sentence):
    assert clauses(sentence) == []


@given(st.lists(st.sampled_from(["a b", "c", "ß", "and", "but", "1990", *",;:'\"(). "])))
def test_no_word_but_a_joint_is_lost(pieces):
    def kept(text):
        return [word for word in TOKEN.findall(text.casefold()) if word not in ("and", "but")]

    sentence = " ".join(pieces)
    found = clauses(sentence)
    assert kept(" ".join(found or [sentence])) == kept(sentence)
    assert all(count_words(clause) >= MIN_WORDS for clause in found)


@pytest.fixture
def check(monkeypatch):
    """`answer` plays the model."""

    def checked(statement, answer, text=TEXT, **options):
        def infer(pairs, *_, **__):
            return np.reshape([answer(*pair) for pair in pairs], (-1, 2))

        for module in (inquiry, compounds):
            monkeypatch.setattr(module, "infer", infer)
        [found] = verify([(statement, Evidence(sentences(text)))], Verifier(**options))
        return found

    return checked


@pytest.mark.parametrize(("second", "status"), [(NO, "contradicted"), (UNSURE, "unverified")])
def test_a_true_clause_does_not_carry_a_false_one(check, second, status):
    found = check(BOTH, lambda premise, claim: second if claim == COLE and premise != BOTH else YES)
    assert (found.status, [s.id for s in found.evidence]) == (status, ["s4"])
    assert Verifier().status(found.found) == status


def test_a_clause_that_the_sentence_does_not_assert_is_not_held_against_it(check):
    found = check(BOTH, lambda _, claim: UNSURE if claim == COLE else YES)
    assert found.status == "supported"


def test_a_sentence_that_says_it_all_needs_no_clauses(check):
    found = check(BOTH, lambda _, claim: {BOTH: YES}[claim], f"Then {BOTH}")
    assert found.found.direct == 1


@pytest.mark.parametrize("threshold", [0.5, 1.0])
def test_support_is_that_of_the_weakest_part_at_any_threshold(check, threshold):
    def answer(premise, claim):
        return [0.7, 0.0] if claim == COLE and premise != BOTH else YES

    assert check(BOTH, answer, threshold=threshold).support == pytest.approx(0.7)


@pytest.mark.parametrize(
    ("statement", "status"),
    [(BOTH, "supported"), ("Ada built engines, and Cole wrote her poems.", "contradicted")],
)
def test_the_whole_is_not_vetoed_if_each_clause_stands_alone(check, statement, status):
    def answer(premise, claim):
        return NO if claim == statement and premise.count(".") == 1 else YES

    found = check(statement, answer)
    assert found.status == status
    assert status == "contradicted" or {"s1", "s4"} <= {s.id for s in found.evidence}


def test_true_clauses_do_not_carry_a_whole_that_the_model_doubts(check):
    found = check(BOTH, lambda _, claim: UNSURE if claim == BOTH else YES)
    assert found.status == "unverified"


def test_the_whole_is_tried_on_what_supported_its_clauses(check):
    names = ["Ada", "Cole", "Dunn", "Eve", "Finn"]
    text = " ".join(f"Then {name} sang well{' and long' * 20}." for name in names)
    statement = "; ".join(f"{name} sang well" for name in names) + "."

    def answer(premise, claim):
        return YES if all(name in premise for name in names if name in claim) else UNSURE

    index = Evidence(sentences(text))
    assert all(answer(index.premise(p), statement) == UNSURE for p in index.leads(statement).joined)
    assert check(statement, answer, text).status == "supported"


def test_a_clause_gets_no_support_from_a_like_thing_with_another_name(check):
    text = "The Alby school has a gym.\n\nThe Corley school is new. The school has a pool."
    statement = "The {} school has a gym, and the school has a pool."

    def answer(premise, claim):
        return YES if all(w in premise for w in ("gym", "pool") if w in claim) else UNSURE

    assert check(statement.format("Alby"), answer, text).status == "unverified"
    assert (
        check(statement.format("Alby"), answer, text.replace("Corley", "Alby")).status
        == "supported"
    )


MIXED = (
    "The Corley school is new. The school has a pool; Ada teaches at the Alby school."
    " The school has a choir.\n\nThere is no pool at the Alby school, as pupils often say."
)


@pytest.mark.parametrize(
    ("statement", "read", "unread"),
    [
        ("The Alby school has a pool.", 3, 1),
        ("Ada teaches at the Alby school.", 1, 0),
        ("The Corley school has a pool.", 1, 3),
        ("The Alby school has a choir.", 2, 0),
    ],
)
def test_the_clause_that_is_on_the_point_says_what_a_sentence_is_about(statement, read, unread):
    leads = Evidence(sentences(MIXED)).leads(statement)
    narrow = {n for passage in (*leads.singles, *leads.joined[:1], *leads.rivals) for n in passage}
    assert read in narrow and unread not in narrow


def test_a_worse_match_than_one_with_every_name_and_number_is_no_rival():
    text = "Then Alby won its first safety award in 2020. Now Alby won its first order in 2005."
    index = Evidence(sentences(text))
    assert index.leads("Alby won its first safety award in 2020.").rivals == [(0,)]
    assert index.leads("Alby won its first safety award in 2005.").rivals == [(1,), (0,)]
