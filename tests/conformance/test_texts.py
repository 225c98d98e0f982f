"""The groups that run a model."""

import json
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from semgauge import Frame, validate_file
from semgauge.conformance import REFERENCE, InProcess, check, render
from semgauge.conformance.protocol.model_ops import with_model_ops
from semgauge.conformance.texts.answers import Answers, distinct
from semgauge.conformance.texts.checks import frame_cases
from semgauge.conformance.texts.ports import PORTS
from semgauge.fixtures.text.samples import EMBEDDED, embedded
from semgauge.fixtures.text.shipped import shipped
from semgauge.spec.errors import InputError
from semgauge.spec.requirements import fields, requirements
from semgauge.spec.schema import schema_fault
from semgauge.text.measuring.frame import model_from_json

EXAMPLE = Path(__file__).parents[2] / "examples" / "javascript"
FRAMES = {
    each.name: replace(Frame.default(), model=model_from_json(each.model)) for each in shipped()
}
MINILM = FRAMES["all-MiniLM-L6-v2"]
both = pytest.mark.parametrize("frame", FRAMES.values(), ids=FRAMES)
SIGNS = [f"embedding/{sample}" for sample in PORTS]


def giving(sample, rows, frame):
    """Right, from the shipped rows, but for one sample."""

    def embed(args):
        name = next(name for name in EMBEDDED if embedded(name) == args["texts"])
        return {"embeddings": rows if name == sample else Answers(frame).rows(name)}

    return InProcess({"embed": embed})


def looks_like(implementation, frame):
    report = check(implementation, frame=frame, only=SIGNS)
    return [mistake["id"] for mistake in report["looks_like"]]


def test_the_default_frame_and_its_sister_are_shipped():
    assert FRAMES["all-mpnet-base-v2"] == Frame.default()
    for each in shipped():
        assert each.frame == FRAMES[each.name].hash
        assert [len(each.rows(name)) for name in EMBEDDED] == [
            len(distinct(embedded(name))) for name in EMBEDDED
        ]


def test_the_standards_example_is_the_shipped_row():
    start = ", ".join(f"{x:.5f}" for x in Answers(MINILM).rows("one-text")[0, :3])
    assert start in (EXAMPLE.parents[1] / "spec" / "SPEC.md").read_text("utf-8")


@both
def test_the_cases_cite_every_requirement_fit_the_schema_and_judge_every_field(frame):
    cases = [each.case() for each in frame_cases(Answers(frame))]
    cited = {name for case in cases for name in case.requirements}
    assert cited >= {name for name in requirements() if name.startswith(("EMB-", "FRAME-"))}
    valid = [case for case in cases if "result" in case.expect]
    assert not any(schema_fault(case.args, f"protocol#/$defs/{case.op}_args") for case in valid)
    profiles = [case.expect["result"] for case in valid if case.op == "profile_text"]
    assert set().union(*profiles) == set(fields("profile_text"))
    assert max(profile["segments"] for profile in profiles if "breadth" in profile) >= 3000


@both
def test_each_usual_mistake_is_caught_and_named_even_with_coarse_weights(frame):
    answers, rng, named = Answers(frame), np.random.default_rng(0), set()
    for sample, ports in PORTS.items():
        true = answers.rows(sample)
        for (name, _), rows in zip(ports, answers.mistaken(sample), strict=True):
            if np.linalg.norm(rows - true) > 0.01:  # Else it is no mistake for this model.
                noisy = rows + 2e-5 * rng.normal(size=rows.shape)
                (found,) = looks_like(giving(sample, noisy, frame), frame)
                assert found == name
                named.add(found)
    assert named >= {
        *("cls-for-mean", "padding-in-the-mean", "no-special-tokens", "prefix-added"),
        *("cut-at-128", "cut-at-the-window", "utf-16-lengths", "utf-8-lengths"),
    }


def test_rows_that_are_slightly_off_too_long_or_nonsense():
    true = Answers(MINILM).rows("short-texts")
    noise = np.random.default_rng(0).normal(size=true.shape)
    for rows, expected in [
        (true + 0.005 * noise, ["quantised-weights"]),
        (3 * true, ["rows-not-unit"]),
        (noise, []),
        ([[1], [None, 2]], []),
    ]:
        assert looks_like(giving("short-texts", rows, MINILM), MINILM) == expected


def test_a_report_and_its_badge_name_the_frame(tmp_path):
    def embed(args):
        return next(c for c in cases if c.args == args).expect

    class Echo(InProcess):
        def request(self, op, args):
            return embed(args) if op == "embed" else super().request(op, args)

    cases = [each.case() for each in frame_cases(Answers(MINILM)) if each.op == "embed"]
    report = check(Echo({"embed": embed}), frame=MINILM, require=["embedding"])
    assert report["verdict"] == "conforms"
    for form in ("text", "markdown", "html", "badge"):
        assert f"{MINILM.hash[:19]} (all-MiniLM-L6-v2)" in render(report, form)
    (tmp_path / "report").write_text(json.dumps(report))
    assert validate_file(tmp_path / "report") == {"report": 1}


def test_a_frame_makes_the_groups_required_and_segments_is_checked_only_if_offered():
    def groups(implementation, more=(), **options):
        report = check(implementation, only=["example/SIL-1", "example/SEG-6", *more], **options)
        return {group["name"]: group["status"] for group in report["groups"]}

    rows_only = InProcess({"sil": REFERENCE.ops["sil"]})
    assert groups(rows_only) == {"sil": "partial"}
    assert groups(REFERENCE) == {"sil": "partial", "segments": "partial"}
    assert groups(rows_only, require=["sil", "segments"])["segments"] == "missing"
    assert groups(REFERENCE, frame=MINILM, more=SIGNS)["embedding"] == "missing"


@pytest.mark.models
@both
def test_our_own_pipeline_gives_what_is_shipped(frame):
    groups = ["embedding", "text_profile"]
    report = check(with_model_ops(REFERENCE), frame=frame, require=groups)
    assert report["verdict"] == "conforms", render(report, "text")


@pytest.fixture(scope="module")
def javascript(tmp_path_factory):
    """A copy of the example with its packages installed."""
    if not shutil.which("npm"):
        pytest.skip("needs Node.js")
    root = tmp_path_factory.mktemp("clone")
    copy = root / "examples" / "javascript"
    shutil.copytree(EXAMPLE, copy, ignore=shutil.ignore_patterns("node_modules"))
    (root / "spec").symlink_to(EXAMPLE.parents[1] / "spec")
    subprocess.run(["npm", "ci"], cwd=copy, check=True, capture_output=True)
    return ["node", str(copy / "main.mjs")]


@pytest.mark.models
def test_the_javascript_port_conforms_in_a_shipped_frame_and_in_a_computed_one(javascript):
    other = Frame.new(
        model=MINILM.model, prompt="note: ", tau=0.6, segmenter="clauses", reference=None
    )
    for frame, skip in ((MINILM, []), (other, ["*/a-book*"])):
        report = check(javascript, frame=frame, require=["embedding", "text_profile"], skip=skip)
        assert report["verdict"] != "fails", render(report, "text")


@pytest.mark.models
@pytest.mark.parametrize("prompt", [None, "note: "], ids=["shipped", "computed"])
def test_the_tokenizers_own_truncation_fails_and_the_report_says_why(javascript, prompt):
    frame = Frame.new(model=MINILM.model, prompt=prompt)
    report = check([*javascript, "--tokenizer-as-shipped"], frame=frame, only=SIGNS)
    assert report["verdict"] == "fails"
    assert "looks like: Text is cut at 128 tokens" in render(report, "text")


def test_no_program_is_judged_in_a_frame_of_lower_precision():
    with pytest.raises(InputError, match="in float32"):
        check(REFERENCE, frame=Frame.new(precision="bfloat16"))
