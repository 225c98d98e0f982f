"""Profiles of drawn rows pass, in either precision, and a text tells a wrong one from noise."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semgauge import Frame, InputError
from semgauge.reference import profile as formulas
from semgauge.reference import quanta, scalars, sil
from semgauge.reference.baseline import ledoit_wolf
from semgauge.reference.vectors import unit_rows
from semgauge.text import embed, profile, segment
from semgauge.text.geometry import directions, geometry
from semgauge.text.measuring.profiles import fitted_baseline, reference_set
from semgauge.validation.formats import profile as rules
from semgauge.validation.remeasuring import noise_could_give
from semgauge.validation.rules import Context

HEAD = {"format": "semgauge.profile", "format_version": 1, "s_minmax": None, "s_rank": None}


def in_float32(x, baseline, tau):
    """A port that keeps every row and cosine in float32."""
    x = unit_rows(x.astype(np.float32))
    labels = quanta.labels(x, tau)
    c = quanta.centroids(x, labels)
    near, spectrum, m = formulas.neighbour_cosines(c), quanta.spectrum(c), len(c)
    return {
        **formulas.coordinates(x, c, baseline)._asdict(),
        "segments": len(x),
        "quanta": m,
        "regime": quanta.regime(m),
        "density": float(np.float32(m / len(x))),
        "saturated": m == len(x),
        "effective_rank": formulas.effective_rank(c),
        "radial_spread": formulas.radial_spread(c),
        "integration_1nn": formulas.integration_1nn(near),
        "spectrum": spectrum and spectrum._asdict(),
        "displacement": sil.displacement(x, baseline.mean[None]),
        "rank": sil.rank(x),
        "sil": sil.sil(x, baseline.mean[None]),
        "labels": labels.tolist(),
    }


@settings(max_examples=300)
@given(
    seed=st.integers(0, 2**32),
    k=st.integers(1, 6) | st.integers(1, 40),
    d=st.sampled_from([2, 3, 8, 96]),
    spread=st.sampled_from([0, 1e-3, 0.05, 0.4, 3]),
    tau=st.sampled_from([0.01, 0.3, 0.7, 0.95, 0.999]),
    axes=st.booleans(),
)
def test_no_profile_of_real_rows_is_refused(seed, k, d, spread, tau, axes):
    random = np.random.default_rng(seed)
    centres = np.vstack([np.eye(d), -np.eye(d)]) if axes else random.normal(size=(k, d))
    x = random.choice(centres, k) + spread * random.normal(size=(k, d))
    baseline = ledoit_wolf(unit_rows(random.normal(size=(12, d))))
    context = Context(Frame.new(tau=tau, reference=None))
    for measured in (geometry(x, baseline, tau).to_json(), in_float32(x, baseline, tau)):
        assert list(rules.faults(HEAD | measured, context)) == []


def named(faults):
    return {(fault.requirement, fault.path) for fault in faults}


@pytest.mark.parametrize(
    ("text", "name", "value", "requirement"),
    [
        ("Cats nap.", "integration", 0.99, "PRO-4"),
        ("Cats nap.", "integration_1nn", 0.0, "QUA-11"),
        ("Cats nap.", "effective_rank", 0.0, "QUA-9"),
        ("Cats nap.", "radial_spread", 0.01, "QUA-10"),
        ("Cats nap.", "rank", 1, "SIL-2"),
        ("Cats nap.", "spectrum", dict.fromkeys(["min", "mean", "max", "gap"], 0), "QUA-7"),
        ("Cats nap. Dogs run.", "spectrum", None, "QUA-7"),
        ("Cats nap. Dogs run.", "integration", 0.9, "PRO-4"),
        ("Cats nap. Dogs run.", "quanta", 9, "QUA-1"),
        ("Cats nap. Dogs run.", "density", 4.5, "QUA-6"),
        ("Cats nap. Dogs run.", "rank", 0, "SIL-2"),
        ("Cats nap. Dogs run.", "s_rank", None, "DOC-4"),
        ("Cats nap. Dogs run. Ice melts.", "integration", 0.5, "PRO-3"),
        ("Cats nap. Dogs run. Ice melts.", "effective_rank", 1.5, "QUA-9"),
    ],
)
def test_few_quanta_leave_no_freedom(fakes, judge, text, name, value, requirement):
    stored = profile(text, fakes.frame()).to_json()
    assert judge(stored) == []
    assert (requirement, f"$.{name}") in named(judge(stored | {name: value}))


def test_a_change_must_leave_a_possible_profile(real, judge):
    stored = real.documents["profile"]
    change = {"novelty": stored["novelty"] + 1, "breadth": -7, "integration": 0}
    assert named(judge(stored | {"change": change})) == {("DOC-4", "$.change.novelty")}


def test_a_frame_implies_tau_and_scalars(fakes, judge):
    fine, coarse = fakes.frame(tau=0.99), fakes.frame(reference=None)
    stored = profile(fakes.text, fine).to_json() | {"frame": coarse.hash}
    assert judge(stored) == []
    assert named(judge(stored, frame=coarse)) == {
        ("QUA-12", "$.spectrum.min"),
        ("DOC-4", "$.s_minmax"),
        ("DOC-4", "$.s_rank"),
    }
    assert ("QUA-12", "$.spectrum.min") in named(judge(stored | {"frame": Frame.default().hash}))


@pytest.fixture
def against(judge, tmp_path):
    def faults(stored, text, frame):
        (tmp_path / "a.txt").write_text(text, encoding="utf-8")
        return named(judge(stored, text=tmp_path / "a.txt", frame=frame))

    return faults


@pytest.mark.parametrize(
    ("text", "is_ranked", "known_without_the_text"),
    [
        ("Cats nap.", False, True),
        ("Cats nap. Cats nap.", False, False),
        ("Cats nap. Dogs run. Ice melts.", True, True),
        ("Cats nap. Dogs run. " * 9, True, False),
        ("Cats nap. Dogs run. Ice melts. Bees dance. Wasps sting.", False, True),
    ],
)
def test_scalars_are_null_just_where_the_length_is_not_ranked(
    fakes, judge, against, text, is_ranked, known_without_the_text
):
    others = [" ".join(f"Ship{t} has w{n}." for n in range(6)) for t in range(5)]
    frame = fakes.frame(reference=others, like_length=True)  # It ranks the lengths 2 and 3.
    stored = profile(text, frame).to_json()
    assert (stored["s_rank"] is not None, against(stored, text, frame)) == (is_ranked, set())
    flipped = stored | dict.fromkeys(["s_minmax", "s_rank"], None if is_ranked else 0.5)
    assert (("DOC-4", "$.s_rank") in named(judge(flipped, frame=frame))) == known_without_the_text
    assert ("LEN-3", "$.s_rank") in against(flipped, text, frame)
    assert judge(stored | {"s_minmax": flipped["s_minmax"]}, frame=frame)
    if is_ranked:
        assert ("SCA-5", "$.s_rank") in named(judge(stored | {"s_rank": 0.06}, frame=frame))
        assert ("SCA-4", "$.s_rank") in against(stored | {"s_rank": 0.999}, text, frame)


def ported(x, frame):
    measured = in_float32(x, fitted_baseline(frame), frame.tau)
    p = np.array([measured[name] for name in formulas.Coordinates._fields])
    found = {f.__name__: f(p, reference_set(frame)) for f in (scalars.s_minmax, scalars.s_rank)}
    return HEAD | measured | found | {"frame": frame.hash}


def test_a_noisy_port_passes_where_noise_decides_a_merge_a_rank_and_a_tie(fakes, against):
    text = fakes.text + " Helios acquired Pine in March."
    x = directions(embed(segment(text), fakes.frame().model))
    frame = fakes.frame(tau=float(x[0] @ x[1]), reference=[text, "Ice melts.", "A b. C d. E f."])
    ours, random = profile(text, frame).to_json(), np.random.default_rng(1)
    ports = [ported(x + random.normal(size=x.shape) * 1e-6, frame) for _ in range(8)]
    for name in ("quanta", "rank", "s_rank"):
        assert any(port[name] != ours[name] for port in ports), name
    for stored in (ours, *ports):
        assert against(stored, text, frame) == set()


@pytest.mark.parametrize(
    ("name", "requirement"),
    [*rules.REQUIREMENTS.items(), ("s_minmax", "SCA-2"), ("s_rank", "SCA-4")],
)
def test_each_member_that_differs_from_the_text_is_named(fakes, against, name, requirement):
    frame = fakes.frame()
    other = profile("Cats nap. Dogs run.", frame).to_json()
    other["labels"] = [0] * 7 if name == "labels" else other["labels"]
    other["s_minmax"] = 0.9876
    found = against(other, fakes.text, frame)
    assert any(r == requirement and path.startswith(f"$.{name}") for r, path in found)


def test_a_profile_that_agrees_with_itself_can_still_be_wrong(fakes, against, judge):
    frame = fakes.frame()
    stored = profile(fakes.text, frame).to_json()
    off = stored | {"novelty": stored["novelty"] * 1.001}
    merged = profile(fakes.text, fakes.frame(tau=0.2)).to_json() | {"frame": frame.hash}
    lower = stored | {"rank": stored["rank"] - 1, "sil": stored["sil"] - stored["displacement"]}
    assert judge(off, merged, lower, frame=frame) == []
    assert against(off, fakes.text, frame) == {("PRO-1", "$.novelty")}
    assert ("QUA-1", "$.quanta") in against(merged, fakes.text, frame)
    assert against(lower, fakes.text, frame) == {("SIL-2", "$.rank"), ("SIL-3", "$.sil")}


@pytest.mark.parametrize(("gap", "possible"), [(0, True), (1e-5, True), (1e-2, False)])
def test_noise_may_break_a_near_tie_between_merges(gap, possible):
    angles = np.array([-0.6, 0, 0.6 + gap])
    x = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    assert noise_could_give(x, np.array([0, 1, 1]), np.array([0, 0, 1]), 0.7) == possible
    assert not noise_could_give(x, np.array([0, 0, 0]), np.array([0, 0, 1]), 0.7)


def test_the_texts_of_a_table_are_found_by_id(fakes, run, tmp_path):
    """DOC-5, through the command line, with a bad row and a repeated id."""
    fakes.frame().save(tmp_path / "f.json")
    rows = [("a", "Cats nap."), ("b", ""), ("c", fakes.text), ("a", "Dogs run. Ice melts.")]
    table = tmp_path / "t.jsonl"
    table.write_text("".join(json.dumps({"id": i, "body": text}) + "\n" for i, text in rows))
    words = ["--frame", "f.json", "--column", "body"]
    run("profile", "t.jsonl", "--json", "-o", "p.jsonl", *words)
    assert (
        run("validate", "p.jsonl", "--text", "t.jsonl", *words).out
        == "p.jsonl: valid (3 profiles)\n"
    )
    table.write_text(table.read_text().replace("Dogs", "Hens"))
    done = run("validate", "p.jsonl", "--text", "t.jsonl", *words)
    assert (
        done.status == 1
        and "p.jsonl, line 3: at $.novelty" in done.err
        and "line 1" not in done.err
    )
    table.write_text(table.read_text().replace('"c"', '"d"'))
    done = run("validate", "p.jsonl", "--text", "t.jsonl", *words)
    assert done.status == 2 and "line 2: t.jsonl holds several texts" in done.err


def test_a_text_needs_a_profile_and_its_frame(real, against):
    with pytest.raises(InputError, match="is not built in; give the frame"):
        against(real.documents["profile"], "Cats nap.", None)
    with pytest.raises(InputError, match="only a profile is compared"):
        against(real.documents["frame"], "Cats nap.", None)
