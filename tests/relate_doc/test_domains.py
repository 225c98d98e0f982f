"""The rules that a domain file must keep for its labels to be true."""

import re
from itertools import combinations

import pytest

from semgauge.relate_doc.generator import names
from semgauge.relate_doc.generator.domain import DOMAINS, load_domain
from semgauge.relate_doc.layout import SPLITS

SLOTS = {"number": "nu", "date": "du", "polar": "u", "role": "eu", "minority": "eu"}
NEGATION = re.compile(r"\b(not|no|cannot)\b")
SYMMETRIC = re.compile(r"\b(met|married|merged|partner|together|borders|equal|same|drew with)\b")


def templates(name):
    domain = load_domain(name)
    return [domain.opening, *domain.conclusions, *domain.body]


def phrases(template):
    return [phrase for wording in template.wordings for phrase in wording]


@pytest.mark.parametrize("name", DOMAINS)
def test_every_wording_has_the_slots_and_variants_of_its_kind(name):
    for template in templates(name):
        assert len(template.wordings) >= 3, template.id
        assert len({phrase.plain for phrase in phrases(template)}) == len(phrases(template))
        used = {"".join(sorted(re.findall(r"{(\w)}", each.plain))) for each in phrases(template)}
        expected = {
            **SLOTS,
            "opening": "es",
            "relation": "ab" if template.type == "units" else "abu",
        }
        assert used == {expected[template.kind]} if template.kind in expected else len(used) == 1
        for phrase in phrases(template):
            assert not re.search(r"[][()<>|/.]|  |^ | $", phrase.plain + phrase.opposite), phrase
            assert not re.search(r"^{n}|\ban? {n}|at least|up to {n}|more than {n}", phrase.plain)
            for text in (phrase.plain, phrase.opposite):
                assert not re.search(r"\ba (?!uniform)[aeiou]|\ban [^aeiou]|\b(in|on) {d}", text)
            assert (phrase.plain != phrase.opposite) == (template.kind in ("polar", "conclusion"))
            if template.kind == "polar":
                assert NEGATION.search(phrase.opposite) and not NEGATION.search(phrase.plain)
            if template.droppable:
                assert not re.search(r"{n}|  |^ | $| ,", phrase.vague), phrase
            if template.kind == "relation":
                assert not SYMMETRIC.search(phrase.plain), phrase


@pytest.mark.parametrize("name", DOMAINS)
def test_a_domain_has_something_for_every_corruption_and_the_longest_summary(name):
    body = load_domain(name).body
    assert len(body) >= 24
    assert {each.kind for each in body} == {*SLOTS, "relation"}
    assert any(each.droppable for each in body)


def test_no_two_domains_share_a_wording_or_a_remark():
    def texts(name):
        domain, unit = load_domain(name), load_domain(name).unit_forms[0]
        wordings = {p.plain.replace("{u}", unit) for t in templates(name) for p in phrases(t)}
        asides = {each.aside for each in domain.body if each.aside}
        return wordings | asides | {*domain.background, *domain.lead_ins, *domain.titles}

    def bare(name):
        return {phrase.plain for template in templates(name) for phrase in phrases(template)}

    for one, other in combinations(DOMAINS, 2):
        assert not texts(one) & texts(other)
        if DOMAINS[one] != DOMAINS[other]:
            assert not bare(one) & bare(other)


def test_places_are_slow_to_recur_and_belong_to_one_split():
    places = {split: {names.place(split, n) for n in range(12_000)} for split in SPLITS}
    assert all(len(each) == 12_000 for each in places.values())
    places["train"] |= {names.place("train", n) for n in range(12_000, 25_000)}
    for one, other in combinations(places.values(), 2):
        assert not one & other
