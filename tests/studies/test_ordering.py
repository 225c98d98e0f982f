"""The ordering benchmark: its checks are what they claim, and scores are graded rightly."""

import json
import math
import re
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import pytest

from semgauge import Frame, InputError, segment
from semgauge.spec.hashing import canonical_hash
from semgauge.studies import ordering
from semgauge.studies.ordering import measures

PAGE = (Path(__file__).parents[2] / "docs" / "ordering-benchmark.md").read_text(encoding="utf-8")
TEXTS, CHECKS = ordering.texts(), ordering.checks()


def sides(family):
    return [(TEXTS[c.higher], TEXTS[c.lower]) for c in CHECKS if c.family == family]


def test_the_benchmark_never_changes_by_accident():
    """Users compare their scores with the published table."""
    assert canonical_hash([list(check) for check in CHECKS]) == (
        "sha256:cda2baabafa6b76efd12b640eafd5d7776f6de87364b8d227f19fe647a4d1cec"
    )


def test_each_family_has_240_different_checks_of_equal_length():
    assert Counter(check.family for check in set(CHECKS)) == dict.fromkeys(ordering.FAMILIES, 240)
    for check in CHECKS:
        higher, lower = TEXTS[check.higher], TEXTS[check.lower]
        assert higher != lower
        assert 3 <= len(set(higher)) == len(higher) == len(lower) == len(set(lower)) <= 5
        assert len(" ".join(higher).split()) == len(" ".join(lower).split())


def test_subjects_share_no_sentence_and_each_text_splits_into_its_own():
    subjects = defaultdict(set)
    for check in CHECKS:
        for sentence in TEXTS[check.higher] + TEXTS[check.lower]:
            subjects[sentence].add(check.subject)
    assert {len(names) for names in subjects.values()} == {1}
    assert [text for text in TEXTS.values() if segment(" ".join(text)) != list(text)] == []


def test_only_the_figures_differ_and_gibberish_has_the_shape_of_its_prose():
    for higher, lower in sides("figures"):
        different, same = (set(re.findall(r"\d+", " ".join(text))) for text in (higher, lower))
        assert (len(different), len(same)) == (len(higher), 1)
        assert re.sub(r"\d", "0", " ".join(higher)) == re.sub(r"\d", "0", " ".join(lower))
    for higher, lower in sides("gibberish"):
        assert re.sub(r"\w", "x", " ".join(higher)) == re.sub(r"\w", "x", " ".join(lower))


def perfect(subjects=None):
    """Right on these subjects, and wrong on the others."""
    scores = {}
    for check in CHECKS:
        sign = 1 if subjects is None or check.subject in subjects else -1
        # A subject's facts are above three kinds of text, and below several topics.
        higher, lower = (2, 1) if check.family == "topics" else (1, 0)
        scores |= {check.higher: sign * higher, check.lower: sign * lower}
    return scores


def test_right_wrong_and_constant_measures():
    for scores, rate in ((perfect(), 1), (perfect(()), 0), (dict.fromkeys(TEXTS, 7), 0.5)):
        assert set(ordering.score(scores).values()) == {(rate, rate, rate)}
    lead = ordering.score(perfect(()), against=perfect())
    assert list(lead) == [*ordering.FAMILIES, "all"]
    assert lead["all"] == (-1, -1, -1)


def test_an_interval_counts_subjects_and_not_checks():
    """Right on 20 subjects of 40 is 40 tosses of a coin, whose central 95% is 14 to 26 heads."""
    half = perfect(sorted({check.subject for check in CHECKS})[::2])
    assert ordering.score(half)["all"] == pytest.approx((0.5, 14 / 40, 26 / 40), abs=0.026)
    assert ordering.score(half, against=half)["all"] == (0, 0, 0)
    with pytest.raises(InputError, match="no score for 1 of"):
        ordering.score(half | {CHECKS[0].higher: math.nan})


def test_the_simple_measures():
    assert measures.vendi(np.eye(4)) == pytest.approx(4)
    assert measures.vendi(np.eye(2)[[0, 0, 0, 1]]) == pytest.approx(4 / 3**0.75)
    # Two different runs of each of the four sizes, but only one of the longest.
    assert measures.distinct_ngrams("Go on. Go on!") == 7 / 10
    assert measures.compression_ratio("ab" * 500) < 0.05 < measures.compression_ratio(PAGE) < 1


def table(rows, header="id,mine"):
    return "\n".join([header, *(f"{name},{value}" for name, value in rows)]) + "\n"


def test_a_file_as_a_spreadsheet_saves_it(run):
    rows = [(f"{n};{name};{value},5;3") for n, (name, value) in enumerate(perfect().items())]
    Path("s.csv").write_bytes("\r\n".join(["\ufeff;ID;a|b;flat", *rows]).encode())
    lines = run("ordering", "score", "s.csv").out.splitlines()
    assert [line.count("100 (100 to 100)") for line in lines] == [0, 0, 6, 0]
    assert lines[2].startswith(r"| a\|b ")
    lead = run("ordering", "score", "s.csv", "--column", "flat", "--against", "a|b", "--json")
    assert json.loads(lead.out)["all"] == {"rate": -0.5, "low": -0.5, "high": -0.5}


FIRST, *REST = perfect().items()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (table(REST), f"s.csv: there is no score for 1 of the {len(TEXTS):,} texts, such as"),
        (table([FIRST, FIRST]), f"line 3: {FIRST[0]} was already scored at s.csv, line 2"),
        (table([("t1", 0)]), "line 2: no text of the benchmark has the id 't1'"),
        (table([(FIRST[0], "nan")]), "line 2, column 'mine': expected a number"),
        (table([(FIRST[0], "")]), "line 2, column 'mine': expected a number"),
        (table([FIRST], "name,mine"), "line 2: no column 'id'"),
        (table([FIRST], "id,text"), "line 2: it has no column of scores"),
    ],
    ids=["missing", "twice", "unknown", "nan", "blank", "no-id", "no-scores"],
)
def test_a_bad_file_is_refused_with_its_place(run, content, message):
    Path("s.csv").write_text(content)
    result = run("ordering", "score", "s.csv")
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_the_built_in_measures_are_of_the_exported_texts(toy_model, oracle, monkeypatch):
    few = dict(list(TEXTS.items())[:3])
    monkeypatch.setattr(measures, "texts", lambda: few)
    scores = ordering.measure(Frame.new(model=toy_model, baseline=oracle.baseline, reference=None))
    assert "s_rank" not in scores
    for name, text in few.items():
        x, k = oracle.vectors(list(text)), len(text)
        shares = np.linalg.svd(x, compute_uv=False) ** 2 / k
        expected = [*oracle.profile(list(text)), np.prod(shares**-shares)]
        expected.append(1 - (np.sum(x @ x.T) - k) / (k * k - k))
        columns = ("novelty", "breadth", "integration", "vendi", "1 - mean cosine")
        assert [scores[column][name] for column in columns] == pytest.approx(expected, abs=1e-5)


@pytest.mark.slow
def test_the_guide_runs_as_printed(run_page):
    own, _ = PAGE.split("## Results")
    [shown] = re.findall(r"^```text\n(.*?)^```$", own, re.S | re.M)
    assert shown in run_page(own)


@pytest.mark.models
def test_the_published_table_is_what_the_commands_give(run):
    def figures(markdown):
        rows = re.findall(r"^\| ([^|]+?) +\| (\d+ \(.*)$", markdown, re.M)
        return {name: list(map(int, re.findall(r"\d+", cells))) for name, cells in rows}

    Path("scores.jsonl").write_text(run("ordering", "measure").out)
    found, published = figures(run("ordering", "score", "scores.jsonl").out), figures(PAGE)
    assert len(found) == 11
    for name, row in found.items():  # A near tie can fall either way, and builds of zlib differ.
        assert row == pytest.approx(published[name], abs=2), name
