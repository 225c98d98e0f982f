"""Drifting into another subject."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from semgauge.relate_doc.editing.case import Case, Outcome, stands_alone
from semgauge.relate_doc.editing.reading.page import Change
from semgauge.relate_doc.generator.domain import DOMAINS, load_domain
from semgauge.relate_doc.generator.facts import author_of
from semgauge.relate_doc.generator.topic import TOPIC_SIZE, topic_of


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
    prose = [each for each in case.own.sentences if each.asserts and not each.piece.block.cells]
    if len(prose) < 2 or not stands_alone(prose[-1].text):
        return
    last, dice = prose[-1], case.dice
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
        change = Change(last.start, last.end, case.in_style(" ".join(lines)))
        yield case.propose(last, [change], ("hard", "medium", "easy")[count - 1])
    yield "the source touches on every field that the text could drift to"
