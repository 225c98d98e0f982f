"""A summary's sentences as its reader will understand them.

"She asked for a longer term" may be the source's very words, and still be false after a sentence
about the judge.
"""

from collections.abc import Iterator, Sequence

from semgauge.summaries.evidence import Evidence
from semgauge.summaries.lead_ins import completed, introduces, list_lead_ins
from semgauge.summaries.pronouns import antecedent, he_or_she, with_antecedents
from semgauge.summaries.statements import Statement, count_words, has_stop
from semgauge.summaries.words import TOKEN, Term, whole

MAX_LABEL_WORDS = 6


def _is_about_a_stranger(statement: str, named: set[Term], source: Evidence) -> bool:
    """Whether the source says it of someone, but of nobody who has been named."""
    passage = (source.texts[n] for n in with_antecedents(source.texts, source.grounds(statement)))
    subjects = [source.names.subject(text) for text in passage if not he_or_she(text)]
    return any(subjects) and not any(source.names.forms(s) & named for s in subjects if s)


def _with_names(summary: Sequence[Statement], source: Evidence) -> Iterator[str]:
    """Where "he" or "she" now points at someone else, a sentence has that name instead.

    Other pronouns stay: a model is less sure of a sentence once a name has been put into it.
    """
    texts = [source.hypothesis(s.text) for s in summary]
    named: set[Term] = set()
    for n, text in enumerate(texts):
        named.update(map(whole, TOKEN.findall(text)))
        if (
            (pronoun := he_or_she(text))
            and (before := antecedent(texts, n)) is not None
            and (name := source.names.subject(texts[before]))
            and _is_about_a_stranger(text, named, source)
        ):
            yield text[: pronoun.start()] + " ".join(name) + text[pronoun.end() :]
        else:
            yield summary[n].text


def readings(summary: Sequence[Statement], source: Evidence) -> list[tuple[str, ...]]:
    """For each sentence one statement, or two of which the source must support either.

    A heading such as "Outlook" may state nothing, so it is also read with what it heads.
    """
    leads = list_lead_ins(summary)
    texts = completed(list(_with_names(summary, source)), leads)
    found: list[tuple[str, ...]] = []
    heads = ""
    for n in reversed(range(len(summary))):
        text = texts[n]
        is_label = introduces(text) or (not has_stop(text) and count_words(text) <= MAX_LABEL_WORDS)
        if n + 1 in leads and leads[n + 1].place == n:
            found.append((text, heads))
        elif heads and is_label and n not in leads:
            found.append((text, f"{text.strip('*_:')}: {heads}"))
        else:
            found.append((text,))
            heads = text
    return found[::-1]
