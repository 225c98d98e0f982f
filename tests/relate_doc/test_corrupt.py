import json
import re
import subprocess
import unicodedata

import pyarrow.parquet
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semgauge.relate_doc import VARIANTS, corrupt, corrupt_many, score
from semgauge.relate_doc.corrupting import NO_CORRUPTION
from semgauge.spec.errors import InputError
from semgauge.spec.schema import schema_fault
from semgauge.text.models import grammar

models = pytest.mark.models

NEWS = (
    "Helios Energy acquired Pine Systems for $12 million in March 2021. The deal added 340"
    " engineers to the staff. Maria Lopez negotiated the contract in Denver. Sales rose 14% last"
    " year. Overall, the board concluded that the merger was a success."
)


def outcome(variant, text, source=None, seed=0):
    """The edited text, or the reason for none."""
    result = corrupt(text, source, variants=[variant], seed=seed)
    [only] = result.rows + result.skips
    return only.get("summary") or "skipped: " + only["reason"]


@models
@pytest.mark.parametrize(
    ("variant", "text", "expected"),
    [
        ("relation_reversed", "The police arrested the driver.", "The driver arrested the police."),
        (
            "relation_reversed",
            "Anna Berg was hired by Tom Reed.",
            "Tom Reed was hired by Anna Berg.",
        ),
        ("relation_reversed", "Brazil is larger than Chile.", "Chile is larger than Brazil."),
        ("negation_inserted", "The crew replaced the seal.", "The crew did not replace the seal."),
        ("negation_inserted", "the pump has failed .", "the pump has not failed ."),
        ("negation_inserted", "She owns a boat.", "She does not own a boat."),
        ("negation_inserted", "The door wasn't locked.", "The door was locked."),
        ("negation_inserted", "the crew ca n't find it .", "the crew can find it ."),
        ("number_dropped", "He scored 13 goals.", "He scored a number of goals."),
        ("number_dropped", "She lives with her two sons.", "She lives with her sons."),
        ("number_dropped", "They raised $40,000.", "They raised thousands of dollars."),
        ("minority_entity_dropped", "She visited Spain and Portugal.", "She visited Spain."),
        ("conclusion_lost", "We tried it. Therefore the drug is safe.", "We tried it."),
        ("conclusion_changed", "We conclude that it is safe.", "We conclude that it is unsafe."),
        ("reworded", "They sold the horses on Sunday.", "On Sunday, they sold the horses."),
        ("reworded", "They sold 13 horses.", "They sold thirteen horses."),
        ("reworded", "she did n't mind .", "she did not mind ."),
        ("negation_inserted", "The board accepted the offer.", "The board rejected the offer."),
        ("negation_inserted", "The drug did not work.", "The drug worked."),
        (
            "relation_reversed",
            "Acme Ltd shall indemnify Brightway plc against all claims.",
            "Brightway plc shall indemnify Acme Ltd against all claims.",
        ),
        (
            "relation_reversed",
            "The new parser is faster than the old parser.",
            "The old parser is faster than the new parser.",
        ),
        (
            "relation_reversed",
            "The buyer shall pay the fee to the seller.",
            "The seller shall pay the fee to the buyer.",
        ),
        ("relation_reversed", "Arsenal beat Liverpool 4-1.", "Liverpool beat Arsenal 4-1."),
        ("relation_reversed", "She moved from Spain to Peru.", "She moved from Peru to Spain."),
    ],
)
def test_edits(variant, text, expected):
    assert outcome(variant, text) == expected


@models
@pytest.mark.parametrize(
    ("variant", "text", "source", "reason"),
    [
        ("relation_reversed", "Anna Berg married Tom Reed.", None, "no one-way relation"),
        ("relation_reversed", "Anna Berg met Tom Reed.", None, "no one-way relation"),
        (
            "relation_reversed",
            "Apple sued Samsung.",
            "Apple sued Samsung in April. Later, Apple was sued by Samsung.",
            "both directions",
        ),
        (
            "negation_inserted",
            "The team won the match.",
            "The team won the match in May. The team did not win the match in June.",
            "the other polarity",
        ),
        ("negation_inserted", "The team may win the match.", None, "no plain main clause"),
        ("relation_reversed", "Ireland have named Sean Ross.", None, "no one-way relation"),
        ("entity_swapped", "ECG showed ST depression.", None, "no name whose type is sure"),
        (
            "status_changed",
            "We will open a shop.",
            "We opened a shop. We will open a shop.",
            "done",
        ),
        ("limit_changed", "Up to 40 fans came.", "Up to 40 were due. 40 fans came.", "without"),
        ("sign_flipped", "Sales rose 4%.", "Sales fell in May. Sales rose 4%.", "other way"),
        ("cause_invented", "The ban came after the vote.", None, "no two events"),
        (
            "wrong_heading",
            "# Summary\n\nWe sold 4 cars.\n\n# Outlook\n\nIt is good.",
            None,
            "no two",
        ),
        ("number_changed", "Run `sleep 30` first.", None, "code, a link or other markup"),
        ("number_changed", "- [ ] Buy 4 chairs", None, "no count"),
        ("number_changed", "```\nx = 4\n```", None, "not read as English prose"),
        ("number_changed", "Die Firma hat 12 neue Läden, und das ist nicht viel.", None, "English"),
        ("number_changed", "More than 100 people came.", None, "a bound"),
        ("number_changed", "He scored 13 goals.", "He scored a lot.", "does not state the number"),
        (
            "number_changed",
            "He has 2 sons.",
            "He has two sons, 3 dogs, 4 cats, 6 hens.",
            "every number",
        ),
        ("number_changed", "They sold out the 2016 qualifier.", None, "no count or amount"),
        ("number_dropped", "He owed $2.6 million. He paid $2,630,000.", None, "appears again"),
        ("number_dropped", "He scored 13 goals in 13 games.", None, "appears again"),
        ("temporal_value_shifted", "It closed before 2010.", None, "a bound"),
        ("temporal_value_shifted", "They may march to town.", None, "no year, month or day"),
        ("conclusion_lost", "It rained. The road was wet.", None, "marked as a conclusion"),
        ("topic_drift", "It rained.", None, "no sentence after the first"),
        ("reworded", "It rained.", None, "no safe rewording"),
        ("number_changed", "港口因结冰而关闭了 12 天。", None, "not read as English"),
    ],
)
def test_skips_give_their_reason(variant, text, source, reason):
    assert re.match(f"skipped: .*{reason}", outcome(variant, text, source))


@models
def test_a_new_value_is_never_one_that_the_source_has():
    source = "The pump failed on Monday. It ran on Tuesday, Wednesday, Friday, Saturday and Sunday."
    for seed in range(5):
        shifted = outcome("temporal_value_shifted", "the pump failed on monday .", source, seed)
        assert shifted == "the pump failed on thursday ."


@models
def test_lower_case_tokenised_text_stays_so():
    rows = corrupt("the pump failed on monday . the crew replaced 4 seals in london .").rows
    assert len(rows) >= 6
    assert all(row["summary"].islower() and row["summary"].endswith(" .") for row in rows)


@models
def test_a_text_gives_the_same_rows_wherever_and_however_it_was_saved():
    text = "Zoë Adler sold 12 paintings in Zürich.\nShe thanked the buyers."
    saved = "\ufeff" + unicodedata.normalize("NFD", text).replace("\n", "\r\n") + "\r\n"
    [_, second] = corrupt_many([{"text": NEWS}, {"id": "a", "text": saved}])
    assert second == corrupt(text, id="a")
    assert corrupt(NEWS, seed=1) != corrupt(NEWS, seed=2)


@models
def test_repeated_ids_are_told_apart():
    rows = [{"id": id_, "text": "It rained."} for id_ in ("a", "a", "a#2", "a")]
    ids = [result.skips[0]["document_id"] for result in corrupt_many(rows)]
    assert ids[:2] == ["a", "a#2"] and len(set(ids)) == 4


PIECES = "the a He Anna Berg Paris beat is was did n't not and in on May 3 12 2019 1,000 0.5 two"
PIECES += " million $ % - , . ? \" ( ) 's goals therefore safe than Monday \n \u200b ² 😀 said"
PIECES += " will after because over all up rose days ** ` ~~ | # <b> </b> [a](b) 03/12/2024 to from"


@models
@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES.split(" ")), min_size=1, max_size=14).map(" ".join))
def test_any_text_gives_changed_rows_or_reasons(text):
    try:
        result = corrupt(text)
    except InputError as error:
        assert "no text" in str(error)
        return
    assert sorted(each["variant"] for each in result.rows + result.skips) == sorted(VARIANTS)
    assert all(row["summary"].strip() not in ("", row["original"]) for row in result.rows)


@models
def test_pairs_in_a_spreadsheet_through_to_a_score(cli, tmp_path):
    (tmp_path / "in.csv").write_text(f'id,article,summary\n7,"{NEWS}",Sales rose 14% last year.\n')
    run = cli("relate-doc", "corrupt", "in.csv", "-o", "out.parquet", "--skips", "skips.jsonl")
    assert (run.returncode, run.stdout) == (0, "")
    rows = pyarrow.parquet.read_table(tmp_path / "out.parquet").to_pylist()
    assert rows == corrupt("Sales rose 14% last year.", NEWS, id="7").rows
    skips = [json.loads(line) for line in (tmp_path / "skips.jsonl").read_text().splitlines()]
    assert len(rows) + len(skips) == len(VARIANTS)
    assert not any(schema_fault(each, "relate-skip") for each in skips)
    assert all(
        (each["reason"] in run.stderr) != (each["reason"] == NO_CORRUPTION) for each in skips
    )
    perfect = [{"id": row["id"], "flagged": row["kind"] == "corruption"} for row in rows]
    report = score(tmp_path / "out.parquet", perfect)
    assert (report["detection"]["all"]["rate"], report["false_alarms"]["all"]["rate"]) == (1, 0)


@models
def test_a_dataset_object():
    datasets = pytest.importorskip("datasets")
    dataset = datasets.Dataset.from_dict({"document": [NEWS], "highlights": ["Sales rose 14%."]})
    assert list(corrupt_many(dataset)) == [corrupt("Sales rose 14%.", NEWS)]


@models
def test_a_missing_parser_says_what_to_do():
    with pytest.raises(InputError, match=r"cannot load the parser nowhere: .* --parser"):
        corrupt(NEWS, parser="nowhere")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["in.jsonl", "-o", "in.jsonl"], "would be overwritten"),
        (["in.jsonl", "-o", "old.jsonl", "--skips", "old.jsonl"], "a file each"),
        (["in.jsonl", "-o", "out.csv"], "must end in .jsonl or .parquet"),
        (["in.jsonl", "--only", "typo", "-o", "old.jsonl"], "unknown variant 'typo'"),
        (["in.jsonl", "--column", "body", "-o", "old.jsonl"], "line 1: no column 'body'"),
    ],
)
def test_bad_requests_lose_nothing(cli, tmp_path, words, message):
    files = {"in.jsonl": '{"text": "It rained."}\n', "old.jsonl": "{}\n"}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    run = cli("relate-doc", "corrupt", *words)
    assert (run.returncode, run.stderr.count("\n")) == (2, 1) and message in run.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize(
    ("text", "message"), [(" \n", "no text"), ("a " * 50_001, "100,000")], ids=["empty", "long"]
)
def test_a_text_that_is_empty_or_too_long_is_refused_before_parsing(text, message):
    with pytest.raises(InputError, match=message):
        corrupt(text, parser="never loaded")


@models
def test_a_failed_download_says_what_to_do_and_leaves_nothing(monkeypatch, tmp_path):
    monkeypatch.setenv("SEMGAUGE_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(grammar, "DEFAULT_PARSER", "not_installed")
    failed = subprocess.CompletedProcess([], 1, b"", b"Traceback\nno route to host\n")
    monkeypatch.setattr(grammar.subprocess, "run", lambda *args, **options: failed)
    with pytest.raises(InputError, match=r"no route to host\. Connect to the network once"):
        grammar.load_parser("not_installed")
    assert list(tmp_path.iterdir()) == []
