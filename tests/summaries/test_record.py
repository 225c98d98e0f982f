import hashlib
import json

import numpy as np
import pytest

from semgauge.spec.documents import Invalid, validate_document
from semgauge.spec.errors import InputError
from semgauge.spec.hashing import sealed
from semgauge.summaries import (
    VERDICTS,
    Corpus,
    Pair,
    Settings,
    check_regression,
    checksum,
    checksum_many,
    record_text,
    records_html,
)
from semgauge.text import Frame, embed

pytestmark = pytest.mark.usefixtures("fakes")

CLAIMS = ["Narvik handled 4,200 containers.", "Helios acquired Pine."]
GOOD = "Narvik handled four thousand two hundred containers last year. Helios acquired Pine."


def verdicts(record):
    assert validate_document(json.loads(json.dumps(record)), "it") == "compression-record"
    return tuple(record[name] for name in VERDICTS)


def reasons(record, verdict):
    return [(reason["code"], reason["ids"]) for reason in record["reasons"][verdict]]


@pytest.fixture
def corpus(fakes, source, rows):
    return Corpus.of([source, *(row["source"] for row in rows)])


def test_a_good_summary_is_usable_only_with_a_corpus(source, corpus):
    alone = checksum(source, GOOD, claims=CLAIMS)
    assert verdicts(alone) == (True, True, None)
    assert reasons(alone, "usable_as_standin") == [("no_corpus", [])]
    assert verdicts(checksum(source, source, Settings.new(corpus=corpus))) == (True, True, True)


def test_a_changed_number_is_named_beside_its_evidence(source):
    record = checksum(
        source, "Helios acquired Pine. Narvik handled 4,300 containers.", claims=CLAIMS
    )
    assert verdicts(record) == (False, False, False)
    assert reasons(record, "faithful") == [("sentence_contradicted", ["s2"])]
    assert record["layer5_verification"] == {"c1": "contradicted", "c2": "supported"}
    [evidence] = record["sentences"][1]["verification"]["evidence"]
    assert evidence["text"] == "The port of Narvik handled 4,200 containers last year."


def test_an_omission_is_faithful_but_not_complete(source):
    record = checksum(source, "Helios acquired Pine.", claims=dict(zip("xy", CLAIMS, strict=True)))
    assert verdicts(record) == (True, False, False)
    assert reasons(record, "complete") == [("claim_unverified", ["x"])]
    assert record["layer4_claim_preservation"] == {"x": False, "y": True}


@pytest.mark.parametrize(
    "summary", ["", " \n", "...", "```\nx = 1\n```", "Otters eat sea urchins."]
)
def test_an_empty_or_off_topic_summary_is_never_faithful(source, summary):
    record = checksum(source, summary)
    assert verdicts(record) == (False, False, False)
    assert "faithful           no" in record_text(record)


def test_a_code_fence_hides_nothing_in_a_summary(source):
    assert checksum(source, f"```text\n{GOOD}\n```")["faithful"]
    assert not checksum(source, f"{GOOD}\n```\nOtters swim fast.\n```")["faithful"]


@pytest.mark.parametrize(
    "opening",
    [
        "Summary\n\n",
        "## Summary\r\n",
        "**Key points:** ",
        "TL;DR: ",
        "Sure! Here is a concise summary of the\narticle:\n\n",
    ],
)
def test_words_that_only_announce_a_summary_are_not_checked(source, opening):
    plain, announced = (checksum(source, text) for text in (GOOD, opening + GOOD))
    assert announced["faithful"] is plain["faithful"] is True
    assert len(announced["sentences"]) == len(plain["sentences"])
    assert verdicts(checksum(source, opening)) == (False, False, False)


@pytest.mark.parametrize(
    "opening", ["Summary of the fraud at Pine:\n\n", "The summary is false. ", "Highlights faded. "]
)
def test_an_opening_that_states_something_is_checked(source, opening):
    assert checksum(source, opening + GOOD)["faithful"] is False


def test_with_layer_5_off_no_verdict_is_true(source, corpus, fakes):
    record = checksum(source, source, Settings.new(nli=None, corpus=corpus))
    assert verdicts(record) == (None, None, None)
    assert fakes.nli.seen == []
    with pytest.raises(Invalid):
        validate_document(sealed({**record, "faithful": True}), "it")


def test_faithful_only_embeds_nothing_and_agrees(source, fakes):
    quick = Settings.new(faithful_only=True)
    assert verdicts(checksum(source, GOOD, quick)) == (True, None, None)
    assert verdicts(checksum(source, "Pine acquired Alby.", quick)) == (False, None, False)
    assert fakes.encoder.seen == []


def test_the_embedding_layers_equal_a_direct_computation(source, corpus, rows):
    queries = ["Who acquired Pine?", rows[3]["summary"]]
    settings = Settings.new(corpus=corpus, k=4, bar=1, probes=["storms quay"])
    record = checksum(source, GOOD, settings, queries=queries)
    u, v, probe, *asked = embed([source, GOOD, "storms quay", *queries])
    others = embed([row["source"] for row in rows])
    nearest = [set(np.argsort(-others @ x)[:4]) for x in (u, v)]
    deltas = [int(sum(others @ q > q @ v) - sum(others @ q > q @ u)) for q in asked]
    assert record["layer1_drift"]["cosine"] == pytest.approx(u @ v)
    assert record["layer2_neighborhood"] == {"overlap": len(nearest[0] & nearest[1]) / 4, "k": 4}
    assert list(record["layer3_query_preservation"].values()) == deltas
    along = probe @ (u - v) / np.linalg.norm(u - v)
    assert record["residual"]["probes"][0]["cosine"] == pytest.approx(along, abs=1e-6)
    assert "neighbourhood_changed" in dict(reasons(record, "usable_as_standin"))


def test_the_hashes_follow_their_definitions():
    def digest(value):
        text = json.dumps(value, separators=(",", ":"), sort_keys=True)
        return "sha256:" + hashlib.sha256(text.encode()).hexdigest()

    record = checksum("Rain\r\nfell  today.", "Rain fell.")
    pair = [digest("Rain fell today."), digest("Rain fell.")]
    assert record["full_corpus_hash"] == digest(pair[:1])
    assert record["compressed_corpus_hash"] == digest(
        {"corpus": digest(pair[:1]), "replaced": [pair]}
    )
    assert record["space_hash"] == digest(Frame.default().to_json()["model"])
    assert Corpus.of(["a", "b", "a"]).hash == Corpus.of(["b", "a"]).hash != Corpus.of(["a"]).hash


def test_a_pair_gives_the_same_record_alone_and_in_a_batch(rows):
    pairs = [Pair.new(**row) for row in rows]
    assert list(checksum_many(pairs))[5] == checksum(**rows[5])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"source": " "}, "source: no text"),
        ({"source": "* * *"}, "no words"),
        ({"summary": None}, "summary: expected text"),
        ({"claims": [7]}, "claims, item 1"),
        ({"claims": 7}, "expected a list"),
        ({"claims": [{"id": "a", "text": "x"}, {"id": "a", "text": "y"}]}, "appears 2 times"),
        ({"queries": ["x" * 3000]}, "limit"),
    ],
)
def test_bad_input_names_its_place(arguments, message):
    with pytest.raises(InputError, match=message):
        checksum(**{"source": "It rained.", "summary": "It rained.", **arguments})


def test_users_text_stays_text():
    evil = "<script>alert(1)</script> \x1b[2J\u202e wins."
    record = checksum(f"Then {evil} Fine.", f"{evil[:-1]} 5 prizes.", id=evil, queries={evil: evil})
    page = "".join(records_html([record]))
    assert "<script" not in page
    assert "&lt;script&gt;" in page
    assert not {"\x1b", "\u202e"} & set(page + record_text(record))


def test_a_regression_names_what_became_worse(source):
    stored = checksum(source, GOOD, claims=CLAIMS)
    same = check_regression(stored, source, GOOD + " Work starts in the spring.")
    assert not same["regression"]["regressed"]
    worse = check_regression(stored, source, GOOD.replace("Pine", "Oak"))
    verdicts(worse)
    assert {f["code"]: f["ids"] for f in worse["regression"]["findings"]} == {
        "verdict_lost": ["faithful", "complete"],
        "sentence_unsupported": ["s2"],
        "claim_lost": ["c2"],
    }
    assert check_regression(stored, source, "")["regression"]["regressed"]


def test_a_record_with_earlier_evidence_is_compared_like_for_like(source):
    """That evidence let a sentence pass which today's refuses. Keeping it is no regression."""
    kept = GOOD + " Otters swim fast."
    stored = checksum(source, GOOD, claims=CLAIMS)
    passed = {**stored["sentences"][-1], "id": "s3", "text": "Otters swim fast."}
    stored["sentences"].append(passed)
    assert check_regression(sealed(stored), source, kept)["regression"]["regressed"]
    earlier = sealed({**stored, "nli": {**stored["nli"], "evidence": "anchored/2"}})
    same = check_regression(earlier, source, kept)
    assert same["regression"] == {"against": earlier["hash"], "regressed": False, "findings": []}
    worse = check_regression(earlier, source, kept.replace("Pine", "Oak"))["regression"]
    assert {f["code"]: f["ids"] for f in worse["findings"]}["sentence_unsupported"] == ["s2"]


def test_a_record_from_other_apparatus_is_refused(source, corpus):
    stored = checksum(source, GOOD)
    for settings, message in (
        (Settings.new(frame=Frame.new(tau=0.5)), "different frames"),
        (Settings.new(nli="another/model@" + "0" * 40), "made with the judge"),
        (Settings.new(corpus=corpus), "made with no corpus"),
    ):
        with pytest.raises(InputError, match=message):
            check_regression(stored, source, GOOD, settings)
    with pytest.raises(InputError, match="another source"):
        check_regression(stored, source + "More.", GOOD)
    with pytest.raises(InputError, match="content has changed"):
        check_regression({**stored, "ratio": 0.5}, source, GOOD)
