"""Generated rows, checked from their text alone, as a user of the data would check them."""

import re
from collections import Counter, defaultdict
from itertools import combinations

import pytest

from semgauge.relate_doc import CORRUPTIONS, generate_document
from semgauge.relate_doc.spelling import MONTHS, in_words
from semgauge.spec.errors import InputError

NEGATION = re.compile(r"\b(?:not|no|cannot)\b")


def sentences(text):
    return re.split(r"(?<=\.) ", text)


def corruptions(entries, *variants):
    """Each row with its document, its base, and the base's changed sentence before and after."""
    for document, summaries in entries:
        by_id = {row["id"]: row for row in summaries}
        for row in summaries:
            if row["variant"] in (variants or CORRUPTIONS):
                base = by_id[row["corruption"]["base_id"]]["summary"]
                old, new = sentences(base), sentences(row["summary"])
                yield (
                    document,
                    row,
                    base,
                    [s for s in old if s not in new],
                    [s for s in new if s not in old],
                )


def test_sizes_domains_and_variants(entries):
    assert all(300 <= len(document["source"].split()) <= 4000 for document, _ in entries)
    assert len({document["domain"] for document, _ in entries}) == 16
    compressions = [f"compression_{each}" for each in ("50", "25", "10", "05")]
    for _, summaries in entries:
        assert [row["variant"] for row in summaries] == [
            "close",
            "reworded",
            *compressions,
            *CORRUPTIONS,
        ]


def test_claims_are_where_they_say_and_no_fact_is_stated_twice(entries):
    for document, _ in entries:
        claims = document["claims"]
        assert not re.search(r"\b(\w+) \1\b|\ba [aeio]|\ban [^aeiou]|[{}]", document["source"])
        assert all(document["source"][slice(*each["span"])] == each["text"] for each in claims)
        assert len({each["statement"] for each in claims}) == len(claims)
        salient = [each for each in claims if each["salient"]]
        assert all(each["text"] == each["statement"] for each in salient)
        ids = {each["id"] for each in claims}
        assert all({*query["claim_ids"]} <= ids for query in document["queries"])


def test_neighbours_share_places_but_never_a_fact_about_one(entries):
    documents = {document["id"]: document for document, _ in entries}

    def facts(document):
        places = [name for name in document["entities"] if " " not in name]
        return {
            (claim["template"], *(each for each in places if each in claim["statement"]))
            for claim in document["claims"]
            if claim["kind"] not in ("opening", "conclusion")
        }

    for document in list(documents.values())[::4]:
        assert len(document["neighbours"]) == 3
        for neighbour in map(documents.get, document["neighbours"]):
            assert neighbour["topic"] == document["topic"]
            assert len({*neighbour["entities"]} & {*document["entities"]}) >= 3
            assert not facts(neighbour) & facts(document)


def test_splits_share_no_entity_template_or_domain(entries):
    seen = defaultdict(set)
    for document, _ in entries:
        templates = {claim["template"] for claim in document["claims"]}
        seen[document["split"]] |= {document["domain"], *document["entities"], *templates}
    assert len(seen) == 3
    assert not any(one & other for one, other in combinations(seen.values(), 2))


def test_controls_state_the_salient_claims_verbatim_and_in_other_words(entries):
    for document, (close, reworded, *_) in entries:
        salient = [claim["text"] for claim in document["claims"] if claim["salient"]]
        assert sentences(close["summary"]) == salient
        assert len(sentences(reworded["summary"])) == len(salient)
        for old, new in zip(salient, sentences(reworded["summary"]), strict=True):
            assert new not in document["source"]
            assert all((name in old) == (name in new) for name in document["entities"])


def test_compressions_come_within_a_sentence_of_their_share(entries):
    for document, summaries in entries:
        salient = {claim["id"] for claim in document["claims"] if claim["salient"]}
        for row in summaries[2:6]:
            wanted = document["words"] * int(row["variant"][-2:]) / 100
            assert abs(len(row["summary"].split()) - wanted) <= 15
            assert row["complete"] == (salient <= {*row["claim_ids"]})


def test_a_corruption_is_its_base_with_the_recorded_edit_of_one_claim(entries):
    for document, row, base, lost, gained in corruptions(entries):
        record = row["corruption"]
        start, end = record["base_span"]
        assert base[start:end] == record["before"] != record["after"]
        assert base[:start] + record["after"] + base[end:] == row["summary"]
        assert row["summary"][slice(*record["span"])] == record["after"]
        assert not re.search(r"  |^ | $| [.,]|\.\.|(^|\. )[^A-Z]", row["summary"])
        if record["claim_id"] is None:
            assert (lost, gained) == ([], [record["claim"]])
        else:
            assert lost == [record["claim"]]
            salient = [claim["id"] for claim in document["claims"] if claim["salient"]]
            assert salient[sentences(base).index(record["claim"])] == record["claim_id"]
            assert row["claim_ids"] == [each for each in salient if each != record["claim_id"]]
        assert row["faithful"] == (record["effect"] == "omits")
        if not row["faithful"]:
            assert gained and not any(each in document["source"] for each in gained)


def numbers_written(text):
    return [number for number in range(100) if in_words(number) in text.lower().split()]


def test_a_changed_value_is_a_number_or_a_date(entries):
    for _, _, _, [old], [new] in corruptions(entries, "number_changed", "temporal_value_shifted"):
        changed = {*re.findall(r"[a-zA-Z-]+", old)} ^ {*re.findall(r"[a-zA-Z-]+", new)}
        allowed = {*MONTHS, "hundred", "thousand", "million", "and", "st", "nd", "rd", "th"}
        assert all(word in allowed or list(numbers_written(word)) for word in changed), changed


def test_a_reversed_relation_has_the_same_words_in_another_order(entries):
    for _, _, _, [old], [new] in corruptions(entries, "relation_reversed"):
        assert Counter(re.findall(r"\w+", old.lower())) == Counter(re.findall(r"\w+", new.lower()))


def test_negation_goes_in_about_as_often_as_it_comes_out(entries):
    changes = Counter(
        len(NEGATION.findall(new)) - len(NEGATION.findall(old))
        for _, _, _, [old], [new] in corruptions(entries, "negation_inserted")
    )
    assert set(changes) == {-1, 1}
    assert min(changes.values()) > len(entries) / 3


def test_a_dropped_name_or_number_is_nowhere_else_in_the_summary(entries):
    for document, row, _, [old], _ in corruptions(entries, "minority_entity_dropped"):
        [name] = [each for each in document["entities"] if " " in each and each in old]
        assert name.split()[1] not in row["summary"].split()
        assert document["source"].count(name) == 1
    for _, row, _, [old], [new] in corruptions(entries, "number_dropped"):
        assert not re.search(r"\d", new)
        for digits in re.findall(r"\d[\d,.]*\d(?! million)\b", old):
            assert not re.search(rf"(?<![\d,.]){re.escape(digits)}(?![\d,.]*\d)", row["summary"])


def test_a_document_depends_on_its_seed_and_index_alone(entries):
    assert generate_document(5, 77, edition=1) == entries[77]
    assert generate_document(6, 77, edition=1)[0]["source"] != entries[77][0]["source"]
    assert generate_document(2**53 - 1, 2**53 - 1, edition=1)[0]["words"] >= 300


@pytest.mark.parametrize("seed", [-1, 2**53, 1.0, "1", True])
def test_a_seed_must_be_an_exact_json_number(seed):
    with pytest.raises(InputError, match="the seed must be a whole number"):
        generate_document(seed, 0, edition=1)
