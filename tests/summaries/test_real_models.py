import re
from pathlib import Path

import pytest

from semgauge.spec.errors import InputError
from semgauge.summaries import Settings, checksum, compress
from semgauge.text.models.judges.nli import DEFAULT_NLI, infer, resolve_nli
from semgauge.text.models.judges.nli_network import load_classifier
from semgauge.text.models.loading import load_transformer

pytestmark = pytest.mark.models

GUIDE = Path(__file__).parents[2] / "docs" / "check-summaries.md"
QUICK = Settings.new(faithful_only=True)


def test_the_labels_are_read_the_right_way_round():
    pairs = [
        ("The shop is open.", "The shop is not closed."),
        ("The shop is open.", "The shop is closed."),
    ]
    assert (infer(pairs) > 0.5).tolist() == [[True, False], [False, True]]


def test_batching_does_not_change_an_answer():
    classifier = load_classifier(DEFAULT_NLI)
    pairs = [
        ("It rained [SEP] all day.", "It was wet."),
        ("It snowed. " * 12, "It was cold out there."),
    ]
    assert classifier.classify(pairs)[0] == pytest.approx(
        classifier.classify(pairs[:1])[0], abs=1e-5
    )


@pytest.mark.parametrize("repeats", [1, 70])
def test_the_tuned_network_gives_what_the_library_does(repeats):
    """The longer pair reaches the offsets that DeBERTa puts into buckets."""
    import torch

    pairs = [("Snow fell on the quay. " * repeats, "It was cold."), ("Rain fell.", "It was dry.")]
    tokenizer, plain = load_transformer(DEFAULT_NLI, "AutoModelForSequenceClassification")
    inputs = tokenizer(*map(list, zip(*pairs, strict=True)), padding=True, return_tensors="pt")
    with torch.inference_mode():
        expected = plain(**inputs).logits.softmax(-1)[:, [0, 2]].numpy()
    assert load_classifier(DEFAULT_NLI).classify(pairs) == pytest.approx(expected, abs=1e-5)


def test_a_number_with_two_digits_exchanged_is_refused():
    source = "The trial enrolled 1,204 patients at six sites."
    for number, faithful in (("1,204", True), ("1,240", False)):
        record = checksum(source, f"{number} patients took part in the trial.", QUICK)
        assert record["faithful"] is faithful
        assert record["sentences"][0]["verification"]["evidence"]


def test_a_wrong_total_that_the_model_believes_is_refused():
    source = "The crash injured 14 adults and 9 children."
    right, wrong = (f"{number} people were injured in the crash." for number in (23, 25))
    assert infer([(source, wrong)])[0, 0] > 0.9
    assert [checksum(source, s, QUICK)["faithful"] for s in (right, wrong)] == [True, False]


@pytest.mark.parametrize(("added", "faithful"), [("", True), (" at the age of 86", False)])
def test_an_invented_age_is_refused_among_true_facts(added, faithful):
    source = (
        "Edwin Marsh died at his home after a long illness. The conductor founded the Alby"
        " Orchestra in 1973 and led it for some 30 years. Its players have paid tribute to him."
    )
    summary = f"Players paid tribute to the conductor Edwin Marsh, who has died{added}."
    assert checksum(source, summary, QUICK)["faithful"] is faithful


@pytest.mark.parametrize(
    ("summary", "faithful"),
    [
        ("Dr Chen warned that the follow-up was short.", True),
        ("Dr Alvarez warned that the follow-up was short.", False),
        ("Dr Chen was not involved. She warned that the follow-up was short.", True),
        ("Dr Alvarez led the study. She warned that the follow-up was short.", False),
        ("Maria Chen warned that the follow-up was short.", False),
    ],
)
def test_words_stay_with_the_person_who_said_them(summary, faithful):
    source = (
        "Dr Alvarez, who led the study, said the drug may also protect the heart. Dr Chen was not"
        " involved in the work. She warned that the follow-up was short."
    )
    assert checksum(source, summary, QUICK)["faithful"] is faithful


@pytest.mark.parametrize(("heading", "faithful"), [("Outlook", True), ("Port goes bust", False)])
def test_a_heading_fails_a_summary_only_by_what_it_states(source, heading, faithful):
    summary = f"## {heading}\n\nThe board has approved a second crane."
    assert checksum(source, summary, QUICK)["faithful"] is faithful


@pytest.mark.parametrize(("speaker", "faithful"), [("Marcus", True), ("Priya", False)])
def test_words_stay_with_their_speaker_in_a_dialogue(speaker, faithful):
    source = (
        "Priya: We can't ship on Friday. The payment tests still fail.\n"
        "Marcus: I'll fix the tests. I need Lena to review the change."
    )
    summary = f"{speaker} needs Lena to review the change."
    assert checksum(source, summary, QUICK)["faithful"] is faithful


@pytest.mark.parametrize(("item", "faithful"), [("daily backups", True), ("audit logs", False)])
def test_an_item_cannot_move_to_another_list(item, faithful):
    source = "The Basic plan lacks:\n- audit logs\n\nThe Team plan includes:\n- daily backups"
    assert checksum(source, f"The Team plan has:\n- {item}", QUICK)["faithful"] is faithful


@pytest.mark.parametrize(("country", "faithful"), [("Germany", True), ("France", False)])
def test_a_fact_stays_under_its_heading(country, faithful):
    source = "# Germany\n\nSales rose 4%. Two stores closed.\n\n# France\n\nSales fell 7%."
    assert checksum(source, f"Two stores closed in {country}.", QUICK)["faithful"] is faithful


@pytest.mark.parametrize(("eyes", "faithful"), [("shut", True), ("open", False)])
def test_a_false_clause_is_refused_beside_a_true_one(eyes, faithful):
    source = (
        "Marsh had his eyes wide open when he scored against Alby in the cup. Rain delayed the next"
        " match. A photograph from 2009 shows him shooting with his eyes closed for the youth side."
    )
    summary = (
        "Marsh scored against Alby in the cup, and a 2009 photograph shows him shooting with his"
        f" eyes {eyes} for the youth side."
    )
    assert checksum(source, summary, QUICK)["faithful"] is faithful


@pytest.mark.parametrize(
    "source",
    [
        "| Plant | Staff | Vans |\n|-|-|-|\n| Alby | 410 | 95 |\n| Corley | 230 | 140 |",
        "Plant\tStaff\tVans\nAlby\t410\t95\nCorley\t230\t140",
        "## Alby\n- 410 staff\n- 95 vans\n\n## Corley\n- 230 staff\n- 140 vans",
        "How many staff has Alby? 410. How many staff has Corley? 230. And how many vans? 140.",
    ],
)
@pytest.mark.parametrize("staff", [230, 140, 410])
def test_a_figure_stays_in_its_row_and_column(source, staff):
    assert checksum(source, f"Corley has {staff} staff.", QUICK)["faithful"] is (staff == 230)


@pytest.mark.parametrize("staff", [410, 230])
def test_each_cell_of_a_summarys_table_is_checked(staff):
    source = (
        "The Alby plant opened in 1987 and employs 410 people. It builds vans.\n\n"
        "The Corley plant opened in 2004. Its 230 workers build buses."
    )
    summary = f"| Plant | Opened | Staff | Product |\n|-|-|-|-|\n| Alby | 1987 | {staff} | Vans |"
    assert checksum(source, summary, QUICK)["faithful"] is (staff == 410)


def test_a_clause_that_is_only_supposed_need_not_be_true():
    source = "The Alby fair may be cancelled. That takes both a flood and a closure of the bridge."
    summary = "If there is a flood, and the bridge is closed, the Alby fair may be cancelled."
    assert checksum(source, summary, QUICK)["faithful"] is True


def test_a_model_that_is_not_for_nli_is_refused():
    with pytest.raises(InputError, match="not an NLI model"):
        infer([("a", "b")], resolve_nli("sentence-transformers/all-MiniLM-L6-v2"))


def test_a_changed_number_in_the_last_paragraph_of_10000_words():
    filler = [
        f"In week {n} the depot repaired {n % 90 + 11} wagons and the yard stayed open."
        for n in range(780)
    ]
    source = "\n\n".join(
        [*filler, "In the final audit, the depot was found to have lost 417 pallets."]
    )
    assert len(source.split()) > 10_000
    for number, faithful in ((417, True), (471, False), (41, False)):
        record = checksum(
            source, f"The final audit found that {number} pallets had been lost.", QUICK
        )
        assert record["faithful"] is faithful
        assert "c781" in [s["id"] for s in record["sentences"][0]["verification"]["evidence"]]


@pytest.mark.parametrize(
    "summary", ["Otters eat sea urchins.", "Paris is the capital of France.", "Water is wet."]
)
def test_an_off_topic_summary_is_not_faithful_even_if_true(source, summary):
    assert checksum(source, summary, QUICK)["faithful"] is False


def test_a_real_model_writes_within_the_budget(source):
    result = compress(source, "abstractive", 0.5, model="google-t5/t5-small")
    assert 0.1 < result.ratio <= 0.5
    assert result.method == "abstractive(google-t5/t5-small)"


def test_the_guide_runs_and_shows_real_output(run_page):
    page = GUIDE.read_text(encoding="utf-8")
    printed = run_page(page)
    assert page.split("```text\n")[1].split("```")[0] in printed
    assert re.search(r"^False \{'c1': '(contradicted|unverified)'}$", printed, re.MULTILINE)
