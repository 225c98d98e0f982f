"""Files, folders and the command line."""

import json
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from semgauge import Frame, check, validate_file
from semgauge.conformance import REFERENCE
from semgauge.relate_doc import FROZEN_CORPUS, generate_document
from semgauge.relate_doc.writing import as_lines, write_corpus
from semgauge.spec.documents import load_document
from semgauge.validation import Broken, files

STORED = Path(__file__).parents[1] / "stored"
PROFILE = json.loads((STORED / "profile-1.json").read_text(encoding="utf-8"))


def lines(*documents):
    return "".join(json.dumps(each) + "\n" for each in documents).encode()


def test_every_fault_has_its_line_path_and_requirement(run):
    done = run("validate", "-", stdin=lines(PROFILE, PROFILE | {"sil": 5}, PROFILE | {"id": []}))
    assert (done.status, done.out) == (1, "")
    assert done.err.splitlines() == [
        "semgauge: standard input, line 2: at $.sil: it is 5, but displacement * rank is 1.991008"
        " (SIL-3)",
        "semgauge: standard input, line 3: at $.id: [] is not of type 'string', 'integer' (DOC-1)",
    ]


def test_a_file_of_faults_is_not_read_to_its_end(run, tmp_path):
    (tmp_path / "p").write_bytes(lines(PROFILE | {"sil": 5}) * 999 + b"\xff")
    assert run("validate", "p").err.splitlines()[files.MAX_FAULTS :] == [
        "semgauge: stopped after 50 faults"
    ]
    with pytest.raises(Broken, match=r"line 1: .*\(SIL-3\), and more$") as caught:
        validate_file("p")
    assert pickle.loads(pickle.dumps(caught.value)).faults == caught.value.faults


def test_an_edited_record_is_told_of_its_hash_and_its_meaning(run):
    record = json.loads((STORED / "compression-record-1.json").read_text(encoding="utf-8"))
    done = run("validate", "-", stdin=lines(record | {"faithful": True}))
    assert (
        "(DOC-2)" in done.err
        and "at $.faithful: it is true, but the statuses give false (SUM-9)" in done.err
    )


def test_what_is_invalid_still_loads(tmp_path):
    (tmp_path / "p").write_bytes(lines(PROFILE | {"quanta": 9}))
    assert load_document(tmp_path / "p", "profile")["quanta"] == 9


def test_the_default_frame_by_name(run):
    stored = PROFILE | {"frame": Frame.default().hash}
    assert run("validate", "-", "--frame", "default", stdin=lines(stored)).status == 0
    done = run("validate", STORED / "frame-1.json", "--frame", "default")
    assert done.status == 1 and "at $.hash: it names the frame" in done.err
    assert run("validate", "-", "--frame", "missing.json", stdin=lines(stored)).status == 2


@pytest.mark.parametrize(
    ("change", "requirement"),
    [
        ({"baseline": ["A.", "B.", "A."]}, "BASE-4"),
        ({"reference": ["A.", "B.", "```\nx\n```"]}, "DOC-6"),
    ],
)
def test_a_frame_in_which_nothing_can_be_measured(real, judge, change, requirement):
    assert [f.requirement for f in judge(real.documents["frame"] | change)] == [requirement]


def test_a_counterexample_has_the_inputs_of_its_property(real, judge):
    [fault] = judge(real.documents["counterexample"] | {"inputs": {}})
    assert fault[:2] == ("DOC-15", "$.inputs")
    request = {"op": "hash", "args": {"value": 1}}
    for inputs, count in (({"history": [request], "request": request}, 0), ({"history": []}, 1)):
        assert len(judge(real.documents["counterexample"] | {"inputs": inputs})) == count


def test_a_score_has_a_split_only_of_a_corpus(real, judge):
    [fault] = judge(real.documents["relate-score"] | {"corpus_hash": None})
    assert fault[:2] == ("DOC-21", "$.split")


def test_a_plan_cannot_both_keep_and_replace(real, judge):
    plan = real.documents["index-plan"]
    faults = judge(plan | {"keep": [*plan["keep"], plan["replace"][0]], "space_hash": None})
    assert [fault.requirement for fault in faults] == ["DOC-13", "DOC-8"]


def test_a_report_may_have_groups_and_requirements_that_are_not_known_here(real, judge):
    text = json.dumps(real.documents["report"])
    assert judge(json.loads(text.replace('"sil"', '"later"').replace("SIL-", "NEW-"))) == []


def test_a_report_names_its_frame_and_claims_no_more_than_was_tried(real, judge):
    def paths(report, **options):
        return [f.path for f in judge(report, **options)]

    whole = check(REFERENCE, require=["hash"], examples=1)
    assert paths(whole | {"from_replies": True}) == ["$.verdict"]
    assert paths(whole | {"from_replies": True, "verdict": "partial"}) == []
    framed = whole | {"frame": {"hash": real.frame.hash, "model": "another"}}
    assert paths(framed, frame=real.frame) == ["$.frame.model"]
    assert paths(framed, frame=Frame.default()) == ["$.frame.hash"]


def as_its_base(variant):
    def damage(document, rows):
        row = next(each for each in rows if each["variant"] == variant)
        row["summary"] = next(r for r in rows if r["id"] == row["corruption"]["base_id"])["summary"]

    return damage


@pytest.mark.parametrize("format_", ["jsonl", "parquet"])
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (
            as_its_base("number_changed"),
            r"summaries.* 8: at \$.summary: it is the same as its base",
        ),
        (as_its_base("conclusion_lost"), r"the same as its base \(DOC-20"),
        (
            lambda d, rows: rows[9]["corruption"].update(span=[9000, 9004]),
            "is no span of the summary",
        ),
        (lambda d, rows: d["claims"][2].update(span=[1, 90000]), r"claims\[2\].span.*DOC-18"),
        (lambda d, rows: rows.append(rows[3]), r"an earlier row has this id \(DOC-17"),
        (lambda d, rows: rows.pop(1), r"names no control.*DOC-20"),
        (lambda d, rows: rows[5].update(complete=True), r"its claim_ids give false \(DOC-19"),
        (lambda d, rows: rows[3].update(summary="Cats nap."), r"not the statements.*DOC-19"),
        (lambda d, rows: rows[-1].update(document_id="other"), r"has no document \(DOC-17"),
    ],
)
def test_a_corpus_with_right_hashes_and_wrong_rows(tmp_path, format_, damage, message):
    document, rows = generate_document(4, 0, edition=1)
    damage(document, rows)
    origin = {"edition": 1, "seed": 4, "start": 0, "documents": 1}
    write_corpus(tmp_path, [as_lines(document, rows)], origin, [format_])
    with pytest.raises(Broken, match=message):
        validate_file(tmp_path)


@pytest.mark.parametrize(
    "variant", ["number_changed", "conclusion_lost", "unsupported_claim_added"]
)
def test_a_row_that_equals_its_base_is_caught_without_it(judge, variant):
    document, rows = generate_document(4, 0, edition=1)
    as_its_base(variant)(document, rows)
    faults = judge(*(row for row in rows if row["variant"] == variant))
    assert {fault.requirement for fault in faults} == {"DOC-20"}


@pytest.mark.parametrize(
    ("name", "content", "status", "message"),
    [
        ("README.md", None, 0, "c: valid (432 corpus rows)"),
        ("manifest.json", None, 1, "c: not a finished corpus: it has no manifest.json (DOC-16)"),
        ("manifest.json", b"{", 2, "manifest.json: not JSON"),
        ("manifest.json", lines(PROFILE), 1, "manifest.json: at $.format"),
        ("summaries/test.jsonl", None, 1, "test.jsonl: No such file or directory (DOC-17)"),
    ],
    ids=range(5),
)
def test_a_damaged_folder(run, tmp_path, name, content, status, message):
    path = shutil.copytree(FROZEN_CORPUS, tmp_path / "c") / name
    path.unlink()
    if content:
        path.write_bytes(content)
    done = run("validate", "c")
    assert done.status == status and message in done.out + done.err


def test_no_model_library_is_imported(real, tmp_path):
    (tmp_path / "all").write_bytes(lines(*real.documents.values()))
    program = "import sys, semgauge; semgauge.validate_file(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program, tmp_path / "all"], text=True)
    assert not {"torch", "transformers", "tokenizers", "spacy", "onnxruntime"} & set(loaded.split())
