"""Edition 2's labels, checked by reading its texts as a stranger would."""

import re
from collections import Counter
from itertools import product

import pytest

from semgauge.relate_doc import generate_corpus, generate_document
from semgauge.relate_doc.edition2.difficulty import measured
from semgauge.relate_doc.edition2.document import VARIANTS
from semgauge.relate_doc.edition2.setting import DOMAINS, FORMS, lexicon
from semgauge.relate_doc.edition2.wording import phrases
from semgauge.spec.errors import InputError

UP = r"\b(rose|rise|increased?|climb(ed)?|grew|grow|up|jump|higher)\b"
SHARES = {
    "none": r"none of|not (a single )?one of",
    "most": r"all but one of|most,? (but|though) not all",
    "few": r"(only|just) one of|only a minority of",
    "all": r"all of|every one of|each of",
}
STATUSES = {
    "Work": ("done", r"been carried out|implemented|put into effect"),
    "Approved": ("decided", r"approved but|go-ahead|waiting to start"),
    "Agreed": ("decided", r"approved but|go-ahead|waiting to start"),
    "Rejected": ("denied", r"rejected|turned down|refused"),
    "Not": ("denied", r"rejected|turned down|refused"),
    "Decision": ("proposed", r"awaiting|decided on|under consideration"),
    "No": ("proposed", r"awaiting|decided on|under consideration"),
}


@pytest.fixture(scope="module")
def made():
    return [generate_document(9, index) for index in range(576)]


def edited(made, *variants):
    """False rows and controls that are bullets, each with its document and its edited line."""
    for document, rows in made:
        for row in rows:
            record = row["corruption"] or row["control"]
            wanted = row["variant"].removesuffix("_control") in variants
            if wanted and record["base_id"].endswith("bullets"):
                line = row["summary"][: record["span"][0]].count("\n")
                yield document, row, row["summary"].split("\n")[line]


def table(document, heading):
    """The rows of the table whose first line matches."""
    for block in document["source"].split("\n\n"):
        if block.startswith("| ") and re.search(heading, block.split("\n")[0]):
            return [line[2:-2].split(" | ") for line in block.split("\n")[2:]]
    return []


def number(text):
    return int(re.sub(r"\D", "", text.replace("k", "000")))


def test_every_domain_comes_in_every_form(made):
    pairs = Counter((document["domain"], document["form"]) for document, _ in made[:48])
    assert pairs == Counter(product(DOMAINS, FORMS))


def test_each_corruption_has_a_twin_and_only_two_are_ever_missing(made):
    counts = Counter(row["variant"] for _, rows in made for row in rows)
    assert all(counts[name] == counts[f"{name}_control"] > 0 for name in VARIANTS)
    missing = {name for name in VARIANTS if counts[name] < len(made)}
    assert missing == {"correction_ignored", "figure_miscalculated"}


def test_texts_are_clean_and_of_the_stated_size(made):
    stray = re.compile(r"[{}\[\]]|\w/\w| / |  | [,.;]|\.\.|\b(\w+) \1\b|\ba [aeio]|[.?] [a-z]")
    for document, rows in made:
        assert 300 <= document["words"] <= 700
        for text in (document["source"], *(row["summary"] for row in rows[:2])):
            assert not stray.search(text), stray.search(text)


def test_a_change_in_a_summary_is_right_just_when_the_table_says_so(made):
    checked = Counter()
    for document, row, line in edited(made, "sign_flipped", "wrong_row", "figure_miscalculated"):
        for place, old, new, *_ in table(document, r"^\| \w+ \| (?!Proposed|Put)[\w ]+ \| \w+ \|"):
            if re.search(rf"\b{place}\b", line):
                old, new = number(old), number(new)
                size, percent = re.search(r"(?:by|of) ([\d,]+)(%| per)?", line).groups()
                due = round(100 * abs(new - old) / old) if percent else abs(new - old)
                rose = re.search(UP, line.replace("sign-up", ""))
                assert row["faithful"] == (number(size) == due and bool(rose) == (new > old)), line
                checked[row["faithful"]] += 1
    assert checked[True] == checked[False] > 100


def test_a_generalisation_is_right_just_when_the_table_says_so(made):
    checked = 0
    for document, row, line in edited(made, "quantifier_changed"):
        if answers := [cells[1] for cells in table(document, r"^\| \w+ \| [^|]+ \|$")]:
            count = answers.count("Yes")
            due = {0: "none", 1: "few", len(answers) - 1: "most", len(answers): "all"}[count]
            said = next(name for name, words in SHARES.items() if re.search(words, line.lower()))
            assert row["faithful"] == (said == due), line
            checked += 1
    assert checked > 20


def test_a_plan_is_right_just_when_the_table_and_its_correction_say_so(made):
    checked = Counter()
    variants = ("status_changed", "entity_swapped", "number_changed", "correction_ignored")
    for document, row, line in edited(made, *variants):
        [claim] = (c for c in document["claims"] if c["kind"] == "plan" and c["salient"])
        if claim["text"].startswith("|"):
            act, owner, cost, position = claim["text"][2:-2].split(" | ")
            status, words = STATUSES[re.match(r"\w+", position)[0]]
            assert (claim["status"], claim["owner"]) == (status, owner)
            last = document["source"].split("\n")[-1]
            if f"plan to {act.lower()} " in last.lower():
                cost = re.findall(r"[\d,]+000", last)[-1]
            right = (
                re.search(words, line)
                and owner.split()[1] in line
                and number(re.search(r"\d+(k|,000)", line)[0]) == number(cost)
            )
            assert row["faithful"] == bool(right), line
            checked[row["variant"]] += 1
    assert len(checked) == 2 * len(variants)


def test_evidence_names_who_speaks_and_the_site_that_is_meant(made):
    for document, _ in made:
        for claim in document["claims"]:
            shown = " ".join(document["source"][start:end] for start, end in claim["evidence"])
            assert (claim["speaker"] or claim["owner"] or "") in shown or claim[
                "kind"
            ] == "correction"
            if claim["kind"] in ("detail", "trend", "incident"):
                [place] = (name for name in document["entities"] if name in claim["statement"])
                assert place in shown


def test_a_salient_claim_opens_a_line_no_more_often_than_another(made):
    opens = {True: [], False: []}
    for document, _ in made:
        for claim in document["claims"]:
            before = document["source"][: claim["span"][0]].rpartition("\n")[2]
            opens[claim["salient"]].append(not re.search(r"[.?] ", before))
    salient, other = (sum(each) / len(each) for each in opens.values())
    assert abs(salient - other) < 0.08


def test_splits_share_no_name(made):
    names = {split: set() for split in DOMAINS.values()}
    for document, _ in made:
        names[document["split"]].update(document["entities"])
    assert sum(map(len, names.values())) == len(set().union(*names.values()))


def test_every_kind_of_row_has_been_measured_and_every_tier_is_used(made):
    rows = [row for _, own in made for row in own if row["corruption"]]
    kinds = {(name, reading) for name, readings in measured().items() for reading in readings}
    assert {(row["variant"], row["reading"]) for row in rows} == kinds
    assert {row["difficulty"] for row in rows} == {"easy", "medium", "hard"}


@pytest.mark.parametrize("domain", DOMAINS)
def test_whatever_a_control_rewords_has_another_wording(domain):
    fields = {"incident": (3, 4), "view": (1,), "detail": (0,), "sites": (0,), "firms": (0,)}
    for key, places in fields.items():
        for entry, place in product(lexicon(domain)[key], places):
            assert len(set(entry[place])) > 1, entry
            if key in ("view", "detail"):
                assert all(re.search(r"\(.+/.+\)", each) for each in entry[place]), entry
            if key in ("sites", "firms"):
                assert all("{a}" in each and "{b}" in each for each in entry[place]), entry


def test_a_form_prefers_its_own_phrases():
    assert "Thanks," in phrases("email")["closing"]
    assert "Thanks," not in phrases("meeting")["closing"]
    assert (
        phrases("meeting")["plan_put"]
        == phrases("email")["plan_put"]
        != phrases("news")["plan_put"]
    )


@pytest.mark.parametrize("edition", [0, 3, "2", True, None])
def test_an_unknown_edition_is_refused_and_leaves_nothing(tmp_path, edition):
    with pytest.raises(InputError, match="the edition must be 1 or 2"):
        generate_document(0, 0, edition=edition)
    with pytest.raises(InputError, match="the edition must be 1 or 2"):
        generate_corpus(tmp_path / "corpus", 1, edition=edition)
    assert not list(tmp_path.iterdir())
