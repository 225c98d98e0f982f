"""What a summary asserts: every part of it, less the words that only frame the rest."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from semgauge.reference.text.normal_form import normalise
from semgauge.summaries.statements import Statement, own_labels, row_text, stopped, under
from semgauge.summaries.verifying.evidence import Evidence
from semgauge.text.english.clauses import clauses
from semgauge.text.english.spelling import respelt
from semgauge.text.english.tokens import TOKEN, capitalised, content, has_stop, is_question, stems

MAX_TOPIC_WORDS = 7  # in "Here is a summary of ..."
MAX_LABEL_WORDS = 2  # in a heading, if the source lacks any of them

_LISTS = json.loads(Path(__file__).with_name("framing.json").read_bytes())
_CUES, _TALK, _GENRES, _HEADINGS = (set(words.split()) for words in _LISTS.values())
_FRAMING = _CUES | _TALK | _GENRES

_SPEAKER, _READER = {"i", "i'm", "i've", "i'll", "i'd"}, {"you", "your", "you'd"}

_WORD = re.compile(r"\w+(?:'\w+)?")
_PERSONAL = re.compile(r"(?:He|She)(?= )")
_SUBJECT = re.compile(r"(?:[A-Z][\w.]* )*(?P<last>[A-Z][a-z]+)(?=,? [a-z0-9])")
_TOPIC = re.compile(r"\b(?:of|about|on|regarding|from|with) ")
_OFFER = re.compile(
    r"(?:(?:just |please )?let me know|feel free|(?:i )?hope (?:this|that|it) |want me to"
    r"|(?:would|do) you (?:like|want|need)|(?:shall|should|can) i |i can also"
    r"|(?:i'm |i'd be )?happy to"
    r"|if you(?:'d| would)? (?:like|want|need)\b[^,]*, (?:i|just|let|feel|please)\b"
    r"|i(?:'ve| have)? (?:condensed|summari[sz]ed|shortened|outlined|listed|pulled|put together))"
)
_VERB = re.compile(
    r"\s(?:(?!un)\w{3,}ed|is|are|was|were|has|have|had|will|that|how|why|which|rose|fell|grew|won|lost"
    r"|bought|sold|paid|left|quit|took)\b",
    re.IGNORECASE,
)
_AUTHOR = r"[A-Z][\w-]+(?: et al\.?,?|(?: (?:and|&) [A-Z][\w-]+)?,) (?:19|20)\d\d[a-z]?"
_PLACE = (
    r"(?i:(?:sources?|docs?|documents?|chunks?|refs?|see|pp?\.|pages?|sections?)[ :_]{0,2})"
    r"(?:[\w./:-]+\.[a-z]\w+[\w./-]*|\^?\d+(?:[–.-]\d+)*)"
)
_GENRE = "|".join(sorted(_GENRES))
_FILE = rf"[\w-]+\.(?:pdf|md|txt|html?|docx?)|(?:[a-z]+ ){{1,2}}(?:{_GENRE})"
_MARK = rf"(?:{_AUTHOR}|{_PLACE}|{_FILE}|(?i:source:) [^\])]{{1,60}})"
_CITATION = re.compile(
    rf" ?(?:【[^】]{{0,60}}】|\[(?:\^|[a-z_]{{3,12}}[: ]{{0,2}})?\d{{1,3}}(?:[,–-] ?\d{{1,3}})*\]"
    rf"|(?<=[.,])[⁰¹²³⁴-⁹]+"
    rf"|[\[(]{_MARK}(?:[,;] (?:{_MARK}|\d+))*[\])])"
)
_REPORTED = re.compile(
    rf"(?:(?:according to|based on|from|per) (?:the|this|your|what)(?: \w+)?"
    rf" (?:{_GENRE}|information)(?: you[\w' ]{{1,20}}| \w+)?,"
    r"|(?:it(?= (?:also )?(?:mentions|notes|states))|"
    r"(?:the|this) (?:passage|text|article|document)) (?:also |then )?(?:\w+ly )?\w+s that"
    r"|(?:in (?:summary|short)|overall|additionally),) ",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Assertion:
    """A statement as the judge reads it, and the parts of it that can be checked alone.

    A label, such as the heading "Outlook", need not be supported, but must not be contradicted.
    """

    text: str
    parts: tuple[tuple[str, str], ...] = ()  # each as it is written, and as it is read
    is_label: bool = False

    @property
    def says(self) -> bool:
        """Whether it has enough in it to be contradicted, as a label of one word has not."""
        return not self.is_label or len(content(_subject(self.text))) > 1


def _own_words(text: str, ordinary: set[str]) -> list[str]:
    return [w for w in _WORD.findall(text.replace("’", "'")) if w.lower() not in ordinary]


def is_framing(text: str, source: str) -> bool:
    """Whether it speaks only to the reader, or of the summary itself. It may name the topic, in
    words that `source` has, which is in lower case."""
    text = text.lower().replace("’", "'")
    if offer := _OFFER.match(text):
        rest = " ".join(["", *_own_words(text[offer.end() :], _FRAMING)])
        is_bare = not (_VERB.search(rest) or any(map(str.isdigit, rest)))
        return is_bare and rest.count(" ") <= MAX_TOPIC_WORDS
    words, own = set(_WORD.findall(text)), _own_words(text, _FRAMING)
    if words & _SPEAKER and words & (_GENRES | _READER) and len(own) <= MAX_LABEL_WORDS:
        return all(word.isalpha() and stems(word)[0] not in source for word in own if stems(word))
    talk, *topic = _TOPIC.split(text, maxsplit=1)
    if _own_words(talk, _FRAMING) or not (words & _CUES or text.endswith(":")):
        return False
    named = _own_words(" ".join(topic), _FRAMING)
    is_topic = len(named) <= MAX_TOPIC_WORDS and not _VERB.search(" ".join(["", *named]))
    return is_topic and all(stem in source for stem in stems(" ".join(named)))


def without_citations(text: str) -> tuple[str, list[str]]:
    """A sentence without its citation marks, and those marks."""
    return _CITATION.sub("", text).strip(), [mark.strip() for mark in _CITATION.findall(text)]


def _without_opening(text: str) -> str:
    """Without "Key points:" or "The article says that", which no source could support."""
    label, _, rest = text.partition(": ")
    text = rest if rest and is_framing(label, "") else text
    return text[opening.end() :] if (opening := _REPORTED.match(text)) else text


def passed_over(s: Statement, source: str) -> str | None:
    """Why a sentence asserts nothing, if it does not."""
    text = without_citations(s.text)[0]
    if s.block.kind == "withdrawn":
        return "withdrawn"
    return "framing" if is_framing(text, source) else None if TOKEN.search(text) else "citation"


def _subject(heading: str) -> str:
    """Without the words that any heading might have."""
    return " ".join(_own_words(heading, _FRAMING | _HEADINGS))


def _is_label(heading: str, source: Evidence) -> bool:
    """Whether it only names a subject, as "Outlook" does and "Port goes bust" does not."""
    subject = _subject(heading)
    is_known = all(stem in source.places for stem in stems(subject))
    is_name = len(subject.split()) <= (MAX_TOPIC_WORDS if is_known else MAX_LABEL_WORDS)
    return is_question(heading) or (is_name and not _VERB.search(subject))


def _context(s: Statement, source: Evidence, title: str, stated: set[str]) -> list[str]:
    """A heading counts for a fragment, and wherever it picks out one of the source's subjects."""
    found = [text for text in s.block.lead_ins if text in stated]
    for heading in s.block.headings[-1:] if s.block.kind != "heading" else ():
        named = stems(_subject(heading))
        picks = named and all(stem in source.places for stem in named)
        is_title = heading == title and not source.has_heading(heading)
        needs = not has_stop(s.text) or is_question(heading)
        if ((picks and not is_title) or needs) and normalise(heading) in stated:
            found.insert(0, heading)
    return [*found, *own_labels(s.block)]


def _with_name(text: str, before: str, source: Evidence) -> str:
    """The source's very words can be false once "she" follows a sentence about someone else."""
    pronoun, subject = _PERSONAL.match(text), _SUBJECT.match(before)
    if not (pronoun and subject and source.usual_case.get(subject["last"].lower(), "").istitle()):
        return text
    is_theirs = subject["last"] in source.premise(source.near(text))
    return text if is_theirs else subject[0] + text[pronoun.end() :]


def as_read(text: str, source: Evidence) -> str:
    """With one spelling for each number. Lower-cased text gets the source's capitals back."""
    if text[1:].islower():
        text = TOKEN.sub(lambda word: source.usual_case.get(word[0], word[0]), text)
    return stopped(respelt(capitalised(text)))


def assertions(summary: Sequence[Statement], source: Evidence) -> Iterator[Assertion]:
    """One for each statement."""
    headings = [s for s in summary if s.block.kind == "heading"]
    ranks = [s.block.level for s in headings]
    title = headings[0].text if ranks and ranks.count(ranks[0]) == 1 else ""
    stated = {s.text for s in summary}  # What was passed over is no context either.
    text = ""
    for s, after in zip(summary, [*summary[1:], None], strict=False):
        text = _with_name(_without_opening(without_citations(s.text)[0]), text, source)
        context = _context(s, source, title, stated)
        is_label = s.block.kind == "heading" and _is_label(text, source)
        if after and s.text in after.block.lead_ins and not has_stop(s.text):
            is_label = True  # It is checked with each of its items.
        elif after and s.block.kind == "heading" and not (is_label or _VERB.search(text)):
            context, text = [text], after.text  # Alone, a long name of a subject says nothing.
        parts = clauses(text)
        if (cells := s.block.cells) and text == row_text(cells):
            parts = [row_text([cells[0], cell]) for cell in cells[1:]]
        read = [as_read(under(context, part), source) for part in (text, *parts)]
        divided = tuple(zip(parts, read[1:], strict=True)) if parts[1:] else ()
        yield Assertion(read[0], divided, is_label)
