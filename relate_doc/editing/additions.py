"""Sentences that the source does not have."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from semgauge.relate_doc.editing.case import Case, Outcome, Proposal, stands_alone
from semgauge.relate_doc.editing.entities import CITIES, names_in
from semgauge.relate_doc.editing.syntax import SUBJECTS
from semgauge.relate_doc.generator.domain import DOMAINS, load_domain
from semgauge.relate_doc.generator.facts import author_of
from semgauge.relate_doc.generator.topic import TOPIC_SIZE, topic_of
from semgauge.relate_doc.rows import Edit
from semgauge.relate_doc.spelling import capitalised

# Harmless, since the people may be real. Each rests on a city that the source does not mention.
_OF_A_NAME = (
    "{name} had earlier received an invitation from {city}.",
    "{name} was the subject of a radio programme in {city} last year.",
    "{name} has long had close ties to {city}.",
    "{name} was mentioned in a speech by the mayor of {city}.",
    "A newspaper in {city} has since published a profile of {name}.",
    "A group of students in {city} has written to {name}.",
)
_OF_ANYTHING = (
    "The matter was first reported by a radio station in {city}.",
    "A similar case came to light in {city} two years earlier.",
    "The subject will be discussed at a conference in {city}.",
    "Researchers in {city} have asked for more details.",
    "A documentary on the subject is being made in {city}.",
)
_ENDED = re.compile(r"""[.!?] ?["”'’)]*$""")


def unsupported_claim_added(case: Case) -> Iterator[Outcome]:
    cities = [city for city in CITIES if not case.mentions(city)]
    last = case.own.sentences[-1]
    if not cities:
        yield "the source mentions every place that an added claim could rest on"
        return
    if not _ENDED.search(case.text_of(last)):
        yield "the text does not end with a full sentence"
        return
    actors = [
        name.text
        for sentence in case.sentences()
        for name in names_in(sentence)
        if name.label_ == "PERSON" and name.root.dep_ in SUBJECTS
    ]
    template = case.dice.pick(_OF_A_NAME if actors else _OF_ANYTHING)
    text = template.format(name=actors[0] if actors else "", city=case.dice.pick(cities))
    text = case.in_style(capitalised(text))
    end = len(case.own.text)
    yield Proposal(text, Edit(end, end, " " + text), "medium" if actors else "easy")


@cache
def _jargon() -> dict[str, set[str]]:
    """The words that the questions of one domain have and those of no other do."""
    used = {
        name: {
            w for each in load_domain(name).body for w in re.findall(r"[a-z]{4,}", each.question)
        }
        for name in DOMAINS
    }
    counts = Counter(word for found in used.values() for word in found)
    return {name: {word for word in found if counts[word] == 1} for name, found in used.items()}


def topic_drift(case: Case) -> Iterator[Outcome]:
    """The last sentence gives way to generated ones, from a field whose words the source lacks."""
    last, dice = case.own.sentences[-1], case.dice
    if len(case.own.sentences) < 2 or not last.is_whole or not stands_alone(case.text_of(last)):
        return
    if not case.own.text[last.start - 1].isspace():
        return  # An opening quotation mark would be left behind.
    count = dice.between(1, 3)
    for number in dice.shuffled(range(len(DOMAINS))):
        author = author_of(topic_of(dice.between(0, 10**9), number * TOPIC_SIZE), dice)
        domain = author.topic.domain
        nouns = " ".join(form.split()[-1] for form in domain.again)
        if case.mentions(nouns) or sum(map(case.mentions, _jargon()[domain.name])) > 3:
            continue
        templates = dice.shuffled([each for each in domain.body if each.type != "units"])[:count]
        lines = (author.sentence(author.fact(each, 0), author.voice(each, 0)) for each in templates)
        edit = Edit(last.start, last.end, case.in_style(" ".join(lines)))
        yield Proposal(case.text_of(last), edit, ("hard", "medium", "easy")[count - 1])
    yield "the source touches on every field that the text could drift to"
