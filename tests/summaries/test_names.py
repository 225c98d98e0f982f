import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semgauge.spec.errors import InputError
from semgauge.spec.hashing import sealed
from semgauge.summaries import Settings, calibrate, checksum, compress, inquiry, verification
from semgauge.summaries.evidence import Evidence
from semgauge.summaries.pronouns import antecedent
from semgauge.summaries.readings import readings
from semgauge.summaries.statements import sentences

TRIAL = """Judge Whitmore said the attack on the Norcross warehouse was planned. Nobody was hurt.

Ms Okafor said Harris had been dismissed. She asked for a longer term.

The union's leader, Tom Reilly, said security had been cut. The Olympic stadium was not damaged."""


def index(text=TRIAL):
    return Evidence(sentences(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (["Ann left.", "She ran."], 0),
        (["Ann left.", "She ran.", "Early last week she fell."], 0),
        (["Ann left.", '"It rained on Bo."', '"Bo is wet," she said.'], 0),
        (["Ann left.", "'Bo's dog is wet,' she said."], 0),
        (["Ann left.", "Bo came.", "His dog ran."], 1),
        (["Pine grew.", "In 2024 it shrank."], 0),
        (["Pine grew.", "IT costs rose."], None),
        (["Ann left.", "Then Bo said he ran."], None),
        (["Ann left.", '"He ran," said Bo.'], None),
        (["Ann left.", "Heat rose."], None),
        (["She ran."], None),
        (["Ann left.", *["She ran."] * 6], 5),
    ],
)
def test_the_antecedent_of_the_last_sentence(text, expected):
    assert antecedent(text, len(text) - 1) == expected


def test_no_passage_has_a_pronoun_without_its_antecedent():
    passages = index().leads("Judge Whitmore asked for a longer term.").joined
    assert any(3 in passage for passage in passages)
    assert all(2 in passage for passage in passages if 3 in passage)


@pytest.mark.parametrize(
    ("before", "subject"),
    [
        ("Judge Whitmore spoke.", "Judge Whitmore"),
        ("At Norcross, Whitmore spoke.", "Whitmore"),
        ("judge whitmore spoke .", "Judge Whitmore"),
        ("Ms Okafor spoke.", "She"),
        ("Ms Okafor spoke. Judge Whitmore listened.", "She"),
        ("The former Olympic champion spoke.", "She"),
        ("Whitmore's clerk spoke.", "She"),
        ("Nobody spoke.", "She"),
    ],
)
def test_a_pronoun_becomes_a_name_only_if_it_now_points_at_someone_else(before, subject):
    summary = sentences(f"{before}\n\nShe asked for a longer term.")
    assert readings(summary, index())[-1] == (f"{subject} asked for a longer term.",)


def test_a_given_name_stands_for_the_surname_that_the_source_uses():
    source = index("Tom Reilly came. Ann Lee left. Mr Reilly sat down. He wept.")
    assert readings(sentences("Ann Lee met Tom. He wept."), source)[-1] == ("He wept.",)


def test_the_sources_own_words_are_unfaithful_after_the_wrong_person(fakes):
    first = "Judge Whitmore said the attack on the Norcross warehouse was planned."
    source = TRIAL.replace("Nobody was hurt.", "He left.")
    assert checksum(source, f"{first} He left.")["faithful"] is True
    checksum(source, f"{first} She asked for a longer term.")
    assert "Judge Whitmore asked for a longer term." in [asked for _, asked in fakes.nli.seen]


@pytest.mark.parametrize(
    ("name", "misspelt", "enlarged"),
    [
        ("Tom Reilly", False, False),
        ("Tom Riley", True, False),
        ("Tim Reilly", True, True),
        ("Tom Réilly", False, False),
        ("Tommy Reilly", False, True),
        ("Mr Reilly", False, False),
        ("Leader Reilly", False, False),
        ("Grace Okafor", False, True),
        ("Norcross Ltd", False, False),
        ("Northern Norcross", False, False),
    ],
)
def test_changes_to_a_name(name, misspelt, enlarged):
    names, statement = index().names, f"Then, {name} spoke."
    assert (names.is_misspelt(statement), names.is_enlarged(statement)) == (misspelt, enlarged)


@pytest.mark.parametrize(("name", "status"), [("Reilly", "supported"), ("Riley", "unverified")])
def test_a_misspelt_name_is_refused_whatever_the_model_says(monkeypatch, name, status):
    monkeypatch.setattr(inquiry, "infer", lambda pairs, **_: np.tile([1, 0], (len(pairs), 1)))
    statement = f"Tom {name} said security had been cut."
    [found] = verification.verify([(statement, index())], inquiry.Verifier())
    assert found.status == status
    assert "Tom Reilly" in found.evidence[0].text


WORDS = st.lists(
    st.sampled_from(["He", "she", "Ann", "Mr", "the", "said", "İ", "\n\n", "Bo:", *"\"'“.,s"])
)


@given(WORDS.map(" ".join), WORDS.map(" ".join))
def test_any_summary_has_one_reading_a_sentence(source, summary):
    stated = sentences(summary + " .")
    assert len(readings(stated, index(f"Bo came. {source}"))) == len(stated)


def test_tuned_extraction_brings_the_sentence_that_says_who(fakes):
    made = compress(TRIAL, ratio=0.32, claims=["She asked for a longer term."])
    assert made.text == "Ms Okafor said Harris had been dismissed. She asked for a longer term."


def test_a_calibration_outlives_a_change_that_keeps_the_scale(fakes, rows, write):
    wrong = [{**row, "summary": "Otters swim.", "faithful": False} for row in rows]
    made = calibrate(write("pairs.jsonl", rows + wrong))

    def under(method):
        return sealed({**made, "nli": {**made["nli"], "evidence": method}})

    assert Settings.new(calibration=under("anchored/3")).calibration
    with pytest.raises(InputError, match="anchored/2"):
        Settings.new(calibration=under("anchored/2"))
